"""Putting ink on a picture."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.media import Pixels

Colour = tuple[int, int, int]
Mask = NDArray[np.uint8]
"""How much ink covers each pixel."""


def blank(size: tuple[int, int], colour: Colour) -> Pixels:
    return np.asarray(cv2.repeat(np.array([[colour] * size[0]], np.uint8), size[1], 1), np.uint8)


def paint(picture: Pixels, mask: Mask, x: int, y: int, colour: Colour, opacity: float = 1) -> None:
    """In place. What falls outside the picture is dropped."""
    region = picture[max(y, 0) : max(y + len(mask), 0), max(x, 0) : max(x + mask.shape[1], 0)]
    if region.size:
        height, width = region.shape[:2]
        cut = mask[max(-y, 0) :, max(-x, 0) :][:height, :width]
        weight = cut.astype(np.float32) * np.float32(opacity / 255)
        region[:] = cv2.blendLinear(blank((width, height), colour), region, weight, 1 - weight)
