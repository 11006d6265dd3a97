"""Walls, whole or cut away."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final

from ....core.house import House, Thing, Wall
from ...scene import FLOOR
from ..kit import Kit, Span
from ..paints import WHITE, Finish, Paint
from .openings import Face, dress, mark_cut
from .pieces import Piece, beside, floats, length_of, pieces_of, raised
from .trim import cornice, foot, paint_of

CUT_TOP: Final = Paint((56, 56, 60), Finish.GLOW)
_SINK: Final = 0.002
"""Metres by which walls lie below their floors, so that none shows through the floor above."""

_THRESHOLD: Final = Paint((176, 150, 116), Finish.WOOD)
_HUNG_WITHIN: Final = 0.25
"""Metres from a wall's middle to the back of a thing that hangs on it."""


class Walls:
    def __init__(self, house: House) -> None:
        self._house = house
        self._pieces = {
            wall: list(pieces_of(wall, house)) for wall in house.walls if length_of(wall) > 0
        }

    def kits(self, cut: float | None) -> Iterator[Kit]:
        for wall, pieces in self._pieces.items():
            yield from self._wall(wall, pieces, cut)
            for piece in pieces if cut is None else ():
                for floor, upper in raised(wall, piece, self._house):
                    yield from self._wall(wall.model_copy(update={"floor": floor}), [upper], None)

    def keep(self, thing: Thing, cut: float) -> bool:
        """Whether a cutaway leaves the wall behind a thing that hangs."""
        floor = self._house.rooms[thing.room].floor
        if thing.base[2] + thing.size[2] <= floor * self._house.storey + cut:
            return True
        heading, reach = math.radians(thing.front), thing.size[1] / 2
        back = thing.base[0] - reach * math.cos(heading), thing.base[1] - reach * math.sin(heading)
        behind: list[Piece] = []
        for wall, pieces in self._pieces.items():
            along, left = beside(wall, back)
            if wall.floor == floor and abs(left) < _HUNG_WITHIN:
                low, high = along - thing.size[0] / 2, along + thing.size[0] / 2
                behind += [one for one in pieces if one.along[0] < high and one.along[1] > low]
        return bool(behind) and all(piece.carries for piece in behind)

    def _wall(self, wall: Wall, pieces: list[Piece], cut: float | None) -> list[Kit]:
        storey, half = self._house.storey, wall.thickness / 2
        (x, y), (to_x, to_y) = wall.start, wall.end
        front, corner = (
            math.degrees(math.atan2(to_y - y, to_x - x)) + 90,
            (x, y, wall.floor * storey),
        )
        left, right = Face(corner, front, half, 1), Face(corner, front + 180, half, -1)
        sills = Kit(FLOOR, corner, front)
        heights = [self._height(wall, piece, cut) for piece in pieces]
        solids = [
            list(_solid(piece, height, is_cut=cut is not None and not piece.carries))
            for piece, height in zip(pieces, heights, strict=True)
        ]
        dressed = set()
        for index, (piece, height) in enumerate(zip(pieces, heights, strict=True)):
            if not height:
                continue
            is_cut = cut is not None and not piece.carries
            for z in solids[index]:
                _block(left, right, piece, z, wall.floor, ceiled=cut is None and z[1] == height)
                for end, way in zip(piece.along, (-1, 1), strict=True):
                    if not 0 <= index + way < len(pieces) or z not in solids[index + way]:
                        left.on_side(end, (0, half), z, paint_of(piece.left), facing=way)
                        left.on_side(end, (-half, 0), z, paint_of(piece.right), facing=way)
            for opening in piece.openings:
                if opening.kind == "doorway" and opening.bottom <= 0:
                    sills.on_top(piece.along, (-half, half), _SINK, _THRESHOLD)
                if opening not in dressed:
                    dressed.add(opening)
                    if is_cut:
                        mark_cut(left, opening, height)
                    for face, room in ((left, piece.left), (right, piece.right)):
                        dress(face, opening, room, height, is_cut=is_cut)
        return [left, right, sills]

    def _height(self, wall: Wall, piece: Piece, cut: float | None) -> float:
        whole = self._house.storey - _SINK
        if cut is None or piece.carries:
            return whole
        return 0 if floats(wall, piece, self._house) else min(cut, whole)


def _solid(piece: Piece, height: float, *, is_cut: bool) -> Iterator[Span]:
    """Only a doorway is a hole, and a cut takes its lintel. The rest lie on the wall."""
    low = -_SINK
    for opening in sorted(piece.openings, key=lambda one: one.bottom):
        if opening.kind == "doorway" and opening.bottom < height:
            if opening.bottom > max(low, 0):
                yield low, opening.bottom
            low = height if is_cut else max(low, opening.top)
    if low < height:
        yield low, height


def _block(left: Face, right: Face, piece: Piece, z: Span, floor: int, *, ceiled: bool) -> None:
    half = left.surface
    left.on_top(piece.along, (-half, half), z[1], CUT_TOP)
    if z[0] > 0:
        left.box(piece.along, (-half * 0.99, half * 0.99), (z[0], z[0] + _SINK), WHITE)
    for face, room in ((left, piece.left), (right, piece.right)):
        x, paint = face.span(piece.along), paint_of(room)
        face.on_front(x, half, z, paint)
        if room and room.floor == floor and z[0] <= 0:
            foot(face, x, z[1], room, bare=not piece.openings)
        if room and room.floor + room.storeys == floor + 1 and ceiled:
            cornice(face, x, z[1])
