"""Which rooms a floor has, and how large each kind may be."""

from __future__ import annotations

from typing import Final, NamedTuple

from .boxes import EAST, NORTH, Box

SQUARE_METRE: Final = 100 * 100
YARD: Final = "yard"
"""Planned like a room and then left outside, so that not every house is a rectangle."""
HALLS: Final = ("hall", "landing")
SOCIAL: Final = ("living room", "dining room", "kitchen")
THROUGH: Final = (*HALLS, *SOCIAL, "study")
"""The rooms that one may have to cross to reach another."""
SMALL: Final = ("bathroom", "laundry", YARD)
COVERED: Final = ("storeroom", "workshop", "pantry", "boiler room")


class Needs(NamedTuple):
    narrowest: int
    least: int
    usual: int
    most: int
    """The last three are square metres."""


NEEDS: Final = {
    "living room": Needs(360, 17, 23, 34),
    "kitchen": Needs(250, 9, 13, 21),
    "dining room": Needs(310, 11, 13, 20),
    "bedroom": Needs(300, 10, 14, 22),
    "study": Needs(240, 7, 10, 17),
    "bathroom": Needs(200, 5, 6, 10),
    "laundry": Needs(190, 4, 5, 8),
    YARD: Needs(120, 2, 6, 12),
}
_LONGEST: Final = 2.1
"""Times its width. A longer room reads as a corridor."""


def suits(name: str, box: Box, *, less: int = 0) -> bool:
    needs = NEEDS[name]
    short, long = sorted((box.side(EAST), box.side(NORTH)))
    return (
        short >= needs.narrowest
        and long <= _LONGEST * short
        and needs.least * SQUARE_METRE <= box.area - less <= needs.most * SQUARE_METRE
    )


def rooms_for(floor: int, floors: int) -> tuple[list[str], list[str]]:
    """Those that the floor must have, and those that may fill the rest of it."""
    if floors == 1:
        others = ["bedroom", "dining room", "study", "laundry", YARD]
        return ["living room", "kitchen", "bedroom", "bathroom"], others
    if floor == 0:
        return ["living room", "kitchen"], ["dining room", "bathroom", "study", "laundry", YARD]
    if floor == floors - 1:
        return ["bedroom", "bathroom"], ["bedroom", "bedroom", "study"]
    return ["study"], ["bathroom", "bedroom", "bedroom"]
