"""The walls between a floor's rooms, and the doors and windows in them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final, Literal, NamedTuple

from ...core.dice import Dice
from ...core.house import Opening, Wall
from .boxes import HALF_WALL, Box, Edge, edges_of, metres
from .layout import Space

DOOR: Final = 100
JAMB: Final = 20
"""From the end of a wall, which is the middle of the next, to an opening."""
_THRESHOLD: Final = 70
"""The floor before a door that is kept clear."""
_LINTEL: Final = 2.1
_WINDOW_TOP: Final = 2.15
SILL: Final = 95
"""Just above a kitchen's counters."""


class Gap(NamedTuple):
    kind: Literal["doorway", "shut door", "window"]
    along: int
    width: int


@dataclass
class Partition:
    edge: Edge
    rooms: list[int]
    """The one on its left, then the one on its right unless that is outside."""
    gaps: list[Gap] = field(default_factory=list)

    def before(self, gap: Gap, depth: int = _THRESHOLD) -> Box:
        """The floor on both sides of an opening."""
        reach = depth + HALF_WALL
        return self.edge.box((gap.along, gap.along + gap.width), (-reach, reach))

    def places(self, width: int, avoided: Sequence[Box], jamb: int = JAMB) -> list[int]:
        """Where an opening of that width could begin."""
        if self.edge.slanted:
            return []
        places = list(range(jamb, self.edge.length - jamb - width + 1, 10))
        taken = [(gap.along - jamb, gap.along + gap.width + jamb) for gap in self.gaps]
        if avoided:
            near = filter(self.before(Gap("doorway", 0, self.edge.length)).overlaps, avoided)
            taken += map(self.edge.stretch_beside, near)
        for low, high in taken:
            places = [place for place in places if place + width <= low or place >= high]
        return places

    def add_door(
        self, kind: Literal["doorway", "shut door"], width: int, avoided: Sequence[Box], dice: Dice
    ) -> bool:
        """Mostly near a corner, which leaves the wall to furniture."""
        if not (places := self.places(width, avoided)):
            return False
        along = dice.choice([places[0], places[-1]] * 2 + [dice.choice(places)])
        self.gaps.append(Gap(kind, along, width))
        return True

    def add_windows(self, widths: tuple[int, int], avoided: Sequence[Box], dice: Dice) -> None:
        if self.edge.slanted:
            self.gaps.append(Gap("window", 25, int(math.dist(*self.edge)) - 50))
            return
        width, count = (
            dice.integer(widths[0] // 10, widths[1] // 10) * 10,
            1 + (self.edge.length > 520),
        )
        for index in range(count):
            middle = self.edge.length * (2 * index + 1) // (2 * count)
            if places := self.places(width, avoided, jamb=50):
                _, along = min((abs(place + width // 2 - middle), place) for place in places)
                self.gaps.append(Gap("window", along, width))

    def record(self, floor: int) -> Wall:
        openings = tuple(
            Opening(
                kind=kind,
                along=along / 100,
                width=width / 100,
                bottom=SILL / 100 if kind == "window" else 0,
                top=_WINDOW_TOP if kind == "window" else _LINTEL,
            )
            for kind, along, width in sorted(self.gaps, key=lambda gap: gap.along)
        )
        start, end = map(metres, self.edge)
        return Wall(start=start, end=end, floor=floor, thickness=HALF_WALL / 50, openings=openings)


def partitions_of(spaces: Sequence[Space]) -> list[Partition]:
    """Each runs between the same rooms for its whole length."""
    outlines = [space.outline for space in spaces]
    corners = {corner for outline in outlines for corner in outline}
    found: dict[Edge, Partition] = {}
    for index, outline in enumerate(outlines):
        for edge in edges_of(outline):
            for piece in _pieces(edge, corners):
                if shared := found.get(Edge(piece.end, piece.start)):
                    shared.rooms.append(index)
                else:
                    found[piece] = Partition(piece, [index])
    return list(found.values())


def _pieces(edge: Edge, corners: set[tuple[int, int]]) -> Iterator[Edge]:
    west, south, east, north = Box.between(*edge)
    on_it = [(x, y) for x, y in corners if west <= x <= east and south <= y <= north]
    stops = edge if edge.slanted else sorted(on_it, reverse=edge.start > edge.end)
    return (Edge(start, end) for start, end in pairwise(stops))
