"""Compares routes, whatever their pace."""

from __future__ import annotations

import math
from typing import Final, NamedTuple

import numpy as np

from ...vision.raster import Array

SPACING: Final = 0.25
"""Metres between the points at which a route is measured. It irons out the reading's jitter."""
NDTW_DISTANCE: Final = 1.0
"""Metres. The usual 3 would call the next room the same place."""


class Comparison(NamedTuple):
    length: float
    efficiency: float
    """The shortest route's length over the walked one's, and at most 1. A success's SPL."""
    ndtw: float


def compared(walked: Array, shortest: Array) -> Comparison:
    """Both routes are in metres."""
    walked, shortest = evenly(walked, SPACING)[0], evenly(shortest, SPACING)[0]
    length, least = _length(walked), _length(shortest)
    warp = warped_distance(walked, shortest) / len(shortest)
    return Comparison(length, least / max(length, least, SPACING), math.exp(-warp / NDTW_DISTANCE))


def waypoints(points: Array, spacing: float) -> Array:
    """Indices of the points that lie `spacing` from the one before, which irons out jitter."""
    listed, kept = points.tolist(), [0]
    for index, point in enumerate(listed):
        if math.dist(point, listed[kept[-1]]) >= spacing:
            kept.append(index)
    return np.array([*kept, len(listed) - 1])


def evenly(points: Array, spacing: float) -> tuple[Array, Array]:
    """Points at that spacing along the route, and the index of the one that each leads to."""
    kept = waypoints(points, spacing)
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points[kept], axis=0), axis=1)))
    at = np.linspace(0, along[-1], max(2, round(along[-1] / spacing) + 1))
    even = np.column_stack([np.interp(at, along, axis) for axis in points[kept].T])
    return even, kept[np.searchsorted(along, at).clip(0, len(kept) - 1)]


def parting(one: Array, other: Array, leash: float) -> tuple[int, int] | None:
    """How far along each two walkers get who keep within `leash`. None if to both ends.

    Neither may turn back, so this is the test of their Fréchet distance.
    """
    near = (_distances(one, other) <= leash).tolist()
    before, furthest = [True] + [False] * len(other), (0, 0)
    for index, row in enumerate(near):
        reached = [False]
        for place, is_near in enumerate(row):
            reached.append(is_near and (reached[-1] or before[place] or before[place + 1]))
        if not any(reached):
            return furthest
        before, furthest = reached, (index, len(other) - 1 - reached[::-1].index(True))
    return None if before[-1] else furthest


def warped_distance(one: Array, other: Array) -> float:
    """The cost of dynamic time warping."""
    costs = np.append(0, np.full(len(other), np.inf))
    for row in _distances(one, other):
        entering, along = row + np.minimum(costs[:-1], costs[1:]), np.cumsum(row)
        costs = np.append(np.inf, along + np.minimum.accumulate(entering - along))
    return float(costs[-1])


def _length(points: Array) -> float:
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())


def _distances(one: Array, other: Array) -> Array:
    return np.asarray(np.linalg.norm(one[:, None] - other[None], axis=2))
