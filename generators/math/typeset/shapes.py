"""Print as outlines, in ems. It is laid out once, and can then be drawn at any size."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

Contour = NDArray[np.float64]
Outline = tuple[Contour, ...]
"""Filled together, so that an inner contour is a hole."""

RULE: Final = 0.05
_OVERSAMPLING: Final = 5
_SUBPIXEL_BITS: Final = 4


class TypesetError(Exception):
    """The text cannot be drawn faithfully. The message is the kind of cause, for counting."""


@dataclass(frozen=True)
class Shape:
    """Its origin is the left end of the baseline, and y grows downwards."""

    parts: tuple[tuple[Outline, float, float, float], ...] = ()
    """Each outline with its x, y and scale."""
    width: float = 0
    ascent: float = 0
    descent: float = 0

    @property
    def height(self) -> float:
        return self.ascent + self.descent


def placed(shapes: Iterable[tuple[Shape, float, float]]) -> Shape:
    """Several shapes as one, each moved by its x and y."""
    moved = list(shapes)
    return Shape(
        tuple((o, x + dx, y + dy, s) for shape, dx, dy in moved for o, x, y, s in shape.parts),
        max((shape.width + x for shape, x, _ in moved), default=0),
        max((shape.ascent - y for shape, _, y in moved), default=0),
        max((shape.descent + y for shape, _, y in moved), default=0),
    )


def side_by_side(shapes: Iterable[Shape]) -> Shape:
    x, row = 0.0, []
    for shape in shapes:
        row.append((shape, x, 0.0))
        x += shape.width
    return placed(row)


def bar(width: float, height: float) -> Shape:
    """A filled rectangle that hangs from the baseline."""
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float64)
    return Shape((((corners,), 0, 0, 1),), width, 0, height)


def rasterise(shape: Shape, size: float) -> NDArray[np.uint8]:
    """How much ink covers each pixel, at `size` pixels to the em."""
    width, height = (max(1, math.ceil(side * size)) for side in (shape.width, shape.height))
    fine = np.zeros((height * _OVERSAMPLING, width * _OVERSAMPLING), np.uint8)
    unit = size * _OVERSAMPLING * 2**_SUBPIXEL_BITS
    for outline, x, y, scale in shape.parts:
        points = [((c * scale + (x, y + shape.ascent)) * unit).astype(np.int32) for c in outline]
        if points:
            cv2.fillPoly(fine, points, (255,), shift=_SUBPIXEL_BITS)
    return np.asarray(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
