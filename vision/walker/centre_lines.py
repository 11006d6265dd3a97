"""Reduces drawn paint to a tree of centre lines that is rooted at the start."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from ..pixel_graph import PixelGraph, path_length
from ..raster import Array, Mask, Point, depth_inside, grow

GAP_COST = 400.0
"""A gap between dashes is bridged only where no paint leads round it."""
FINE_PEN = 0.25
"""Corridors of radius. A broader pen's rounded end may touch a wall that its centre does not."""
MAX_LINES = 60


class Floor(Protocol):
    @property
    def free(self) -> Mask: ...

    @property
    def wall(self) -> Mask: ...

    @property
    def corridor(self) -> float: ...


@dataclass(frozen=True, slots=True)
class Line:
    points: Array
    parent: int | None
    """The line that it branches from."""


@dataclass(frozen=True, slots=True)
class Tree:
    lines: list[Line]
    """The first runs from the root to the target, or else as far as the paint goes."""
    spurs: list[Array]
    """Offshoots too short to be forks."""
    reached: Mask


def trace(
    ink: Mask,
    stops: Mask,
    plan: Floor,
    root: Point,
    target: Point | None,
    *,
    reach: int,
    spur: float,
    hidden: Mask | None = None,
) -> Tree:
    """`stops` are the marks' footprints, which join paint but need no lines of their own.

    A line may also run on unseen through `hidden`.
    """
    solid = ink | stops
    deep = depth_inside(solid)
    thickest = grow(deep, max(1, round(0.3 * plan.corridor)))
    # Cheapest along the ridge, so that the shortest route through the paint is its centre line.
    cost = np.where(solid > 0, (thickest / np.maximum(deep, 1)) ** 2, 0)
    gaps = grow(solid, reach) if hidden is None else grow(solid, reach) | hidden
    cost[(gaps & plan.free & ~solid) > 0] = GAP_COST
    graph = PixelGraph(cost)

    def node_at(point: Point) -> int:
        return int(np.argmin(np.hypot(*(graph.points - point).T)))

    routes = graph.routes(node_at(root))
    xs, ys = graph.points.T
    connected = np.isfinite(routes.cost)
    reached = np.zeros_like(ink)
    reached[ys[connected], xs[connected]] = 255
    painted = np.flatnonzero(connected & (ink[ys, xs] > 0) & (grow(stops, 1)[ys, xs] == 0))
    # Tips are taken on the ridge, so that a line does not end in the corner of a broad stroke.
    on_ridge = painted[
        deep[ys[painted], xs[painted]] >= 0.7 * grow(deep, 2)[ys[painted], xs[painted]]
    ]
    tips = on_ridge[np.argsort(-routes.cost[on_ridge])]
    if target is not None and connected[node_at(target)]:
        tips = np.concatenate([[node_at(target)], tips])

    owner = np.full(len(xs), -1, np.intp)
    explained = np.zeros_like(ink)
    lines: list[Line] = []
    spurs = []
    while len(tips) and len(lines) < MAX_LINES:
        nodes = np.array(routes.to(int(tips[0])))
        joins = np.flatnonzero(owner[nodes] >= 0)
        nodes = nodes[joins[-1] :] if len(joins) else nodes
        points = graph.points[nodes]
        # Routes run side by side within one stroke; a branch begins where it leaves that.
        inside = np.flatnonzero(explained[points[:, 1], points[:, 0]])
        own = points[inside[-1] :] if len(inside) else points
        radius = float(np.median(deep[own[:, 1], own[:, 0]]))
        length = path_length(own)
        if lines and length > radius and radius < FINE_PEN * plan.corridor:
            own = _into_wall(own, radius, ink & plan.wall)
        if not lines or length + radius > spur:
            owner[nodes[owner[nodes] < 0]] = len(lines)
            lines.append(Line(own.astype(np.float64), _nearest(lines, own[0])))
        elif length > max(radius, spur / 4):
            spurs.append(own.astype(np.float64))
        for x, y in own[:: max(1, int(radius / 2))].tolist() + own[-1:].tolist():
            cv2.circle(explained, (x, y), round(float(deep[y, x]) + 0.5), (255,), -1)
        tips = tips[1:][explained[ys[tips[1:]], xs[tips[1:]]] == 0]
    return Tree(lines or [Line(np.array([root]), None)], spurs, reached)


def _into_wall(line: Array, radius: float, on_wall: Mask) -> Array:
    """Carries a branch on into the wall that it runs at. Dark paint barely shows in there."""
    heading = line[-1] - line[max(0, len(line) - 6)]
    heading = heading / max(float(np.hypot(*heading)), 1e-9)
    ys, xs = np.nonzero(on_wall)
    offsets = np.column_stack([xs, ys]) - line[-1]
    away, along = np.hypot(*offsets.T), (offsets * heading).sum(axis=1)
    ahead = np.flatnonzero((away <= radius + 2) & (along >= 0.6 * away))
    if len(ahead) < 2:
        return line
    return np.vstack([line, line[-1] + offsets[ahead[np.argmax(along[ahead])]]])


def _nearest(lines: list[Line], point: Array) -> int | None:
    distances = [np.hypot(*(line.points - point).T).min() for line in lines]
    return int(np.argmin(distances)) if distances else None
