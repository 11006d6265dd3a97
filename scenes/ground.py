"""A house's walkable ground, as a cutaway shows it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ..core.camera import Point2
from ..core.errors import UsageError
from ..core.house import House, Room, Stairs, Thing, Wall
from ..core.navigation import Cover
from ..core.projection import Floats
from ..core.terrain import Terrain
from .catalogue import blocks_ground

CELL: Final = 0.05
MAX_SIDE: Final = 100.0
"""Metres. Anything wider is in other units, and its cells would exhaust memory."""
MAX_STEP: Final = 0.25
"""Metres. Neighbouring cells that differ by more are different levels."""
_BORDER: Final = 6
"""Cells beyond the walls' middles, so that the terrain's own border is outside."""
_BAND: Final = 0.06
"""Half the least width of a barrier, which is then two cells wide however it lies."""
_TIE: Final = 1e-6
"""A cell whose centre is on an edge counts as inside, whatever the rounding."""

_Window = tuple[slice, slice]


def terrain_of(house: House) -> Terrain:
    """Floors are painted from the lowest up, so that each place has the highest one over it."""
    check_extent(house.rooms)
    canvas = _Canvas(house)
    for floor in sorted({room.floor for room in house.rooms}):
        level = floor * house.storey
        shown = [i for i, r in enumerate(house.rooms) if r.floor == floor and not r.covered]
        for index in shown:
            canvas.room(house.rooms[index], level)
        for thing in house.things:
            if thing.room in shown and blocks_ground(thing):
                canvas.thing(thing)
        for wall in house.walls:
            if wall.floor == floor:
                canvas.wall(wall, level)
        for stairs in house.stairs:
            if stairs.floor == floor:
                canvas.stairs(stairs, level, house.storey)
    close_drops(canvas.cover, canvas.heights)
    return Terrain(canvas.origin, CELL, canvas.cover, canvas.heights)


def check_extent(rooms: Sequence[Room]) -> None:
    side = np.ptp([corner for room in rooms for corner in room.outline], axis=0).max()
    if side > MAX_SIDE:
        raise UsageError(f"the house is {side:,.0f} m wide; the limit is {MAX_SIDE:.0f} m")


def close_drops(cover: NDArray[np.uint8], heights: NDArray[np.float32]) -> None:
    """Marks both sides of every place where free cells of different levels touch."""
    free = (cover == Cover.FLOOR) | (cover == Cover.STAIRS)
    around, far = np.ones((3, 3), np.uint8), np.float32(1e6)
    highest = cv2.dilate(np.where(free, heights, -far), around)
    lowest = cv2.erode(np.where(free, heights, far), around)
    cover[free & (np.maximum(highest - heights, heights - lowest) > MAX_STEP)] = Cover.DROP


class _Canvas:
    def __init__(self, house: House) -> None:
        corners = np.array([corner for room in house.rooms for corner in room.outline])
        first = np.floor(corners.min(axis=0) / CELL + _TIE).astype(int) - _BORDER
        last = np.ceil(corners.max(axis=0) / CELL - _TIE).astype(int) + _BORDER
        self._x, self._y = (np.arange(a, b + 1) * CELL for a, b in zip(first, last, strict=True))
        self.origin = (round(float(self._x[0]), 2), round(float(self._y[0]), 2))
        self.cover = np.zeros((len(self._y), len(self._x)), np.uint8)
        self.heights = np.zeros(self.cover.shape, np.float32)

    def room(self, room: Room, level: float) -> None:
        window, x, y = self._near(np.array(room.outline), CELL)
        # Nudged off the edges, so that one between two rooms falls in exactly one of them.
        x, y = x + _TIE, y + 2 * _TIE
        inside = np.zeros((y.size, x.size), bool)
        for (ax, ay), (bx, by) in zip(room.outline, np.roll(room.outline, -1, 0), strict=True):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        self.cover[window][inside] = Cover.FLOOR
        self.heights[window][inside] = level

    def thing(self, thing: Thing) -> None:
        (x, y, _), (width, depth, _) = thing.base, thing.size
        turn = math.radians(thing.front)
        dx, dy = math.cos(turn) * depth / 2, math.sin(turn) * depth / 2
        window, along, aside = self._frame((x - dx, y - dy), (x + dx, y + dy), width / 2)
        inside = _within(along, 0, depth) & _within(aside, -width / 2, width / 2)
        cover = self.cover[window]
        cover[inside & (cover == Cover.FLOOR)] = Cover.FURNITURE

    def wall(self, wall: Wall, level: float) -> None:
        half = max(wall.thickness / 2, _BAND)
        window, along, aside = self._frame(wall.start, wall.end, half)
        solid = np.zeros(along.shape, bool)
        for first, last in _solid_stretches(wall, half):
            solid |= _within(along, first, last)
        solid &= _within(aside, -half, half)
        self.cover[window][solid] = Cover.WALL
        self.heights[window][solid] = level

    def stairs(self, stairs: Stairs, level: float, rise: float) -> None:
        half, run = stairs.width / 2, math.dist(stairs.foot, stairs.head)
        window, along, aside = self._frame(stairs.foot, stairs.head, half + _BAND)
        beside, off_middle = _within(along, 0, run), np.abs(aside)
        cover = self.cover[window]
        flight = beside & (off_middle < half - _BAND)
        cover[beside & (off_middle <= half + _BAND) & (cover == Cover.FLOOR)] = Cover.DROP
        cover[flight] = Cover.STAIRS
        ramp = beside & (off_middle <= half) & (cover != Cover.WALL)
        self.heights[window][ramp] = level + rise * along[ramp] / max(run, CELL)

    def _frame(self, start: Point2, end: Point2, reach: float) -> tuple[_Window, Floats, Floats]:
        """The cells near a line, with how far each is along it and to its left."""
        window, x, y = self._near(np.array([start, end]), 2 * reach)
        turn = math.atan2(end[1] - start[1], end[0] - start[0])
        cos, sin, x, y = math.cos(turn), math.sin(turn), x - start[0], y - start[1]
        return window, x * cos + y * sin, y * cos - x * sin

    def _near(self, points: Floats, reach: float) -> tuple[_Window, Floats, Floats]:
        low, high = points.min(axis=0) - reach, points.max(axis=0) + reach
        columns = slice(*np.searchsorted(self._x, (low[0], high[0])))
        rows = slice(*np.searchsorted(self._y, (low[1], high[1])))
        return (rows, columns), self._x[None, columns], self._y[rows, None]


def _solid_stretches(wall: Wall, overhang: float) -> Iterator[tuple[float, float]]:
    """What its doorways leave. It overhangs its ends, which fills the corners."""
    reached, length = -overhang, math.dist(wall.start, wall.end)
    for opening in sorted(wall.openings, key=lambda opening: opening.along):
        if opening.kind == "doorway":
            if opening.along > max(reached, 0):
                yield reached, opening.along
            reached = max(reached, opening.along + opening.width)
    if reached < length - _TIE:
        yield reached, length + overhang


def _within(values: Floats, low: float, high: float) -> NDArray[np.bool_]:
    return (values >= low - _TIE) & (values <= high + _TIE)
