"""An item's ground as a scripted agent knows it: where it can stand, and how to get there."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any, Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ....core.navigation import Cover
from ....core.projection import Floats
from ....core.terrain import Terrain
from ....scenes.routes import Router
from ... import ways
from ...misfit import MisfitError
from ..board import Board

STANDING_ROOM: Final = 0.3
"""Metres from a place to the nearest obstacle."""
KNEE: Final = 0.3
"""An agent shows well where a point this many metres above the ground does."""


class Site:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.trip = board.puzzle.trip
        self.terrain = Terrain.of(self.trip.ground)
        self.route = np.array(self.trip.route)
        self.start, self.end = self.route[0], self.route[-1]

    @cached_property
    def router(self) -> Router:
        return Router(self.terrain, self.trip.body.radius)

    @cached_property
    def room(self) -> NDArray[np.float32]:
        return ways.room_around(self.terrain)

    @cached_property
    def from_start(self) -> Floats:
        return self.router.distances_from(self.start)

    @cached_property
    def to_end(self) -> Floats:
        return self.router.distances_from(self.end)

    @cached_property
    def places(self) -> Floats:
        """Of every third row and column, the floor that the agent can walk to and turn on."""
        fits = (self.room >= STANDING_ROOM) & (self.terrain.cover == Cover.FLOOR)
        cells = 3 * np.argwhere((fits & np.isfinite(self.from_start))[::3, ::3])
        return self.terrain.to_world(cells[:, ::-1])

    @cached_property
    def open_places(self) -> Floats:
        """Those in plain sight."""
        return self.places[self.board.sees(self.places)]

    def at(self, field: NDArray[Any], places: Floats) -> NDArray[Any]:
        """A value of each place's cell."""
        columns, rows = np.moveaxis(np.rint(self.terrain.to_cells(places)).astype(np.intp), -1, 0)
        height, width = field.shape
        return np.asarray(field[rows.clip(0, height - 1), columns.clip(0, width - 1)])

    def way(self, start: Floats, end: Floats, router: Router | None = None) -> Floats:
        found = (router or self.router).route(start, end)
        if found is None:
            raise MisfitError("no way leads there")
        return found

    def router_within(self, allowed: NDArray[np.bool_], clearance: float) -> Router:
        cover = np.where(allowed, self.terrain.cover, np.uint8(Cover.WALL))
        return Router(replace(self.terrain, cover=cover), clearance)

    def cells_near(self, way: Floats, reach: float) -> NDArray[np.bool_]:
        near = np.zeros(self.terrain.cover.shape, np.uint8)
        cells = np.rint(self.terrain.to_cells(np.vstack([way[:1], way]))).astype(np.int32)
        cv2.polylines(near, [cells], False, (1,), max(1, round(2 * reach / self.terrain.cell)))
        return near.view(np.bool_)

    def shows(self, places: Floats, height: float = KNEE) -> NDArray[np.bool_]:
        return self.board.sees(places + np.array([0, 0, height]))

    def longest_hidden(self, way: Floats) -> float:
        """Metres."""
        hidden = ~self.shows(ways.resample(way, 0.1), 0.1)
        return 0.1 * max((last - first + 1 for first, last in ways.runs(hidden)), default=0)

    def off_goal(self, places: Floats) -> Floats:
        """Metres outside the goal's outline, as the crow flies."""
        return -ways.inside(self.trip.goal.outline, places)

    def extra_walk(self, places: Floats) -> Floats:
        """Metres that a visit to each place adds to the trip."""
        via = self.at(self.from_start, places) + self.at(self.to_end, places)
        return np.asarray(via - ways.length(self.route))
