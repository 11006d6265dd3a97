"""Splits walls into pieces that have one room on each side and at most one column of openings."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from ....core.camera import Point2
from ....core.house import House, Opening, Room, Wall
from ..kit import Span

_TOUCH: Final = 0.02
"""Metres within which two places on a plan are the same."""
_SHY: Final = 0.001
"""A wall's end stops this short of the far face of the wall it meets, so as not to show in it."""


@dataclass(frozen=True)
class Piece:
    along: Span
    left: Room | None
    right: Room | None
    carries: bool
    """Whether an upper floor rests on it."""
    openings: tuple[Opening, ...]


def length_of(wall: Wall) -> float:
    return math.dist(wall.start, wall.end)


def beside(wall: Wall, place: Point2) -> Point2:
    """How far along the wall a place is, and how far to its left."""
    (x, y), length = wall.start, length_of(wall)
    east, north = (wall.end[0] - x) / length, (wall.end[1] - y) / length
    x, y = place[0] - x, place[1] - y
    return x * east + y * north, y * east - x * north


def pieces_of(wall: Wall, house: House) -> Iterator[Piece]:
    length = length_of(wall)
    marks = {edge for one in wall.openings for edge in (one.along, one.along + one.width)}
    for room in house.rooms:
        for along, aside in (beside(wall, corner) for corner in room.outline):
            if abs(aside) <= wall.thickness and _TOUCH < along < length - _TOUCH:
                marks.add(along)
    inner = sorted(mark for mark in marks if 0 < mark < length)
    before, after = (_overhang(wall, end, house) for end in (wall.start, wall.end))
    for low, high in pairwise([-before, 0, *inner, length, length + after]):
        if high - low < 1e-9:
            continue
        middle = (low + high) / 2
        # Where it reaches into a corner, it is as its last piece, but for the rooms that it faces.
        within = min(max(middle, _TOUCH / 2), length - _TOUCH / 2)
        left, right = _rooms_at(wall, middle, wall.floor, house)
        carries = any(room and room.covered for room in _rooms_at(wall, within, wall.floor, house))
        carries |= _has_floor(wall, within, wall.floor + 1, house)
        openings = (one for one in wall.openings if 0 <= within - one.along <= one.width)
        yield Piece((low, high), left, right, carries, tuple(openings))


def floats(wall: Wall, piece: Piece, house: House) -> bool:
    """Whether it is only the upper part of a tall room's wall, which a cutaway takes away."""
    within = min(max(sum(piece.along) / 2, _TOUCH / 2), length_of(wall) - _TOUCH / 2)
    return wall.floor > 0 and not _has_floor(wall, within, wall.floor, house)


def raised(wall: Wall, piece: Piece, house: House) -> Iterator[tuple[int, Piece]]:
    """The floors above to which a tall room carries this piece, unless they list a wall there."""
    middle = sum(piece.along) / 2
    share = min(max(middle, _TOUCH * 2), length_of(wall) - _TOUCH * 2) / length_of(wall)
    (x, y), (to_x, to_y) = wall.start, wall.end
    place = x + (to_x - x) * share, y + (to_y - y) * share
    rooms = [room for room in _rooms_at(wall, share * length_of(wall), wall.floor, house) if room]
    for floor in range(wall.floor + 1, max((r.floor + r.storeys for r in rooms), default=0)):
        if any(other.floor == floor and _is_on(other, place) for other in house.walls):
            return
        left, right = _rooms_at(wall, middle, floor, house)
        yield floor, Piece(piece.along, left, right, False, ())


def _is_on(wall: Wall, place: Point2) -> bool:
    if not length_of(wall):
        return False
    along, left = beside(wall, place)
    return abs(left) < _TOUCH and -_TOUCH < along < length_of(wall) + _TOUCH


def _has_floor(wall: Wall, along: float, floor: int, house: House) -> bool:
    return any(room and room.floor == floor for room in _rooms_at(wall, along, floor, house))


def _rooms_at(wall: Wall, along: float, floor: int, house: House) -> list[Room | None]:
    (x, y), length = wall.start, length_of(wall)
    east, north = (wall.end[0] - x) / length, (wall.end[1] - y) / length
    rooms = [room for room in house.rooms if room.floor <= floor < room.floor + room.storeys]
    reach = wall.thickness / 2 + _TOUCH
    places = [(x + along * east - d * north, y + along * north + d * east) for d in (reach, -reach)]
    return [next((room for room in rooms if _holds(room, place)), None) for place in places]


def _holds(room: Room, place: Point2) -> bool:
    x, y = place
    inside = False
    for (ax, ay), (bx, by) in pairwise((*room.outline, room.outline[0])):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def _overhang(wall: Wall, end: Point2, house: House) -> float:
    """An end that meets another wall at an angle reaches on just far enough to fill the corner."""
    reach = 0.0
    for other in house.walls:
        if other.floor == wall.floor and _is_on(other, end):
            (x, y), (to_x, to_y) = beside(other, wall.start), beside(other, wall.end)
            angle = math.atan2(abs(to_y - y), abs(to_x - x))
            reach = max(reach, other.thickness / 2 * math.tan(angle / 2) - _SHY)
    return reach
