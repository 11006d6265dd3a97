"""A frame at the size at which it is read, and the plain bars around its picture."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array, Mask, Point, Rect, as_mask, grow, in_range

LEVELS: Final = 4
_FLAT: Final = 7
"""Levels within which a pixel has its bar's colour."""
_OF_LINE: Final = 0.82
"""Share of a row or column that a bar fills, since a watermark may lie on it."""
_EVEN: Final = 2
_EDGE: Final = 0.3
_WIDEST_BAR: Final = 0.4
_NESTING: Final = 3
"""A margin, in a camera's border, in padding."""
_LEAST_SIDE: Final = 48
_BLANK: Final = 2.0


class Canvas:
    def __init__(self, frame: Frame, pixels: int) -> None:
        width, height = frame.size
        scale = math.sqrt(pixels / (width * height))
        self.size = max(round(width * scale), _LEAST_SIDE), max(round(height * scale), _LEAST_SIDE)
        self._frame_size = frame.size
        planes = [resized(plane, self.size) for plane in frame.planes]
        self.rgb: Array = cv2.transform(cv2.merge(planes), frame.to_rgb)

    def in_frame(self, x: float, y: float) -> Point:
        across, down = np.divide(self._frame_size, self.size).tolist()
        return (x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5

    @cached_property
    def pyramid(self) -> list[Array]:
        return pyramid_of(self.barless)

    @cached_property
    def barless(self) -> Array:
        """With the picture drawn out over its bars, whose strong edge would hold a fit back."""
        left, top, right, bottom = inner = self.inside.grown(-1, self.inside)
        beyond = top, self.size[1] - bottom, left, self.size[0] - right
        return cv2.copyMakeBorder(self.rgb[inner.at], *beyond, cv2.BORDER_REPLICATE)

    @property
    def is_blank(self) -> bool:
        return bool(cv2.meanStdDev(self.rgb[self.inside.at])[1].max() < _BLANK)

    @property
    def inside(self) -> Rect:
        return self._peeled[0]

    @property
    def bars(self) -> Mask:
        """Only what has a bar's colour: a figure on a plain floor is not lost with that floor."""
        return self._peeled[1]

    @cached_property
    def _peeled(self) -> tuple[Rect, Mask]:
        edges, bars = list(Rect.of(self.rgb)), np.zeros(self.rgb.shape[:2], np.uint8)
        for _ in range(_NESTING):
            before = list(edges)
            for side in (1, 3, 0, 2):
                at = Rect(*edges).at
                lines, marks = self.rgb[at], bars[at]
                if side % 2 == 0:
                    lines, marks = lines.swapaxes(0, 1), marks.T
                if side > 1:
                    lines, marks = lines[::-1], marks[::-1]
                if len(lines) > _LEAST_SIDE:
                    edges[side] += _peel(lines, marks) * (1 if side < 2 else -1)
            if edges == before:
                break
        return Rect(*edges), grow(bars, 2)


def pyramid_of(rgb: Array) -> list[Array]:
    levels: list[Array] = [rgb.astype(np.float32)]
    while len(levels) < LEVELS:
        levels.append(cv2.pyrDown(levels[-1]))
    return levels


def _peel(lines: Array, marks: Mask) -> int:
    """Marks the bar that the first lines make, and returns its width."""
    for first in (0, 1):  # The line on which two bars meet has the colour of neither.
        colour = np.sort(lines[first, ::8], axis=0)[lines.shape[1] // 16].astype(int)
        low, high = (tuple((colour + by).tolist()) for by in (-_FLAT, _FLAT))
        if in_range(lines[first : first + 1].copy(), low, high).mean() < 255 * _OF_LINE:
            continue
        same = in_range(lines[first : int(_WIDEST_BAR * len(lines))].copy(), low, high) > 0
        shares = np.append(same.mean(axis=1), [0] * 3)
        width = int(np.argmin(shares >= max(_OF_LINE, shares[0] - _EDGE / 3)))
        # A plain wall is shaded and fades out. A bar is even, or at least ends all at once.
        is_even = (np.abs(lines[first] - colour).max(axis=1) <= _EVEN).mean() >= _OF_LINE
        if width > 1 - first and (is_even or shares[width + 1] < shares[0] - _EDGE):
            marks[:first] = 255
            marks[first : first + width] |= as_mask(same[:width])
            return first + width
    return 0


def resized(plane: Array, size: tuple[int, int]) -> Array:
    # Halving has a fast path, and an arbitrary ratio has none.
    while plane.shape[1] >= 2 * size[0] and not (plane.shape[0] % 2 or plane.shape[1] % 2):
        half = plane.shape[1] // 2, plane.shape[0] // 2
        plane = cv2.resize(plane, half, interpolation=cv2.INTER_AREA)
    how = cv2.INTER_AREA if plane.shape[1] > size[0] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(plane, size, interpolation=how))
