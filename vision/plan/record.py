"""The floor plan of a puzzle, on a small canvas to which every frame is registered."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array, Mask, Piece, Point, Rect

CANVAS_CORRIDOR = 14.0
"""Canvas pixels across a corridor: enough to place a centre to a twentieth of it."""
CANVAS_WALL = 1.6
"""Canvas pixels across the thinnest wall, so that it keeps a core of its own colour."""
CANVAS_MARK = 6.0
CANVAS_EXTENT = 150.0
"""Even a maze of few cells gets this many pixels, or a fine pen line would wash out."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A sign on the floor: a start, a goal, or a candidate for either."""

    footprint: Piece
    """Its convex outline, filled."""
    outline: Array
    """The corners of that outline, to a fraction of a pixel."""
    area: float
    """The pixels that it really colours; a flag fills little of its outline."""
    centre: Point
    rgb: Array
    drawn: bool = True
    """False for a bare place that the user pointed at."""

    @property
    def radius(self) -> float:
        return math.sqrt(self.footprint.area / math.pi)


@dataclass(frozen=True, slots=True)
class Plan:
    """Lengths and masks are in canvas pixels."""

    picture: Array
    """The puzzle in RGB."""
    bare: Array
    """The puzzle with its marks lifted off."""
    free: Mask
    """Where a walker may stand."""
    wall: Mask
    watched: Mask
    """The maze itself. What happens outside it is framing."""
    marks: Sequence[Mark]
    start: int | None
    goal: int | None
    """Indices into `marks`, where the item or the user settles them."""
    floor_rgb: Array
    wall_rgb: Array
    corridor: float
    wall_width: float
    pitch: float
    """From one cell's centre to the next."""
    ruled: bool
    """The floor has grid lines that are not walls."""
    to_picture: Array
    """2x3 map from the canvas to the pixels of the puzzle picture."""
    picture_size: tuple[int, int]
    plain: bool = True
    """Nothing but floor, walls and marks is in the maze: no trail has been drawn on it."""


def canvas_scale(
    *, corridor: float, wall: float, mark: float, extent: float, detail: float
) -> float:
    """Canvas pixels per picture pixel. A still affords more `detail` than a clip."""
    needs = (
        CANVAS_CORRIDOR / corridor,
        CANVAS_WALL / wall,
        CANVAS_MARK / mark,
        CANVAS_EXTENT / extent,
    )
    return min(1.0, detail * max(needs))


def window_map(window: Rect, size: tuple[int, int]) -> Array:
    """2x3 map from an image of that size to the window that it was resized from."""
    x, y = window.size[0] / size[0], window.size[1] / size[1]
    return np.array([[x, 0, window.left + (x - 1) / 2], [0, y, window.top + (y - 1) / 2]])


def reduce(image: Array, size: tuple[int, int]) -> Array:
    """An area average. Halving is many times faster than the general case, so it goes first."""
    while (
        image.shape[1] >= 3 * size[0]
        and image.shape[0] >= 3 * size[1]
        and not (image.shape[0] | image.shape[1]) & 1
    ):
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)
