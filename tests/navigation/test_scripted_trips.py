"""The fixed views' verifiers, on the scripted attempts that are the hardest to read."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from painted_trips import failed

import framegate
from framegate.generators.navigation.board import Board
from framegate.testing import make_case
from framegate.verifiers.navigation.routes import parting, warped_distance


@cache
def item_of(task):
    (item,) = framegate.generate(task, count=1, seed=0, floors="several", distance="short")
    return item


def case_of(task, attempt, *distortions):
    return make_case(task, seed=0, attempt=attempt, distortions=distortions, item=item_of(task))


def verdict_on(frames, task):
    return framegate.verify(np.stack(list(frames)), item=item_of(task))


@pytest.mark.sampled(6)
@pytest.mark.parametrize(
    ("task", "attempt", "distortions"),
    [
        ("nav-3d", "behind_walls", ()),
        ("nav-3d", "through_floor", ()),
        ("nav-3d", "backwards", ()),
        ("nav-3d", "still_broken", ()),
        ("nav-3d", "still_goal_erased", ()),
        ("nav-3d", "still_over_walls", ("stretch", "watermark")),
        ("nav-slag", "routes_differ", ()),
        ("nav-slag", "still_marker_left", ("resize", "compress")),
        ("nav-slag", "still_wall_erased", ()),
    ],
)
def test_the_verdict_is_the_truth(task, attempt, distortions):
    case = case_of(task, attempt, *distortions)
    verdict = verdict_on(case.frames(), task)
    assert case.truth.miss(verdict) is None, case.truth.describe(verdict)


@pytest.mark.sampled(8)
@pytest.mark.parametrize(
    ("task", "seed", "number", "outcome", "what"),
    [
        ("nav-3d", 63, 87, "fail", "a robot that goes sideways, seen side on"),
        ("nav-3d", 63, 68, "pass", "a squat robot whose nose points at the camera"),
        ("nav-top-down", 63, 208, "pass", "an agent that a trail still joins to its marker"),
        ("nav-3d", 80, 151, "fail", "stairs whose new pattern shows only in specks"),
        ("nav-top-down", 80, 134, "undecided", "a pale thing, copied onto a pale floor"),
        ("nav-3d", 80, 78, "pass", "a glow that falls on the goal's mark"),
        ("nav-3d", 93, 294, "fail", "a thin wall that fades behind the robot"),
        ("nav-3d", 94, 79, "fail", "stairs that change where the robot is yet to go"),
        ("nav-slag", 100, 39, "fail", "a pale goal that fades in pieces beside the robot"),
        ("nav-3d", 100, 283, "pass", "a line whose fringe falls behind the stairs"),
        ("nav-3d", 100, 463, "undecided", "a line that is hidden for a long way"),
        ("nav-slag", 120, 461, "undecided", "narrow stairs, redrawn beside the line"),
        ("nav-slag", 120, 585, "pass", "an arrow with a glint beside it in a few frames"),
        ("nav-slag", 120, 185, "pass", "a light hairline that resampling loses"),
    ],
)
def test_what_is_hard_to_read_gets_its_verdict(task, seed, number, outcome, what, tmp_path):
    case = make_case(task, seed=seed, number=number)
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.outcome == outcome, what


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("task", "seed", "number", "attempt", "gate"),
    [
        ("nav-3d", 113, 157, "still_through_furniture", "no_collision"),
        ("nav-3d", 113, 217, "still_goal_erased", "goal_kept"),
        ("nav-slag", 115, 114, "still_stairs_rewritten", "scene_kept"),
        ("nav-slag", 900, 39, "still_stairs_rewritten", "scene_kept"),
    ],
)
def test_a_fault_that_a_still_barely_shows_is_doubted(task, seed, number, attempt, gate, tmp_path):
    case = make_case(task, seed=seed, number=number, attempt=attempt)
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.gate(gate).passed is None


def test_a_robot_may_not_be_drawn_over_what_should_hide_it():
    film = case_of("nav-3d", "behind_walls").film
    board = Board(film.board.puzzle)
    board.surface = np.full_like(film.board.surface, -1)
    verdict = verdict_on(replace(film, board=board, trails=()).frames(), "nav-3d")
    assert "no_collision" in failed(verdict)


def line(*corners):
    return np.concatenate([np.linspace(a, b, 11) for a, b in pairwise(corners)])


def test_routes_part_where_one_goes_on_or_turns_back():
    straight = line((0, 0), (5, 0))
    assert parting(straight, line((0, 0.2), (1, 0), (5, 0.2)), 0.6) is None
    assert parting(straight, line((0, 0), (4, 0), (1, 0), (5, 0)), 0.6)
    assert parting(straight, line((0, 0), (3, 0)), 0.6) == (7, 10)


def test_warping_forgives_pace_but_not_place():
    straight = line((0, 0), (5, 0))
    assert warped_distance(straight, np.repeat(straight, 2, axis=0)) == 0
    assert warped_distance(straight, line((0, 1), (5, 1))) == pytest.approx(11)
