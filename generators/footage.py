"""Frames with a record of what must survive, which every edit of them keeps true."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from ..core.errors import UsageError
from ..core.media.frame import Pixels

Region = tuple[float, float, float, float]
"""(left, top, right, bottom) in pixels."""


@dataclass(frozen=True)
class Footage:
    """A clip or still that can be played any number of times, and what of it must survive."""

    frames: Callable[[], Iterator[Pixels]]
    size: tuple[int, int]
    """(width, height)."""
    sources: tuple[int, ...]
    """For each frame, the number of the undistorted frame that it shows."""
    content: Region
    """The puzzle. It is whole in the first and last frame."""
    action: Region
    """Where things happen. It is in view in every frame."""
    droppable: frozenset[int] = frozenset()
    """Undistorted frames that may all be left out without changing the truth."""
    fps: float = 24

    def frames_showing(self, first: int, last: int) -> tuple[int, int]:
        """The first and last frame that show the undistorted frames `first` to `last`."""
        shown = [number for number, source in enumerate(self.sources) if first <= source <= last]
        if not shown:
            raise UsageError(f"frames {first} to {last} are not in this footage")
        return shown[0], shown[-1]


def retouched(footage: Footage, edit: Callable[[Pixels, float], Pixels]) -> Footage:
    """Edit every frame, given its time from 0 to 1. A still is all at time 1."""
    last = len(footage.sources) - 1

    def frames() -> Iterator[Pixels]:
        for number, rgb in enumerate(footage.frames()):
            yield edit(rgb, number / last if last else 1.0)

    return replace(footage, frames=frames)


def retimed(footage: Footage, copies: list[int], fps: float) -> Footage:
    def frames() -> Iterator[Pixels]:
        for rgb, count in zip(footage.frames(), copies, strict=True):
            yield from [rgb] * count

    sources = tuple(np.repeat(footage.sources, copies).tolist())
    return replace(footage, frames=frames, sources=sources, fps=fps)


def scaled(footage: Footage, across: float, down: float) -> Footage:
    width, height = footage.size
    size = (2 * round(width * across / 2), 2 * round(height * down / 2))
    resized = retouched(footage, lambda rgb, _: np.asarray(cv2.resize(rgb, size)))
    return placed(resized, size, scale=(size[0] / width, size[1] / height))


def placed(
    footage: Footage,
    size: tuple[int, int],
    *,
    scale: tuple[float, float] = (1, 1),
    shift: tuple[float, float] = (0, 0),
) -> Footage:
    """Record where the content and the action went."""
    content, action = (_moved(region, scale, shift) for region in (footage.content, footage.action))
    return replace(footage, size=size, content=content, action=action)


def filmed(footage: Footage, view: NDArray[np.float64], *, back: bool) -> Footage:
    """Ease from the whole picture to `view`, and if `back`, to the whole picture again."""
    size = np.array(footage.size, np.float64)

    def framing(progress: float) -> tuple[tuple[float, float], tuple[float, float]]:
        corner, extent = view[:2] * progress, size + (view[2:] - view[:2] - size) * progress
        (across, down), (x, y) = size / extent, -corner * size / extent
        return (across, down), (x, y)

    def film(rgb: Pixels, time: float) -> Pixels:
        (across, down), (x, y) = framing((1 - math.cos(math.pi * time * (2 if back else 1))) / 2)
        matrix = np.array([[across, 0, x + (across - 1) / 2], [0, down, y + (down - 1) / 2]])
        # Beyond the picture lies more of the colour at its edge.
        rim = np.concatenate([rgb[0, ::8], rgb[-1, ::8], rgb[::8, 0], rgb[::8, -1]])
        beyond = np.median(rim, axis=0).tolist()
        return np.asarray(cv2.warpAffine(rgb, matrix, footage.size, borderValue=beyond))

    # Later distortions have to spare everywhere that these regions pass through.
    swept = [union(r, _moved(r, *framing(1))) for r in (footage.content, footage.action)]
    return replace(retouched(footage, film), content=swept[0], action=swept[1])


def _moved(region: Region, scale: tuple[float, float], shift: tuple[float, float]) -> Region:
    left, top, right, bottom = (np.reshape(region, (2, 2)) * scale + shift).ravel().tolist()
    return left, top, right, bottom


def union(one: Region, other: Region) -> Region:
    left, top = min(one[0], other[0]), min(one[1], other[1])
    return left, top, max(one[2], other[2]), max(one[3], other[3])
