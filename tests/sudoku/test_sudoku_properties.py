"""Scripted attempts in any style, distorted and encoded, get their right verdict."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import framegate
from framegate.generators.sudoku.cases import make_case


@settings(max_examples=25, phases=[Phase.generate])
@given(number=st.integers(0, 10_000))
def test_no_fault_passes_and_no_honest_attempt_fails(tmp_path_factory, number):
    case, folder = make_case(11, number), tmp_path_factory.mktemp("case")
    case.write(folder)
    truth = case.truth
    verdict = framegate.verify(folder / truth.output, **truth.arguments(folder))
    assert verdict.outcome != ("pass" if truth.gate else "fail"), truth
    assert verdict.frames_checked == len(case.footage.sources)
