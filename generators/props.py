"""Things that pass in front of a grid: a hand with a pen, and a mouse cursor."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from ..core.media.frame import Pixels

Point = tuple[float, float]
Colour = tuple[int, int, int]

SKINS: Final = ((238, 196, 170), (214, 160, 122), (160, 108, 76), (104, 70, 52))
PALM: Final = (2.5, 2.3)
"""From the pen's tip, in hand units. All within one unit of it is hidden."""
_BLACK: Final = (0, 0, 0)
_WHITE: Final = (255, 255, 255)
_UNIT: Final = 40
"""Pixels at which a hand is painted before it is scaled."""
_HAND_SPAN: Final = 14
_HAND_TIP: Final = (1.0, 1.5)
_LIMBS: Final = (
    ((3.2, 3.3), (10.5, 14.0), 0.85),
    ((2.3, 2.0), (2.9, 2.8), 1.15),
    ((2.2, 1.2), (1.45, 0.95), 0.3),
    ((2.4, 1.3), (1.55, 0.35), 0.27),
    ((1.55, 0.35), (0.7, 0.3), 0.22),
    ((1.9, 2.5), (0.95, 1.5), 0.33),
    ((0.95, 1.5), (0.6, 0.72), 0.25),
)
"""Arm, palm, fingers and thumb, each as two ends and a radius."""
_ARROW: Final = ((0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.7, 11.6), (11.6, 11.6))


@dataclass(frozen=True)
class Prop:
    kind: Literal["hand", "cursor"]
    scale: int
    """In pixels: a hand's unit, about half the width of its palm, or a cursor's height."""
    colour: Colour


@dataclass(frozen=True)
class _Sprite:
    light: Pixels
    """What it adds to the picture."""
    through: Pixels
    """What it lets through of the picture, out of 255."""
    tip: tuple[int, int]


def draw_prop(page: Pixels, prop: Prop, tip: Point) -> None:
    sprite = _hand(prop) if prop.kind == "hand" else _cursor(prop)
    x, y = round(tip[0]) - sprite.tip[0], round(tip[1]) - sprite.tip[1]
    part = np.s_[max(0, -y) : max(0, page.shape[0] - y), max(0, -x) : max(0, page.shape[1] - x)]
    light, through = sprite.light[part], sprite.through[part]
    if light.size:
        under = page[max(0, y) :, max(0, x) :][: light.shape[0], : light.shape[1]]
        under[:] = cv2.add(cv2.multiply(under, through, scale=1 / 255), light)


@lru_cache(maxsize=2)
def _hand(prop: Prop) -> _Sprite:
    side = _HAND_SPAN * _UNIT
    light, solid = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), np.uint8)

    def rod(start: Point, end: Point, radius: float, colour: Colour) -> None:
        a, b = np.rint((np.array([start, end]) + _HAND_TIP) * _UNIT).astype(int).tolist()
        cv2.line(solid, a, b, (255,), round(2 * radius * _UNIT), cv2.LINE_AA)
        for inward in np.linspace(0, 0.9, 12):  # Lighter towards the middle, so it looks round.
            lit = np.multiply(colour, 0.72 + 0.3 * np.sqrt(1 - (1 - inward) ** 2)).tolist()
            width = max(1, round(2 * radius * _UNIT * (1 - inward)))
            cv2.line(light, a, b, lit, width, cv2.LINE_AA)

    for limb in _LIMBS[:3]:
        rod(*limb, prop.colour)
    rod((0.0, 0.0), (0.3, 0.22), 0.035, (70, 70, 75))
    rod((0.3, 0.22), (3.3, 2.1), 0.1, (35, 45, 95))
    for limb in _LIMBS[3:]:
        rod(*limb, prop.colour)
    drop = np.array([[1, 0, -0.25 * _UNIT], [0, 1, 0.3 * _UNIT]])
    shadow = cv2.GaussianBlur(cv2.warpAffine(solid, drop, (side, side)), (0, 0), 0.22 * _UNIT)
    through = ((255 - solid) * (1 - 0.3 * shadow / 255)).astype(np.uint8)
    tip = round(_HAND_TIP[0] * prop.scale), round(_HAND_TIP[1] * prop.scale)
    return _sprite(light, through, _HAND_SPAN * prop.scale, tip)


@lru_cache(maxsize=2)
def _cursor(prop: Prop) -> _Sprite:
    side, inset = 220, 10
    light, solid = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), np.uint8)
    arrow = [np.rint(np.array(_ARROW) * 10 + inset).astype(np.int32)]
    outline = _BLACK if prop.colour == _WHITE else _WHITE
    for canvas, fill, edge in ((light, prop.colour, outline), (solid, _WHITE, _WHITE)):
        cv2.fillPoly(canvas, arrow, fill)
        cv2.polylines(canvas, arrow, True, edge, 11)
    tip = round(prop.scale * inset / 200)
    return _sprite(light, 255 - solid, round(prop.scale * side / 200), (tip, tip))


def _sprite(light: Pixels, through: NDArray[np.uint8], side: int, tip: tuple[int, int]) -> _Sprite:
    method = cv2.INTER_AREA if side < len(light) else cv2.INTER_LINEAR
    layers = (light, cv2.cvtColor(through, cv2.COLOR_GRAY2RGB))
    scaled = [
        np.asarray(cv2.resize(x, (side, side), interpolation=method), np.uint8) for x in layers
    ]
    return _Sprite(scaled[0], scaled[1], tip)
