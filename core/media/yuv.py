"""RGB to 4:2:0 for the encoder, several times faster than FFmpeg's scaler."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from .colour import inverse, yuv_to_rgb
from .frame import Pixels


class Yuv420Canvas:
    """The latest frame in limited-range YUV. Only the rows that changed are converted again."""

    def __init__(self, height: int, width: int, matrix_tag: int) -> None:
        self._from_rgb = inverse(yuv_to_rgb(matrix_tag, full_range=False))
        self._rgb: Pixels | None = None
        self._packed = np.empty((height * 3 // 2, width), np.uint8)
        self._luma = self._packed[:height]
        self._chroma = self._packed[height:].reshape(2, height // 2, width // 2)

    def draw(self, rgb: Pixels) -> Pixels:
        """The three planes end to end, valid until the next call. `rgb` must be contiguous."""
        if self._rgb is None:
            self._rgb = rgb.copy()
            self._convert(rgb, 0)
            return self._packed
        changed = np.flatnonzero((_row_pairs(rgb) != _row_pairs(self._rgb)).any(axis=1))
        if changed.size:
            rows = slice(2 * changed[0], 2 * changed[-1] + 2)
            self._rgb[rows] = rgb[rows]
            self._convert(rgb[rows], rows.start)
        return self._packed

    def _convert(self, band: Pixels, top: int) -> None:
        height, width = band.shape[:2]
        yuv = cv2.transform(band, self._from_rgb)
        cv2.extractChannel(yuv, 0, self._luma[top : top + height])
        halved = cv2.resize(yuv, (width // 2, height // 2), interpolation=cv2.INTER_AREA)
        for channel, plane in enumerate(self._chroma, start=1):
            cv2.extractChannel(halved, channel, plane[top // 2 : (top + height) // 2])


def _row_pairs(rgb: Pixels) -> NDArray[np.uint32]:
    """Two rows share their chroma. At an even width they are whole words, which compare faster."""
    return rgb.reshape(len(rgb) // 2, -1).view(np.uint32)
