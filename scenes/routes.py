"""Shortest ways over a terrain, for a body that keeps its distance from obstacles."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any, Final

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from ..core.projection import Floats
from ..core.terrain import Terrain

_MOVES: Final = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))
"""With their reverses, 16 directions: no distance is then more than 3% too long."""
_SLACK: Final = 0.2
"""Cells. The line between two clear cells may pass this much nearer to a corner than they do."""
_SIGHT_STEP: Final = 0.5
"""Cells between the places at which a straight line is tested."""
_ROUNDING_PASSES: Final = 40
"""Each spreads a corner a little. Together they round it over some 0.4 m."""


class Router:
    """Lengths are measured on the plan, so stairs count for their run and not their rise."""

    def __init__(self, terrain: Terrain, clearance: float) -> None:
        self._terrain = terrain
        free = terrain.free
        # From a cell's centre to the edge of the nearest obstacle, in cells.
        self._room = cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) - 0.5
        self._needed = max(clearance / terrain.cell, 0.5) - 1e-4
        clear = self._room >= self._needed
        self._cells = np.argwhere(clear)[:, ::-1]
        self._nodes = np.full(free.shape, -1, np.int32)
        self._nodes[clear] = np.arange(len(self._cells))
        self._last_search: dict[int, tuple[Floats, NDArray[np.int32]]] = {}

    def distances_from(self, place: ArrayLike) -> Floats:
        """Metres to each cell. Infinite where the body does not fit or cannot get to."""
        metres = np.full(self._nodes.shape, np.inf)
        if (source := self._node_at(place)) is not None:
            metres[self._nodes >= 0] = self._search(source)[0] * self._terrain.cell
        return metres

    def has_room(self, place: ArrayLike) -> bool:
        return self._node_at(place) is not None

    def route(self, start: ArrayLike, end: ArrayLike) -> Floats | None:
        """Points (n, 3) about a cell apart. None without a way, or without room at either end."""
        source, node = self._node_at(start), self._node_at(end)
        if source is None or node is None:
            return None
        lengths, previous = self._search(source)
        if math.isinf(lengths[node]):
            return None
        nodes = [node]
        while nodes[-1] != source:
            nodes.append(int(previous[nodes[-1]]))
        first, last = self._terrain.to_cells(start), self._terrain.to_cells(end)
        cells = np.vstack([first, self._cells[nodes[::-1]], last])
        # Pulled from one end, a string catches on places past each corner, so pull from both.
        taut = self._pulled(_evenly(self._pulled(cells))[::-1])[::-1]
        return self._terrain.to_world(self._rounded(_evenly(taut)))

    def _node_at(self, place: ArrayLike) -> int | None:
        column, row = np.rint(self._terrain.to_cells(place)).tolist()
        rows, columns = self._terrain.cover.shape
        if not (0 <= row < rows and 0 <= column < columns):
            return None
        node = int(self._nodes[int(row), int(column)])
        return node if node >= 0 else None

    def _search(self, source: int) -> tuple[Floats, NDArray[np.int32]]:
        """The last is kept, since callers try many ends from one start."""
        if (found := self._last_search.get(source)) is None:
            found = dijkstra(self._graph, indices=source, return_predecessors=True)
            self._last_search = {source: found}
        return found

    @cached_property
    def _graph(self) -> Any:
        nodes = np.pad(self._nodes, 2, constant_values=-1)
        width = nodes.shape[1]
        nodes = nodes.ravel()
        here = np.flatnonzero(nodes >= 0)
        moves = [*_MOVES, *((-down, -right) for down, right in _MOVES)]
        targets = np.empty((len(here), len(moves)), np.int32)
        for index, (down, right) in enumerate(moves):
            step, half = down * width + right, int(down / 2) * width + int(right / 2)
            # A move needs the cells that it passes between, or it would cut a corner.
            between = (down * width, right) if abs(down * right) == 1 else (half, step - half)
            passable = (nodes[here + between[0]] >= 0) & (nodes[here + between[1]] >= 0)
            targets[:, index] = np.where(passable, nodes[here + step], -1)
        used = targets >= 0
        costs = np.broadcast_to([math.hypot(*move) for move in moves], used.shape)[used]
        starts = np.concatenate([[0], np.cumsum(used.sum(axis=1))]).astype(np.int32)
        return sparse.csr_matrix((costs, targets[used], starts), shape=(len(here), len(here)))

    def _fits(self, cells: Floats) -> NDArray[np.bool_]:
        room: Floats = ndimage.map_coordinates(self._room, cells.T[::-1], order=1)
        return room >= self._needed - _SLACK

    def _sees(self, start: Floats, end: Floats) -> bool:
        count = int(math.dist(start, end) / _SIGHT_STEP) + 2
        return bool(self._fits(start + np.arange(1, count)[:, None] / count * (end - start)).all())

    def _pulled(self, cells: Floats) -> Floats:
        """Leaves out the points that a straight line can skip."""
        kept = [0]
        while (here := kept[-1]) < len(cells) - 1:
            seen, unseen = here + 1, len(cells)
            while unseen - seen > 1:
                middle = (seen + unseen) // 2
                if self._sees(cells[here], cells[middle]):
                    seen = middle
                else:
                    unseen = middle
            kept.append(seen)
        return cells[kept]

    def _rounded(self, cells: Floats) -> Floats:
        for _ in range(_ROUNDING_PASSES):
            eased = (cells[:-2] + 2 * cells[1:-1] + cells[2:]) / 4
            cells[1:-1] = np.where(self._fits(eased)[:, None], eased, cells[1:-1])
        return cells


def _evenly(cells: Floats) -> Floats:
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(cells, axis=0).T))])
    stops = np.linspace(0, along[-1], math.ceil(along[-1]) + 1 + (along[-1] == 0))
    return np.stack([np.interp(stops, along, values) for values in cells.T], axis=-1)
