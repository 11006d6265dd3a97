"""What is read from a ball's picture and from its clip."""

from __future__ import annotations

from dataclasses import dataclass

from ..raster import Array, Mask, Point, Rect
from ..walker.symbols import Event, View


@dataclass(frozen=True, slots=True)
class Stage:
    """The puzzle, in the pixels of its picture, whose centres are on the integers."""

    bare: Array
    """The picture without the ball, in RGB."""
    background: Array
    solid: Mask
    outlines: list[Array]
    """Closed polygons around the solids."""
    start: Point
    radii: tuple[float, float]
    """Across and down. They differ in a stretched picture."""
    colour: Array
    bounds: Rect
    """The picture less any padding."""


@dataclass(frozen=True, slots=True)
class Track:
    """A clip on the canvas, with one row for each frame."""

    centres: Array
    """NaN where the ball is not seen whole."""
    areas: Array
    """Canvas pixels. 0 where nothing of it is seen."""
    elongations: Array
    roundnesses: Array
    contrasts: Array
    scene_change: Event | None
    twin: Event | None
    frayed: int | None
    """The frame from which the solids' outlines are off by more than a codec explains."""
    never_shown: float
    """Share of the solids."""
    views: list[View]
    to_picture: Array
    frame_size: tuple[int, int]
