"""Markers: their shapes, their colours, and stamping them on a picture."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.media.frame import Pixels
from ..dice import Dice
from .paths import Points

Colour = tuple[int, int, int]
Shape = Literal["disc", "square", "star", "flag", "robot", "target", "trophy"]

RED: Final = (225, 30, 35)
GOLD: Final = (245, 200, 20)
PALETTE: Final[tuple[Colour, ...]] = (
    RED,
    GOLD,
    (30, 175, 70),
    (20, 60, 235),
    (0, 165, 230),
    (255, 125, 0),
    (215, 40, 205),
    (115, 45, 190),
    (0, 125, 10),
    (60, 250, 30),
)
MIN_CONTRAST: Final = 120
"""RGB distance at which a viewer tells two colours apart at a glance, even after compression."""
_OUTLINE: Final = (45, 40, 60)
_POLE: Final = (165, 105, 65)
_LIGHT: Final = (250, 240, 215)


def contrasting(dice: Dice, others: Iterable[Colour]) -> Colour:
    """A palette colour that stands out from all the others."""
    taken = list(others)
    contrast = {colour: min(math.dist(colour, other) for other in taken) for colour in PALETTE}
    needed = min(MIN_CONTRAST, max(contrast.values()))
    return dice.choice([colour for colour in PALETTE if contrast[colour] >= needed])


@dataclass(frozen=True)
class Sprite:
    shape: Shape
    colour: Colour
    size: int
    """Side of its bounding square, in pixels."""

    def stamp(self, picture: Pixels, centre: Points, opacity: float = 1.0) -> None:
        colours, coverage = _raster(self)
        left, top = (round(float(value) - self.size / 2) for value in centre)
        patch = picture[max(top, 0) : top + self.size, max(left, 0) : left + self.size]
        x, y = max(-left, 0), max(-top, 0)
        seen = np.s_[y : y + patch.shape[0], x : x + patch.shape[1]]
        weight = coverage[seen] * np.float32(opacity)
        patch[:] = cv2.blendLinear(colours[seen], patch, weight, 1 - weight)


def _ring(radii: list[float], corners: int, centre: tuple[float, float] = (0.5, 0.5)) -> Points:
    angles = np.arange(corners) * 2 * np.pi / corners
    unit = np.column_stack([np.sin(angles), -np.cos(angles)])
    return np.asarray(centre + np.resize(radii, corners)[:, None] * unit)


def _box(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def _parts(shape: Shape, colour: Colour) -> list[tuple[Points, Colour]]:
    """Polygons in the unit square, back to front. Every shape covers the square's centre."""
    match shape:
        case "square":
            return [(_box(-1, -1, 2, 2), colour)]
        case "disc":
            return [(_ring([0.5], 48), colour)]
        case "star":
            return [(_ring([0.52, 0.25], 10, (0.5, 0.53)), colour)]
        case "flag":
            cloth = np.array([(0.25, 0), (1, 0.36), (0.25, 0.72)])
            return [(_box(0.15, 0, 0.27, 1), _POLE), (_box(0, 0.9, 0.7, 1), _POLE), (cloth, colour)]
        case "robot":
            eyes = [(_ring([0.1], 16, (x, 0.4)), _LIGHT) for x in (0.35, 0.65)]
            mouth = (_box(0.35, 0.64, 0.65, 0.72), _OUTLINE)
            return [(_ring([0.5], 48), _OUTLINE), (_ring([0.43], 48), colour), *eyes, mouth]
        case "target":
            rings = ((0.5, _OUTLINE), (0.44, colour), (0.28, _LIGHT), (0.17, colour))
            return [(_ring([radius], 48), fill) for radius, fill in rings]
        case "trophy":
            cup = np.array([(0.05, 0), (0.95, 0), (0.68, 0.6), (0.32, 0.6)])
            stem, foot = _box(0.4, 0.5, 0.6, 0.9), _box(0.2, 0.85, 0.8, 1)
            return [(cup, colour), (stem, colour), (foot, colour)]


@lru_cache(maxsize=32)
def _raster(sprite: Sprite) -> tuple[Pixels, NDArray[np.float32]]:
    """Colours and coverage, drawn large and shrunk so that the edges are smooth."""
    side = sprite.size * (4 if sprite.size < 100 else 1)
    parts = _parts(sprite.shape, sprite.colour)
    canvas = np.full((side, side, 4), (*parts[0][1], 0), np.uint8)
    for polygon, colour in parts:
        cv2.fillPoly(canvas, [np.rint(polygon * side - 0.5).astype(np.int32)], (*colour, 255))
    small = np.asarray(cv2.resize(canvas, (sprite.size,) * 2, interpolation=cv2.INTER_AREA))
    return np.ascontiguousarray(small[..., :3]), (small[..., 3] / 255).astype(np.float32)
