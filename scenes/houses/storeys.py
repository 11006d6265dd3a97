"""Stacks floors that step back to the north and the east, and joins them by stairs."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, NamedTuple

from ...core.dice import Dice
from . import doors
from .boxes import EAST, NORTH, Box
from .layout import (
    GRID,
    Space,
    blocks_round,
    corner_of,
    divide,
    length,
    stretch,
)
from .programme import COVERED, HALLS, SQUARE_METRE, YARD, rooms_for
from .stairs import Flight, Storey, arrivals, flights_to, open_head, stair_hall
from .walls import partitions_of

_LARGEST_HALL: Final = 18 * SQUARE_METRE
_LOOPS: Final = 0.75
_TRIES: Final = 120
"""For one floor, before the whole house is begun again."""


class Tier(NamedTuple):
    """The part of a floor that no other covers."""

    region: Box
    rises: int | None = None
    """The axis along which its stairs climb."""
    annex: Box | None = None
    """More of it, beside the floor above."""


def plan_storeys(floors: int, dice: Dice) -> list[Storey] | None:
    """From the ground up. None if these dice led to no plan."""
    tiers, loop = _tiers(floors, dice), dice.chance(_LOOPS)
    storeys: list[Storey] = []
    # From the top down, since stairs must arrive where the floor above can take them.
    for floor in reversed(range(floors)):
        region, rises, _ = tiers[floor]
        flights = [] if rises is None else flights_to(storeys[0], region, rises)
        if storeys and not flights:
            return None
        tries = (_plan(tiers, floor, flights, loop and floor == 0, dice) for _ in range(_TRIES))
        if (storey := next(filter(None, tries), None)) is None:
            return None
        if storey.flight:
            open_head(storeys[0], storey.flight)
        storeys.insert(0, storey)
    for floor, storey in enumerate(storeys):
        # The hall below is two storeys high, so a wall beside it is no outer wall.
        well = [storeys[floor - 1].spaces[0].box] if floor else []
        doors.shut_off(storey.spaces, storey.walls, storey.stairs, dice)
        doors.add_windows(storey.spaces, storey.walls, storey.stairs + well, dice)
    return storeys if all(doors.has_daylight(s.spaces, s.walls) for s in storeys) else None


def _tiers(floors: int, dice: Dice) -> list[Tier]:
    """Sizes keep an agent legible on a map, and each tier deep enough for its stairs."""
    if floors == 1:
        return [Tier(Box(0, 0, length(dice, 1120, 1320), length(dice, 720, 820)))]
    y = length(dice, 460, 500)
    north = y + length(dice, 480, 500)
    if floors == 2 and dice.chance(0.6):
        east, x = length(dice, 1200, 1400), dice.choice([0, length(dice, 320, 400)])
        annex = Box(0, y, x, north) if x else None
        return [Tier(Box(0, 0, east, y), NORTH, annex), Tier(Box(x, y, east, north))]
    if floors == 2:
        x, north = length(dice, 680, 780), length(dice, 780, 880)
        return [Tier(Box(0, 0, x, north), EAST), Tier(Box(x, 0, x + length(dice, 560, 660), north))]
    east = length(dice, 1580, 1700)
    if dice.chance(0.5):
        x = length(dice, 840, 920)
        upper = [Tier(Box(0, y, x, north), EAST), Tier(Box(x, y, east, north))]
        return [Tier(Box(0, 0, east, y), NORTH), *upper]
    x = length(dice, 680, 720)
    upper = [Tier(Box(x, 0, east, y), NORTH), Tier(Box(x, y, east, north))]
    return [Tier(Box(0, 0, x, north), EAST), *upper]


def _plan(
    tiers: list[Tier], floor: int, flights: list[Flight], loop: bool, dice: Dice
) -> Storey | None:
    region, _, annex = tiers[floor]
    arrival = tiers[floor - 1].rises if floor else None
    # The last is the farthest from a camera in the south-west, and so hides the least.
    flight = dice.choice([flights[-1], dice.choice(flights)]) if flights else None
    hall = stair_hall(region, flight, dice) if flight else _corridor(region, arrival, dice)
    if hall.area > _LARGEST_HALL:
        return None
    blocks = blocks_round(hall, region, dice) + ([annex] if annex else [])
    if (rooms := divide(blocks, *rooms_for(floor, len(tiers)), dice)) is None:
        return None
    footprint = Box(region.west, region.south, tiers[-1].region.east, tiers[-1].region.north)
    if any(r.name == YARD and footprint.grown(-GRID).holds(r.box) for r in rooms):
        return None
    spaces = [Space(HALLS[floor > 0], hall), *(room for room in rooms if room.name != YARD)]
    if floor == 0:
        spaces = [_bevelled(space, footprint, dice) for space in spaces]
    if flight:
        upper = tiers[floor + 1].region
        spaces += _covered(Box(upper.west, upper.south, footprint.east, footprint.north), dice)
    storey = Storey(spaces, partitions_of(spaces), flight)
    if arrival is not None and not arrivals(storey, arrival, region[arrival]):
        return None
    if not doors.connect(spaces, storey.walls, storey.stairs, loop, dice):
        return None
    entered = floor > 0 or doors.add_front_door(spaces, storey.walls, storey.stairs, dice)
    return storey if entered else None


def _corridor(region: Box, arrival: int | None, dice: Dice) -> Box:
    """It reaches the side at which stairs arrive."""
    axis = EAST if dice.chance(0.65) else NORTH
    sizes = length(dice, 260, region.side(axis) * 2 // 3), length(dice, 150, 200)
    along, across = (
        stretch(region.span(way), size, dice, from_start=way == arrival)
        for way, size in zip((axis, 1 - axis), sizes, strict=True)
    )
    return Box.along(axis, along, across)


def _bevelled(space: Space, footprint: Box, dice: Dice) -> Space:
    """Now and then, a room at a corner of the house has a window across that corner."""
    if space.bite is None and space.name in ("living room", "dining room", "study"):
        for corner in range(4):
            if space.box.corners[corner] == footprint.corners[corner] and dice.chance(0.4):
                side = length(dice, 90, 120)
                return replace(
                    space, bite=corner_of(space.box, corner, (side, side)), bevelled=True
                )
    return space


def _covered(box: Box, dice: Dice) -> list[Space]:
    axis = EAST if box.side(EAST) > box.side(NORTH) else NORTH
    (low, high), across = box.span(axis), box.span(1 - axis)
    at = length(dice, low + (high - low) // 3, high - (high - low) // 3)
    parts = zip(dice.shuffled(COVERED), ((low, at), (at, high)), strict=False)
    return [Space(name, Box.along(axis, span, across)) for name, span in parts]
