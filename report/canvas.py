"""Drawing on a picture in its own pixel coordinates, smoothly and at a size fit to be shown."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

from ..core.media import Pixels

Point = Sequence[float]
Colour = tuple[int, int, int]

WHITE: Final = (255, 255, 255)
_BOUNDS: Final = (1600, 900)
"""Every picture is scaled to fit this width and height, so that all evidence looks alike."""
_SUBPIXEL_BITS: Final = 4


class Canvas:
    """Positions and lengths are given in the pixels of the original picture."""

    def __init__(self, rgb: Pixels) -> None:
        height, width = rgb.shape[:2]
        self._scale = min(_BOUNDS[0] / width, _BOUNDS[1] / height)
        size = max(1, round(width * self._scale)), max(1, round(height * self._scale))
        method = cv2.INTER_AREA if self._scale < 1 else cv2.INTER_LINEAR
        self.pixels: Pixels = np.asarray(cv2.resize(rgb, size, interpolation=method))
        self.unit = math.sqrt(height * width) / 100
        """A length that looks the same on any picture: a hundredth of its side."""

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """The white casing keeps it visible on any background."""
        if len(points) > 1:
            corners = [np.array([self._fixed(point) for point in points], np.int32)]
            for ink, thickness in self._cased(colour, width):
                cv2.polylines(
                    self.pixels, corners, False, ink, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
                )

    def dotted_line(self, one: Point, other: Point, colour: Colour, width: float) -> None:
        for spot in np.linspace(one, other, max(2, round(math.dist(one, other) / (2.5 * width)))):
            self.dot(spot, width / 2, colour)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float) -> None:
        for ink, thickness in self._cased(colour, width):
            self._circle(centre, radius, ink, thickness)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self._circle(centre, radius * 1.35, WHITE, cv2.FILLED)
        self._circle(centre, radius, colour, cv2.FILLED)

    def _fixed(self, point: Point) -> tuple[int, int]:
        factor = self._scale * (1 << _SUBPIXEL_BITS)
        return round(point[0] * factor), round(point[1] * factor)

    def _cased(self, colour: Colour, width: float) -> list[tuple[Colour, int]]:
        core = max(2, round(width * self._scale))
        return [(WHITE, core + max(2, core * 2 // 3)), (colour, core)]

    def _circle(self, centre: Point, radius: float, colour: Colour, thickness: int) -> None:
        size, _ = self._fixed((radius, 0))
        cv2.circle(
            self.pixels, self._fixed(centre), size, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
        )
