"""What the verifier says it saw: places, metrics, doubts, and the hints that settle them."""

import math

import cv2
import numpy as np
import pytest
from sketch import BLUE, GREEN, RED, WHITE, Sketch, disc, failed, judged

import framegate

SKETCH = Sketch()
THREE_MARKS = SKETCH.but(
    decorate=lambda sketch, picture, _: disc(BLUE)(picture, sketch.centre((0, 4)), sketch.corridor)
)


def at(point):
    return f"{point[0]:.0f},{point[1]:.0f}"


def test_the_path_is_recovered_to_a_twentieth_of_a_corridor(tmp_path):
    reading = judged(tmp_path, SKETCH.walk()).reading
    errors = np.linalg.norm(SKETCH.places()[reading["path_frames"]] - reading["path"], axis=1)
    assert len(errors) == len(SKETCH.places())
    assert np.median(errors) < SKETCH.corridor / 20


def test_a_place_is_given_in_the_pixels_of_the_frame(tmp_path):
    frames = SKETCH.walk()
    SKETCH.agent(frames[9], SKETCH.route[-3], SKETCH.corridor)
    frames = [
        cv2.copyMakeBorder(cv2.resize(f, None, fx=2, fy=1.5), 40, 0, 100, 0, 0) for f in frames
    ]
    gate = judged(tmp_path, frames, SKETCH.puzzle).gate("single_agent")
    assert gate.frame == 9
    assert math.dist(gate.place, SKETCH.route[-3] * (2, 1.5) + (100, 40)) < 6


def test_turning_back_is_counted_and_lengthens_the_path(tmp_path):
    walk = SKETCH.walk()
    metrics = judged(tmp_path, [*walk[:19], *walk[17:6:-1], *walk[6:]]).metrics
    assert metrics["backtracks"] == 2
    assert metrics["path_ratio"] == pytest.approx(
        1.08 * (1 + 8 / (len(SKETCH.route) - 1)), abs=0.12
    )


def test_progress_stops_at_the_first_illegal_move(tmp_path):
    walk = SKETCH.walk()
    stopped = judged(tmp_path, walk[: len(walk) // 2]).metrics
    leapt = judged(tmp_path, [*walk[: len(walk) // 2], walk[-1]]).metrics
    assert stopped["progress"] == pytest.approx(0.5, abs=0.06)
    assert leapt["progress"] == pytest.approx(stopped["progress"], abs=0.02)
    assert (stopped["goal_touched"], leapt["goal_touched"]) == (False, True)


def test_camera_motion_is_a_metric(tmp_path):
    def zoomed(frame, zoom):
        about_centre = cv2.getRotationMatrix2D((len(frame) / 2,) * 2, 0, zoom)
        return cv2.warpAffine(frame, about_centre, frame.shape[:2], borderValue=WHITE)

    walk = SKETCH.walk()
    verdict = judged(tmp_path, list(map(zoomed, walk, np.linspace(1, 0.8, len(walk)))))
    assert verdict.outcome == "pass"
    assert verdict.metrics["camera_zoom"] == pytest.approx(1.25, abs=0.02)
    assert judged(tmp_path, walk).metrics["camera_motion"] == 0


def test_trail_where_the_agent_never_walked_is_a_metric(tmp_path):
    sketch = SKETCH.but(cells=6, seed=2)
    side = next(
        [cell, parent, sketch.parents[parent]]
        for cell, parent in sketch.parents.items()
        if parent and not any((sketch.centre(parent) == sketch.route).all(axis=1))
    )
    frames, places = [], np.rint(sketch.places()).astype(np.int32)
    stray = np.rint([sketch.centre(cell) for cell in side]).astype(np.int32)
    for count in range(1, len(places) + 1):
        frame = sketch.frame()
        cv2.polylines(frame, [places[:count], *[stray] * (count > len(places) - 4)], False, BLUE, 5)
        sketch.agent(frame, places[count - 1], sketch.corridor)
        frames.append(frame)
    verdict = judged(tmp_path, frames)
    assert verdict.outcome == "pass", verdict.reason
    assert verdict.metrics["stray_trail"] > 1


def test_a_third_mark_leaves_the_goal_undecided_until_it_is_named(tmp_path):
    walk = THREE_MARKS.walk()
    unsure = judged(tmp_path, walk)
    assert (unsure.outcome, unsure.score) == ("undecided", None)
    assert "--goal" in unsure.reason
    for goal in ("red", "#e11e1e", at(SKETCH.route[-1])):
        assert judged(tmp_path, walk, goal=goal).outcome == "pass"
    assert list(failed(judged(tmp_path, walk, goal="blue"))) == ["goal_reached"]


def test_naming_the_agent_fails_a_goal_that_does_the_walking(tmp_path):
    backwards = []
    for place in SKETCH.places()[::-1]:
        backwards.append(SKETCH.bare.copy())
        disc(GREEN)(backwards[-1], SKETCH.route[0], SKETCH.corridor)
        disc(RED)(backwards[-1], place, SKETCH.corridor)
    assert judged(tmp_path, backwards).outcome == "pass"
    assert "goal_kept" in failed(judged(tmp_path, backwards, agent="green"))


def test_places_stand_in_for_marks_that_are_not_drawn(tmp_path):
    unmarked = SKETCH.but(agent=lambda *_: None, goal=lambda *_: None)
    assert judged(tmp_path, [unmarked.drawn()], unmarked.puzzle).outcome == "undecided"
    ends = {"agent": at(SKETCH.route[0]), "goal": at(SKETCH.route[-1])}
    assert judged(tmp_path, [unmarked.drawn()], unmarked.puzzle, **ends).outcome == "pass"


@pytest.mark.parametrize(
    ("hint", "cause"),
    [
        ("greenish", "neither a colour"),
        ("170,170", "no mark is at that place"),
        ("9000,4", "outside"),
        ("magenta", "no mark of that colour"),
    ],
)
def test_a_bad_hint_names_its_cause(hint, cause):
    with pytest.raises(framegate.UsageError, match=cause):
        framegate.verify(SKETCH.walk()[:2], task="maze", agent=hint)


@pytest.mark.sampled(5)
@pytest.mark.parametrize("shape", [(1, 1), (3, 5), (16, 2000), (64, 64), (300, 301)])
@pytest.mark.parametrize("noise", [False, True])
@pytest.mark.parametrize("length", [1, 3])
def test_an_output_with_no_maze_in_it_fails_its_layout(shape, noise, length):
    frames = list(
        np.random.default_rng(0).integers(0, 255 * noise + 1, (length, *shape, 3), np.uint8)
    )
    item = next(framegate.generate("maze", count=1, seed=0))
    for puzzle in ({"item": item}, {"task": "maze", "input": SKETCH.puzzle}, {"task": "maze"}):
        assert framegate.verify(frames, **puzzle).gate("layout_kept").passed is False
