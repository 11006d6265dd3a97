"""Seeded properties: legal walks pass however they are framed, and faults fail their own gate."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import count

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import framegate
from framegate import testing
from framegate.generators.maze import STYLES

# Each example is an encode, so shrinking one would take minutes.
quick = partial(settings, phases=[Phase.generate])
items = st.one_of([testing.items("maze", size=size, aspect="1:1") for size in (4, 5, 6)])
PLAIN_WALKS = ("slide", "stroke", "still")
FAULTS = list(testing.faults("maze"))
# These fail, as they must, but the verdict names the wrong gate or frame.
MISNAMED = {
    ("stroke_round_the_outside", "plain"): "named a frame early, as the tip enters the wall",
    ("stroke_teleports", "plain"): "the stroke's jump is read as an agent that stops short",
}


@pytest.fixture(scope="module")
def walks_by_style():
    """One case of each plain walk in each style."""
    found = defaultdict(dict)
    for walk in PLAIN_WALKS:
        seeds = count()
        while not all(walk in found[style] for style in STYLES):
            case = testing.make_case("maze", seed=next(seeds), attempt=walk, own=False)
            found[case.truth.style].setdefault(walk, case)
    return found


@pytest.mark.sampled(8)
@pytest.mark.parametrize("distortion", testing.distortions())
@quick(max_examples=3)
@given(data=st.data())
def test_a_legal_walk_passes_under_any_distortion(distortion, data):
    testing.check(data.draw(testing.honest_cases("maze", item=items, distortions=[distortion])))


@pytest.mark.sampled(8)
@pytest.mark.parametrize("style", STYLES)
def test_a_legal_walk_passes_in_any_style(style, walks_by_style):
    for walk in PLAIN_WALKS:
        testing.check(walks_by_style[style][walk])


def planted(fault, *, framed):
    """On the first small maze that has room. Its seed is fixed, and is not Hypothesis's to vary."""
    for seed in count(FAULTS.index(fault) + 1 if framed else 0):
        size, names = (4 + seed % 3, None) if framed else (4 + seed // 4 % 3, ())
        item = next(framegate.generate("maze", seed=seed, size=size, aspect="1:1"))
        with suppress(testing.NotApplicableError):
            return testing.make_case("maze", seed=seed, attempt=fault, item=item, distortions=names)


@pytest.mark.sampled(8)
@pytest.mark.parametrize("framing", ["plain", "framed"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails_its_own_gate_at_its_frame(fault, framing):
    case = planted(fault, framed=framing == "framed")
    verdict = testing.check(case, strict=(fault, framing) not in MISNAMED)
    assert verdict.outcome == "fail"
    if case.truth.miss(verdict):
        pytest.xfail(MISNAMED[fault, framing])
