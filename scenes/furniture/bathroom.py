"""Sanitary ware, and what holds washing or rubbish."""

from __future__ import annotations

from typing import Final

from ...core.dice import Dice
from ..render.kit import ALL, DRUM, Kit
from ..render.paints import ACCENTS, GLASS, LINEN, STEEL, Finish, Paint
from .joinery import around, divided, inset
from .kitchen import tap

_BOWL: Final = ((0.62, 0), (0.56, 0.35), (0.9, 0.75), (0.96, 1))
_SEAT: Final = ((0.95, 0), (1, 0.4), (0.95, 1), (0.7, 1), (0.64, 0.1))
_TUB: Final = ((0.8, 0), (0.94, 0.9), (1, 0.92), (1, 1), (0.8, 1), (0.72, 0.6), (0.5, 0.3))
_BASIN: Final = ((0.4, 0), (0.9, 0.5), (1, 1), (0.8, 1), (0.62, 0.55), (0.3, 0.4))


def toilet(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(inset(0.25), (0.05, 0.55), (0, 0.5), paint.darker(0.05), 0.04)
    kit.turned(inset(0.02), (0.28, 0.99), (0, 0.5), paint, _BOWL)
    kit.turned(inset(0.01), (0.28, 1), (0.5, 0.55), paint.lighter(0.4), _SEAT)
    kit.on_top(inset(0.2), (0.42, 0.86), 0.508, paint.darker(0.25), oval=True)
    kit.on_top(inset(0.32), (0.5, 0.76), 0.51, GLASS.darker(0.2), oval=True)
    kit.box(inset(0.03), (0.01, 0.26), (0.48, 0.94), paint, 0.03)
    kit.box(ALL, (0, 0.28), (0.93, 0.985), paint, 0.02)
    kit.turned(around(0.5, 0.08), around(0.14, 0.047), (0.98, 1), STEEL.darker(0.2))


def bathtub(kit: Kit, paint: Paint, dice: Dice) -> None:
    radius = min(kit.size[:2]) * 0.42
    kit.moulded(ALL, ALL, (0, 0.88), paint, _TUB, radius)
    x, y, _ = kit.share(radius * 0.26, 0.2)
    kit.moulded(inset(x), inset(y), (0.55, 0.56), GLASS.lighter(0.3), DRUM, radius * 0.74)
    kit.on_top(around(0.2, x / 3), around(0.5, y / 3), 0.565, STEEL.darker(0.3), oval=True)
    tap(kit, 0.5, (0.05, 0.26), (0.88, 1))


def washbasin(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.turned(
        inset(0.3), (0.12, 0.66), (0, 0.74), paint, ((1, 0), (0.7, 0.15), (0.7, 0.8), (1, 1))
    )
    kit.moulded(ALL, (0.12, 1), (0.7, 0.9), paint, _BASIN, min(kit.size[:2]) * 0.42)
    kit.box(inset(0.02), (0, 0.22), (0.8, 0.905), paint, 0.02)
    kit.on_top(inset(0.2), (0.34, 0.8), 0.812, GLASS.lighter(0.3), oval=True)
    kit.on_top(around(0.5, 0.035), around(0.56, 0.045), 0.814, STEEL.darker(0.45), oval=True)
    tap(kit, 0.5, (0.1, 0.42), (0.9, 1))


def laundry_basket(kit: Kit, paint: Paint, dice: Dice) -> None:
    wicker = paint.of(Finish.CARPET)
    for index, z in enumerate(divided((0, 0.84), 7)):
        span = inset(0.11 - 0.013 * index)
        kit.turned(span, span, z, wicker.darker(0.14 * (index % 2)), ((0.96, 0), (1, 1)))
    kit.turned(
        ALL, ALL, (0.84, 0.9), wicker, ((0.95, 0), (1, 0.5), (0.95, 1), (0.8, 1), (0.8, 0.3))
    )
    kit.ball((0.18, 0.65), (0.22, 0.75), (0.78, 1), LINEN)
    kit.ball((0.45, 0.84), (0.3, 0.72), (0.8, 0.96), Paint(dice.choice(ACCENTS), Finish.CLOTH))


def pedal_bin(kit: Kit, paint: Paint, dice: Dice) -> None:
    y = (0, 0.94)
    kit.turned(inset(0.02), y, (0, 0.86), paint, ((0.88, 0), (0.98, 1)))
    kit.turned(ALL, y, (0.84, 0.89), STEEL)
    kit.turned(inset(0.04), (0.04, 0.9), (0.89, 0.97), paint, ((1, 0), (0.7, 0.7), (0, 1)))
    kit.box(around(0.5, 0.13), around(0.47, 0.035), (0.95, 1), STEEL.darker(0.25))
    kit.box(around(0.5, 0.13), (0.8, 1), (0.03, 0.07), STEEL.darker(0.4))
