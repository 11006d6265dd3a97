"""One large room with its furniture along the walls, in which several people can move about."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Final

from ...core.dice import Dice
from ...core.house import House, Room
from .boxes import Box, metres
from .finishes import Finishes
from .furnishing import whatever_depth
from .groups import Showroom
from .layout import Space, corner_of, length
from .placing import Floorspace
from .records import Inventory
from .walls import partitions_of

_NAME: Final = "living room"
_STOREY: Final = 3.2
_ROWS: Final = (
    *(("sofa", "side table"), ("piano",), ("bookshelf",), ("fridge", "counter", "stove")),
    *(("sideboard", "floor lamp"), ("tv stand",), ("armchair",), ("bench",), ("plant",)),
    *(("wardrobe",), ("washing machine", "laundry basket")),
)
"""No kind comes twice, so that each piece is a landmark."""


def make_hall(seed: int) -> House:
    dice = Dice("hall", seed)
    box = Box(0, 0, length(dice, 1200, 1450), length(dice, 850, 1000))
    size = length(dice, 250, 380), length(dice, 200, 300)
    space = Space(
        _NAME, box, corner_of(box, dice.integer(0, 3), size) if dice.chance(0.5) else None
    )
    walls = partitions_of([space])
    door, *others = dice.shuffled(walls)
    door.add_door("shut door", 100, (), dice)
    for wall in others[:2]:
        wall.add_windows((120, 180), (), dice)
    floor = Floorspace(
        space,
        thresholds=[door.before(gap) for gap in door.gaps],
        windows=[wall.before(gap) for wall in others for gap in wall.gaps],
        stairs=(),
        dice=dice,
    )
    showroom = Showroom(dice)
    for names in dice.shuffled(_ROWS):
        row = showroom.row(*names)
        # Room on both sides spreads them along the walls.
        apart = [piece.box.grown(dice.integer(30, 90)) for piece in row.pieces]
        spaced = replace(row, clear=apart, central=dice.chance(0.6))
        floor.against_wall(partial(whatever_depth, spaced))
    floor.in_the_open(showroom.rug((length(dice, 200, 300), length(dice, 140, 200))))
    inventory = Inventory()
    inventory.add_room(_NAME, 0, 0, floor, showroom, dice)
    flooring, floor_colour, wall_colour = Finishes(dice).of(
        dice.choice(("hall", "kitchen", "study"))
    )
    room = Room(
        name=_NAME,
        floor=0,
        outline=tuple(map(metres, space.outline)),
        flooring=flooring,
        floor_colour=floor_colour,
        wall_colour=wall_colour,
    )
    records = tuple(wall.record(0) for wall in walls)
    return House(storey=_STOREY, rooms=(room,), walls=records, things=tuple(inventory.things))
