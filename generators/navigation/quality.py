"""A scan's flaws, put on a clean rendering."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.media.frame import Pixels
from ..dice import Dice
from .options import Quality

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class _Flaws:
    blur: float
    """Pixels."""
    grain: float
    """Of the brightness, as are the stains."""
    stains: float
    holes: int


_FLAWS: Final = {"medium": _Flaws(0.8, 0.025, 0.04, 5), "low": _Flaws(1.4, 0.05, 0.08, 16)}
_GRAIN_PIXELS: Final = 5
_STAIN_PIXELS: Final = 40
_HOLE_RADII: Final = (3.0, 8.0)
"""Pixels: well under an agent's size, so that no hole reads as furniture or as a doorway."""
_HOLE_COLOUR: Final = (38, 36, 36)
_HOLE_CORNERS: Final = 7


def degrade(
    rgb: Pixels,
    quality: Quality,
    dice: Dice,
    *,
    within: Mask | None = None,
    spare: Mask | None = None,
) -> Pixels:
    """Noise and holes stay `within` the scene, and no hole begins on a `spare` pixel."""
    flaws = _FLAWS.get(quality)
    if flaws is None:
        return rgb
    within = np.ones(rgb.shape[:2], bool) if within is None else within
    random = np.random.RandomState(dice.integer(0, 2**32 - 1))  # Its sequence is frozen.
    gain = flaws.grain * _noise(random, within.shape, _GRAIN_PIXELS)
    gain += flaws.stains * _noise(random, within.shape, _STAIN_PIXELS)
    flawed = np.clip(rgb * (1 + gain * within)[..., None], 0, 255).astype(np.uint8)
    places = np.argwhere(within if spare is None else within & ~spare)
    for _ in range(flaws.holes if len(places) else 0):
        _tear(flawed, places[dice.integer(0, len(places) - 1), ::-1], dice)
    return np.asarray(cv2.GaussianBlur(flawed, (0, 0), flaws.blur))


def _noise(random: np.random.RandomState, shape: tuple[int, ...], size: int) -> NDArray[np.float32]:
    height, width = shape
    coarse = random.standard_normal((height // size + 2, width // size + 2)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))


def _tear(rgb: Pixels, middle: NDArray[np.intp], dice: Dice) -> None:
    angles = np.sort([dice.uniform(0, 2 * np.pi) for _ in range(_HOLE_CORNERS)])
    radii = np.array([dice.uniform(*_HOLE_RADII) for _ in angles])
    corners = middle + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    cv2.fillPoly(rgb, [np.rint(corners).astype(np.int32)], _HOLE_COLOUR)
