"""The short version of benchmarks/chaos_runs.py: one seeded run for each provider."""

import pytest
from chaos import ROUTES, STAND_INS, Chaos, make_items


@pytest.fixture(scope="module")
def items(tmp_path_factory):
    return make_items(tmp_path_factory.mktemp("items"))


@pytest.mark.sampled(5)
@pytest.mark.parametrize("stand_in", STAND_INS)
def test_kills_and_faults_break_no_promise(stand_in, items, tmp_path):
    seed = next(seed for seed, route in enumerate(ROUTES) if route[0] is stand_in)
    counts = Chaos(seed, items, tmp_path / "run").play()
    assert counts["outputs"]
    assert counts["kills"]


@pytest.mark.thorough
def test_the_checks_notice_a_sample_that_is_billed_twice(items, tmp_path):
    chaos = Chaos(0, items, tmp_path / "run", extra=["--resend"])
    faults = iter(["drop-reply"])
    chaos.provider.faults = lambda call: next(faults, None) if call.paid else None
    with chaos.provider:
        chaos.modality = "video"
        for _ in range(2):
            chaos.command(100)
    with pytest.raises(AssertionError, match="billed twice"):
        chaos.check_repeats()
