"""The rules alone, on a room 6 m by 3 m with a wall half way across it."""

from dataclasses import replace

import numpy as np
import pytest

from framegate.core.navigation import Body, Cover, Goal, Trip
from framegate.core.optics import Optics
from framegate.core.terrain import Terrain
from framegate.verifiers.last_mile.findings import Findings
from framegate.verifiers.last_mile.metrics import measure_route
from framegate.verifiers.last_mile.scenery import judge_scenery
from framegate.verifiers.last_mile.walking import judge_walk
from framegate.verifiers.last_mile.world import Floor
from framegate.vision.odometry.settings import OdometrySettings
from framegate.vision.odometry.symbols import Change, Glimpse, Sighting

SETTINGS = OdometrySettings()
WAY = np.linspace((1, 2.2, 0), (5, 2.2, 0), 41)


@pytest.fixture(scope="module")
def floor():
    cover = np.pad(np.full((60, 120), Cover.FLOOR, np.uint8), 1)
    cover[:30, 60:63] = Cover.WALL
    terrain = Terrain((0, 0), 0.05, cover, np.zeros(cover.shape, np.float32))
    outline = ((4.6, 1.8), (5.4, 1.8), (5.4, 2.6), (4.6, 2.6))
    trip = Trip(
        ground=terrain.record(),
        start=(1, 2.2, 0),
        heading=0,
        body=Body(radius=0.22, height=0.9),
        goal=Goal(outline=outline, height=0, marked=True, words="the patch"),
        route=WAY.tolist(),
    )
    return Floor(trip, terrain)


def glimpses_of(places, *, shown=True, back=True):
    return [
        Glimpse(
            frame,
            0.9,
            Optics(x - 1.4, y, 1.6, 0, 0, 0, 5, 0, 0, 0, 1),
            Sighting((x, y, z), (9, 9), shown, back),
        )
        for frame, (x, y, z) in enumerate(np.asarray(places).tolist())
    ]


def judged(glimpses, floor, cuts=()):
    findings = Findings()
    judge_walk(glimpses, floor, findings, SETTINGS)
    judge_scenery(glimpses, cuts, floor, findings, SETTINGS)
    return findings


def through_the_wall():
    corners = [(1, 2.2, 0), (2.5, 0.7, 0), (3.5, 0.7, 0), (5, 2.2, 0)]
    return np.vstack([np.linspace(*corners[n : n + 2], 15) for n in range(3)])


def test_a_legal_walk_raises_nothing_and_scores_in_full(floor):
    findings = judged(glimpses_of(WAY), floor)
    assert findings == Findings()
    metrics = measure_route(WAY, np.arange(len(WAY)), floor, findings, SETTINGS)
    assert (metrics["spl"], metrics["ndtw"], metrics["progress"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("places", "gate"),
    [
        (through_the_wall(), "no_collision"),
        (np.delete(WAY, range(15, 21), axis=0), "single_agent"),
        (WAY[:30], "goal_reached"),
        (WAY[12:], "heading_consistent"),
        (np.vstack([WAY[:30], WAY[30:15:-1], WAY[15:]]), "heading_consistent"),
    ],
)
def test_each_fault_fails_its_gate_alone(floor, places, gate):
    assert set(judged(glimpses_of(places), floor).faults) == {gate}


def test_progress_stops_at_the_wall(floor):
    places = through_the_wall()
    findings = judged(glimpses_of(places), floor)
    metrics = measure_route(places, np.arange(len(places)), floor, findings, SETTINGS)
    assert metrics["oracle_success"]
    assert metrics["spl"] == 0
    assert metrics["progress"] < 0.5


def test_what_the_panorama_did_not_show_is_only_doubted(floor):
    findings = judged(glimpses_of(through_the_wall(), shown=False), floor)
    assert (set(findings.faults), set(findings.doubts)) == (set(), {"no_collision"})


def test_a_hidden_stretch_is_not_taken_on_trust(floor):
    glimpses = glimpses_of(WAY)
    glimpses[20] = Glimpse(20, 0.9, glimpses[20].optics)
    findings = judged(glimpses, floor)
    assert not findings.faults
    assert findings.doubts["no_collision"].frame == 20


def test_leaving_the_camera_face_first_is_doubted(floor):
    assert set(judged(glimpses_of(WAY, back=False), floor).doubts) == {"heading_consistent"}


@pytest.mark.parametrize(("back", "doubts"), [(None, {"heading_consistent"}), (False, set())])
def test_coming_back_is_doubted_unless_the_agent_is_seen_to_have_turned(floor, back, doubts):
    glimpses = glimpses_of(np.vstack([WAY[:30], WAY[30:15:-1], WAY[15:]]))
    for frame in range(31, 46):
        seen = glimpses[frame]
        glimpses[frame] = replace(seen, agent=replace(seen.agent, shows_back=back))
    findings = judged(glimpses, floor)
    assert (set(findings.faults), set(findings.doubts)) == (set(), doubts)


def test_going_back_across_the_view_is_doubted(floor):
    glimpses = glimpses_of(np.vstack([WAY[:30], WAY[30:15:-1], WAY[15:]]), back=None)
    beside = [replace(g, optics=g.optics._replace(x=g.agent.place[0], y=0.8)) for g in glimpses]
    assert set(judged(beside, floor).doubts) == {"heading_consistent"}


@pytest.mark.parametrize(("cuts", "faults"), [((), set()), ((20,), {"scene_kept"})])
def test_a_lost_camera_is_undecided_unless_the_clip_cuts(floor, cuts, faults):
    glimpses = [*glimpses_of(WAY[:20]), *(Glimpse(frame, 0.3) for frame in range(20, 30))]
    findings = judged(glimpses, floor, cuts)
    assert set(findings.faults) == faults
    assert len(findings.doubts) == 6


@pytest.mark.parametrize(("frame", "faults"), [(10, {"goal_kept"}), (40, set())])
def test_the_mark_may_go_only_once_it_is_reached(floor, frame, faults):
    glimpses = glimpses_of(WAY)
    gone = Change("mark gone", (1, 1), (5, 2.2, 0), plain=True)
    seen = glimpses[frame]
    glimpses[frame] = Glimpse(frame, 0.9, seen.optics, seen.agent, changes=(gone,))
    assert set(judged(glimpses, floor).faults) == faults
