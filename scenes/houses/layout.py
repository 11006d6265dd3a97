"""Divides a floor into rooms round a hall."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ...core.dice import Dice
from .boxes import EAST, NORTH, Box, Span, Spot
from .programme import NEEDS, SMALL, SQUARE_METRE, suits

GRID: Final = 10
"""Walls stand at multiples of this."""
NARROWEST_BLOCK: Final = 220
_NARROWEST_ARM: Final = 200
"""Of an L-shaped room."""


@dataclass(frozen=True)
class Space:
    name: str
    box: Box
    bite: Box | None = None
    """A corner of the box that is not this room's."""
    bevelled: bool = False
    """The wall runs across the bite's diagonal, and not round it."""

    @property
    def outline(self) -> list[Spot]:
        corners = self.box.corners
        if self.bite is None:
            return corners
        bitten = self.bite.corners
        at = next(index for index in range(4) if corners[index] == bitten[index])
        inner = [] if self.bevelled else [bitten[at - 2]]
        return [*corners[:at], bitten[at - 1], *inner, bitten[at - 3], *corners[at + 1 :]]


def length(dice: Dice, low: int, high: int) -> int:
    return dice.integer(low // GRID, high // GRID) * GRID


def corner_of(box: Box, corner: int, size: Spot) -> Box:
    x, y = box.corners[corner]
    dx, dy = size[0] if x == box.west else -size[0], size[1] if y == box.south else -size[1]
    return Box.between((x, y), (x + dx, y + dy))


def stretch(within: Span, size: int, dice: Dice, *, from_start: bool) -> Span:
    """About that long, leaving at each end either nothing or enough for a room."""
    low, high = within
    start = low if from_start else length(dice, low, max(low, high - size))
    return snapped((start, start + size), within)


def snapped(span: Span, within: Span) -> Span:
    low, high = within
    return (
        span[0] if span[0] - low >= NARROWEST_BLOCK else low,
        span[1] if high - span[1] >= NARROWEST_BLOCK else high,
    )


def blocks_round(hall: Box, region: Box, dice: Dice) -> list[Box]:
    """Each corner goes to either of its neighbours, which gives bands, wings and pinwheels."""
    sides = {
        "west": [region.west, hall.south, hall.west, hall.north],
        "east": [hall.east, hall.south, region.east, hall.north],
        "south": [hall.west, region.south, hall.east, hall.south],
        "north": [hall.west, hall.north, hall.east, region.north],
    }
    wide = hall.side(EAST) > hall.side(NORTH)
    for beside, x in (("west", 0), ("east", 2)):
        for beyond, y in (("south", 1), ("north", 3)):
            # A block at the end of a corridor is too narrow without a corner.
            if dice.chance(0.75 if wide else 0.25):
                sides[beside][y] = region[y]
            else:
                sides[beyond][x] = region[x]
    return [box for box in (Box(*side) for side in sides.values()) if box.area]


def divide(
    blocks: list[Box], needed: list[str], others: list[str], dice: Dice
) -> list[Space] | None:
    """None if some room comes out the wrong size."""
    shares: list[list[str]] = [[] for _ in blocks]
    left = [block.area // SQUARE_METRE for block in blocks]
    widths = [min(block.side(EAST), block.side(NORTH)) for block in blocks]
    for order, name in enumerate([*needed, *dice.shuffled(others)]):
        needs = NEEDS[name]
        fit = [
            i for i, area in enumerate(left) if area >= needs.least and widths[i] >= needs.narrowest
        ]
        if fit:
            chosen = dice.choice([i for i in fit if not shares[i] and left[i] <= needs.most] or fit)
            shares[chosen].append(name)
            left[chosen] -= needs.usual
        elif order < len(needed):
            return None
    if not all(shares):
        return None
    spaces: list[Space] = []
    for block, share in zip(blocks, shares, strict=True):
        # Failing that, without the last room that the floor can do without.
        fewer = share[:-1] if share[1:] and share[-1] not in needed else share
        cuts = (_cut(block, dice.shuffled(names), dice) for names in (share, share, fewer, fewer))
        if (cut := next(filter(None, cuts), None)) is None:
            return None
        spaces += cut
    return spaces


def _cut(box: Box, names: list[str], dice: Dice) -> list[Space] | None:
    if len(names) == 1:
        return [Space(names[0], box)] if suits(names[0], box) else None
    if len(names) == 2 and names[0] in SMALL and (pair := _carved(box, names, dice)):
        return pair
    axis = EAST if box.side(EAST) * dice.uniform(0.7, 1.4) > box.side(NORTH) else NORTH
    count = dice.integer(1, len(names) - 1)
    groups = names[:count], names[count:]
    first, second = (sum(NEEDS[name].usual for name in group) for group in groups)
    before, after = (max(NEEDS[name].narrowest for name in group) for group in groups)
    (low, high), across = box.span(axis), box.span(1 - axis)
    at = low + (high - low) * first // (first + second) // GRID * GRID + length(dice, -20, 30)
    at = min(max(at, low + before), high - after)
    one = _cut(Box.along(axis, (low, at), across), groups[0], dice)
    other = one and _cut(Box.along(axis, (at, high), across), groups[1], dice)
    return one + other if one and other else None


def _carved(box: Box, names: list[str], dice: Dice) -> list[Space] | None:
    """A small room in the corner of an L-shaped one."""
    small, large = names
    bite = corner_of(box, dice.integer(0, 3), (length(dice, 200, 260), length(dice, 200, 260)))
    narrow, broad = sorted(box.side(axis) - bite.side(axis) for axis in (EAST, NORTH))
    if narrow < _NARROWEST_ARM or broad < NEEDS[large].narrowest:
        return None
    if not (suits(small, bite) and suits(large, box, less=bite.area)):
        return None
    return [Space(small, bite), Space(large, box, bite)]
