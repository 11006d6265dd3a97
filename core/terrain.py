"""A `Ground` record as arrays: what is underfoot at a place, and how high it is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .camera import Point2
from .errors import UsageError
from .navigation import Cover, Ground
from .plates import pack_labels, pack_metres, unpack, unpack_metres
from .projection import Floats


@dataclass(frozen=True, eq=False)
class Terrain:
    origin: Point2
    cell: float
    cover: NDArray[np.uint8]
    """Obstacles have their true size: no room is left for an agent's body."""
    heights: NDArray[np.float32]
    """Stairs are a ramp. Under an obstacle, it is the height of the floor that it stands on."""

    @classmethod
    def of(cls, ground: Ground) -> Terrain:
        cover, heights = unpack(ground.cover), unpack_metres(ground.heights)
        if cover.ndim != 2 or cover.shape != heights.shape or cover.max() > max(Cover):
            raise UsageError("the ground inside the item is damaged; generate the item again")
        return cls(ground.origin, ground.cell, cover, heights)

    def record(self) -> Ground:
        cover, heights = pack_labels(self.cover), pack_metres(self.heights)
        return Ground(origin=self.origin, cell=self.cell, cover=cover, heights=heights)

    @property
    def free(self) -> NDArray[np.uint8]:
        """255 where an agent's centre may be."""
        return np.isin(self.cover, (Cover.FLOOR, Cover.STAIRS)).astype(np.uint8) * np.uint8(255)

    def to_cells(self, places: ArrayLike) -> Floats:
        """(column, row) of each (x, y) or (x, y, z), unrounded."""
        return (np.asarray(places, np.float64)[..., :2] - self.origin) / self.cell

    def to_world(self, cells: ArrayLike) -> Floats:
        """The point on the ground at each (column, row)."""
        return self.on_ground(np.asarray(cells, np.float64) * self.cell + self.origin)

    def on_ground(self, places: ArrayLike) -> Floats:
        flat = np.asarray(places, np.float64)[..., :2]
        return np.concatenate([flat, self._at(self.heights, flat)[..., None]], axis=-1)

    def cover_at(self, places: ArrayLike) -> NDArray[np.uint8]:
        """A terrain's border is outside, and so is all beyond it."""
        return self._at(self.cover, places)

    def _at(self, values: NDArray[Any], places: ArrayLike) -> NDArray[Any]:
        columns, rows = np.moveaxis(np.rint(self.to_cells(places)).astype(np.intp), -1, 0)
        height, width = values.shape
        return np.asarray(values[np.clip(rows, 0, height - 1), np.clip(columns, 0, width - 1)])
