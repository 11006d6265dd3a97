"""Turning stored pixels the way a player or viewer shows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from .colour import read_only
from .frame import Pixels


class Orientation(NamedTuple):
    """Steps from stored to upright, in this order."""

    transpose: bool = False
    mirror_x: bool = False
    mirror_y: bool = False

    @classmethod
    def from_display_matrix(cls, matrix: Sequence[int]) -> Orientation:
        """The matrix sends (x, y) to (ax + cy, bx + dy). Other angles snap to a quarter turn."""
        a, b, _, c, d = matrix[:5]
        if abs(b) + abs(c) > abs(a) + abs(d):
            return cls(True, c < 0, b < 0)
        return cls(False, a < 0, d < 0)

    @classmethod
    def from_exif(cls, tag: object) -> Orientation:
        return cls(tag in (5, 6, 7, 8), tag in (2, 3, 6, 7), tag in (3, 4, 7, 8))

    def apply(self, pixels: Pixels) -> Pixels:
        if self.transpose:
            pixels = np.asarray(cv2.transpose(pixels))
        if self.mirror_x:
            pixels = np.asarray(cv2.flip(pixels, 1))
        if self.mirror_y:
            pixels = np.asarray(cv2.flip(pixels, 0))
        return read_only(pixels)


UPRIGHT = Orientation()
