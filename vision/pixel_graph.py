"""Shortest routes over a lattice of pixels."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .raster import Array

_NEIGHBOURS = ((0, 1), (1, -1), (1, 0), (1, 1))


@dataclass(frozen=True, slots=True)
class Routes:
    """The cheapest route from one source to every node."""

    cost: Array
    previous: Array

    def to(self, node: int) -> list[int]:
        """The nodes from the source to this one."""
        nodes = [node]
        while (node := int(self.previous[node])) >= 0:
            nodes.append(node)
        return nodes[::-1]


class PixelGraph:
    def __init__(self, cost: Array, *, stride: int = 1, clearance: Array | None = None) -> None:
        """`cost` is per pixel walked, and 0 where there is no node.

        With a stride, two nodes are joined only if their clearances leave no room for a wall.
        """
        self.stride = stride
        coarse = cost[::stride, ::stride]
        rows, columns = np.nonzero(coarse)
        self.points: Array = np.column_stack([columns, rows]) * stride
        self.nodes: Array = np.full(coarse.shape, -1, np.int32)
        self.nodes[rows, columns] = np.arange(len(rows))
        padded = np.pad(self.nodes, 1, constant_values=-1)
        ends = np.stack([padded[rows + 1 + y, columns + 1 + x] for y, x in _NEIGHBOURS], axis=1)
        lengths = stride * np.array([math.hypot(*step) for step in _NEIGHBOURS])
        joined = ends >= 0
        if clearance is not None:
            room = clearance[::stride, ::stride][rows, columns]
            joined &= room[:, None] + room[ends] > lengths
        own = coarse[rows, columns].astype(np.float64)
        weights = (own[:, None] + own[ends]) / 2 * lengths
        starts = np.concatenate([[0], np.cumsum(joined.sum(axis=1))]).astype(np.int32)
        self._edges = csr_array((weights[joined], ends[joined], starts), shape=(len(rows),) * 2)

    def routes(self, source: int) -> Routes:
        return Routes(
            *dijkstra(self._edges, directed=False, indices=source, return_predecessors=True)
        )


def path_length(points: Array) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum()) if len(points) > 1 else 0.0
