"""Attempts in which colours blend, or a codec alters an edge, into the look of something else."""

import pytest

import framegate
from framegate.testing import make_case

CASES = {
    "a tinted wall face, and a branch's flickering tip": (155, "stroke_detour"),
    "a pen that is nearly the goal's colour": (560, "stroke_pauses"),
    "a line through the start, with a thick spot": (890, "stroke_detour"),
    "an agent and a trail that are grey on average": (988, "leaves_trail"),
}


@pytest.mark.parametrize("kind", CASES)
def test_it_passes(kind, tmp_path):
    number, attempt = CASES[kind]
    case = make_case("maze", seed=900, number=number)
    assert case.truth.attempt == attempt
    verdict = framegate.verify(case.write(tmp_path), **case.truth.arguments(tmp_path))
    assert verdict.outcome == "pass", verdict.reason


def test_grid_lines_by_a_new_wall_in_a_corner_are_no_watermark(tmp_path):
    case = make_case("maze", seed=901, number=691)
    verdict = framegate.verify(case.write(tmp_path), **case.truth.arguments(tmp_path))
    gate = verdict.gate("layout_kept")
    assert (case.truth.attempt, gate.passed, gate.frame) == ("wall_added_one_frame", False, 25)
