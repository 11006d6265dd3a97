"""The red patch of a marked goal, in a view from inside the house."""

from __future__ import annotations

from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..core.navigation import Goal
from ..core.projection import Floats

_FLOOR_SLACK: Final = 0.04
"""Metres above the floor that are painted too: a rug, or the roughness of a scan."""


def on_patch(goal: Goal, points: Floats) -> NDArray[np.bool_]:
    """Whether each of the surface points (..., 3) is painted. A patch is convex."""
    painted = (np.abs(points[..., 2] - goal.height) < _FLOOR_SLACK) & goal.marked
    x, y = points[painted][:, :2].T
    corners = np.array(goal.outline)
    sides = np.array(
        [
            (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])
            for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True)
        ]
    )
    painted[painted] = (sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)
    return np.asarray(painted)
