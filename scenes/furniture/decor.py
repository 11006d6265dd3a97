"""Lamps, plants, rugs, and what hangs on a wall."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from ...core.dice import Dice
from ..render import shapes
from ..render.kit import ALL, Kit, Span
from ..render.paints import ACCENTS, BRASS, GLASS, LAMPLIGHT, LINEN, WALNUT, WHITE, Finish, Paint
from .joinery import around, divided, fitting, inset

_SHADE: Final = ((1, 0), (0.55, 1), (0.5, 1), (0.5, 0.9))
_POT: Final = ((0.7, 0), (0.92, 0.8), (1, 0.8), (1, 1), (0.86, 1), (0.86, 0.85))
_POTS: Final = ((172, 120, 92), (228, 224, 214), (110, 112, 114))
_LEAVES: Final = 90
_GOLDEN_ANGLE: Final = math.pi * (3 - math.sqrt(5))


def floor_lamp(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.turned(
        inset(0.14), inset(0.14), (0, 0.025), paint.darker(0.2), ((1, 0), (1, 0.5), (0.2, 1))
    )
    kit.turned(around(0.5, 0.035), around(0.5, 0.035), (0.02, 0.8), BRASS.darker(0.3))
    _shade(kit, paint, 0.77)


def table_lamp(kit: Kit, paint: Paint, dice: Dice) -> None:
    body = ((0.6, 0), (1, 0.3), (0.8, 0.6), (0.2, 0.8), (0.15, 1))
    kit.turned(inset(0.22), inset(0.22), (0, 0.56), paint, body)
    _shade(kit, paint.lighter(0.15), 0.54)


def plant(kit: Kit, paint: Paint, dice: Dice) -> None:
    pot, rim = inset(0.23), 0.28
    kit.turned(pot, pot, (0, rim), Paint(dice.choice(_POTS)), _POT)
    kit.on_top(inset(0.27), inset(0.27), rim * 0.88, WALNUT.darker(0.4), oval=True)
    kit.turned(around(0.5, 0.02), around(0.5, 0.02), (rim * 0.8, 0.88), WALNUT)
    for index in range(_LEAVES):
        up, angle = index / (_LEAVES - 1), index * _GOLDEN_ANGLE + dice.uniform(-0.3, 0.3)
        out, rise = np.array([math.cos(angle), math.sin(angle), 0]), 0.13 * up - 0.05
        half = dice.uniform(0.13, 0.18)
        tip = 0.49 * math.sqrt(1 - 0.8 * (1.4 * up - 0.4) ** 2) * dice.uniform(0.82, 1)
        along = out * half + (0, 0, rise)
        across = np.array([-out[1], out[0], dice.uniform(-0.3, 0.3)]) * half * 0.5
        x, y, z = out * (tip - half) + (0.5, 0.5, rim + 0.1 + up * (0.81 - rim))
        tone = paint.darker(0.22 * (1 - up)).mixed((168, 186, 112), dice.uniform(0, 0.35))
        kit.place(shapes.leaf(), (x, y, z), (tuple(along), tuple(across), (0, 0, 0.012)), tone)


def rug(kit: Kit, paint: Paint, dice: Dice) -> None:
    wool = paint.of(Finish.CARPET)
    pale, dark = wool.mixed(LINEN.rgb, 0.55), wool.set_off(0.18)
    kit.box(ALL, ALL, (0, 0.7), dark)
    x, y, _ = kit.share(0.045, 0.05)
    for step, (by, band) in enumerate(((1.5, pale), (2.3, wool))):
        kit.on_top(inset(by * x), inset(by * y), 0.76 + 0.06 * step, band)
    field = inset(3.5 * x), inset(3.5 * y)
    columns = fitting(kit.size[0], 0.36)
    if dice.chance(0.4):
        for index, stripe in enumerate(divided(field[0], 2 * columns + 1, 0.6 * x)):
            kit.on_top(stripe, field[1], 0.9, wool.mixed((pale if index % 2 else dark).rgb, 0.6))
        return
    for left, right in divided(field[0], columns):
        for near, far in divided(field[1], fitting(kit.size[1], 0.36)):
            for z, share, tone in (
                (0.88, 4, wool.mixed(pale.rgb, 0.5)),
                (0.94, 6, wool),
                (1, 14, dark),
            ):
                a, b = (right - left) / share, (far - near) / share
                middle = (left + right) / 2, (near + far) / 2, z
                kit.place(shapes.plate(), middle, ((a, b, 0), (-a, b, 0), (0, 0, 1)), tone)


def picture(kit: Kit, paint: Paint, dice: Dice) -> None:
    """An abstract in its colour. No two are alike, which makes each a landmark."""
    x, z = _framed(kit, dice.choice((WALNUT, BRASS, WHITE.darker(0.75))), WHITE)
    rim_x, _, rim_z = kit.share(0.03, 0.05)
    x, z = (x[0] + rim_x, x[1] - rim_x), (z[0] + rim_z, z[1] - rim_z)
    kit.on_front(x, 0.62, z, paint.of(Finish.CLOTH))
    for index in range(14):
        wide, tall = (dice.uniform(0.08, 0.5 - 0.025 * index) * (b - a) for a, b in (x, z))
        left, low = dice.uniform(x[0], x[1] - wide), dice.uniform(z[0], z[1] - tall)
        accent = paint.mixed(dice.choice(ACCENTS), 0.7)
        tone = dice.choice((paint.lighter(0.7), paint.darker(0.5), paint.lighter(0.3), accent))
        patch = (left, left + wide), 0.64 + 0.02 * index, (low, low + tall)
        kit.on_front(*patch, tone, oval=dice.chance(0.4))


def mirror(kit: Kit, paint: Paint, dice: Dice) -> None:
    _framed(kit, paint, GLASS.mixed(paint.rgb, 0.35))
    for x, wide in ((0.42, 0.06), (0.58, 0.02)):
        axes = (-wide, 0, 0), (-0.16, 0, 0.3), (0, 1, 0)
        kit.place(shapes.plate(), (x, 0.64, 0.5), axes, GLASS.lighter(0.4))


def _framed(kit: Kit, frame: Paint, ground: Paint) -> tuple[Span, Span]:
    x, _, z = kit.share(0.03, 0.08)
    kit.box(inset(x), (0, 0.6), inset(z), ground)
    for side in ((0, x), (1 - x, 1)):
        kit.box(side, ALL, ALL, frame)
    for side in ((0, z), (1 - z, 1)):
        kit.box(inset(x), ALL, side, frame)
    return inset(x), inset(z)


def _shade(kit: Kit, paint: Paint, low: float) -> None:
    kit.turned(ALL, ALL, (low, 1), paint.of(Finish.CLOTH), _SHADE)
    kit.on_top(inset(0.27), inset(0.27), 1 - (1 - low) * 0.08, LAMPLIGHT, oval=True)
