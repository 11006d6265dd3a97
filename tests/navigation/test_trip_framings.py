"""Framing is not content, and content is not framing."""

import pytest

import framegate
from framegate.testing import make_case


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("number", "what"),
    [
        (43, "a still whose agent blurs the goal's mark"),
        (60, "dark bars around a cropped picture"),
        (83, "an agent and its trail in a corner, like a watermark"),
        (95, "a wall along the edge of a zoomed frame"),
    ],
)
def test_an_honest_trip_passes(number, what, tmp_path):
    case = make_case("nav-top-down", seed=41, number=number)
    assert case.truth.gate is None
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.outcome == "pass", f"{what}: {case.truth.describe(verdict)}"


def test_a_new_wall_near_a_corner_is_no_watermark(tmp_path):
    case = make_case("nav-3d", seed=41, number=291)
    assert case.truth.attempt == "still_wall_added"
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.gate("scene_kept").passed is False


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("number", "what"),
    [(45, "a hairline on the mark"), (125, "a nose above the head"), (185, "a small arrow")],
)
def test_a_small_or_faint_look_passes(number, what, tmp_path):
    case = make_case("nav-slag", seed=41, number=number)
    assert case.truth.gate is None
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.outcome == "pass", f"{what}: {case.truth.describe(verdict)}"


def test_a_line_on_the_lowest_steps_is_not_also_behind_them(tmp_path):
    case = make_case("nav-3d", seed=41, number=240)
    assert case.truth.attempt == "still_close_shaves"
    assert framegate.verify(case.write(tmp_path), item=case.truth.item).outcome == "pass"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("number", "attempt", "gate"),
    [(214, "still_goal_erased", "goal_kept"), (259, "still_stairs_rewritten", "scene_kept")],
)
def test_a_change_beside_the_agent_is_not_its_shadow(number, attempt, gate, tmp_path):
    case = make_case("nav-3d", seed=52, number=number)
    assert case.truth.attempt == attempt
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.gate(gate).passed is False


def test_ringing_on_the_stairs_is_no_face(tmp_path):
    case = make_case("nav-3d", seed=52, number=88)
    assert case.truth.attempt == "walking_figure"
    assert framegate.verify(case.write(tmp_path), item=case.truth.item).outcome == "pass"
