"""One form for all three lenses.

Every column of a picture lies in a plane. In the camera's axes, a pixel stands for the vector
(`across`, `down`, `ahead`), of which `down` depends on its row alone and the others on its column.
A quad's edges and its nearness are linear in that vector. So a quad covers one span of each column,
and nothing needs clipping.
"""

from __future__ import annotations

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera, Point2
from ...core.errors import UsageError
from ...core.projection import Floats, axes_of, focal_length

Indices = NDArray[np.intp]

FAR: Final = 4096.0
"""Metres. Nearness is this less the depth if orthographic, and otherwise one over the depth."""
_POLE: Final = math.pi / 2 - 1e-6


class Sight:
    def __init__(self, camera: Camera, shift: Point2 = (0, 0)) -> None:
        """`shift` moves every sample from its pixel's centre, in pixels."""
        if camera.span >= 180 and camera.lens == "perspective":
            raise UsageError(f"a perspective spans less than 180 degrees, not {camera.span:g}")
        if camera.span > 360 and camera.lens == "panorama":
            raise UsageError(f"a panorama spans at most 360 degrees, not {camera.span:g}")
        self.flat, self.round = camera.lens == "orthographic", camera.lens == "panorama"
        self.width, self.height = camera.size
        self.focal, self.axes = focal_length(camera), axes_of(camera)
        self.position = np.array(camera.position)
        x = (np.arange(self.width) + shift[0] - (self.width - 1) / 2) / self.focal
        y = (np.arange(self.height) + shift[1] - (self.height - 1) / 2) / self.focal
        self.across: Floats = np.sin(x) if self.round else x
        self.ahead: Floats = np.cos(x) if self.round else np.ones_like(x)
        self.down = np.tan(y.clip(-_POLE, _POLE)) if self.round else y
        self.bearings = x if self.flat or self.round else np.arctan(x)
        """What `columns` takes: metres if orthographic, and otherwise radians."""
        self._top = float(y[0])

    def turned(self, vectors: Floats) -> Floats:
        """In the camera's axes."""
        turned: Floats = np.einsum("...j,ij->...i", vectors, self.axes)
        return turned

    def local(self, points: Floats) -> Floats:
        return self.turned(points - self.position)

    def rows(self, down: Floats) -> Floats:
        """Unrounded."""
        return ((np.arctan(down) if self.round else down) - self._top) * self.focal

    def columns(self, low: Floats, high: Floats) -> tuple[Indices, Indices]:
        """The first column in each range of bearings, and the one after the last."""
        return np.searchsorted(self.bearings, low - 1e-9), np.searchsorted(
            self.bearings, high + 1e-9
        )

    def depth(self, nearness: Floats) -> NDArray[np.float32]:
        """Of a picture that is stored by columns. A nearness of 0 is infinitely far."""
        if self.flat:
            return np.where(nearness > 0, FAR - nearness, np.inf).astype(np.float32)
        reach = np.hypot(1, self.down).astype(np.float32) if self.round else np.float32(1)
        with np.errstate(divide="ignore"):
            return np.asarray(reach / nearness.astype(np.float32), np.float32)


def runs(counts: Indices) -> Indices:
    """0, 1, ... up to each count in turn."""
    ends = np.cumsum(counts)
    return np.arange(ends[-1] if len(ends) else 0) - np.repeat(ends - counts, counts)
