"""A frame seen in the sheet's coordinates, sampled straight from the decoder's planes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np

from ...core.media import Frame
from ..colour import RGB_TO_YCC
from ..raster import Array
from .settings import SETTINGS
from .sheet import Area

ROW = 384
"""Points are sampled in rows of this many, since OpenCV limits each side of a map."""
NO_MAP: Any = None
"""The second map of a remap whose first holds both axes. OpenCV 5 misreads an empty array there."""
_NINE = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], np.float32)


@dataclass(frozen=True)
class View:
    frame: Frame
    pose: Array = field(default_factory=lambda: np.eye(2, 3))
    """2x3 map from the sheet to the frame."""

    @property
    def scale(self) -> Array:
        """Frame pixels to one of the sheet, across and down."""
        scale: Array = np.hypot(self.pose[0, :2], self.pose[1, :2])
        return scale

    def placed(self, points: Array) -> Array:
        flat = np.asarray(points, np.float32).reshape(1, -1, 2)
        return np.asarray(cv2.transform(flat, self.pose) if flat.size else flat).reshape(
            points.shape
        )

    def pixel(self, point: Array) -> tuple[int, int]:
        x, y = np.clip(self.placed(point), 0, np.subtract(self.frame.size, 1))
        return int(x), int(y)

    def shows(self, points: Array) -> Array:
        return Area(0, 0, *self.frame.size).holds(self.placed(points))

    def colours(self, points: Array) -> Array:
        """At each (x, y) of the last axis."""
        count = points.size // 2
        rows = in_rows(self.placed(points).reshape(-1, 2))
        return (
            self._as_ycc(self._stored(rows)).reshape(-1, 3)[:count].reshape(*points.shape[:-1], 3)
        )

    def cell_colours(self, centres: Array, pitch: Array) -> Array:
        """The median of nine points in each of (n, 2) cells, which a digit or a pen's tip leaves.

        `pitch` is one (across, down), or one for each cell.
        """
        reach = np.broadcast_to(0.7 * self.inner(pitch), centres.shape).astype(np.float32)
        middles, reaches = in_rows(centres), in_rows(reach)
        points = np.empty((len(middles), 3, middles.shape[1], 3, 2), np.float32)
        for index, step in enumerate(_NINE):
            points[:, index // 3, :, index % 3] = middles + reaches * step
        stored = self._stored(self.placed(points.reshape(3 * len(middles), -1, 2)))
        medians = np.ascontiguousarray(cv2.medianBlur(stored, 3)[1::3, 1::3])
        return self._as_ycc(medians).reshape(-1, 3)[: len(centres)]

    def inner(self, pitch: Array) -> Array:
        """How far from its centre a cell is clear of lines and of its neighbours."""
        rim = np.maximum(SETTINGS.rim * pitch, SETTINGS.least_rim / self.scale)
        reach: Array = np.maximum(pitch / 2 - rim, 0.08 * pitch)
        return reach

    def core(self, pitch: Array) -> Array:
        """How far from its centre a cell's every pixel has its colour."""
        clear = np.minimum(self.inner(pitch), pitch / 2 - SETTINGS.ringing / self.scale)
        reach: Array = np.maximum(clear, 0.14 * pitch)
        return reach

    def picture(self, area: Area, size: tuple[int, int]) -> Array:
        """That part of the sheet, upright, at `size`."""
        across, down = area.size / size
        to_sheet = [[across, 0, area.left + across / 2], [0, down, area.top + down / 2], [0, 0, 1]]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        planes = []
        for plane, step in zip(self.frame.planes, plane_steps(self.frame), strict=True):
            matrix = self.pose @ to_sheet / step[:, None] - ((0, 0, 0.5), (0, 0, 0.5))
            planes.append(cv2.warpAffine(plane, matrix, size, None, flags, cv2.BORDER_REPLICATE))
        return self._as_ycc(cv2.merge(planes) if len(planes) > 1 else planes[0])

    def _stored(self, placed: Array) -> Array:
        planes = []
        at, last = placed, None
        for plane, step in zip(self.frame.planes, plane_steps(self.frame), strict=True):
            if step is not last:
                matrix = np.array([[1 / step[0], 0, -0.5], [0, 1 / step[1], -0.5]])
                at, last = cv2.transform(placed, matrix), step
            planes.append(
                cv2.remap(plane, at, NO_MAP, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            )
        return np.asarray(cv2.merge(planes) if len(planes) > 1 else planes[0])

    def _as_ycc(self, stored: Array) -> Array:
        return as_ycc(stored, self.frame.to_rgb)


def as_ycc(stored: Array, to_rgb: Array) -> Array:
    """(height, width, 3) of a frame's own channels."""
    return np.asarray(cv2.transform(stored.astype(np.float32), RGB_TO_YCC @ to_rgb))


def plane_steps(frame: Frame) -> list[Array]:
    """Frame pixels to one of each plane, across and down."""
    full, last = frame.planes[0].shape, frame.planes[-1].shape
    chroma = np.array([round(full[1] / last[1]), round(full[0] / last[0])], np.float64)
    return [np.ones(2), *[chroma] * (len(frame.planes) - 1)]


def in_rows(points: Array) -> Array:
    """(n, 2) as (rows, at most ROW, 2), filled up with the last one."""
    if 0 < len(points) <= ROW:
        return np.asarray(points[None], np.float32)
    rows = np.zeros((max(1, -(-len(points) // ROW)) * ROW, 2), np.float32)
    rows[: len(points)] = points
    if len(points):
        rows[len(points) :] = points[-1]
    return rows.reshape(-1, ROW, 2)
