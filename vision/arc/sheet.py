"""What the puzzle picture shows, and where. Pixel (0, 0) spans 0 to 1 on both axes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..raster import Array


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Array) -> Area:
        flat = points.reshape(-1, 2)
        return cls(*flat.min(axis=0).tolist(), *flat.max(axis=0).tolist())

    @property
    def size(self) -> Array:
        return np.array([self.right - self.left, self.bottom - self.top])

    @property
    def surface(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def centre(self) -> Array:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def corners(self) -> Array:
        return np.array([[x, y] for y in self[1::2] for x in self[::2]])

    def grown(self, by: float) -> Area:
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: Area) -> Area:
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def shared(self, other: Area) -> float:
        left, top, right, bottom = self.within(other)
        return max(0.0, right - left) * max(0.0, bottom - top)

    def gap(self, other: Area) -> float:
        left, top, right, bottom = self.within(other)
        return float(np.hypot(max(0.0, left - right), max(0.0, top - bottom)))

    def holds(self, points: Array) -> Array:
        x, y = points[..., 0], points[..., 1]
        inside: Array = (x >= self.left) & (x <= self.right) & (y >= self.top) & (y <= self.bottom)
        return inside

    def rim(self, count: int) -> Array:
        """(4 * count, 2) points along its left, top, right and bottom sides."""
        along = (np.arange(count) + 0.5) / count
        points = np.tile(self[:2] + along[:, None] * self.size, (4, 1, 1))
        for side, at in enumerate(self):
            points[side, :, side % 2] = at
        return np.asarray(points.reshape(-1, 2), np.float32)

    def pitch(self, shape: tuple[int, ...]) -> Array:
        """(across, down) of a grid of (rows, columns) that fills it."""
        return self.size / (shape[1], shape[0])

    def centres(self, shape: tuple[int, ...], ring: int = 0) -> Array:
        """(rows, columns, 2) cell centres, with `ring` more cells on every side."""
        across, down = self.pitch(shape)
        points = np.empty((shape[0] + 2 * ring, shape[1] + 2 * ring, 2), np.float32)
        points[..., 0] = self.left + across * (np.arange(-ring, shape[1] + ring) + 0.5)
        points[..., 1] = self.top + down * (np.arange(-ring, shape[0] + ring)[:, None] + 0.5)
        return points


@dataclass(frozen=True)
class Given:
    """A grid that a picture of the task may show."""

    name: str
    grid: Array
    role: str
    """An example's "input" or "output", or a "test" input."""
    number: int
    """Of its example or test, from 0."""


@dataclass(frozen=True)
class Panel:
    name: str
    """As in "the input of example 2"."""
    grid: Array
    area: Area

    @property
    def pitch(self) -> Array:
        return self.area.pitch(self.grid.shape)


@dataclass(frozen=True)
class AnswerPlace:
    area: Area
    """The box that the picture offers, or else the bare page where an answer would be expected."""
    boxed: bool
    is_grid: bool = False
    """The box is itself a grid, painted or not, and no frame to draw one in."""
    shape: tuple[int, int] | None = None
    """The (rows, columns) that the picture rules in it."""
    blank: Array | None = None
    """The colour inside it, if that is not one of the palette."""


@dataclass(frozen=True)
class Sheet:
    """Colours are luma and two chroma channels."""

    size: tuple[int, int]
    panels: tuple[Panel, ...]
    """The given grids that the picture shows, with the test input last."""
    palette: Array
    """(10, 3), NaN for a colour that is not known."""
    page: Array
    answer: AnswerPlace
    ruled: bool
    """Lines show between cells of one colour."""
    picture: Array | None = None
    """RGB, for a layout that someone else drew."""

    @property
    def pitch(self) -> float:
        return float(np.median([panel.pitch.min() for panel in self.panels]))

    @property
    def content(self) -> Area:
        areas = [*(panel.area for panel in self.panels), self.answer.area]
        return Area.around(np.array(areas))
