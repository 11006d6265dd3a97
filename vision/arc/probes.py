"""A few pixels of each frame, taken for far less than it cost to decode."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array
from .view import NO_MAP, View, in_rows, plane_steps


class Probes:
    """The frame's own channels at fixed points of the sheet, for as long as the pose holds."""

    def __init__(self, view: View, points: Array) -> None:
        placed = in_rows(view.placed(points.reshape(-1, 2)))
        self._maps = []
        for plane, step in zip(view.frame.planes, plane_steps(view.frame), strict=True):
            limit = plane.shape[1] - 1, plane.shape[0] - 1
            self._maps.append(np.clip(placed / step, 0, limit).astype(np.int16))
        self._shape = (len(self._maps), *placed.shape[:2], *view.frame.planes[0].shape[2:])

    def take(self, frame: Frame) -> Array:
        """One row for each plane."""
        taken = np.empty(self._shape, np.uint8)
        for plane, at, into in zip(frame.planes, self._maps, taken, strict=True):
            cv2.remap(plane, at, NO_MAP, cv2.INTER_NEAREST, into)
        return taken.reshape(len(taken), -1)


def differ(one: Array, other: Array, level: int) -> bool:
    return cv2.norm(one, other, cv2.NORM_INF) > level


def by_point(taken: Array) -> Array:
    """(points, 3), whether the frame had three planes or one."""
    return taken.T if len(taken) == 3 else taken.reshape(-1, 3)
