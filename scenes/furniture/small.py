"""What stands on other things, and the model for a name that has none."""

from __future__ import annotations

from typing import Final

from ...core.dice import Dice
from ..render import shapes
from ..render.kit import ALL, Kit
from ..render.paints import BLACK, STEEL, WALNUT, WHITE, Finish, Paint
from .joinery import around, divided, inset

_VASE: Final = ((0.55, 0), (0.95, 0.22), (1, 0.4), (0.45, 0.78), (0.6, 1), (0.45, 1), (0.35, 0.8))
_CUP: Final = ((0.9, 0), (1, 0.1), (1, 1), (0.84, 1), (0.84, 0.7))
_BOWL: Final = ((0.4, 0), (0.8, 0.4), (1, 1), (0.92, 1), (0.7, 0.45), (0.3, 0.25))
_BOTTLE: Final = ((0.95, 0), (1, 0.05), (1, 0.6), (0.36, 0.78), (0.36, 1))
_SCREEN: Final = Paint((62, 70, 80))


def television(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(inset(0.3), ALL, (0, 0.025), paint.lighter(0.1), 0.008)
    kit.box(around(0.5, 0.05), (0.3, 0.5), (0.02, 0.4), paint)
    kit.box(ALL, (0.42, 0.64), (0.1, 1), paint, 0.008)
    kit.on_front(inset(0.02), 0.645, (0.14, 0.97), _SCREEN)
    for x, wide in ((0.32, 0.07), (0.46, 0.02)):
        axes = (-wide, 0, 0), (-0.12, 0, 0.415), (0, 1, 0)
        kit.place(shapes.plate(), (x, 0.65, 0.555), axes, _SCREEN.lighter(0.08))


def laptop(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(ALL, (0.2, 1), (0, 0.06), paint, 0.005)
    for y in divided((0.3, 0.7), 4, 0.012):
        for x in divided(inset(0.07), 9, 0.008):
            kit.on_top(x, y, 0.063, paint.set_off(0.4))
    kit.on_top(around(0.5, 0.14), (0.76, 0.94), 0.063, paint.set_off(0.2))
    kit.place(
        shapes.cube(), (0.5, 0.12, 0.52), ((0.5, 0, 0), (0, 0.018, 0), (0, -0.1, 0.48)), paint
    )
    axes = (-0.45, 0, 0), (0, -0.0875, 0.42), (0, 1, 0)
    kit.place(
        shapes.plate(), (0.5, 0.142, 0.52), axes, paint.mixed((130, 165, 190), 0.25).of(Finish.GLOW)
    )


def vase(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.turned(ALL, ALL, ALL, paint, _VASE)
    kit.on_top(inset(0.31), inset(0.31), 0.9, paint.darker(0.6), oval=True)


def mug(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.turned((0, 0.75), ALL, ALL, paint, _CUP)
    kit.on_top((0.06, 0.69), inset(0.08), 0.8, WALNUT.darker(0.3), oval=True)
    for x, z in (((0.72, 1), (0.7, 0.82)), ((0.72, 1), (0.2, 0.32)), ((0.91, 1), (0.32, 0.7))):
        kit.box(x, around(0.5, 0.07), z, paint)


def bowl(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.turned(ALL, ALL, ALL, paint, _BOWL)
    kit.on_top(inset(0.33), inset(0.33), 0.3, paint.set_off(0.2), oval=True)


def book(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box((0.04, 0.96), inset(0.025), inset(0.1), WHITE)
    for x, z in ((ALL, (0, 0.12)), (ALL, (0.86, 0.98)), ((0.94, 1), (0.12, 0.86))):
        kit.box(x, ALL, z, paint)
    kit.on_top(inset(0.2), (0.18, 0.36), 1, paint.lighter(0.65))


def bottle(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.turned(inset(0.02), inset(0.02), (0, 0.92), paint, _BOTTLE)
    kit.turned(ALL, ALL, (0.2, 0.4), WHITE)
    kit.turned(inset(0.3), inset(0.3), (0.92, 1), STEEL)


def ball(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.ball(ALL, ALL, ALL, paint)


def anything(kit: Kit, paint: Paint, dice: Dice) -> None:
    """A case with a lid and a label, which shows its front."""
    radius = min(min(kit.size) * 0.15, 0.03)
    kit.box(inset(0.02), (0.02, 0.97), (0, 0.85), paint, radius)
    kit.box(ALL, ALL, (0.82, 1), paint.set_off(0.1), radius)
    kit.on_front(inset(0.34), 0.975, (0.45, 0.66), WHITE)
    kit.on_front(inset(0.39), 0.98, (0.53, 0.58), BLACK.lighter(0.3))
