"""Kitchen units and machines."""

from __future__ import annotations

from itertools import product
from typing import Final

from ...core.dice import Dice
from ..render.kit import ALL, DRUM, Kit, Span
from ..render.paints import ACCENTS, BLACK, GLASS, STEEL, WHITE, Finish, Paint
from .joinery import around, cabinet, divided, fitting, fronts, inset, timber

_OVEN_GLASS: Final = Paint((52, 56, 62))


def counter(kit: Kit, paint: Paint, dice: Dice) -> None:
    y, (low, high) = _unit(kit, paint, 1)
    doors = fitting(kit.size[0], 0.45, 12)
    fronts(kit, inset(0.02), y, (low, high - 0.18), timber(paint), doors=doors)
    for x in divided(inset(0.02), doors):
        fronts(kit, x, y, (high - 0.18, high), timber(paint), drawers=1)


def sink(kit: Kit, paint: Paint, dice: Dice) -> None:
    top = 0.9
    y, z = _unit(kit, paint, top)
    fronts(kit, inset(0.02), y, z, timber(paint), doors=2)
    kit.moulded((0.07, 0.93), (0.18, 0.88), (top, top + 0.008), STEEL.lighter(0.2), DRUM, 0.04)
    kit.moulded((0.11, 0.6), (0.25, 0.82), (top, top + 0.009), STEEL.darker(0.45), DRUM, 0.07)
    kit.moulded((0.135, 0.585), (0.3, 0.79), (top, top + 0.01), STEEL.darker(0.2), DRUM, 0.06)
    kit.on_top(around(0.36, 0.035), around(0.56, 0.045), top + 0.011, BLACK, oval=True)
    for x in divided((0.65, 0.9), 5, 0.017):
        kit.on_top(x, (0.27, 0.8), top + 0.009, STEEL.darker(0.25))
    tap(kit, 0.36, (0.11, 0.42), (top, 1))


def stove(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(ALL, (0, 0.93), (0, 0.965), paint, 0.01)
    kit.box(ALL, (0, 0.07), (0.96, 1), paint, 0.008)
    kit.on_top(inset(0.05), (0.1, 0.89), 0.966, paint.set_off(0.12))
    for index, (x, y) in enumerate(product((0.28, 0.72), (0.3, 0.69))):
        reach = 0.17 if index in (1, 2) else 0.135
        for step, (share, ring) in enumerate(
            ((1, STEEL), (0.87, BLACK), (0.55, STEEL), (0.42, BLACK))
        ):
            spot = around(x, reach * share), around(y, reach * share)
            kit.on_top(*spot, 0.968 + step * 0.002, ring, oval=True)
    kit.box(inset(0.03), (0.93, 0.95), (0.18, 0.79), paint.set_off(0.08))
    kit.on_front(inset(0.13), 0.952, (0.28, 0.66), _OVEN_GLASS)
    kit.on_front(inset(0.03), 0.932, (0.04, 0.16), paint.set_off(0.2))
    kit.turned(inset(0.1), (0.96, 1), around(0.73, 0.014), STEEL, axis="x")
    for knob in divided(inset(0.1), 5, 0.045):
        kit.turned(knob, (0.93, 0.98), around(0.875, 0.024), paint.set_off(0.7), axis="y")


def fridge(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(ALL, (0, 0.82), ALL, paint.darker(0.05), 0.015)
    kit.box(inset(0.02), (0.8, 0.85), (0.01, 0.99), BLACK)
    for z, grip in (((0.03, 0.64), (0.38, 0.6)), ((0.65, 1), (0.68, 0.82))):
        kit.box(ALL, (0.84, 0.94), z, paint, 0.025)
        kit.box((0.85, 0.9), (0.94, 1), grip, STEEL.darker(0.15), 0.012)
    for x, up in ((0.25, 0.85), (0.5, 0.77), (0.3, 0.52)):
        note = Paint(dice.choice(ACCENTS)).lighter(0.3)
        kit.on_front(around(x + dice.uniform(-0.05, 0.05), 0.07), 0.942, around(up, 0.035), note)


def microwave(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(ALL, (0, 0.94), ALL, paint, 0.012)
    kit.on_front((0.3, 0.94), 0.942, inset(0.14), STEEL)
    kit.on_front((0.32, 0.92), 0.944, inset(0.18), _OVEN_GLASS)
    kit.box((0.24, 0.28), (0.94, 1), inset(0.15), STEEL)
    kit.on_front((0.05, 0.2), 0.942, (0.7, 0.84), GLASS.darker(0.4))
    kit.turned((0.07, 0.18), (0.94, 0.98), (0.25, 0.44), STEEL, axis="y")


def washing_machine(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(ALL, (0, 0.93), (0, 0.999), paint, 0.02)
    kit.on_top(inset(0.07), (0.07, 0.74), 1, paint.darker(0.07))
    kit.on_top(inset(0.05), (0.79, 0.89), 1, paint.darker(0.3))
    kit.turned(inset(0.14), (0.93, 0.98), around(0.44, 0.255), STEEL, ((1, 0), (0.92, 1)), "y")
    kit.turned(inset(0.23), (0.98, 1), around(0.44, 0.19), _OVEN_GLASS, ((1, 0), (0.7, 1)), "y")
    kit.on_front(inset(0.04), 0.932, (0.82, 0.96), paint.darker(0.12))
    kit.on_front((0.1, 0.32), 0.934, (0.86, 0.92), _OVEN_GLASS)
    kit.on_front((0.66, 0.92), 0.934, (0.85, 0.93), WHITE)
    kit.turned(around(0.48, 0.06), (0.93, 0.97), around(0.89, 0.042), STEEL, axis="y")


def tap(kit: Kit, x: float, y: Span, z: Span) -> None:
    """It rises at the first y, and pours at the second."""
    wide, deep, thick = kit.share(0.02, 0.04)
    metal = STEEL.darker(0.12)
    kit.turned(around(x, wide), around(y[0], deep), z, metal)
    kit.turned(around(x, wide * 0.8), y, (z[1] - 1.5 * thick, z[1]), metal, axis="y")
    for at in (x - 4 * wide, x + 4 * wide):
        kit.turned(around(at, wide * 1.2), around(y[0], deep * 1.2), (z[0], sum(z) / 2), metal)


def _unit(kit: Kit, paint: Paint, top: float) -> tuple[float, Span]:
    kit.box(inset(0.02), (0, 0.84), (0, 0.1), paint.darker(0.5))
    return cabinet(kit, timber(paint), (0.1, top), paint.lighter(0.2).of(Finish.CARPET))
