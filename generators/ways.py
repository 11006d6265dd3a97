"""Ways through a maze or a house, as (n, 2) or (n, 3) arrays. Lengths ignore the height."""

from __future__ import annotations

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.projection import Floats
from ..core.terrain import Terrain


def along(way: Floats) -> Floats:
    """The distance walked at each point."""
    return np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(way[:, :2], axis=0).T))])


def length(way: Floats) -> float:
    return float(along(way)[-1])


def points_at(way: Floats, distances: ArrayLike) -> Floats:
    walked, wanted = along(way), np.asarray(distances, np.float64)
    return np.stack([np.interp(wanted, walked, axis) for axis in way.T], axis=-1)


def resample(way: Floats, step: float) -> Floats:
    """Evenly spaced points at most `step` apart, both ends included."""
    total = length(way)
    return points_at(way, np.linspace(0, total, math.ceil(total / step) + 1))


def headings(way: Floats, reach: float) -> Floats:
    """Degrees at each point, of the chord from `reach` behind it to `reach` ahead. Unwrapped."""
    walked = along(way)
    east, north = (points_at(way, walked + reach) - points_at(way, walked - reach)).T[:2]
    return np.asarray(np.degrees(np.unwrap(np.arctan2(north, east))))


def gaps(points: Floats, others: Floats) -> Floats:
    """For each of `points`, the distance to the nearest of `others`."""
    apart = points[:, None, :2] - others[None, :, :2]
    return np.asarray(np.hypot(apart[..., 0], apart[..., 1]).min(axis=1))


def runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The first and last index of each stretch of true flags."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags.astype(np.int8), [0]])))
    return [(int(first), int(after) - 1) for first, after in edges.reshape(-1, 2)]


def room_around(terrain: Terrain) -> NDArray[np.float32]:
    """Metres from each cell to the nearest obstacle's edge, and 0 inside one."""
    cells = cv2.distanceTransform(terrain.free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.asarray(np.maximum(cells - 0.5, 0) * terrain.cell, np.float32)


def inside(outline: ArrayLike, places: Floats) -> Floats:
    """Metres by which each place is within a polygon; negative outside it."""
    polygon = np.asarray(outline, np.float32)
    return np.array([cv2.pointPolygonTest(polygon, p, True) for p in places[:, :2].tolist()])
