"""A stretch of a clip, found by its frames' own timestamps and without seeking."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from itertools import chain, islice, tee
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple

import av

from ..errors import UnreadableError, UsageError
from .clip import DEMUXERS, read_clip
from .completeness import check_complete
from .conform import conform
from .files import identify, open_local
from .frame import Frame
from .write import write_clip

OVERRUN: Final = 1.0
"""Seconds by which a window may end after its clip, since people round to whole seconds."""
INSTANT: Final = 0.002
"""Seconds. Matroska rounds to milliseconds, so times as close as this are one moment."""
_USUAL_STEP: Final = 1 / 24
"""Seconds for which a frame lasts, when nothing in its file says."""
_RATED_FRAMES: Final = 5
"""The first few give a cut its nominal rate, which players use only for the last frame."""
_CRF: Final = 18
"""The clip has been compressed once already, so the cut should lose little more."""


class Shown(NamedTuple):
    """A frame, and the seconds between which it is on the screen."""

    frame: Frame
    start: float
    end: float


def read_timed(path: Path) -> Generator[Shown, None, None]:
    """Every frame, timed from the first. One that the next replaces at once is left out."""
    stamps: deque[tuple[float | None, float]] = deque()

    def note(decoded: av.VideoFrame) -> None:
        stamps.append((decoded.time, float(decoded.duration * (decoded.time_base or 0))))

    with open_local(path) as file:
        kind = identify(file)
        if kind not in DEMUXERS:
            raise UnreadableError(path, "not a clip (MP4, MOV, WebM, MKV or GIF), so not timed")
        check_complete(path, file, kind)
        last, zero, step = None, 0.0, _USUAL_STEP
        for frame in conform(read_clip(path, file, kind, note)):
            time, length = stamps.popleft()
            if time is None or (last and time - zero < last.start):
                raise UnreadableError(path, f"frame {frame.index} has no timestamp in order")
            if last is None:
                zero = time
            elif time - zero > last.start:
                step = time - zero - last.start
                yield last._replace(end=time - zero)
            last = Shown(frame, time - zero, time - zero + (length or step))
    if last is None:
        raise UnreadableError(path, "there are no frames")
    yield last


def at_moments(
    frames: Iterable[Shown], moments: Sequence[float]
) -> Iterator[tuple[Shown, Sequence[float]]]:
    """Each frame, with those of the rising `moments` at which it is on the screen."""
    for shown in frames:
        due = bisect_left(moments, shown.end - INSTANT)
        yield shown, moments[:due]
        moments = moments[due:]


def read_stretch(path: Path, start: float, end: float) -> Generator[Shown, None, None]:
    """What is on the screen from `start` to `end`, timed from `start`. There is at least one.

    Raises UsageError, possibly after some frames, if the clip is over too soon.
    """
    found = False
    with closing(read_timed(path)) as frames:
        for shown in frames:
            if shown.end > start + INSTANT:
                since = shown.start - start if found else 0.0
                found = True
                yield Shown(shown.frame, since, min(shown.end, end) - start)
                if shown.end >= end - INSTANT:
                    return
    if not found or end > shown.end + OVERRUN:
        raise UsageError(
            f"{path}: the window from {start:g} to {end:g} s is beyond the clip, "
            f"which lasts {shown.end:.2f} s"
        )


def write_stretch(path: Path, start: float, end: float, file: Path) -> None:
    """As upright H.264 without sound, with each frame at its own time after `start`."""
    with closing(read_stretch(path, start, end)) as stretch:
        first = list(islice(stretch, _RATED_FRAMES))
        step = min(median(shown.end - shown.start for shown in first), 1.0)
        pictures, times = tee(_held_to_the_end(chain(first, stretch), step))
        write_clip(
            file,
            (shown.frame.rgb() for shown in pictures),
            fps=Fraction(1 / max(step, INSTANT)),
            crf=_CRF,
            timestamps=(shown.start for shown in times),
        )


def _held_to_the_end(stretch: Iterator[Shown], step: float) -> Iterator[Shown]:
    """A file gives its last frame one step, so one that lasts longer is repeated."""
    for shown in stretch:
        yield shown
    if shown.end - shown.start > 2 * step:
        yield shown._replace(start=shown.end - step)
