"""Small copies of a clip's frames, without the bars around them."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array

SIZE: Final = (192, 128)
"""Whatever the clip's shape, so that stretching changes nothing."""
_FLAT: Final = 6
"""Levels within which a row or a column is part of a bar."""
_WIDEST_BAR: Final = 0.4


def thumbnail(frame: Frame) -> Array:
    """In RGB."""
    if len(frame.planes) == 1:
        stored = _shrunk(frame.planes[0])
    else:
        stored = cv2.merge([_shrunk(plane) for plane in frame.planes])
    return np.asarray(cv2.transform(stored, frame.to_rgb))


def inside_bars(*pictures: Array) -> tuple[slice, slice]:
    """What is left of thumbnails without the plain borders that they all share."""
    stack = np.stack(pictures)
    return _inside(stack.transpose(1, 0, 2, 3)), _inside(stack.transpose(2, 0, 1, 3))


def _inside(lines: Array) -> slice:
    flat = lines.reshape(len(lines), -1, 3)

    def bar(from_edge: Array) -> int:
        widest = from_edge[: int(_WIDEST_BAR * len(lines))].astype(np.int16)
        # Most of a line, since a watermark may lie on a bar.
        same = (np.abs(widest - np.median(widest[0], axis=0)).max(axis=2) <= _FLAT).mean(axis=1)
        width = int(np.argmin(np.append(same > 0.7, False)))
        return width and width + 1

    return slice(bar(flat), len(lines) - bar(flat[::-1]))


def _shrunk(plane: Array) -> Array:
    # Halving has a fast path, and an arbitrary ratio has none.
    while plane.shape[1] >= 4 * SIZE[0] and plane.shape[0] >= 4 * SIZE[1]:
        height, width = (side // 2 for side in plane.shape[:2])
        even = plane[: 2 * height, : 2 * width]
        plane = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(plane, SIZE, interpolation=cv2.INTER_AREA))
