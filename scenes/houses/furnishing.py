"""What stands on the floor of each kind of room."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from ...core.dice import Dice
from .groups import Showroom
from .placing import Floorspace, Group
from .programme import SQUARE_METRE

_EXTRAS: Final = {
    "living room": {
        "bookshelf": 0.6,
        "floor lamp": 0.8,
        "piano": 0.3,
        "plant": 0.7,
        "side table": 0.4,
    },
    "kitchen": {"bin": 0.7, "stool": 0.25},
    "dining room": {"sideboard": 0.85, "plant": 0.6},
    "bedroom": {"wardrobe": 0.9, "dresser": 0.6, "armchair": 0.25, "plant": 0.25},
    "study": {"bookshelf": 0.95, "armchair": 0.6, "floor lamp": 0.5, "plant": 0.4, "bin": 0.4},
    "bathroom": {"laundry basket": 0.35, "bin": 0.3},
    "laundry": {"laundry basket": 0.9},
    "hall": {"bench": 0.5, "plant": 0.5, "sideboard": 0.3},
    "landing": {"plant": 0.5, "side table": 0.4, "bookshelf": 0.25},
}
"""How likely each is tried, once the room has what makes it that room."""
_SPACIOUS: Final = 22 * SQUARE_METRE
"""A living room of this size takes a second group."""
_CORRIDOR: Final = 200
"""A narrower hall is left empty."""


def furnish(room: str, floor: Floorspace, showroom: Showroom, eat_here: bool, dice: Dice) -> bool:
    """False if what the room must have does not fit. `eat_here` if there is no dining room."""
    furnisher = _Furnisher(floor, showroom, eat_here, dice)
    essentials: dict[str, Callable[[], bool]] = {
        "living room": furnisher.living_room,
        "kitchen": furnisher.kitchen,
        "dining room": partial(furnisher.table, dice.choice((4, 6)), 4),
        "bedroom": furnisher.bedroom,
        "study": partial(furnisher.first, showroom.desk()),
        "bathroom": furnisher.bathroom,
        "laundry": partial(furnisher.row, ["washing machine", "sink"], ["washing machine"]),
    }
    if room in essentials and not essentials[room]():
        return False
    if room in essentials or floor.narrowest >= _CORRIDOR:
        for name, likelihood in _EXTRAS[room].items():
            if dice.chance(likelihood):
                furnisher.row([name])
    if room in ("bedroom", "study", "hall", "landing") and dice.chance(0.5):
        floor.in_the_open(showroom.rug((140, 90) if room in essentials else (180, 70)))
    return True


class _Furnisher:
    def __init__(self, floor: Floorspace, showroom: Showroom, eat_here: bool, dice: Dice) -> None:
        self._eat_here = eat_here
        self._floor, self._showroom, self._dice = floor, showroom, dice

    def first(self, *groups: Group) -> bool:
        """Places the first of them that fits against a wall."""
        return any(self._floor.against_wall(partial(whatever_depth, group)) for group in groups)

    def row(self, *choices: list[str]) -> bool:
        return self.first(*(self._showroom.row(*names) for names in choices))

    def table(self, *chairs: int) -> bool:
        return any(self._floor.in_the_open(self._showroom.dining(count)) for count in chairs)

    def living_room(self) -> bool:
        lounge = self._showroom.lounge
        if not self._floor.against_wall(partial(lounge, armchair=True)):
            if not self._floor.against_wall(partial(lounge, armchair=False)):
                return False
            self.row(["armchair"])
        if self._floor.area >= _SPACIOUS and not (self._eat_here and self.table(4)):
            self.row(["armchair", "side table", "floor lamp"], ["sideboard"])
        return True

    def kitchen(self) -> bool:
        run = self._dice.shuffled(["sink", "stove"])
        run.insert(1, "counter")
        fitted = self.row([*run, "counter"], run) or (self.row(run[:2]) and self.row(run[2:]))
        if not (fitted and self.row(["fridge", "counter"], ["fridge"])):
            return False
        if not (self._eat_here and self.table(4, 2)):
            self.first(self._showroom.breakfast_table())
        return True

    def bedroom(self) -> bool:
        bed = self._showroom.bed
        doubles = [bed(2), bed(1)] if self._dice.chance(0.75) else []
        if not self.first(*doubles, bed(1, single=True)):
            return False
        if self._dice.chance(0.2 if doubles else 0.8):
            self.first(self._showroom.desk())
        return True

    def bathroom(self) -> bool:
        if self._dice.chance(0.8):
            self.row(["bathtub"])
        return self.row(["toilet"]) and self.row(["washbasin"])


def whatever_depth(group: Group, depth: int) -> Group:
    return group
