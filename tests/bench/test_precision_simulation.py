"""A short version of benchmarks/precision.py."""

import runpy
import statistics
from pathlib import Path
from types import SimpleNamespace

import pytest

BENCHMARK = Path(__file__).resolve().parents[2] / "benchmarks" / "precision.py"


@pytest.fixture(scope="module")
def simulation():
    return SimpleNamespace(**runpy.run_path(str(BENCHMARK)))


@pytest.mark.sampled(3)
@pytest.mark.parametrize(("correlation", "samples"), [(0, 5), (0.2, 5), (0.8, 3)])
def test_precision_needs_a_quarter_of_the_papers_clips(simulation, correlation, samples):
    assert simulation.PAPER_CLIPS == 9265
    found = simulation.measure_stopping(range(80), correlation, samples)
    assert found.clips <= 0.25
    assert statistics.fmean(found.coverage.values()) >= 0.93
    assert min(found.coverage.values()) >= 0.85  # Three standard errors of 80 runs below 93%.


@pytest.mark.thorough
def test_equal_models_are_seldom_told_apart(simulation):
    contest = simulation.Contest((0.3,) * 3, (1, 3, 3), 20, ("maze", "arc"))
    assert simulation.false_alarms(range(200), contest) <= 0.05


@pytest.mark.thorough
def test_the_smallest_difference_is_found_about_four_times_in_five(simulation):
    _, found = simulation.power(range(300), items=60, samples=3, models=2, tasks=2)
    assert 0.75 <= found <= 0.88
