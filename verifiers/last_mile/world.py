"""An item's record as the reader's known scene, and as free space for the rules."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Final

import cv2
import numpy as np

from ...core.camera import Camera, Point3
from ...core.errors import UnreadableError, UsageError
from ...core.house import House
from ...core.navigation import Cover, LastMilePuzzle, ScanFile, Trip
from ...core.plates import unpack_view
from ...core.terrain import Terrain
from ...scenes.goal_patch import on_patch
from ...scenes.scene import Scene
from ...scenes.sources import open_scene
from ...vision.free_space import FreeSpace
from ...vision.odometry.symbols import World
from ...vision.pixel_graph import path_length
from ...vision.raster import Array, Point

_CORRIDOR: Final = 0.9
_OTHER_FLOOR: Final = 1.0
"""Metres: a doorway's width, and a height that parts two floors."""
_OBSTACLES: Final = {Cover.FURNITURE: "furniture", Cover.DROP: "the edge of a floor"}


def world_of(puzzle: LastMilePuzzle) -> World:
    plate, depth = unpack_view(puzzle.bare, puzzle.depth)
    if not plate.shape[1::-1] == depth.shape[::-1] == puzzle.camera.size or plate.ndim != 3:
        raise UsageError("the item's panorama does not fit its camera; generate the item again")
    # Opened when it is first needed, so that an output with no match costs no rendering.
    opened = lru_cache(maxsize=1)(partial(_opened, puzzle.scene))

    def render(camera: Camera) -> tuple[Array, Array] | None:
        if (scene := opened()) is None:
            return None
        rendering = scene.render(camera, smooth=False)
        return rendering.colour, rendering.depth

    trip = puzzle.trip
    terrain, painted = Terrain.of(trip.ground), partial(on_patch, trip.goal)
    return World(
        puzzle.camera, puzzle.size, plate, depth, terrain, trip.start, trip.body, painted, render
    )


def _opened(record: House | ScanFile) -> Scene | None:
    if isinstance(record, House):
        return _built(record)
    try:
        return open_scene(record)
    except (UsageError, UnreadableError):  # The scan, or the extra that reads it, is not here.
        return None


@lru_cache(maxsize=4)
def _built(house: House) -> Scene:
    """Lighting a house costs about as much as reading a clip, and an item has several clips."""
    return open_scene(house)


class Floor:
    """Everything is in metres."""

    def __init__(self, trip: Trip, terrain: Terrain) -> None:
        self.trip, self.terrain = trip, terrain
        ends = [self._cell(trip.start), self._cell(trip.route[-1])]
        self._space = FreeSpace(terrain.free, _CORRIDOR / terrain.cell, ends)
        self._outline = np.array(trip.goal.outline, np.float32)

    def obstacle(self, start: Point3, end: Point3, graze: float) -> str | None:
        """What the straight line between two places meets, other than by cutting a corner."""
        graze /= self.terrain.cell
        met = self._space.blocked(self._cell(start), self._cell(end), graze=graze)
        if met is None:
            return None
        return _OBSTACLES.get(
            Cover(int(self.terrain.cover_at(self.terrain.to_world(met)))), "a wall"
        )

    def beside(self, place: Point3, reach: float) -> str | None:
        """The obstacle that a body of that radius overlaps."""
        turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        covers = self.terrain.cover_at(
            place[:2] + reach * np.column_stack([np.cos(turns), np.sin(turns)])
        )
        met = [cover for cover in covers.tolist() if cover not in (Cover.FLOOR, Cover.STAIRS)]
        return _OBSTACLES.get(met[0], "a wall") if met else None

    def on_foot(self, start: Point3, end: Point3) -> float:
        route = self._space.route(self._cell(start), self._cell(end))
        return np.inf if route is None else path_length(route) * self.terrain.cell

    def gap(self, place: Point3) -> float:
        """From the goal's edge, and 0 within it."""
        flat = max(0.0, -cv2.pointPolygonTest(self._outline, place[:2], True))
        rise = abs(place[2] - self.trip.goal.height)
        return flat + rise * (rise > _OTHER_FLOOR)

    def left_to_go(self, places: Array) -> Array:
        """On foot to where the shortest route ends. Infinite inside an obstacle."""
        cells = self.terrain.to_cells(places)
        return self._space.costs_from(self._cell(self.trip.route[-1]), cells) * self.terrain.cell

    def _cell(self, place: Point3) -> Point:
        column, row = self.terrain.to_cells(place).tolist()
        return column, row
