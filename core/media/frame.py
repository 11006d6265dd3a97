"""One decoded picture, kept in the decoder's own planes."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

RGB_IDENTITY: NDArray[np.float64] = np.eye(3, 4)


@dataclass(frozen=True, slots=True)
class Frame:
    """An upright 8-bit picture. Converting to RGB costs more than decoding, so it is on demand."""

    index: int
    planes: tuple[Pixels, ...]
    """Either one (height, width, 3) plane, or three 2-D planes of which the last two may be
    subsampled. Rows may be strided. They are read-only, and stay valid while they are held."""
    to_rgb: NDArray[np.float64]
    """3x4 affine map from the three stored channels to RGB in 0-255."""

    @classmethod
    def from_rgb(cls, rgb: Pixels, index: int = 0) -> Frame:
        return cls(index, (rgb,), RGB_IDENTITY)

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
        height, width = self.planes[0].shape[:2]
        return width, height

    def rgb(self) -> Pixels:
        if len(self.planes) == 1:
            stored = self.planes[0]
        else:
            luma, *chroma = self.planes
            stored = np.asarray(cv2.merge([luma, *(cv2.resize(p, self.size) for p in chroma)]))
        if self.to_rgb is RGB_IDENTITY:
            return stored
        return np.asarray(cv2.transform(stored, self.to_rgb))
