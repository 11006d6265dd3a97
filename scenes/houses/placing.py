"""Finds places for furniture in one room, and keeps a way open to its doors and to each piece."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.dice import Dice
from .boxes import EAST, HALF_WALL, NORTH, Box, Edge, Spot, edges_of
from .layout import Space
from .walls import SILL

Size = tuple[int, int, int]

_CELL: Final = 5
_WALKWAY: Final = 32
"""Half the narrowest way: an agent's 25, and what a terrain's cells may take from it."""
_SKIRTING: Final = HALF_WALL + 2
"""From a wall's middle to the back of what stands against it."""
_STRIDE: Final = 20
_FLAT: Final = 5
_SHOWN: Final = 0.8
"""How often the south wall, which hides things from a dollhouse's camera, is tried last."""
_SHIFTS: Final = range(-210, 211, 35)
_OUTWARDS: Final = sorted(
    product(_SHIFTS, _SHIFTS), key=lambda shift: shift[0] ** 2 + shift[1] ** 2
)


class Piece(NamedTuple):
    """Furniture in a group's own places: along the wall behind the group, and out from it."""

    name: str
    colour: str
    size: Size
    along: int
    out: int
    turn: int = 0
    """Anticlockwise, from facing out of the wall."""

    @property
    def box(self) -> Box:
        width, depth = self.size[:2] if self.turn % 180 == 0 else self.size[1::-1]
        x, y = self.along, self.out
        return Box(x - width // 2, y - depth // 2, x + width // 2, y + depth // 2)


@dataclass(frozen=True)
class Group:
    pieces: list[Piece]
    stands: Sequence[Spot] = ()
    """Where one stands to use it, which must stay within reach."""
    clear: Sequence[Box] = ()
    """What no other furniture may take, though one may walk there."""
    central: bool = False
    """It prefers the middle of a wall to a corner."""


class Placed(NamedTuple):
    name: str
    colour: str
    size: Size
    box: Box
    front: int


class Floorspace:
    def __init__(
        self,
        space: Space,
        *,
        thresholds: Sequence[Box],
        windows: Sequence[Box],
        stairs: Sequence[Box],
        dice: Dice,
    ) -> None:
        self.placed: list[Placed] = []
        self.edges = [edge for edge in edges_of(space.outline) if not edge.slanted]
        self.area = space.box.area - (space.bite.area if space.bite else 0)
        self.narrowest = min(space.box.side(EAST), space.box.side(NORTH))
        self.openings = [*thresholds, *windows, *stairs]
        self._dice, self._box, self._windows = dice, space.box, windows
        self._inside = space.box.grown(-_SKIRTING)
        self._solid = [*stairs, *([space.bite.grown(_SKIRTING)] if space.bite else [])]
        self._taken = [*self._solid, *thresholds]
        shape = space.box.side(NORTH) // _CELL + 1, space.box.side(EAST) // _CELL + 1
        self._walkable = np.zeros(shape, np.uint8)
        self._walkable[self._cells(space.box.grown(-HALF_WALL - _WALKWAY))] = 1
        for box in self._solid:
            self._walkable[self._cells(box.grown(_WALKWAY))] = 0
        self._needed = list(thresholds)

    def against_wall(self, make: Callable[[int], Group]) -> bool:
        """`make` is told how far it is to the opposite wall."""
        edges = self._dice.shuffled(self.edges)
        if self._dice.chance(_SHOWN):
            edges.sort(key=lambda edge: edge.facing == 90)
        for edge in edges:
            group, (dx, dy) = make(self._depth(edge)), edge.way
            frame = Edge(edge.spot(0, _SKIRTING), edge.spot(1, _SKIRTING))
            shifts = ((along * dx, along * dy) for along in self._offsets(edge, group))
            if self._put(group, frame, shifts):
                return True
        return False

    def in_the_open(self, group: Group) -> bool:
        """As near to the room's middle as it fits, and along the room if it can be."""
        west, south, east, north = self._box
        x, y = (west + east) // 2, (south + north) // 2
        ends = [(x + 1, y), (x, y + 1)][:: 1 if east - west >= north - south else -1]
        return any(self._put(group, Edge((x, y), end), _OUTWARDS) for end in ends)

    def _depth(self, edge: Edge) -> int:
        return self._inside.side(NORTH if edge.way[0] else EAST)

    def _offsets(self, edge: Edge, group: Group) -> Iterator[int]:
        boxes = [piece.box for piece in group.pieces]
        first = _SKIRTING - min(box.west for box in boxes)
        last = edge.length - _SKIRTING - max(box.east for box in boxes)
        if first <= last:
            offsets = [*range(first, last, _STRIDE), last]
            offsets.sort(key=lambda at: abs(2 * at - first - last), reverse=not group.central)
            yield from offsets

    def _put(self, group: Group, frame: Edge, shifts: Iterable[Spot]) -> bool:
        """At the first shift from that frame at which it fits."""
        boxes = [_moved(piece.box, frame) for piece in group.pieces]
        avoided = [self._avoided_by(piece.size[2]) for piece in group.pieces]
        for shift in shifts:
            for box, others in zip(boxes, avoided, strict=True):
                box = box.shifted(shift)
                if not self._inside.holds(box) or box.overlaps_any(others):
                    break
            else:
                if self._keep(group, Edge(*(_plus(end, shift) for end in frame))):
                    return True
        return False

    def _avoided_by(self, height: int) -> list[Box]:
        if height <= _FLAT:
            return self._solid
        return [*self._taken, *self._windows] if height > SILL else self._taken

    def _keep(self, group: Group, frame: Edge) -> bool:
        """Unless it would cut off a door or something's front."""
        clear = [_moved(box, frame) for box in group.clear]
        if any(box.overlaps_any(self._solid) for box in clear):
            return False
        placed = [
            Placed(p.name, p.colour, p.size, _moved(p.box, frame), (frame.facing + p.turn) % 360)
            for p in group.pieces
        ]
        solid = [thing.box for thing in placed if thing.size[2] > _FLAT]
        needed = [_moved(Box(*stand, *stand).grown(10), frame) for stand in group.stands]
        walkable = self._walkable.copy()
        for box in solid:
            walkable[self._cells(box.grown(_WALKWAY))] = 0
        if not self._joined(walkable, needed + self._needed):
            return False
        self._walkable = walkable
        self._needed += needed
        self._solid += solid
        self._taken += [thing.box for thing in placed] + clear
        self.placed += placed
        return True

    def _joined(self, walkable: NDArray[np.uint8], places: list[Box]) -> bool:
        parts, shared = cv2.connectedComponents(walkable, connectivity=4)[1], None
        for place in places:
            found = set(parts[self._cells(place)].ravel().tolist()) - {0}
            if not (shared := found if shared is None else shared & found):
                return False
        return True

    def _cells(self, box: Box) -> tuple[slice, slice]:
        """Those whose centres are in it."""
        x, y = self._box[:2]
        return (
            slice(max(0, -((y - box.south) // _CELL)), max(0, (box.north - y) // _CELL + 1)),
            slice(max(0, -((x - box.west) // _CELL)), max(0, (box.east - x) // _CELL + 1)),
        )


def _moved(box: Box, frame: Edge) -> Box:
    return frame.box(box.span(EAST), box.span(NORTH))


def _plus(spot: Spot, shift: Spot) -> Spot:
    return spot[0] + shift[0], spot[1] + shift[1]
