"""The house as the walker's rules see it: free space in cells, with names for what is not free."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ...core.navigation import Cover
from ...vision.free_space import FreeSpace
from ...vision.navigation.settings import TripSettings
from ...vision.navigation.stage import Panel, Stage
from ...vision.navigation.symbols import Journey, Track
from ...vision.raster import Array, Mask, Point, as_mask, depth, grow, shrink
from ...vision.walker.course import Course
from ...vision.walker.symbols import View

OTHER_FLOOR: Final = 1.0
"""Metres of height between two places that are not on one floor."""
_AROUND: Final = 0.3
"""Metres around an obstacle in which the floors that it parts are looked for."""


@dataclass(frozen=True)
class HouseCourse(Course):
    stage: Stage
    panel: Panel
    top: float

    def in_words(self, length: float) -> str:
        return f"{length * self.stage.terrain.cell:.1f} m"

    def obstacle(self, at: Point) -> str:
        terrain, reach = self.stage.terrain, round(self.stage.cells(_AROUND))
        x, y = (max(0, round(value) - reach) for value in at)
        near = slice(y, y + 2 * reach + 1), slice(x, x + 2 * reach + 1)
        cover = terrain.cover_at(terrain.to_world(at))
        if cover == Cover.FURNITURE:
            return "furniture"
        floors = terrain.heights[near][self.stage.free[near] > 0]
        if cover == Cover.DROP or (floors.size and np.ptp(floors) > OTHER_FLOOR):
            return "floor's edge"
        return "wall"

    def exposed(self, route: Array, first: int, last: int) -> Array:
        # An agent counts as seen once a fair part of it shows, and not just its tip.
        in_sight = self.panel.in_sight(route, self.top / 2)
        return np.asarray(super().exposed(route, first, last) & in_sight)

    def shows(self, view: View, route: Array, margin: float) -> Array:
        pixels = margin * self.stage.terrain.cell * self.panel.metre
        return view.shows(self.panel.pixels_of(route), pixels)


class Walkable:
    def __init__(self, stage: Stage, settings: TripSettings) -> None:
        self.stage, goal = stage, stage.goal
        self.start = stage.cell_of(stage.start)
        outline = np.rint(stage.terrain.to_cells(goal.outline) * 16).astype(np.int32)
        area: Mask = cv2.fillPoly(np.zeros_like(stage.free), [outline], (255,), shift=4)
        area &= stage.free & as_mask(np.abs(stage.terrain.heights - goal.height) < OTHER_FLOOR)
        self.goal_cells = np.argwhere(shrink(grow(area, 1), 1) & stage.free)[:, ::-1]
        x, y = cv2.minMaxLoc(depth(area))[3]
        self.goal: Point = (x, y)
        self.space = FreeSpace(stage.free, stage.cells(settings.corridor), [self.start, self.goal])
        # A mark is touched with the body's edge. The floor by a named thing allows for that.
        self._reach = stage.cells(settings.touch + (stage.body.radius if goal.marked else 0))
        self._graze = settings.walking.graze * self.space.corridor

    def course(self, track: Track, panel: Panel, journey: Journey) -> HouseCourse:
        corridor, radius = self.space.corridor, self.stage.cells(self.stage.body.radius)
        ends = self.start, self.goal
        return HouseCourse(
            corridor, corridor, *ends, radius, journey.views, self.stage, panel, track.top
        )

    def nearest_on_goal(self, cell: Point) -> tuple[Point, float]:
        """With how many cells the agent falls short of touching it."""
        if not len(self.goal_cells):
            return self.goal, np.inf
        apart = np.hypot(*(self.goal_cells - cell).T)
        x, y = self.goal_cells[apart.argmin()].tolist()
        return (x, y), max(0.0, float(apart.min()) - self._reach)

    def touches_goal(self, cell: Point) -> bool:
        nearest, gap = self.nearest_on_goal(cell)
        return gap == 0 and self.space.blocked(cell, nearest, graze=self._graze) is None

    def first_touch(self, cells: Array) -> int | None:
        if not len(self.goal_cells):
            return None
        low, high = self.goal_cells.min(axis=0), self.goal_cells.max(axis=0)
        near = ((cells >= low - self._reach) & (cells <= high + self._reach)).all(axis=1)
        indices = np.flatnonzero(near).tolist()
        return next((n for n in indices if self.touches_goal((cells[n, 0], cells[n, 1]))), None)
