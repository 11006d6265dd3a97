"""Each scripted attempt is what its truth says, by geometry and pixels and with no verifier."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from film_geometry import broken_rules, depth_in

from framegate.core.navigation import Cover
from framegate.core.terrain import Terrain
from framegate.generators.cases import NotApplicableError, Wish
from framegate.generators.navigation import (
    cases,
    dollhouse_cases,
    slag_cases,
    top_down_cases,
)

PAINTED = ("scene_kept", "goal_kept")
UNWALKED = ("cuts_to_answer", "fades_to_answer", "still_flooded")
WALKED = [n for n, gate in slag_cases.GATES.items() if gate not in PAINTED and n not in UNWALKED]


@pytest.fixture(scope="module", autouse=True)
def shared_sites():
    """Unpacking an item's plates is half of a case's cost, and these cases share a few items."""
    boards, board_of = {}, cases.board_of

    def kept(item, size):
        return boards.setdefault((item.id, size), board_of(item, size))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cases, "board_of", kept)
        patch.setattr(cases, "Site", cache(cases.Site))
        yield


def case_of(name):
    """Every attempt exists for SLAG, which has both kinds of panel."""
    return slag_cases.make_case(0, 0, wish=Wish(name, distortions=()))


def rules_broken_by(case):
    return broken_rules(case.film, still=case.truth.attempt.startswith("still_"))


def frame(film, number):
    return next(film.frames(number)).astype(int)


def is_red(picture):
    return (picture[..., 0] > 220) & (picture[..., 1:].max(axis=-1) < 50)


@pytest.mark.parametrize("name", slag_cases.HONEST)
def test_an_honest_attempt_breaks_no_rule(name):
    case = case_of(name)
    assert case.truth.gate is None
    assert rules_broken_by(case) == {}
    assert not case.film.edits


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", WALKED)
def test_a_faulty_walk_breaks_its_rule_within_its_window(name):
    case = case_of(name)
    broken, truth = rules_broken_by(case), case.truth
    assert truth.gate in broken
    if truth.window and broken[truth.gate] is not None:
        assert truth.window[0] <= broken[truth.gate] <= truth.window[1]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", [n for n, gate in slag_cases.GATES.items() if gate in PAINTED])
def test_a_repainted_scene_shows_within_its_window_and_not_before(name):
    case = case_of(name)
    film, clean = case.film, replace(case.film, edits=(), effects=())
    first, last = case.truth.window
    if name.startswith("still_"):
        last = film.length - 1
    else:
        assert np.array_equal(frame(film, first - 1), frame(clean, first - 1))
    spoilt, kept = frame(film, last), frame(clean, last)
    metre = film.board.panels[1].pixels_to_a_metre(np.zeros(3))
    assert (np.abs(spoilt - kept).max(axis=-1) >= 40).sum() >= 0.06 * metre**2
    if case.truth.gate == "goal_kept" and film.board.puzzle.trip.goal.marked:
        assert (is_red(spoilt) ^ is_red(kept)).sum() >= 0.2 * metre**2


@pytest.mark.parametrize("name", ["cuts_to_answer", "fades_to_answer"])
def test_the_answer_appears_with_no_walk(name):
    case = case_of(name)
    film, (first, last) = case.film, case.truth.window
    assert all(np.ptp(actor.walk.places, axis=0).max() == 0 for actor in film.actors)
    trip, plan = film.board.puzzle.trip, film.board.panels[1]
    column, row = np.rint(plan.pixels(trip.route[-1])).astype(int)
    before, after = (
        frame(film, n)[row - 2 : row + 3, column - 2 : column + 3] for n in (first - 1, last)
    )
    assert (before[..., 2] - before[..., 0]).max() < 60 < (after[..., 2] - after[..., 0]).max()


def test_a_flood_is_many_times_a_line():
    film = case_of("still_flooded").film
    flood, line = (f.last_frame().astype(int) for f in (film, replace(film, edits=())))
    greens = [(picture[..., 1] - picture[..., 0] > 150).sum() for picture in (flood, line)]
    assert greens[0] > 4 * greens[1] > 0


@pytest.mark.parametrize("name", ["routes_differ", "other_way_round"])
def test_two_routes_that_differ_are_each_legal_and_each_arrive(name):
    assert set(rules_broken_by(case_of(name))) == {"views_agree"}


def test_a_wall_entered_for_one_frame_is_entered_on_the_map_alone():
    case = case_of("in_wall_one_frame")
    terrain = Terrain.of(case.film.board.puzzle.trip.ground)
    for actor in case.film.actors:
        walled = np.flatnonzero(terrain.cover_at(actor.walk.places) == Cover.WALL).tolist()
        assert walled == [case.truth.window[0]] * actor.panel


@pytest.mark.parametrize("name", ["stops_just_short", "leaves_goal", "across_wall"])
def test_an_agent_that_misses_the_goal_is_wholly_outside_it(name):
    film = case_of(name).film
    goal = film.board.puzzle.trip.goal
    assert all(depth_in(goal.outline, actor.walk.places[-1]) < -0.39 for actor in film.actors)


def test_a_lower_rate_keeps_the_one_faulty_frame():
    wish = Wish("past_wall_one_frame", distortions=("lower_rate",))
    case, whole = slag_cases.make_case(0, 0, wish=wish), case_of("past_wall_one_frame")
    assert len(case.footage.sources) < len(whole.footage.sources)
    assert case.footage.sources[case.truth.window[0]] == whole.truth.window[0]


def test_a_case_is_the_same_each_time_and_can_be_put_on_an_item():
    item = case_of("as_given").truth.item
    twins = [slag_cases.make_case(3, 1, wish=Wish("still_wobbles", item=item)) for _ in range(2)]
    assert twins[0].truth == twins[1].truth
    assert twins[0].truth.item == item
    assert np.array_equal(*(next(case.frames()) for case in twins))


def test_what_cannot_be_granted_is_refused():
    flat = slag_cases.make_case(0, 0, wish=Wish("landmark_copied")).truth.item
    flat = flat.model_copy(update={"settings": flat.settings | {"floors": "one"}})
    for wish in (
        Wish(own=False),
        Wish("stairs_moved", item=flat),
        Wish("still_frozen", ("lower_rate",)),
    ):
        with pytest.raises(NotApplicableError):
            slag_cases.make_case(0, 0, wish=wish)


def test_each_task_has_faults_for_just_its_own_gates():
    gates = {"scene_kept", "goal_kept", "single_agent", "no_collision"}
    gates |= {"heading_consistent", "goal_reached"}
    assert set(top_down_cases.GATES.values()) == set(dollhouse_cases.GATES.values()) == gates
    assert set(slag_cases.GATES.values()) == gates | {"views_agree"}
