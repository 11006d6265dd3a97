"""Polylines as (n, 2) arrays of (x, y), where the picture's first pixel spans 0 to 1."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]


def distances_along(path: Points) -> Points:
    return np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])


def length(path: Points) -> float:
    return float(distances_along(path)[-1])


def points_at(path: Points, distances: Points) -> Points:
    along = distances_along(path)
    return np.column_stack([np.interp(distances, along, path[:, axis]) for axis in (0, 1)])


def resample(path: Points, step: float) -> Points:
    """Evenly spaced points at most `step` apart, both ends included."""
    total = length(path)
    return points_at(path, np.linspace(0, total, math.ceil(total / step) + 1))
