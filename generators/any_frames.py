"""Distortions and faults for frames of which nothing else is known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Final

import cv2
import numpy as np

from ..core.errors import UsageError
from ..core.media import Pixels, Source, read_frames
from ..core.media.ground import drawn_box, ground_of
from . import distortions
from .cases import NotApplicableError
from .dice import Dice
from .footage import Footage

_FADE_FRAMES: Final = 12
_PANNED_OUT: Final = 0.4
"""Of the puzzle's width."""


def distort(frames: Source, names: str | Iterable[str], *, seed: int = 0) -> list[Pixels]:
    """The frames under one or more of `distortions()`, which must change no verdict.

    All that stands out from the plain ground stays in view, and only repeated frames are dropped.
    """
    chosen, clip = distortions.in_order(names), _listed(frames)
    if len(clip) == 1 and (timed := [name for name in chosen if name in distortions.TEMPORAL]):
        raise NotApplicableError(f"{timed[0]} needs a clip, and this is a single frame")
    footage = distortions.distort(footage_from(lambda: iter(clip)), chosen, seed)
    return [frame.copy() for frame in footage.frames()]


def spoil(frames: Source, fault: str, *, seed: int = 0) -> list[Pixels]:
    """An honest clip with a fault that needs no knowledge of its task.

    The faults are frozen, stops_early, cuts_to_end, fades_to_end, backwards, puzzle_gone and
    pans_away. Which gate each must fail, if any, is for the task to say.
    """
    if fault not in _FAULTS:
        raise UsageError(f"no fault {fault!r} for any clip; choose from {', '.join(_FAULTS)}")
    clip = _listed(frames)
    if len(clip) == 1:
        raise NotApplicableError(f"{fault} needs a clip, and this is a single frame")
    return [frame.copy() for frame in _FAULTS[fault](clip, Dice("spoil", fault, seed))]


def footage_from(frames: Callable[[], Iterator[Pixels]]) -> Footage:
    """Plays the frames once, to find what a distortion has to spare."""
    boxes, repeats, before, count = [], set(), None, 0
    for count, frame in enumerate(frames(), start=1):
        if before is not None and np.array_equal(frame, before):
            repeats.add(count - 1)
        elif box := drawn_box(frame):
            boxes.append(box)
        before = frame
    assert before is not None, "reading frames gives at least one"
    height, width = before.shape[:2]
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, width, height)], strict=True)
    drawn = min(lefts), min(tops), max(rights), max(bottoms)
    spare = frozenset(number for number in repeats if number % 2 and number < count - 1)
    return Footage(frames, (width, height), tuple(range(count)), drawn, drawn, spare)


def _listed(frames: Source) -> list[Pixels]:
    return [frame.rgb() for frame in read_frames(frames)]


def frozen(clip: list[Pixels], _: Dice) -> list[Pixels]:
    return clip[:1] * len(clip)


def stops_early(clip: list[Pixels], dice: Dice) -> list[Pixels]:
    """Measured in changes, since a clip may spend most of its frames resting at the end."""
    changes = [n for n in range(1, len(clip)) if not np.array_equal(clip[n], clip[n - 1])] or [1]
    stop = changes[int(len(changes) * dice.uniform(0.3, 0.7))]
    return clip[:stop] + [clip[stop - 1]] * (len(clip) - stop)


def cuts_to_end(clip: list[Pixels], dice: Dice) -> list[Pixels]:
    cut = dice.integer(1, len(clip) - 1)
    return clip[:1] * cut + clip[-1:] * (len(clip) - cut)


def fades_to_end(clip: list[Pixels], _: Dice) -> list[Pixels]:
    shares = np.linspace(0, 1, _FADE_FRAMES).tolist()
    return [np.asarray(cv2.addWeighted(clip[0], 1 - share, clip[-1], share, 0)) for share in shares]


def backwards(clip: list[Pixels], _: Dice) -> list[Pixels]:
    return clip[::-1]


def puzzle_gone(clip: list[Pixels], dice: Dice) -> list[Pixels]:
    """For one frame."""
    at, blank = dice.integer(1, len(clip) - 1), np.empty_like(clip[0])
    blank[:] = ground_of(clip[0])
    return [*clip[:at], blank, *clip[at:]]


def pans_away(clip: list[Pixels], dice: Dice) -> list[Pixels]:
    """Part of the puzzle slides out of view, and is not shown again."""
    height, width = clip[0].shape[:2]
    left, _, right, _ = drawn_box(clip[0]) or (0, 0, width, height)
    lost = _PANNED_OUT * (right - left)
    shifts = np.linspace(0, dice.choice([-left - lost, width - right + lost]), len(clip))
    ground = ground_of(clip[0]).tolist()
    return [
        np.asarray(cv2.warpAffine(frame, slide, (width, height), borderValue=ground))
        for frame, slide in zip(
            clip, (np.array([[1, 0, x], [0, 1, 0]]) for x in shifts), strict=True
        )
    ]


_FAULTS: Final[dict[str, Callable[[list[Pixels], Dice], list[Pixels]]]] = {
    fault.__name__: fault
    for fault in (frozen, stops_early, cuts_to_end, fades_to_end, backwards, puzzle_gone, pans_away)
}
