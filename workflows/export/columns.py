"""The moments that a panel shows, on the clock of the question. None depends on its key."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from ...bench.buying.media_files import MediaFile
from ...core.cast import Person
from ...core.errors import UnreadableError
from ...core.media.stretch import OVERRUN
from ...core.question import Question, Window

COLUMNS: Final = 4
_STEPS_A_SECOND: Final = (10, 100, 1000)
"""Round times read well, and they are the true ones, since the frames are then taken at them."""


def times_of(question: Question, clips: Sequence[MediaFile]) -> tuple[float, ...]:
    """Evenly over the window, but where our people all stop to act, the nearest moves there."""
    start, end = _stretch(clips, question.window)
    even = _even(start, end)
    pauses = [time for time in _pauses(question.cast) if start <= time <= end]
    if len(pauses) > COLUMNS:
        return tuple(even)
    for pause in pauses:
        even.remove(min(even, key=lambda time: abs(time - pause)))
    return tuple(sorted(even + pauses))


def _stretch(clips: Sequence[MediaFile], window: Window | None) -> tuple[float, float]:
    """As much of the window as every view holds."""
    start = max(window.start if window else 0, *(clip.start for clip in clips))
    shortest = min(clips, key=lambda clip: clip.start + clip.facts.last_moment)
    end = shortest.start + shortest.facts.last_moment
    if window is None:
        return start, end
    if window.start > end or window.end > shortest.start + (shortest.facts.seconds or 0) + OVERRUN:
        cause = f"ends at {end:.1f} s, but the time window is {window.start:g} to {window.end:g} s"
        raise UnreadableError(shortest.file(), cause)
    return start, min(end, window.end)


def _even(start: float, end: float) -> list[float]:
    for steps in _STEPS_A_SECOND:
        first, last = math.ceil(round(start * steps, 6)), math.floor(round(end * steps, 6))
        if last - first >= COLUMNS - 1:
            break
    return [round(tick) / steps for tick in np.linspace(first, max(first, last), COLUMNS)]


def _pauses(cast: Sequence[Person]) -> list[float]:
    """The middle of each stretch in which nobody walks, to the second if that is within it."""
    still = [(0.0, math.inf)] if cast else []
    for person in cast:
        shared = ((max(a, one.start), min(b, one.end)) for a, b in still for one in person.stops)
        still = [(a, b) for a, b in shared if a < b]
    return [round((a + b) / 2, 0 if b - a > 1 else 2) for a, b in still]
