"""Geometry for a walker: what lies between two points, and how far apart they are on foot."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from .pixel_graph import PixelGraph, Routes
from .raster import Array, Mask, Point, depth_inside

NODES_PER_CORRIDOR = 4.5
WALL_SHYNESS = 0.38
"""Corridors. Routes avoid coming nearer to a wall, so they measure the corridor's middle."""
_RING = np.exp(2j * np.pi * np.arange(32) / 32)


class FreeSpace:
    def __init__(self, free: Mask, corridor: float, anchors: list[Point]) -> None:
        """`anchors` are places that the coarse lattice must not cut off from one another."""
        self.free, self.corridor = free, corridor
        self.clearance = depth_inside(free)
        self._anchors = anchors
        self._routes: dict[int, Routes] = {}

    def clearance_at(self, points: Array) -> Array:
        height, width = self.clearance.shape
        xs, ys = np.rint(points).astype(np.intp).T
        on_canvas = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        found: Array = self.clearance[ys.clip(0, height - 1), xs.clip(0, width - 1)] * on_canvas
        return found

    def blocked(self, start: Point, end: Point, *, graze: float, margin: float = 0) -> Point | None:
        """Where the straight line first enters a wall, or comes within `margin` of its face.

        Cutting a corner or a wall's tip by less than about `graze` does not count.
        """
        points = np.linspace(start, end, int(2 * math.dist(start, end)) + 2)
        for x, y in points[self.clearance_at(points) <= margin].tolist():
            if not self._is_corner((x, y), graze):
                return x, y
        return None

    def route(self, start: Point, end: Point) -> Array | None:
        """The shortest way along the corridors, or None if there is none."""
        routes, last = self._routes_from(start, self._graph), self._node_near(end, self._graph)
        if math.isinf(routes.cost[last]):
            return None
        return np.vstack([start, self._graph.points[routes.to(last)[1:-1]], end])

    def costs_from(self, source: Point, points: Array) -> Array:
        """Roughly the distance on foot to each point; infinite in a wall."""
        nodes: Array = self._graph.nodes
        xs, ys = np.rint(points / self._graph.stride).astype(np.intp).T
        nearest = nodes[ys.clip(0, nodes.shape[0] - 1), xs.clip(0, nodes.shape[1] - 1)]
        return np.where(nearest >= 0, self._routes_from(source, self._graph).cost[nearest], np.inf)

    @cached_property
    def _graph(self) -> PixelGraph:
        shyness = np.maximum(1 - self.clearance / (WALL_SHYNESS * self.corridor), 0)
        cost = (1 + 6 * shyness) * (self.clearance > 0)
        stride = max(1, int(self.corridor / NODES_PER_CORRIDOR))
        if stride > 1:
            graph = PixelGraph(cost, stride=stride, clearance=self.clearance)
            if len(graph.points):
                reached = self._routes_from(self._anchors[0], graph).cost
                if all(reached[self._node_near(at, graph)] < np.inf for at in self._anchors):
                    return graph
                self._routes.clear()
        return PixelGraph(cost)

    def _routes_from(self, point: Point, graph: PixelGraph) -> Routes:
        node = self._node_near(point, graph)
        if node not in self._routes:
            if len(self._routes) > 8:
                self._routes.popitem()
            self._routes[node] = graph.routes(node)
        return self._routes[node]

    def _node_near(self, point: Point, graph: PixelGraph) -> int:
        """The nearest node on this side of any wall."""
        x, y = (round(value / graph.stride) for value in point)
        around = graph.nodes[max(0, y - 2) : max(0, y + 3), max(0, x - 2) : max(0, x + 3)]
        nodes = around[around >= 0] if (around >= 0).any() else np.arange(len(graph.points))
        nearest = nodes[np.argsort(np.hypot(*(graph.points[nodes] - point).T))[:8]].tolist()
        for node in nearest:
            if self.clearance_at(np.linspace(point, graph.points[node], 8)).all():
                return int(node)
        return int(nearest[0])

    def _is_corner(self, point: Point, radius: float) -> bool:
        """Around a corner, free space is one arc of well over half a circle."""
        ring = complex(*point) + radius * _RING
        free = self.clearance_at(np.column_stack([ring.real, ring.imag])) > 0
        arcs = np.count_nonzero(free & ~np.roll(free, 1))
        return bool(arcs <= 1 and free.mean() > 0.62)
