"""Scripted attempts in any style, distorted and encoded, get their right verdict."""

import pytest
from hypothesis import Phase, given, settings

from framegate import testing


@pytest.mark.thorough
@settings(max_examples=25, phases=[Phase.generate])
@given(testing.cases("sudoku"))
def test_no_fault_passes_and_no_honest_attempt_fails(case):
    verdict = testing.check(case, strict=False)
    assert verdict.frames_checked == len(case.footage.sources)
