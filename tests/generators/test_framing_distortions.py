"""Distortions change the framing and keep the truth; cases carry it through an encode."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framegate.core.errors import UsageError
from framegate.core.media import read_frames
from framegate.generators.cases import Truth
from framegate.generators.distortions import DISTORTIONS, distort
from framegate.generators.footage import Footage
from framegate.generators.maze import FAULTS, HONEST
from framegate.generators.maze.cases import make_case

COUNT, FLASH = 9, 5


def frames():
    """A dark puzzle on white with a red mark in each corner of the action, blue in one frame."""
    for number in range(COUNT):
        frame = np.full((200, 240, 3), 255, np.uint8)
        frame[20:180, 24:216] = 60
        for x, y in ((60, 50), (164, 50), (60, 134), (164, 134)):
            frame[y : y + 16, x : x + 16] = (0, 0, 255) if number == FLASH else (255, 0, 0)
        yield frame


FOOTAGE = Footage(
    frames,
    size=(240, 200),
    sources=tuple(range(COUNT)),
    content=(24, 20, 216, 180),
    action=(60, 50, 180, 150),
    droppable=frozenset({1, 3, 7}),
)


def marks(frame, channel):
    signed = frame.astype(int)
    return 3 * signed[..., channel] - signed.sum(axis=2) > 300


@pytest.mark.parametrize("name", DISTORTIONS)
def test_a_distortion_does_something_and_the_same_each_time(name):
    one, again = (np.array(list(distort(FOOTAGE, [name], 4).frames())) for _ in range(2))
    assert np.array_equal(one, again)
    assert not np.array_equal(one, np.array(list(frames())))


@pytest.mark.thorough
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.sampled_from(list(DISTORTIONS)), max_size=4, unique=True), st.integers())
def test_any_mix_keeps_the_action_in_view_and_maps_the_frames(names, seed):
    footage = distort(FOOTAGE, names, seed)
    left, top, right, bottom = footage.action
    flashes = []
    for number, (frame, _) in enumerate(zip(footage.frames(), footage.sources, strict=True)):
        assert frame.shape == (*footage.size[::-1], 3)
        red, blue = marks(frame, 0), marks(frame, 2)
        if blue.sum() > red.sum():
            flashes.append(number)
        y, x = np.nonzero(red | blue)
        assert left - 2 <= x.min() <= x.max() <= right + 2
        assert top - 2 <= y.min() <= y.max() <= bottom + 2
        assert len(set(zip(x > x.mean(), y > y.mean(), strict=True))) == 4
    assert (flashes[0], flashes[-1]) == footage.frames_showing(FLASH, FLASH)


def test_nothing_is_rendered_ahead_of_the_reader():
    pulled = []

    def counted():
        for frame in frames():
            pulled.append(1)
            yield frame

    footage = distort(Footage(**vars(FOOTAGE) | {"frames": counted}), DISTORTIONS)
    assert not pulled
    next(footage.frames())
    assert len(pulled) == 1


def test_an_unknown_distortion_is_named():
    with pytest.raises(UsageError, match="no distortion 'melt'"):
        distort(FOOTAGE, ["melt"])


def test_cases_are_two_fifths_honest_and_keep_their_faults():
    cases = [make_case(0, number) for number in range(30)]
    assert sum(case.truth.attempt in HONEST for case in cases) == 12
    assert len({case.truth.attempt for case in cases if case.truth.attempt in FAULTS}) == 18
    for case in cases:
        assert case.truth.item or case.truth.input or not case.attempt.needs_input
        if case.truth.window:
            assert case.footage.sources[case.truth.window[0]] == case.attempt.frame


@pytest.mark.parametrize("number", range(3))
def test_a_written_case_reads_back(number, tmp_path):
    case = make_case(0, number)
    case.write(tmp_path)
    sizes = [frame.size for frame in read_frames(tmp_path / case.truth.output)]
    assert sizes == [case.footage.size] * len(case.footage.sources)
    assert (tmp_path / "input.png").exists() == bool(case.truth.input)
    assert Truth.model_validate_json(case.truth.model_dump_json()) == make_case(0, number).truth
