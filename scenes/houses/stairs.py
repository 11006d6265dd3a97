"""Where a flight can join a storey to the one above."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, NamedTuple

from ...core.dice import Dice
from .boxes import EAST, Box, Span, Spot
from .layout import GRID, NARROWEST_BLOCK, Space, length, snapped
from .programme import THROUGH
from .walls import DOOR, Gap, Partition

RUN: Final = 300
STEPS: Final = 13
STAIRS_WIDTH: Final = 116
_LANE: Final = 130
"""From the middle of the wall beside the stairs to just past their open side."""
_FOOT: Final = 150
"""The least floor before the lowest step, which also takes a door in the wall beside it."""
_STAIR_HALL: Final = 240
"""Its least width, which leaves a way past the stairs."""


class Flight(NamedTuple):
    axis: int
    lane: Box

    def spot(self, along: int) -> Spot:
        middle = sum(self.lane.span(1 - self.axis)) // 2
        return (along, middle) if self.axis == EAST else (middle, along)

    @property
    def foot(self) -> Spot:
        return self.spot(self.lane[self.axis])

    @property
    def head(self) -> Spot:
        return self.spot(self.lane[self.axis + 2])

    @property
    def approach(self) -> Box:
        """The floor before its lowest step."""
        start = self.lane[self.axis]
        return Box.along(self.axis, (start - 100, start), self.lane.span(1 - self.axis))


@dataclass
class Storey:
    spaces: list[Space]
    """The hall is the first."""
    walls: list[Partition]
    flight: Flight | None

    @property
    def stairs(self) -> list[Box]:
        return [self.flight.lane] if self.flight else []


def arrivals(storey: Storey, axis: int, line: int) -> list[Span]:
    """The stretches of the floor's edge at which a flight may end."""
    spans = []
    for wall in storey.walls:
        box = Box.between(*wall.edge)
        if box.span(axis) == (line, line) and storey.spaces[wall.rooms[0]].name in THROUGH:
            low, high = box.span(1 - axis)
            whole = wall.before(Gap("doorway", 0, high - low), 110)
            for lane in filter(whole.overlaps, storey.stairs):
                high = min(high, lane[1 - axis])
            if high - low >= _LANE:
                spans.append((low, high))
    return spans


def flights_to(above: Storey, region: Box, axis: int) -> list[Flight]:
    """All that leave room for a hall on their near side, and a room or nothing on the other."""
    edge, (first, last) = region[axis + 2], region.span(1 - axis)
    return [
        Flight(axis, Box.along(axis, (edge - RUN, edge), (side - _LANE, side)))
        for low, high in sorted(arrivals(above, axis, edge))
        for side in range(low + _LANE, high + 1, GRID)
        if side == last or last - side >= NARROWEST_BLOCK
        if side - first >= _STAIR_HALL + NARROWEST_BLOCK or 0 <= side - first - _STAIR_HALL <= 60
    ]


def stair_hall(region: Box, flight: Flight, dice: Dice) -> Box:
    """The stairs are on its far side, so that they do not hide it."""
    axis = flight.axis
    (foot, head), side = flight.lane.span(axis), flight.lane[3 - axis]
    along = snapped((foot - _FOOT, head), region.span(axis))
    first = region[1 - axis]
    widest = min(_STAIR_HALL + 30, side - first - NARROWEST_BLOCK)
    near = side - length(dice, _STAIR_HALL, widest) if widest >= _STAIR_HALL else first
    return Box.along(axis, along, (near, side))


def open_head(storey: Storey, flight: Flight) -> None:
    head = Box.between(flight.head, flight.head)
    wall = next(wall for wall in storey.walls if Box.between(*wall.edge).holds(head))
    middle = abs(sum(flight.head) - sum(wall.edge.start))
    wall.gaps.append(Gap("doorway", middle - DOOR // 2, DOOR))
