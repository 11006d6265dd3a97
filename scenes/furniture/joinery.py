"""What many models share: legs, cabinets, and their doors and drawers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import Final

from ...core.dice import Dice
from ..catalogue import COLOURS
from ..render.kit import ALL, Kit, Span
from ..render.paints import BRASS, STEEL, Finish, Paint

Model = Callable[[Kit, Paint, Dice], None]
"""Fills a kit's box, mainly with that paint."""

TAPER: Final = ((0.6, 0.0), (1.0, 1.0))
_GRAINED: Final = (COLOURS["brown"], COLOURS["beige"])


def timber(paint: Paint) -> Paint:
    """Bare wood in a wood's colours, and otherwise painted."""
    return paint.of(Finish.WOOD) if paint.rgb in _GRAINED else paint


def around(middle: float, reach: float) -> Span:
    return middle - reach, middle + reach


def inset(by: float) -> Span:
    return by, 1 - by


def divided(span: Span, count: int, gap: float = 0) -> Iterator[Span]:
    """Equal shares, each short by `gap` at both ends."""
    step = (span[1] - span[0]) / count
    gap = min(gap, step / 4)
    for low, high in pairwise(span[0] + step * index for index in range(count + 1)):
        yield low + gap, high - gap


def legs(kit: Kit, top: float, paint: Paint, thick: float = 0.05, within: float = 0.03) -> None:
    """`thick` and `within` are in metres."""
    (wide, deep, _), (x, y, _) = kit.share(thick, 0.2), kit.share(within, 0.15)
    sides = ((x, x + wide), (1 - x - wide, 1 - x)), ((y, y + deep), (1 - y - deep, 1 - y))
    for across, along in product(*sides):
        kit.turned(across, along, (0, top), paint, TAPER)


def cabinet(kit: Kit, paint: Paint, z: Span, top: Paint | None = None) -> tuple[float, Span]:
    """A carcass under a top that overhangs it. Gives the place and the heights of its front."""
    (x, _, _), (_, y, slab) = kit.share(0.012), kit.share(0.035, 0.12)
    kit.box(inset(x), (0, 1 - y), (z[0], z[1] - slab), paint)
    kit.box(ALL, (0, 1 - y / 2), (z[1] - slab, z[1]), top or paint.lighter(0.05), 0.008)
    return 1 - y, (z[0], z[1] - slab)


def fronts(
    kit: Kit, x: Span, y: float, z: Span, paint: Paint, *, doors: int = 0, drawers: int = 0
) -> None:
    """Doors side by side, or drawers one above another, with handles that reach the box's front."""
    (gap_x, _, gap_z), (rim_x, _, rim_z) = kit.share(0.007), kit.share(0.05, 0.06)
    metal, face = BRASS if paint.finish == Finish.WOOD else STEEL.darker(0.2), y + (1 - y) * 0.3
    kit.on_front(x, y + (1 - y) * 0.05, z, paint.set_off(0.55))
    for index, (left, right) in enumerate(divided(x, doors, gap_x) if doors else ()):
        kit.box((left, right), (y, face), (z[0] + gap_z, z[1] - gap_z), paint)
        panel = (left + rim_x, right - rim_x), face + 1e-3, (z[0] + rim_z, z[1] - rim_z)
        kit.on_front(*panel, paint.set_off(0.09))
        at = left + rim_x / 2 if index % 2 else right - rim_x / 2
        grip = z[0] + (z[1] - z[0]) * (0.5 if kit.size[2] > 1.3 else 0.72)
        kit.box(around(at, rim_x / 5), (face, 1), around(grip, 1.3 * rim_z), metal)
    for rows in divided(z, drawers, gap_z) if drawers else ():
        kit.box((x[0] + gap_x, x[1] - gap_x), (y, face), rows, paint)
        kit.box(around(sum(x) / 2, 1.4 * rim_x), (face, 1), around(sum(rows) / 2, rim_z / 5), metal)


def fitting(metres: float, each: float, most: int = 8) -> int:
    """How many of that length fill it best."""
    return min(max(round(metres / each), 1), most)
