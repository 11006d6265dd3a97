"""A puzzle as the reader needs it: its ground, and its panels on the backdrop's canvas."""

from __future__ import annotations

import itertools
import math
from functools import cached_property
from typing import Final

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...core.errors import UsageError
from ...core.media import Pixels
from ...core.navigation import Cover, FixedPuzzle, Goal, View
from ...core.plates import unpack, unpack_metres
from ...core.projection import project
from ...core.terrain import Terrain
from ..backdrop import Backdrop
from ..raster import Array, Mask, Point, Rect, area_of, as_mask, grow

GREEN: Final = (0, 0, 0), (255, 118, 108)
"""The least and the greatest Y, Cb and Cr of a trail."""

UNDERFOOT: Final = 0.2
"""Metres above the ground that hide nothing: a rug, or a step's edge above the stairs' ramp."""
_DRAWN: Final = 24
"""Levels by which the input picture's agent differs from the bare scene."""


class Panel:
    """One view. A cell is a (column, row) of the terrain, and a pixel is of the canvas."""

    def __init__(self, view: View, scale: Array, stage: Stage) -> None:
        self._view, self._scale, self._stage = view, scale, stage
        self.is_map = view.kind == "map"
        corners = np.cumsum([view.offset, view.camera.size], axis=0) * scale
        self.box = Rect(*np.rint(corners).astype(int).ravel().tolist())
        self.yaw = view.camera.yaw
        yaw = math.radians(self.yaw)
        self._right = np.array([math.sin(yaw), -math.cos(yaw), 0.0])
        self.foreshortening = abs(math.sin(math.radians(view.camera.pitch)))
        self.metre = self.metre_at(stage.start)
        self.home = self._body_zone()
        """Where the agent is first drawn."""
        self.goal = self._goal_zone(stage.goal)
        """The goal's mark, or the thing that its words name."""
        drawn = area_of(stage.given[self.home.at]) if min(self.home.size) > 0 else 0
        self.agent_area = max(drawn, 0.4 * math.pi * (stage.body.radius * self.metre) ** 2)

    def pixels(self, points: ArrayLike) -> Array:
        own = project(self._view.camera, points)[0]
        return np.asarray((own + self._view.offset + 0.5) * self._scale - 0.5)

    def pixels_of(self, cells: ArrayLike, rise: float = 0.0) -> Array:
        return self.pixels(self._stage.terrain.to_world(cells) + np.array([0, 0, rise]))

    def pixel_of(self, cell: Point) -> Point:
        x, y = self.pixels_of(cell).tolist()
        return x, y

    def is_home(self, pixel: Point) -> bool:
        return math.dist(pixel, self.home.centre) < 0.3 * min(self.home.size) + 1

    def metre_at(self, place: Array) -> float:
        return float(math.dist(*self.pixels([place, place + self._right])))

    @cached_property
    def feet(self) -> Array:
        """The pixel of every cell, by row and column."""
        terrain = self._stage.terrain
        rows, columns = terrain.heights.shape
        points = np.empty((rows, columns, 3))
        points[..., 0] = terrain.origin[0] + terrain.cell * np.arange(columns)
        points[..., 1] = terrain.origin[1] + terrain.cell * np.arange(rows)[:, None]
        points[..., 2] = terrain.heights
        return self.pixels(points).astype(np.float32)

    def cells_under(self, pixels: Array) -> Array:
        """On a map, where heights move nothing."""
        corners = np.array([(0, 0), (100, 0), (0, 100)], np.float32)
        to_cells = cv2.getAffineTransform(self.pixels_of(corners).astype(np.float32), corners)
        return np.asarray(pixels @ to_cells[:, :2].T + to_cells[:, 2])

    def in_sight(self, cells: Array, rise: float) -> Array:
        """Whether a point that far above each cell is hidden by nothing."""
        if self.is_map:
            return np.ones(len(cells), bool)
        surface = self._stage.surface
        xs, ys = np.rint(self.pixels_of(cells, rise)).astype(np.intp).T
        shown = surface[ys.clip(0, len(surface) - 1), xs.clip(0, surface.shape[1] - 1)]
        return np.asarray(shown <= self._stage.terrain.to_world(cells)[:, 2] + rise + UNDERFOOT)

    def _body_zone(self) -> Rect:
        body = self._stage.body
        side = (-1.3 * body.radius, 1.3 * body.radius)
        around = itertools.product(side, side, (0, 0 if self.is_map else body.height))
        pixels = self.pixels(self._stage.start + list(around))
        corners = [*np.floor(pixels.min(axis=0)), *np.ceil(pixels.max(axis=0)) + 1]
        return Rect(*map(int, corners)).grown(0, self.box)

    def _goal_zone(self, goal: Goal) -> Mask:
        corners = np.array([(*corner, goal.height) for corner in goal.outline])
        if thing := goal.thing:
            cos, sin = math.cos(math.radians(thing.front)), math.sin(math.radians(thing.front))
            axes = np.array([(sin, -cos, 0), (cos, sin, 0), (0, 0, 1)])
            unit = np.array(list(itertools.product((-0.5, 0.5), (-0.5, 0.5), (0, 1))))
            corners = (unit * thing.size) @ axes + thing.base
        zone = np.zeros(self._stage.surface.shape, np.uint8)
        outline = cv2.convexHull(np.rint(self.pixels(corners)).astype(np.int32))
        return cv2.fillConvexPoly(zone, outline, (255,))


class Stage:
    """It takes nothing from the puzzle's `route`."""

    def __init__(self, puzzle: FixedPuzzle, picture: Pixels) -> None:
        trip = puzzle.trip
        self.terrain = Terrain.of(trip.ground)
        self.free = self.terrain.free
        if self.terrain.cover_at(trip.start) not in (Cover.FLOOR, Cover.STAIRS):
            raise UsageError("the item's start is not on its floor; generate the item again")
        self.start, self.body, self.goal = np.array(trip.start), trip.body, trip.goal
        empty, given = _without_agent(puzzle, picture)
        self.backdrop = Backdrop(empty, lively=given, ink=GREEN)
        size = self.backdrop.canvas.size
        self.given = as_mask(self.backdrop.reduced(given) > 127)
        """The agent and its shadow in the input picture."""
        heights = unpack_metres(puzzle.surface)
        self.surface = cv2.resize(heights, size, interpolation=cv2.INTER_NEAREST_EXACT)
        self.house = as_mask(self.surface > float(self.terrain.heights.min()) - 1)
        scale = np.divide(size, puzzle.size)
        self.panels = [Panel(view, scale, self) for view in puzzle.views]

    def cell_of(self, place: ArrayLike) -> Point:
        x, y = self.terrain.to_cells(place).tolist()
        return x, y

    def cells(self, metres: float) -> float:
        return metres / self.terrain.cell


def _without_agent(puzzle: FixedPuzzle, picture: Pixels) -> tuple[Pixels, Mask]:
    """The input picture with its goal's mark but no agent, and where the agent was."""
    bare, trip = unpack(puzzle.bare), puzzle.trip
    empty, given = picture.copy(), np.zeros(picture.shape[:2], np.uint8)
    side = (-2.2 * trip.body.radius, 2.2 * trip.body.radius)
    around = np.array(list(itertools.product(side, side, (0, 1.2 * trip.body.height)))) + trip.start
    for view in puzzle.views:
        pixels = project(view.camera, around)[0] + view.offset
        box = Rect(*map(int, (*pixels.min(axis=0), *pixels.max(axis=0)))).grown(2, Rect.of(given))
        if min(box.size) <= 0:
            continue
        seen = picture[box.at]
        red = (seen[..., 0] > 200) & (seen[..., 1:].max(axis=2) < 60)
        other = grow(as_mask(red), 1) == 0
        empty[box.at][other] = bare[box.at][other]
        given[box.at] = as_mask(other & (cv2.absdiff(seen, bare[box.at]).max(axis=2) > _DRAWN))
    return empty, given
