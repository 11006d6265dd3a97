"""A moving camera whose lens may be a panorama's, a pinhole's, or anything between the two."""

from __future__ import annotations

import math
from typing import Final, NamedTuple

import numpy as np

from .camera import Camera
from .projection import Floats, focal_length

OFF_PICTURE: Final = -1e4
"""Both coordinates of a point that the lens cannot show."""
_WIDEST: Final = 1.45
"""Radians from the axis of a pinhole. Towards a right angle its picture has no end."""
_LEAST_FLATNESS: Final = 1e-6


class Optics(NamedTuple):
    """Angles are in radians. As an array, it is the vector that a fit varies."""

    x: float
    y: float
    z: float
    yaw: float
    pitch: float
    roll: float
    zoom: float
    """The logarithm of the pixels to a radian, across the middle of the picture."""
    stretch: float
    """The logarithm of how many more there are downwards."""
    middle_x: float
    middle_y: float
    flatness: float
    """0 for a panorama and 1 for a pinhole."""

    @classmethod
    def of(cls, camera: Camera) -> Optics:
        width, height = camera.size
        turn = math.radians(camera.yaw), math.radians(camera.pitch), 0.0
        lens = math.log(focal_length(camera)), 0.0, (width - 1) / 2, (height - 1) / 2
        return cls(*camera.position, *turn, *lens, float(camera.lens == "perspective"))

    @property
    def position(self) -> Floats:
        return np.array(self[:3])

    @property
    def focal(self) -> float:
        return math.exp(self.zoom)

    def framed(self, across: float, down: float, left: float = 0, top: float = 0) -> Optics:
        """After its picture is scaled, and its corner then put at (left, top)."""
        return self._replace(
            zoom=self.zoom + math.log(across),
            stretch=self.stretch + math.log(down / across),
            middle_x=(self.middle_x + 0.5) * across - 0.5 + left,
            middle_y=(self.middle_y + 0.5) * down - 0.5 + top,
        )

    def pixels(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The column, the row and the distance of each of the points (..., 3)."""
        xs, ys, ranges = through(np.array([self]), points.reshape(-1, 3))
        shape = points.shape[:-1]
        return xs.reshape(shape), ys.reshape(shape), ranges.reshape(shape)

    def angles(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        """To the right of the axis and below it. Beyond a panorama's edge they go on growing."""
        bend = math.sqrt(max(self.flatness, _LEAST_FLATNESS))
        across = np.arctan((xs - self.middle_x) * (bend / self.focal))
        slope = (ys - self.middle_y) * (bend / math.exp(self.zoom + self.stretch))
        return across / bend, np.arctan(slope * np.cos(across)) / bend

    def rays(self, xs: Floats, ys: Floats) -> Floats:
        """Unit directions (..., 3) through those pixels."""
        across, down = np.broadcast_arrays(*self.angles(xs, ys))
        level = np.cos(down)
        local = np.stack([np.sin(across) * level, np.sin(down), np.cos(across) * level], axis=-1)
        return np.asarray(local @ _axes(np.array([self]))[0].astype(local.dtype))

    def covers(self, xs: Floats, ys: Floats) -> np.typing.NDArray[np.bool_]:
        """Whether those pixels are within the panorama's edge."""
        across, down = self.angles(xs, ys)
        return (np.abs(across) <= math.pi) & (np.abs(down) <= math.pi / 2)


def grid(size: tuple[int, int]) -> tuple[Floats, Floats]:
    """A row of every column and a column of every row, which broadcast to the picture."""
    return np.arange(size[0], dtype=np.float32)[None], np.arange(size[1], dtype=np.float32)[:, None]


def through(cameras: Floats, points: Floats) -> tuple[Floats, Floats, Floats]:
    """`Optics.pixels` of points (n, 3) through each of the cameras (m, 11), as arrays (m, n)."""
    axes, values = _axes(cameras).astype(points.dtype), cameras.astype(points.dtype)
    local = axes @ points.T - axes @ values[:, :3, None]
    x, y, z = local[:, 0], local[:, 1], local[:, 2]
    zoom, stretch, middle_x, middle_y, flatness = values.T[6:, :, None]
    bend, level = np.sqrt(np.maximum(flatness, _LEAST_FLATNESS)), x * x + z * z
    across, down = np.arctan2(x, z) * bend, np.arctan2(y, np.sqrt(level)) * bend
    xs = np.tan(across) * (np.exp(zoom) / bend) + middle_x
    ys = np.tan(down) / np.cos(across) * (np.exp(zoom + stretch) / bend) + middle_y
    beyond = np.maximum(np.abs(across), np.abs(down)) > _WIDEST
    xs[beyond] = ys[beyond] = OFF_PICTURE
    return xs, ys, np.sqrt(level + y * y)


def _axes(cameras: Floats) -> Floats:
    """For each camera, `projection.axes_of` with a roll."""
    (cy, cp, cr), (sy, sp, sr) = np.cos(cameras.T[3:6]), np.sin(cameras.T[3:6])
    right, down = np.array([sy, -cy, 0 * cy]), np.array([sp * cy, sp * sy, -cp])
    ahead = np.array([cp * cy, cp * sy, sp])
    return np.array([right * cr + down * sr, down * cr - right * sr, ahead]).transpose(2, 0, 1)
