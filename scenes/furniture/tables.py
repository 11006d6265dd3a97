"""Tables. Their tops are flat at the top of the box, where other things stand."""

from __future__ import annotations

from ...core.dice import Dice
from ..render.kit import ALL, Kit
from ..render.paints import Paint
from .joinery import divided, fitting, fronts, inset, legs, timber


def dining_table(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, (x, y, slab) = timber(paint), kit.share(0.04, 0.1)
    legs(kit, 1 - slab, wood.darker(0.1), 0.075, 0.05)
    kit.box(inset(2 * x), inset(2 * y), (1 - 3 * slab, 1 - slab), wood.darker(0.1))
    _boarded_top(kit, wood, dice)


def coffee_table(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, (x, y, slab) = timber(paint), kit.share(0.04, 0.1)
    legs(kit, 1 - slab, wood.darker(0.1), 0.055, 0.03)
    kit.box(inset(x), inset(y), (0.3, 0.35), wood)
    _boarded_top(kit, wood, dice)


def side_table(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood = timber(paint)
    legs(kit, 0.95, wood.darker(0.1), 0.04, 0.04)
    kit.box(inset(0.13), inset(0.13), (0.3, 0.33), wood)
    kit.moulded(ALL, ALL, (0.93, 1), wood, ((0.85, 0), (1, 0.5), (1, 1)), 0.1)


def desk(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, (x, y, slab) = timber(paint), kit.share(0.03, 0.1)
    kit.box(ALL, ALL, (1 - slab, 0.998), wood.set_off(0.26), 0.008)
    kit.on_top(inset(x), inset(y), 0.999, wood)
    kit.on_top((0.28, 0.72), (0.3, 0.88), 1, paint.set_off(0.22))
    kit.box((0.02, 0.045), (0.04, 0.94), (0, 1 - slab), wood)
    kit.box((0.04, 0.7), (0.06, 0.09), (0.5, 1 - slab), wood.darker(0.1))
    kit.box((0.68, 0.98), (0.04, 0.94), (0, 1 - slab), wood)
    fronts(kit, (0.69, 0.97), 0.94, (0.06, 1 - slab), wood, drawers=3)


def _boarded_top(kit: Kit, wood: Paint, dice: Dice) -> None:
    x, y, slab = kit.share(0.04, 0.1)
    kit.box(ALL, ALL, (1 - slab, 0.999), wood.set_off(0.26), 0.01)
    for board in divided(inset(y), fitting(kit.size[1], 0.17), y / 16):
        kit.on_top(inset(x), board, 1, wood.lighter(dice.uniform(0, 0.07)))
