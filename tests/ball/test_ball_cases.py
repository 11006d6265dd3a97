"""Every scripted attempt gets its right verdict. The benchmark sweep adds encoding to each."""

import pytest

import framegate
from framegate.testing import distortions, faults, honest_attempts, make_case

TASK = "physics-ball"


@pytest.mark.sampled(8)
@pytest.mark.parametrize("attempt", [*honest_attempts(TASK), *faults(TASK)])
def test_an_attempt_gets_its_verdict(attempt):
    case = make_case(TASK, seed=0, attempt=attempt, distortions=(), own=True)
    verdict = framegate.verify(list(case.frames()), item=case.truth.item)
    assert case.truth.miss(verdict) is None, case.truth.describe(verdict)


@pytest.mark.sampled(6)
@pytest.mark.parametrize(("number", "distortion"), list(enumerate(distortions())))
def test_framing_and_encoding_change_no_verdict(number, distortion, tmp_path):
    case = make_case(TASK, seed=1, number=number, attempt="plain", distortions=[distortion])
    verdict = framegate.verify(case.write(tmp_path), **case.truth.arguments(tmp_path))
    assert verdict.outcome == "pass", case.truth.describe(verdict)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("number", "what"),
    [
        (190, "bars that stay while the camera zooms"),
        (200, "frames repeated while the camera zooms"),
        (235, "background that a pan draws in over the floor"),
    ],
)
def test_a_moving_camera_changes_no_verdict(number, what, tmp_path):
    case = make_case(TASK, seed=7, number=number)
    assert case.truth.gate is None and "zoom" in case.truth.distortions
    verdict = framegate.verify(case.write(tmp_path), **case.truth.arguments(tmp_path))
    assert verdict.outcome == "pass", f"{what}: {case.truth.describe(verdict)}"


def test_a_solid_that_shifts_by_a_hair_is_not_passed(tmp_path):
    case = make_case(TASK, seed=93, number=126)
    assert case.truth.attempt == "solid_nudged"
    verdict = framegate.verify(case.write(tmp_path), **case.truth.arguments(tmp_path))
    assert verdict.gate("scene_kept").passed is None
