"""The things that people carry."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ...core.camera import Point3
from ...core.cast import Load
from ..render.kit import DRUM, Kit
from ..render.paints import BLACK, OAK, STEEL, WHITE, Paint
from .limbs import egg, limb, shifted

GRIPS: Final[dict[Load, float]] = {
    "ball": 0.3,
    "box": 0.34,
    "suitcase": 0.5,
    "umbrella": 0.06,
    "broom": 0.62,
    "bucket": 0.46,
}
"""Metres from its underside to where it is held."""


def add_load(kit: Kit, load: Load, hand: Point3) -> None:
    _MODELS[load](kit, shifted(hand, z=-GRIPS[load]))


def _block(kit: Kit, base: Point3, size: Point3, paint: Paint, radius: float = 0) -> None:
    (x, y, z), (a, b, c) = base, size
    kit.box((x - a / 2, x + a / 2), (y - b / 2, y + b / 2), (z, z + c), paint, radius)


def _ball(kit: Kit, base: Point3) -> None:
    middle = shifted(base, 0.07, 0, 0.16)
    egg(kit, middle, (0.16, 0.16, 0.16), Paint((40, 170, 190)), sides=12)
    limb(kit, shifted(middle, z=-0.035), shifted(middle, z=0.035), (0.163, 0.163), DRUM, WHITE, 12)


def _box(kit: Kit, base: Point3) -> None:
    base = shifted(base, 0.1)
    _block(kit, base, (0.32, 0.42, 0.32), Paint((150, 104, 56)))
    _block(kit, shifted(base, z=0.18), (0.07, 0.426, 0.144), Paint((226, 206, 160)))


def _suitcase(kit: Kit, base: Point3) -> None:
    _block(kit, shifted(base, 0.03), (0.16, 0.58, 0.42), Paint((92, 36, 42)), 0.03)
    _block(kit, shifted(base, 0.03, 0, 0.42), (0.03, 0.18, 0.07), BLACK)
    for along in (-0.17, 0.17):
        _block(kit, shifted(base, 0.03, along), (0.17, 0.04, 0.425), Paint((214, 186, 130)))


def _umbrella(kit: Kit, base: Point3) -> None:
    """Half open, so that it clears its bearer's head."""
    tip = shifted(base, 0.1, 0.04, 0.78)
    limb(kit, base, tip, (0.016, 0.016), DRUM, BLACK, 4)
    canopy = ((1.0, 0.0), (0.78, 0.5), (0.4, 0.87), (0.0, 1.0))
    limb(kit, shifted(tip, -0.03, 0, -0.22), tip, (0.27, 0.27), canopy, Paint((28, 96, 104)), 12)


def _broom(kit: Kit, base: Point3) -> None:
    neck = shifted(base, 0.04, 0, 0.34)
    limb(kit, neck, shifted(base, 0.06, 0, 1.1), (0.022, 0.022), DRUM, OAK.darker(0.45), 4)
    straw = ((1.0, 0.0), (0.7, 0.65), (0.2, 1.0))
    limb(kit, shifted(base, 0.04), neck, (0.08, 0.19), straw, Paint((206, 160, 40)))


def _bucket(kit: Kit, base: Point3) -> None:
    foot = shifted(base, 0.07)
    rim = shifted(foot, z=0.3)
    limb(kit, foot, rim, (0.17, 0.17), ((0.7, 0.0), (1.0, 1.0)), STEEL.darker(0.25), 12)
    limb(kit, rim, shifted(rim, z=0.004), (0.15, 0.15), DRUM, BLACK, 12)
    for side in (-0.16, 0.16):
        limb(kit, shifted(rim, y=side), shifted(base, z=0.46), (0.012, 0.012), DRUM, BLACK, 4)


_MODELS: Final[dict[Load, Callable[[Kit, Point3], None]]] = {
    "ball": _ball,
    "box": _box,
    "suitcase": _suitcase,
    "umbrella": _umbrella,
    "broom": _broom,
    "bucket": _bucket,
}
