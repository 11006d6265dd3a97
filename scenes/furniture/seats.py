"""What is sat or slept on."""

from __future__ import annotations

from ...core.dice import Dice
from ..render import shapes
from ..render.kit import ALL, Kit
from ..render.paints import LINEN, OAK, WALNUT, Finish, Paint
from .joinery import divided, fitting, inset, legs, timber


def sofa(kit: Kit, paint: Paint, dice: Dice) -> None:
    cloth, arm = paint.of(Finish.CLOTH), kit.share(0.17, 0.19)[0]
    frame, seats = cloth.set_off(0.13), fitting(kit.size[0] * (1 - 2 * arm), 0.62)
    legs(kit, 0.14, WALNUT, 0.06, 0.05)
    kit.box(inset(arm / 2), (0.04, 0.95), (0.12, 0.36), frame, 0.02)
    kit.box(inset(arm / 4), (0, 0.19), (0.12, 0.92), frame, 0.06)
    for side in ((0, arm), (1 - arm, 1)):
        kit.box(side, (0.03, 0.98), (0.12, 0.74), frame, 0.065)
    for x in divided(inset(arm), seats, 0.002):
        kit.box(x, (0.3, 1), (0.34, 0.56), cloth.lighter(0.06), 0.06)
        kit.box(x, (0.14, 0.39), (0.52, 1), cloth, 0.09)
    if seats > 1:
        wide, pillow = kit.share(0.17)[0], cloth.mixed(LINEN.rgb, dice.choice((0.55, 0.8)))
        for at, turn in ((arm + wide * 1.1, -0.07), (1 - arm - wide * 1.1, 0.07)):
            axes = (wide, turn, 0), (0, 0.07, 0.025), (0, -0.07, 0.17)
            kit.place(shapes.rounded(2), (at, 0.48, 0.72), axes, pillow, (0.45, 0.95, 0.45))


def chair(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood = timber(paint)
    legs(kit, 0.48, wood.darker(0.12), 0.042, 0.02)
    kit.box(ALL, (0.04, 1), (0.47, 0.52), wood, 0.015)
    kit.box(inset(0.1), (0.2, 0.92), (0.51, 0.55), paint.lighter(0.16).of(Finish.CLOTH), 0.03)
    for x in ((0.04, 0.13), (0.87, 0.96)):
        kit.box(x, (0.02, 0.1), (0.48, 0.95), wood.darker(0.12))
    kit.box(inset(0.01), (0, 0.12), (0.86, 1), wood.darker(0.1), 0.015)
    for x in divided(inset(0.15), 3, 0.06):
        kit.box(x, (0.04, 0.08), (0.52, 0.87), wood)


def stool(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, thick = timber(paint), min(kit.size) * 0.045
    feet = ((0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88))
    for (x, y), (to_x, to_y) in zip(feet, (*feet[1:], feet[0]), strict=True):
        kit.rod((x, y, 0.015), (0.25 + x / 2, 0.25 + y / 2, 0.9), thick, wood.darker(0.15))
        ends = [(0.09 + a * 0.82, 0.09 + b * 0.82, 0.33) for a, b in ((x, y), (to_x, to_y))]
        kit.rod(ends[0], ends[1], thick * 0.6, wood.darker(0.15))
    kit.turned(ALL, ALL, (0.88, 1), wood, ((0.9, 0), (1, 0.35), (1, 0.7), (0.9, 1)))


def bench(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood = timber(paint)
    legs(kit, 0.88, wood.darker(0.15), 0.06)
    kit.box(inset(0.04), inset(0.1), (0.76, 0.91), wood.darker(0.45))
    for y in divided(ALL, 4, 0.012):
        kit.box(ALL, y, (0.9, 1), wood.darker(dice.uniform(0, 0.08)), 0.008)


def bed(kit: Kit, paint: Paint, dice: Dice) -> None:
    cloth, wood = paint.of(Finish.CLOTH), dice.choice((OAK, WALNUT))
    legs(kit, 0.14, wood, 0.08)
    kit.box(ALL, (0, 0.04), (0.1, 1), wood, 0.025)
    kit.box(inset(0.06), (0.03, 0.06), (0.5, 0.93), cloth.darker(0.12), 0.03)
    kit.box(inset(0.02), (0.03, 0.99), (0.12, 0.32), wood, 0.015)
    kit.box(inset(0.035), (0.04, 0.97), (0.3, 0.53), LINEN.darker(0.08), 0.06)
    kit.box(inset(0.004), (0.3, 0.997), (0.24, 0.59), cloth, 0.09)
    kit.box(ALL, (0.28, 0.39), (0.3, 0.615), cloth.mixed(LINEN.rgb, 0.78), 0.06)
    kit.box(ALL, (0.76, 0.91), (0.21, 0.603), cloth.set_off(0.2), 0.05)
    for x in divided(inset(0.06), fitting(kit.size[0], 0.75, 2), 0.02):
        axes = ((x[1] - x[0]) / 2, 0, 0), (0, 0.09, -0.04), (0, 0.008, 0.07)
        kit.place(
            shapes.rounded(2), (sum(x) / 2, 0.16, 0.61), axes, LINEN.lighter(0.5), (0.3, 0.5, 0.95)
        )
    wide = kit.share(0.2)[0]
    axes = (wide, 0, 0), (0, 0.022, 0.015), (0, -0.02, 0.12)
    kit.place(shapes.rounded(2), (0.5, 0.245, 0.68), axes, cloth.set_off(0.12), (0.3, 0.95, 0.45))


def pillow(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(ALL, ALL, ALL, paint.of(Finish.CLOTH), min(kit.size) / 2)
