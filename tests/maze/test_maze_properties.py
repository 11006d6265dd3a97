"""Seeded properties: legal walks pass however they are framed, and faults fail their own gate."""

import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

import framegate
from framegate.core.media import write_clip, write_picture
from framegate.generators.distortions import DISTORTIONS, TEMPORAL, distort
from framegate.generators.maze import (
    FAULTS,
    HONEST,
    STYLES,
    MazeOptions,
    MisfitError,
    attempt,
    attempt_on,
    foreign_drawing,
    make_item,
)
from framegate.generators.maze.cases import footage_of

# Each example is an encode, so shrinking one would take minutes.
quick = partial(settings, phases=[Phase.generate])
seeds = st.integers(0, 10**6)
items = st.builds(
    make_item,
    seeds,
    st.integers(0, 23),
    st.builds(MazeOptions, size=st.integers(4, 6), aspect=st.just("1:1")),
)
framings = st.sets(st.sampled_from(list(DISTORTIONS)), max_size=2)


def fitting(make, *arguments):
    try:
        return make(*arguments)
    except MisfitError:
        assume(False)


def framed(trial, names, seed):
    chosen = [n for n in DISTORTIONS if n in names and not (trial.still and n in TEMPORAL)]
    return distort(footage_of(trial), chosen, seed)


def encoded_verdict(footage, **puzzle):
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / ("output.mp4" if len(footage.sources) > 1 else "output.jpg")
        if output.suffix == ".mp4":
            write_clip(output, footage.frames(), fps=footage.fps, preset="superfast")
        else:
            write_picture(output, next(footage.frames()))
        return framegate.verify(output, **puzzle)


@pytest.mark.parametrize("distortion", DISTORTIONS)
@quick(max_examples=4)
@given(item=items, name=st.sampled_from(list(HONEST)), seed=seeds)
def test_a_legal_walk_passes_under_any_distortion(distortion, item, name, seed):
    trial = fitting(attempt, item, name, seed)
    verdict = encoded_verdict(framed(trial, {distortion}, seed), item=item)
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.parametrize("style", STYLES)
@quick(max_examples=3)
@given(name=st.sampled_from(["slide", "stroke", "still"]), framing=framings, seed=seeds)
def test_a_legal_walk_passes_in_any_style(style, name, framing, seed):
    trial = fitting(attempt_on, foreign_drawing(style, seed), name, seed)
    picture = trial.drawing.picture() if trial.needs_input else None
    verdict = encoded_verdict(framed(trial, framing, seed), task="maze", input=picture)
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.parametrize("fault", FAULTS)
@quick(max_examples=2)
@given(item=items, framing=framings, seed=seeds)
def test_a_planted_fault_fails_its_own_gate_at_its_frame(fault, item, framing, seed):
    trial = fitting(attempt, item, fault, seed)
    footage = framed(trial, framing, seed)
    verdict = encoded_verdict(footage, item=item)
    first, last = footage.frames_showing(*trial.window) if trial.window else (0, 10**6)
    gates = [verdict.gate(name) for name in (trial.gate, *trial.alternatives)]
    assert any(gate.passed is False and first <= gate.frame <= last for gate in gates), (
        verdict.gates
    )
