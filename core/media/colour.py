"""Colour tags as affine maps to RGB, and other pixel layouts as 8-bit RGB."""

from __future__ import annotations

from functools import cache
from typing import Any, Final

import cv2
import numpy as np
from numpy.typing import NDArray

from .frame import Pixels

# Code points of ITU-T H.273, which FFmpeg uses too.
BT709: Final = 1
BT601: Final = 6
YCGCO: Final = 8
LIMITED_RANGE: Final = 1
FULL_RANGE: Final = 2

_BT601_WEIGHTS = (0.299, 0.114)
_RED_AND_BLUE_WEIGHTS = {
    BT709: (0.2126, 0.0722),
    4: (0.30, 0.11),  # FCC
    7: (0.212, 0.087),  # SMPTE 240M
    9: (0.2627, 0.0593),  # BT.2020
    10: (0.2627, 0.0593),  # BT.2020 with constant luminance, approximately
}


def yuv_to_rgb(matrix_tag: int, full_range: bool) -> NDArray[np.float64]:
    """The 3x4 map from 8-bit YUV to RGB. Equal maps are one object, so `is` compares them.

    An untagged clip is BT.601 at any size: that is what FFmpeg converts RGB frames with when it
    is told nothing, which is also when it writes no tag.
    """
    if matrix_tag == YCGCO:
        return _affine(None, full_range)
    return _affine(_RED_AND_BLUE_WEIGHTS.get(matrix_tag, _BT601_WEIGHTS), full_range)


@cache
def _affine(weights: tuple[float, float] | None, full_range: bool) -> NDArray[np.float64]:
    if weights is None:
        linear = np.array([[1.0, -1, 1], [1, 1, 0], [1, -1, -1]])
    else:
        red, blue = weights
        luma = np.array([red, 1 - red - blue, blue])
        from_rgb = [luma, ((0, 0, 1) - luma) / (2 - 2 * blue), ((1, 0, 0) - luma) / (2 - 2 * red)]
        linear = np.linalg.inv(from_rgb)
    if not full_range:
        linear = linear * (255 / 219, 255 / 224, 255 / 224)
    black = (0 if full_range else 16, 128, 128)
    affine = np.column_stack([linear, -linear @ black])
    affine.flags.writeable = False
    return affine


def inverse(affine: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.linalg.inv(np.vstack([affine, (0, 0, 0, 1)]))[:3], np.float64)


def to_8_bit(samples: NDArray[Any], white: float) -> Pixels:
    """Scale non-negative samples so that `white` becomes 255."""
    flat = samples.reshape(len(samples), -1)
    return np.asarray(cv2.convertScaleAbs(flat, alpha=255 / white), np.uint8).reshape(samples.shape)


def over_white(rgb: Pixels, alpha: Pixels) -> Pixels:
    """Composite on white, the paper on which a transparent drawing is meant to be seen."""
    if alpha.min() == 255:
        return rgb
    ink = cv2.multiply(cv2.bitwise_not(rgb), cv2.cvtColor(alpha, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    return np.asarray(cv2.bitwise_not(ink), np.uint8)


def as_rgb(pixels: Pixels) -> Pixels:
    """Grey, grey with alpha, RGB or RGBA, with any channel axis last, as RGB."""
    channels = 1 if pixels.ndim == 2 else pixels.shape[2]
    if channels == 3:
        return pixels
    if channels == 1:
        return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB))
    alpha = np.asarray(cv2.extractChannel(pixels, channels - 1), np.uint8)
    if channels == 2:
        return over_white(as_rgb(pixels[..., 0]), alpha)
    return over_white(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)), alpha)


def read_only(pixels: Pixels) -> Pixels:
    view = pixels.view()
    view.flags.writeable = False
    return view
