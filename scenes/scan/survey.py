"""Everywhere on a mesh that one could stand, and which of those places adjoin."""

from __future__ import annotations

import math
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...core.projection import Floats
from ..ground import CELL, MAX_STEP
from .tracer import Tracer

HEADROOM: Final = 1.5
_STEEPEST: Final = math.cos(math.radians(40))
_KNEE: Final = MAX_STEP + 0.05
_CHEST: Final = 1.3
"""The heights above the ground at which to feel for walls and furniture."""
_PAST: Final = 0.002
"""Metres beyond one surface at which to look for the next."""
_MOST_SURFACES: Final = 64
_BORDER: Final = 4
_OFF_GRID: Final = (3e-4, 7e-4)
"""Keeps rays out of the planes of walls that were drawn at round numbers."""

_Indices = NDArray[np.intp]


class Survey:
    """Surfaces are found by rays that rise through each cell. Those with headroom are *places*."""

    def __init__(self, tracer: Tracer, low: Floats, high: Floats) -> None:
        first = np.floor(low[:2] / CELL).astype(int) - _BORDER
        columns, rows = np.ceil(high[:2] / CELL).astype(int) + _BORDER + 1 - first
        self.origin = (round(float(first[0] * CELL), 2), round(float(first[1] * CELL), 2))
        self.shape = int(rows), int(columns)
        self.surface_cells, self.surface_heights, level = self._surfaces(tracer, float(low[2]) - 1)
        last = np.diff(self.surface_cells, append=-1) != 0
        roomy = last | (np.diff(self.surface_heights, append=0) >= HEADROOM)
        self.cells, self.heights = self.surface_cells[roomy], self.surface_heights[roomy]
        """Of each place, in the order of the cells and then upwards."""
        self.sheltered = ~last[roomy]
        self.by_wall = self._feels(tracer, _CHEST)
        clear = ~self.by_wall & ~self._feels(tracer, _KNEE)
        level = level[roomy]
        self.standing = clear & (level | self._is_riser(level))
        self.links = self._links()

    def _points(self, cells: _Indices, heights: Floats) -> Floats:
        rows, columns = np.divmod(cells, self.shape[1])
        x, y = np.add(self.origin, _OFF_GRID)
        return np.stack([x + columns * CELL, y + rows * CELL, heights], axis=-1)

    def _surfaces(self, tracer: Tracer, below: float) -> tuple[_Indices, Floats, NDArray[np.bool_]]:
        cells = np.arange(math.prod(self.shape))
        heights: Floats = np.full(len(cells), below)
        found: list[tuple[Any, ...]] = []
        while len(cells) and len(found) < _MOST_SURFACES:
            hits = tracer.cast(self._points(cells, heights + _PAST), (0, 0, 1))
            met = hits.faces >= 0
            cells, heights = cells[met], (heights + _PAST + hits.depths)[met]
            found.append((cells, heights, np.abs(tracer.normals[hits.faces[met], 2]) >= _STEEPEST))
        cells, heights, level = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(cells, kind="stable")
        return cells[order], heights[order], level[order]

    def _feels(self, tracer: Tracer, height: float) -> NDArray[np.bool_]:
        """A scanned wall has no thickness, so rising rays miss it."""
        origins = self._points(self.cells, self.heights + height)
        ways = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0))
        return np.asarray(
            np.any([tracer.cast(origins, way).depths <= CELL for way in ways], axis=0)
        )

    def _beside(self, step: int) -> _Indices:
        """For each place, the one within a step of it in the cell that much further on, or -1."""
        span = np.ptp(self.heights) + 10 if len(self.heights) else 1
        keys, wanted = self.cells * span + self.heights, (self.cells + step) * span + self.heights
        found = np.minimum(np.searchsorted(keys, wanted - MAX_STEP), len(keys) - 1)
        return np.where(np.abs(keys[found] - wanted) <= MAX_STEP, found, -1)

    def _is_riser(self, level: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Steep, but between two level places a step apart, as a scan's rounded steps are."""
        riser = np.zeros(len(level), bool)
        for step in (1, self.shape[1]):
            before, after = self._beside(-step), self._beside(step)
            low = np.abs(self.heights[before] - self.heights[after]) <= MAX_STEP
            riser |= (before >= 0) & (after >= 0) & level[before] & level[after] & low
        return riser

    def _links(self) -> Any:
        count, pairs = len(self.cells), []
        for step in (1, self.shape[1]):
            beside = self._beside(step)
            linked = np.flatnonzero((beside >= 0) & self.standing & self.standing[beside])
            pairs.append(np.stack([linked, beside[linked]]))
        ends = np.hstack(pairs)
        return sparse.csr_matrix((np.ones(ends.shape[1]), tuple(ends)), shape=(count, count))
