"""Small things on the furniture, and pictures and mirrors on the walls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...core.dice import Dice
from ..catalogue import KINDS
from .boxes import EAST, HALF_WALL, NORTH, Box, Edge
from .groups import Showroom
from .placing import Floorspace, Placed

_ON_TOP: Final = {
    "tv stand": {"television": 1.0},
    "coffee table": {"book": 0.5, "mug": 0.4, "bowl": 0.3, "vase": 0.2},
    "side table": {"table lamp": 0.5, "vase": 0.5},
    "dining table": {"vase": 0.5, "bowl": 0.6, "mug": 0.4},
    "sideboard": {"table lamp": 0.4, "vase": 0.7, "book": 0.3},
    "counter": {"microwave": 0.45, "bowl": 0.3, "mug": 0.35},
    "nightstand": {"table lamp": 0.7, "book": 0.5},
    "dresser": {"vase": 0.5, "book": 0.4, "table lamp": 0.2},
    "desk": {"laptop": 0.9, "table lamp": 0.5, "mug": 0.5, "book": 0.4},
}
"""How likely each is tried."""
_CENTRED: Final = ("television", "laptop")
_ONE_A_ROOM: Final = ("microwave",)
_RIM: Final = 4
_HUNG_AT: Final = 125
"""The height of a picture's or a mirror's lower edge."""


def on_top(support: Placed, present: set[str], showroom: Showroom, dice: Dice) -> list[Placed]:
    """They face the way that it does. `present` names what the room already has."""
    things: list[Placed] = []
    top = support.box.grown(-_RIM)
    for name, likelihood in _ON_TOP.get(support.name, {}).items():
        if not dice.chance(likelihood) or (name in _ONE_A_ROOM and name in present):
            continue
        colour, size = showroom.model(name)
        width, depth = size[:2] if support.front % 180 else size[1::-1]
        spare = top.side(EAST) - width, top.side(NORTH) - depth
        for _ in range(6 if min(spare) >= 0 else 0):
            x, y = (room // 2 if name in _CENTRED else dice.integer(0, room) for room in spare)
            box = Box(top.west + x, top.south + y, top.west + x + width, top.south + y + depth)
            if not any(box.grown(_RIM).overlaps(other.box) for other in things):
                things.append(Placed(name, colour, size, box, support.front))
                break
    return things


def on_walls(room: str, floor: Floorspace, dice: Dice) -> Iterator[tuple[Placed, int]]:
    """With the height at which each hangs."""
    avoided = floor.openings + [thing.box for thing in floor.placed if _hides_wall(thing)]
    wanted: list[tuple[str, Edge, int]] = []
    for edge in dice.shuffled(floor.edges):
        for basin in floor.placed:
            behind = edge.box((0, edge.length), (0, 20))
            if (
                basin.name == "washbasin"
                and basin.front == edge.facing
                and basin.box.overlaps(behind)
            ):
                wanted.append(("mirror", edge, sum(edge.stretch_beside(basin.box)) // 2))
        if room in KINDS["picture"].rooms and edge.length >= 200:
            wanted.append(("picture", edge, edge.length // 2 + dice.integer(-40, 40)))
    colours = dice.shuffled(KINDS["picture"].colours)[: dice.integer(1, 2)]
    for name, edge, middle in wanted:
        colour, size = Showroom(dice).model(name)
        along = middle - size[0] // 2, middle + size[0] // 2
        near = edge.box((along[0] - 5, along[1] + 5), (0, 40))
        if near.overlaps_any(avoided) or (name == "picture" and not colours):
            continue
        box = edge.box(along, (HALF_WALL, HALF_WALL + size[1]))
        yield (
            Placed(name, colours.pop() if name == "picture" else colour, size, box, edge.facing),
            _HUNG_AT,
        )


def _hides_wall(thing: Placed) -> bool:
    """By itself, or by what may stand on it."""
    carried = [round(KINDS[name].size[2] * 100) for name in _ON_TOP.get(thing.name, ())]
    return thing.size[2] + max(carried, default=0) > _HUNG_AT
