"""How far an agent of its original size and shape is from touching the goal's footprint."""

from __future__ import annotations

import cv2
import numpy as np

from ..plan.record import Mark
from ..raster import Array, Point


class GoalZone:
    """Works on outlines: a disc in the cell beside the goal misses it by about one canvas pixel."""

    def __init__(self, start: Mark, goal: Mark) -> None:
        width, height = start.footprint.box.size
        self.keeps_shape = (
            start.drawn
            and start.area > 0.85 * cv2.contourArea(_polygon(start.outline))
            and max(width, height) < 1.9 * min(width, height)
        )
        """A plain disc or block, whose reach does not depend on the way it faces."""
        self._goal = _polygon(goal.outline)
        # Every place at which the agent's centre would bring the two outlines together.
        self._touching = _polygon(self._goal - (_polygon(start.outline)[:, 0] - start.centre))

    def gap(self, centre: Point) -> float:
        return max(0.0, -cv2.pointPolygonTest(self._goal, centre, True))

    def gap_to_shape(self, centre: Point) -> float:
        return max(0.0, -cv2.pointPolygonTest(self._touching, centre, True))


def _polygon(points: Array) -> Array:
    return cv2.convexHull(points.reshape(-1, 2).astype(np.float32))
