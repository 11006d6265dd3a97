"""Builds a model out of parts, in the coordinates of the box that holds it."""

from __future__ import annotations

import math
from typing import Final, Literal, NamedTuple

import numpy as np

from ...core.camera import Point3
from ...core.projection import Floats
from . import shapes
from .paints import Paint
from .shapes import Profile, Shape

Span = tuple[float, float]
Axis = Literal["x", "y", "z"]
Axes = tuple[Point3, Point3, Point3]

ALL: Final = (0.0, 1.0)
DRUM: Final = ((1.0, 0.0), (1.0, 1.0))
_SOFT: Final = 0.035
"""Metres. An edge that is rounded by less gets one facet."""
_SIDES: Final = ((0.05, 8), (0.2, 12), (0.6, 20), (math.inf, 32))
"""The sides of a round part that is up to so many metres across."""


def frame_of(front: float, size: Point3) -> Floats:
    """Rows: a box's edges in the world, across, from back to front, and up."""
    cos, sin = math.cos(math.radians(front)), math.sin(math.radians(front))
    edges: Floats = np.array([[sin, -cos, 0], [cos, sin, 0], [0, 0, 1]]) * np.array(size)[:, None]
    return edges


class Part(NamedTuple):
    shape: Shape
    middle: Point3
    axes: Axes
    """Where the shape's own x, y and z reach from the middle."""
    rounding: Point3
    paint: Paint


class Kit:
    """x runs across, y from back to front and z up, each from 0 to 1 over `size`."""

    def __init__(
        self, id: int, corner: Point3 = (0, 0, 0), front: float = 90, size: Point3 = (1, 1, 1)
    ) -> None:
        self.id, self.corner, self.front, self.size = id, corner, front, size
        self.parts: list[Part] = []

    def share(self, metres: float, most: float = 0.25) -> Point3:
        """That length along each axis, but no more than `most` of a small box."""
        x, y, z = (min(metres / side, most) for side in self.size)
        return x, y, z

    def box(self, x: Span, y: Span, z: Span, paint: Paint, radius: float = 0) -> None:
        """`radius` rounds its edges, in metres."""
        if not radius:
            return self._fill(shapes.cube(), x, y, z, paint)
        a, b, c = (min(2 * radius / metres, 0.98) for metres in self._metres(x, y, z))
        self._fill(shapes.rounded(1 if radius < _SOFT else 2), x, y, z, paint, rounding=(a, b, c))

    def turned(
        self, x: Span, y: Span, z: Span, paint: Paint, profile: Profile = DRUM, axis: Axis = "z"
    ) -> None:
        """A cylinder, unless it is given another profile."""
        shape = shapes.turned(profile, self._sides(x, y, z, axis))
        self._fill(shape, x, y, z, paint, axis)

    def moulded(
        self, x: Span, y: Span, z: Span, paint: Paint, profile: Profile, radius: float
    ) -> None:
        """An oblong whose corners turn with `radius` metres, which the profile's radii scale."""
        a, b = (min(2 * radius / metres, 1) for metres in self._metres(x, y, z)[:2])
        self._fill(shapes.turned(profile, 16), x, y, z, paint, rounding=(a, b, 1))

    def ball(self, x: Span, y: Span, z: Span, paint: Paint) -> None:
        self._fill(shapes.globe(min(self._sides(x, y, z, "z"), 12)), x, y, z, paint)

    def on_top(self, x: Span, y: Span, z: float, paint: Paint, *, oval: bool = False) -> None:
        """A flat patch that faces up."""
        shape = shapes.disc(self._sides(x, y, ALL, "z")) if oval else shapes.plate()
        self._fill(shape, x, y, (z - 1e-3, z + 1e-3), paint)

    def on_front(self, x: Span, y: float, z: Span, paint: Paint, *, oval: bool = False) -> None:
        shape = shapes.disc(self._sides(x, ALL, z, "y")) if oval else shapes.plate()
        self._fill(shape, x, (y - 1e-3, y + 1e-3), z, paint, "y")

    def on_side(self, x: float, y: Span, z: Span, paint: Paint, *, facing: int) -> None:
        """A flat patch that faces along x, or against it if `facing` is -1."""
        axes = (0, facing * abs(y[1] - y[0]) / 2, 0), (0, 0, (z[1] - z[0]) / 2), (facing, 0, 0)
        self.place(shapes.plate(), (x, sum(y) / 2, sum(z) / 2), axes, paint)

    def rod(self, start: Point3, end: Point3, radius: float, paint: Paint) -> None:
        """`radius` is in metres."""
        along = np.subtract(end, start) * self.size / 2
        x, y, z = along / np.linalg.norm(along)
        level = math.hypot(x, y)
        east, north = (x / level, y / level) if level > 1e-6 else (1.0, 0.0)
        across = np.array([(east * z, north * z, -level), (-north, east, 0)]) * radius
        a, b, c = np.vstack([across, along]) / self.size
        x, y, z = np.add(start, end) / 2
        self.place(shapes.turned(DRUM, 8), (x, y, z), (tuple(a), tuple(b), tuple(c)), paint)

    def place(
        self, shape: Shape, middle: Point3, axes: Axes, paint: Paint, rounding: Point3 = (1, 1, 1)
    ) -> None:
        """Any shape at any slant. The axes are right-handed."""
        self.parts.append(Part(shape, middle, axes, rounding, paint))

    def _fill(
        self,
        shape: Shape,
        x: Span,
        y: Span,
        z: Span,
        paint: Paint,
        axis: Axis = "z",
        rounding: Point3 = (1, 1, 1),
    ) -> None:
        a, b, c = (abs(high - low) / 2 for low, high in (x, y, z))
        if min(a, b, c) < 1e-7:
            return
        choices: dict[Axis, Axes] = {
            "x": ((0, b, 0), (0, 0, c), (a, 0, 0)),
            "y": ((-a, 0, 0), (0, 0, c), (0, b, 0)),
            "z": ((a, 0, 0), (0, b, 0), (0, 0, c)),
        }
        middle = (sum(x) / 2, sum(y) / 2, sum(z) / 2)
        self.parts.append(Part(shape, middle, choices[axis], rounding, paint))

    def _metres(self, *spans: Span) -> list[float]:
        pairs = zip(spans, self.size, strict=True)
        return [max(abs(high - low) * side, 1e-9) for (low, high), side in pairs]

    def _sides(self, x: Span, y: Span, z: Span, axis: Axis) -> int:
        metres = self._metres(x, y, z)
        del metres["xyz".index(axis)]
        return next(sides for across, sides in _SIDES if max(metres) <= across)
