"""The frames of an output that a judge is shown: a steady rate, and close looks at suspects."""

from __future__ import annotations

import io
import math
import os
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Final

from PIL import Image

from ..core.errors import UsageError
from ..core.media import Pixels, Source, read_frames
from ..core.media.playback import playback_of
from ..models.judge import Clip, Picture
from .rubric import MOST_FPS

_UNTIMED_FPS: Final = 24
"""Of a folder or an array, which has no clock."""
_LONGEST_EDGE: Final = 1280
"""That of an item's picture, in which an agent may be twenty pixels wide."""
_JPEG_QUALITY: Final = 90
_FEWEST_FRAMES: Final = 8
"""A short clip is shown at a higher rate, or there would be no motion to see."""
_MOST_FRAMES: Final = 3000
"""No model's context holds more."""
_SLOWEST: Final = 0.001
_MOST_SUSPECTS: Final = 4
_NEIGHBOURS: Final = (-1, 0, 1)
"""A jump or a cut shows only beside the frames before and after it."""
_TICK: Final = 1e-3
"""Seconds. Containers round a frame's time to this."""
_CAPTION_TICK: Final = 0.006
"""A caption may round a time down by half a hundredth."""


@dataclass(frozen=True)
class Screening:
    count: int
    """Of all the output's frames."""
    clip: Clip | None
    """None for a still."""
    close_looks: tuple[Picture, ...]
    last: Picture
    seconds: float
    """The latest time that a reply may name."""
    shown: dict[int, float]
    """The time of each frame that the judge sees."""

    def frame_at(self, time: float) -> int:
        """Of the frames that the judge sees, the one on show at that time."""
        return max(frame for frame, start in self.shown.items() if start < time + _CAPTION_TICK)


@dataclass(frozen=True)
class Rate:
    fps: float
    most_frames: int | None
    """If set, `fps` is only a wish, and gives way so that the number of frames is sensible."""

    def of(self, count: int, seconds: float) -> float:
        if self.most_frames is None:
            return self.fps
        wished = max(self.fps, _FEWEST_FRAMES / seconds)
        fps = min(wished, min(count, self.most_frames) / seconds, MOST_FPS)
        return max(math.floor(round(fps / _SLOWEST, 3)), 1) / round(1 / _SLOWEST)


def screen(output: Source, rate: Rate, suspects: Sequence[int]) -> Screening:
    """Reads the output twice. `suspects` are frames, the most telling first."""
    count = sum(1 for _ in read_frames(output))
    if count == 1:
        (frame,) = read_frames(output)
        return Screening(1, None, (), as_picture("The output:", frame.rgb()), 0, {0: 0})
    times = _times(output, count)
    seconds = times[-1] * count / (count - 1)
    fps = rate.of(count, seconds)
    if (steps := max(math.ceil((seconds - _TICK) * fps), 1)) > _MOST_FRAMES:
        raise UsageError(
            f"{fps:g} frames a second would show the judge {steps:,} frames of this "
            f"{seconds:,.0f} s clip; lower --judge-fps"
        )
    steady = [bisect_right(times, step / fps + _TICK) - 1 for step in range(steps)]
    close = _around(suspects, count)
    wanted = {*steady, *close, count - 1}
    pictures = {
        frame.index: as_picture(f"At {times[frame.index]:.2f} s:", frame.rgb())
        for frame in read_frames(output)
        if frame.index in wanted
    }
    return Screening(
        count=count,
        clip=Clip(tuple(pictures[frame] for frame in steady), fps),
        close_looks=tuple(pictures[frame] for frame in close),
        last=pictures[count - 1],
        seconds=math.ceil(round(seconds * 10, 2)) / 10,
        shown={frame: times[frame] for frame in pictures},
    )


def as_picture(caption: str, rgb: Pixels) -> Picture:
    image, content = Image.fromarray(rgb), io.BytesIO()
    image.thumbnail((_LONGEST_EDGE, _LONGEST_EDGE))
    image.save(content, "JPEG", quality=_JPEG_QUALITY)
    return Picture(caption, content.getvalue(), image.size)


def _times(output: Source, count: int) -> list[float]:
    """From 0. A clock that is absent or makes no sense is replaced by a steady one."""
    if isinstance(output, str | os.PathLike) and Path(output).is_file():
        playback = playback_of(Path(output), count)
        times = playback.times
        if len(times) == count and playback.fps and all(a < b for a, b in pairwise(times)):
            return [time - times[0] for time in times]
    return [frame / _UNTIMED_FPS for frame in range(count)]


def _around(suspects: Sequence[int], count: int) -> list[int]:
    centres: list[int] = []
    for frame in suspects:
        if 0 <= frame < count and all(frame - centre not in _NEIGHBOURS for centre in centres):
            centres.append(frame)
    near = {centre + step for centre in centres[:_MOST_SUSPECTS] for step in _NEIGHBOURS}
    return sorted(frame for frame in near if 0 <= frame < count)
