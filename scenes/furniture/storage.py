"""Cupboards, chests, shelves and the piano."""

from __future__ import annotations

from ...core.dice import Dice
from ..render.kit import ALL, Kit, Span
from ..render.paints import ACCENTS, BLACK, BRASS, STEEL, WHITE, Paint
from .joinery import around, cabinet, divided, fitting, fronts, inset, legs, timber


def wardrobe(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, doors = timber(paint), max(fitting(kit.size[0], 0.55), 2)
    kit.box(inset(0.03), (0, 0.9), (0, 0.04), wood.darker(0.3))
    y, (low, high) = cabinet(kit, wood, (0.04, 0.999), wood.set_off(0.2))
    fronts(kit, inset(0.02), y, (low + 0.12, high), wood, doors=doors)
    fronts(kit, inset(0.02), y, (low, low + 0.12), wood, drawers=1)
    for x in divided(inset(0.03), doors, 0.015):
        kit.on_top(x, (0.07, 0.89), 1, wood)


def dresser(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, y, z = _chest(kit, paint, 0.1)
    for x in divided(inset(0.025), fitting(kit.size[0], 0.55)):
        fronts(kit, x, y, z, wood, drawers=fitting(kit.size[2], 0.26))


def nightstand(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, y, z = _chest(kit, paint, 0.24)
    fronts(kit, inset(0.06), y, z, wood, drawers=2)


def sideboard(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, y, z = _chest(kit, paint, 0.2)
    left, middle, right = divided(inset(0.02), 3)
    fronts(kit, left, y, z, wood, doors=1)
    fronts(kit, middle, y, z, wood, drawers=3)
    fronts(kit, right, y, z, wood, doors=1)


def tv_stand(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, y, z = _chest(kit, paint, 0.22)
    left, middle, right = divided(inset(0.02), 3)
    fronts(kit, left, y, z, wood, drawers=2)
    fronts(kit, right, y, z, wood, drawers=2)
    for rows in divided(z, 2, 0.025):
        kit.on_front((middle[0] + 0.01, middle[1] - 0.01), y + 0.002, rows, wood.darker(0.7))
        kit.box(around(0.5, 0.11), (y, y + 0.01), (rows[0], sum(rows) / 2), STEEL.darker(0.4))


def bookshelf(kit: Kit, paint: Paint, dice: Dice) -> None:
    wood, (x, _, board) = timber(paint), kit.share(0.028, 0.05)
    kit.box(inset(x), (0, 0.06), (0, 0.99), wood.darker(0.1))
    for side in ((0, x), (1 - x, 1)):
        kit.box(side, ALL, ALL, wood)
    kit.box(inset(x), (0, 0.72), (1 - board, 1), wood)
    for low, high in divided((0.02, 1 - board), fitting(kit.size[2], 0.36)):
        kit.box(inset(x), (0.06, 0.98), (low, low + board), wood)
        _books(kit, inset(x), (low + board, high), dice)


def piano(kit: Kit, paint: Paint, dice: Dice) -> None:
    kit.box(inset(0.01), (0, 0.54), (0, 0.97), paint)
    kit.box(ALL, (0, 0.57), (0.97, 1), paint.lighter(0.05), 0.01)
    kit.on_front(inset(0.07), 0.542, (0.68, 0.93), paint.set_off(0.15))
    kit.on_front(inset(0.07), 0.542, (0.1, 0.46), paint.set_off(0.15))
    kit.box(inset(0.01), (0.54, 0.99), (0.52, 0.585), paint)
    for x in ((0.0, 0.05), (0.95, 1.0)):
        kit.box(x, (0.54, 1), (0.52, 0.64), paint, 0.015)
        kit.box((x[0] + 0.005, x[1] - 0.005), (0.86, 0.96), (0, 0.52), paint)
    kit.box(inset(0.05), (0.54, 0.68), (0.58, 0.65), paint, 0.015)
    kit.box(inset(0.05), (0.68, 0.97), (0.585, 0.602), WHITE.darker(0.4))
    for index, (left, right) in enumerate(divided(inset(0.05), 28, 0.001)):
        kit.on_top((left, right), (0.68, 0.97), 0.603, WHITE.lighter(1))
        if index % 7 not in (2, 6):
            kit.box(around(right, 0.009), (0.68, 0.86), (0.603, 0.615), BLACK)
    for x in divided(around(0.5, 0.15), 2, 0.003):
        kit.box(x, (0.55, 0.58), (0.67, 0.9), WHITE)
        for rows in divided((0.69, 0.88), 5, 0.014):
            kit.on_front((x[0] + 0.015, x[1] - 0.015), 0.582, rows, STEEL.darker(0.3))
    for x in divided(around(0.5, 0.09), 3, 0.018):
        kit.box(x, (0.54, 0.72), (0.03, 0.045), BRASS)


def _chest(kit: Kit, paint: Paint, clearance: float) -> tuple[Paint, float, Span]:
    wood, (x, y, _) = timber(paint), kit.share(0.035, 0.1)
    legs(kit, clearance, wood.darker(0.25), 0.05, 0.04)
    front, z = cabinet(kit, wood, (clearance, 0.999), wood.set_off(0.24))
    kit.on_top(inset(x), (y, 1 - 1.5 * y), 1, wood.lighter(0.04))
    return wood, front, z


def _books(kit: Kit, x: Span, z: Span, dice: Dice) -> None:
    spine, left = kit.share(0.04, 0.1)[0], x[0]
    spine = max(spine, 0.02)
    while (right := left + spine * dice.uniform(0.7, 1.5)) < x[1]:
        if dice.chance(0.09):
            right += 3 * spine
        else:
            top, y = z[0] + (z[1] - z[0]) * dice.uniform(0.55, 0.85), dice.uniform(0.8, 0.94)
            cover = Paint(dice.choice(ACCENTS)).lighter(dice.uniform(0, 0.2))
            kit.box((left, right - spine * 0.06), (0.3, y), (z[0], top), cover)
        left = right
