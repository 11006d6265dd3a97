"""Furnishes planned storeys, and turns them into a house's record."""

from __future__ import annotations

from typing import Final, Literal

from ...core.dice import Dice
from ...core.house import House, Room, Stairs, Thing
from .boxes import metres
from .dressing import on_top, on_walls
from .finishes import Finishes
from .furnishing import furnish
from .groups import Showroom
from .placing import Floorspace, Placed
from .programme import COVERED
from .stairs import STAIRS_WIDTH, STEPS, Storey

_STOREY: Final = 260
_TRIES: Final = 6
"""At furnishing one room, before its plan is given up."""
_BEFORE_WINDOW: Final = 35


def furnished(storeys: list[Storey], dice: Dice) -> House | None:
    """None if some room has no place for what it must have."""
    finishes, inventory = Finishes(dice), Inventory()
    rooms: list[Room] = []
    for floor, storey in enumerate(storeys):
        for index, space in enumerate(storey.spaces):
            covered = space.name in COVERED
            if not covered:
                tries = (_fill(storey, index, dice) for _ in range(_TRIES))
                if (filled := next(filter(None, tries), None)) is None:
                    return None
                inventory.add_room(space.name, len(rooms), floor * _STOREY, *filled, dice)
            flooring, floor_colour, wall_colour = finishes.of(space.name)
            room = Room(
                name=space.name,
                floor=floor,
                outline=tuple(map(metres, space.outline)),
                flooring=flooring,
                floor_colour=floor_colour,
                wall_colour=wall_colour,
                covered=covered,
                storeys=2 if storey.flight and index == 0 else 1,
            )
            rooms.append(room)
    stairs = tuple(
        Stairs(
            floor=floor,
            foot=metres(f.foot),
            head=metres(f.head),
            width=STAIRS_WIDTH / 100,
            steps=STEPS,
        )
        for floor, storey in enumerate(storeys)
        if (f := storey.flight)
    )
    walls = tuple(wall.record(floor) for floor, s in enumerate(storeys) for wall in s.walls)
    things = tuple(inventory.things)
    return House(
        storey=_STOREY / 100, rooms=tuple(rooms), walls=walls, stairs=stairs, things=things
    )


def _fill(storey: Storey, index: int, dice: Dice) -> tuple[Floorspace, Showroom] | None:
    space = storey.spaces[index]
    walls = [wall for wall in storey.walls if index in wall.rooms and not wall.edge.slanted]
    gaps = [(wall, gap) for wall in walls for gap in wall.gaps]
    thresholds = [wall.before(gap) for wall, gap in gaps if gap.kind != "window"]
    windows = [wall.before(gap, _BEFORE_WINDOW) for wall, gap in gaps if gap.kind == "window"]
    flight = storey.flight if index == 0 else None
    floor = Floorspace(
        space,
        thresholds=thresholds + ([flight.approach] if flight else []),
        windows=windows,
        stairs=[flight.lane] if flight else [],
        dice=dice,
    )
    showroom, eat_here = Showroom(dice), all(s.name != "dining room" for s in storey.spaces)
    return (floor, showroom) if furnish(space.name, floor, showroom, eat_here, dice) else None


class Inventory:
    def __init__(self) -> None:
        self.things: list[Thing] = []

    def add_room(
        self, name: str, room: int, level: int, floor: Floorspace, showroom: Showroom, dice: Dice
    ) -> None:
        present: set[str] = set()
        for placed in floor.placed:
            support = self._add(placed, room, level, "floor")
            for small in on_top(placed, present, showroom, dice):
                self._add(small, room, level + placed.size[2], support)
                present.add(small.name)
        for hung, height in on_walls(name, floor, dice):
            self._add(hung, room, level + height, "wall")

    def _add(
        self, placed: Placed, room: int, height: int, rests_on: int | Literal["floor", "wall"]
    ) -> int:
        (west, south, east, north), (width, depth, tall) = placed.box, placed.size
        thing = Thing(
            id=len(self.things) + 1,
            name=placed.name,
            colour=placed.colour,
            room=room,
            base=((west + east) / 200, (south + north) / 200, height / 100),
            size=(width / 100, depth / 100, tall / 100),
            front=placed.front,
            rests_on=rests_on,
        )
        self.things.append(thing)
        return thing.id
