"""Where the solids and the ball stand. The ball runs to the right; items mirror half of these.

Only plain arithmetic and square roots are used, and no simulation, so every machine agrees.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal

from ...core.camera import Point2
from ..dice import Dice
from .options import Layout

Outline = tuple[Point2, ...]
Part = Literal["masonry", "timber", "bowl"]

SIZE: Final = (1280, 720)
LEFT: Final = 96
RIGHT: Final = 1184
FLOOR: Final = 636
WALL: Final = 32
PLANK: Final = 20
_BOWL_SIDES: Final = 40


@dataclass(frozen=True)
class Arrangement:
    start: Point2
    parts: tuple[tuple[Part, Outline], ...]


def arrange(layout: Layout, radius: int, dice: Dice, *, walls: bool = True) -> Arrangement:
    inner = _LAYOUTS[layout](radius, dice)
    top = dice.integer(250, 330)
    room = [box(LEFT - WALL, FLOOR, RIGHT + WALL, FLOOR + 44)]
    if walls:
        room += [box(LEFT - WALL, top, LEFT, FLOOR), box(RIGHT, top, RIGHT + WALL, FLOOR)]
    return Arrangement(inner.start, (*inner.parts, *(("masonry", part) for part in room)))


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _drop(radius: int, dice: Dice) -> Arrangement:
    x, side = dice.integer(280, 700), dice.integer(90, 130)
    left = dice.integer(x + 140, RIGHT - side - 60)
    small = side * 2 // 3
    crates = (
        box(left, FLOOR - side, left + side, FLOOR),
        box(left + 14, FLOOR - side - small, left + 14 + small, FLOOR - side),
    )
    return Arrangement((x, dice.integer(85, 220)), tuple(("timber", crate) for crate in crates))


def _table(radius: int, dice: Dice) -> Arrangement:
    left, length, top = dice.integer(240, 620), dice.integer(320, 440), dice.integer(450, 520)
    legs = [box(x, top + PLANK, x + 24, FLOOR) for x in (left + 30, left + length - 54)]
    start = (left + dice.integer(80, length - 80), dice.integer(80, 150))
    parts = (*legs, box(left, top, left + length, top + PLANK))
    return Arrangement(start, tuple(("timber", part) for part in parts))


def _deflector(radius: int, dice: Dice) -> Arrangement:
    x, y, slope = dice.integer(230, 400), dice.integer(380, 450), dice.uniform(0.25, 0.45)
    post = box(x - 12, y + PLANK / 2, x + 12, FLOOR)
    plank = _plank((x - 110, y - 110 * slope), 220, slope)
    return Arrangement((x, dice.integer(80, 150)), (("timber", post), ("timber", plank)))


def _ramp(radius: int, dice: Dice) -> Arrangement:
    top, run, slope = dice.integer(300, 370), dice.integer(250, 320), dice.uniform(0.38, 0.52)
    ledge = box(LEFT, top, LEFT + run + dice.integer(50, 120), FLOOR)
    peak = (LEFT, top - run * slope)
    wedge = (peak, (LEFT + run, top), (LEFT, top))
    return Arrangement(_resting(peak, slope, radius), (("masonry", ledge), ("timber", wedge)))


def _bowl(radius: int, dice: Dice) -> Arrangement:
    x, half = dice.integer(480, 700), dice.integer(250, 320)
    start = (x - dice.integer(half // 5, half // 3), dice.integer(150, 230))
    return Arrangement(start, (("bowl", _basin(x, half, dice.integer(190, 230))),))


def _steps(radius: int, dice: Dice) -> Arrangement:
    count, tread, top = dice.integer(3, 4), dice.integer(130, 170), dice.integer(340, 380)
    rise, edge = (FLOOR - top) / count, LEFT + 220
    stairs: list[Point2] = [(LEFT, FLOOR), (LEFT, top)]
    for step in range(count):
        stairs += [(edge + step * tread, top + down * rise) for down in (step, step + 1)]
    wedge = ((LEFT, top - dice.integer(26, 40)), (LEFT + 190, top), (LEFT, top))
    start = (LEFT + dice.integer(60, 100), dice.integer(75, 105))
    return Arrangement(start, (("masonry", tuple(stairs)), ("timber", wedge)))


def _zigzag(radius: int, dice: Dice) -> Arrangement:
    x, y, slope = dice.integer(330, 480), dice.integer(250, 280), dice.uniform(0.2, 0.3)
    first = _plank((x - 90, y), 230, slope)
    back, run = dice.uniform(0.3, 0.38), dice.integer(380, 440)
    second = _plank((x + 130, 530), run, -back)
    stop = box(x + 130 + run, 200, x + 130 + run + 24, FLOOR)
    parts = (first, second, stop)
    return Arrangement((x, dice.integer(70, 90)), tuple(("timber", part) for part in parts))


def _chute(radius: int, dice: Dice) -> Arrangement:
    head, run = (dice.integer(170, 260), dice.integer(125, 150)), dice.integer(260, 310)
    slope, half = dice.uniform(0.38, 0.48), dice.integer(260, 300)
    basin = _basin(head[0] + run + half - 90, half, dice.integer(170, 200))
    post = box(head[0] + 70, head[1] + 82 * slope + PLANK / 2, head[0] + 94, FLOOR)
    return Arrangement(
        _resting(head, slope, radius),
        (("timber", post), ("timber", _plank(head, run, slope)), ("bowl", basin)),
    )


def _plank(head: Point2, run: float, slope: float) -> Outline:
    """`head` is the left end of its upper face."""
    (x, y), length = head, math.sqrt(1 + slope * slope)
    dx, dy = -PLANK * slope / length, PLANK / length
    far_x, far_y = x + run, y + run * slope
    return (x, y), (far_x, far_y), (far_x + dx, far_y + dy), (x + dx, y + dy)


def _resting(head: Point2, slope: float, radius: int) -> Point2:
    """The centre of a ball that lies on a slope, a little below its head."""
    run = 1.5 * radius
    return head[0] + run, head[1] + run * slope - radius * math.sqrt(1 + slope * slope)


def _basin(x: float, half: float, depth: float) -> Outline:
    """A shell on a foot, whose inside is an arc of a circle."""
    curve, lowest = (half * half + depth * depth) / (2 * depth), FLOOR - 34

    def arc(radius: float) -> list[Point2]:
        spread = [2 * side / _BOWL_SIDES - 1 for side in range(_BOWL_SIDES + 1)]
        # Closer together near the rim, where the arc is steep.
        sines = [half / curve * share * (1.3 - 0.3 * share * share) for share in spread]
        return [(x + radius * s, lowest - curve + radius * math.sqrt(1 - s * s)) for s in sines]

    outside, foot = arc(curve + PLANK)[::-1], _BOWL_SIDES // 2 - 4
    base = [(outside[foot][0] + 16, FLOOR), (outside[-foot - 1][0] - 16, FLOOR)]
    return (*arc(curve), *outside[: foot + 1], *base, *outside[-foot - 1 :])


_LAYOUTS: Final[dict[Layout, Callable[[int, Dice], Arrangement]]] = {
    "drop": _drop,
    "table": _table,
    "deflector": _deflector,
    "ramp": _ramp,
    "bowl": _bowl,
    "steps": _steps,
    "zigzag": _zigzag,
    "chute": _chute,
}
