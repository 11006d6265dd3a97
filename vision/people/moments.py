"""The frames that synchronized clips show at the same moments, whatever their rates."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError, UsageError
from ...core.media import Pixels, read_frames, read_picture
from ...core.media.playback import playback_of

_ROUNDING: Final = 1e-6
"""Seconds. A moment on a frame's start belongs to that frame."""


def frame_times(clip: Path) -> list[float]:
    """From its first frame. A picture is a clip of one frame."""
    read_picture(clip)  # It names the cause if the file is no clip.
    times = playback_of(clip, 1).times or [0.0]
    return [time - times[0] for time in times]


def candidate_moments(
    times: Sequence[Sequence[float]], count: int, window: tuple[float, float] | None
) -> list[float]:
    """The middles of equal parts of the time that every clip covers."""
    shared = min(one[-1] for one in times)
    start, end = window or (0.0, shared)
    if not 0 <= start <= end:
        raise UsageError(f"a window cannot run from {start:g} s to {end:g} s")
    if start > shared:
        raise UsageError(f"the window starts at {start:g} s, but a clip ends at {shared:g} s")
    span = min(end, shared) - start
    return sorted({start + span * (part + 0.5) / count for part in range(count)})


def frame_at(times: Sequence[float], moment: float) -> int:
    return bisect_right(times, moment + _ROUNDING) - 1


def pictures_at(clip: Path, frames: Sequence[int]) -> list[Pixels]:
    last, found = max(frames), {}
    with closing(read_frames(clip)) as decoded:
        for frame in decoded:
            if frame.index in frames:
                found[frame.index] = frame.rgb()
            if frame.index == last:
                return [found[index] for index in frames]
    raise UnreadableError(clip, f"it ends before frame {last}")
