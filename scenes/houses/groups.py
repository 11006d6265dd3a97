"""Furniture that belongs together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...core.dice import Dice
from ..catalogue import KINDS
from .boxes import Box
from .placing import Group, Piece, Size

_STANDING: Final = 42
"""From a thing's front to the middle of one who uses it."""
_GAP: Final = 4
_FARTHEST_SOFA: Final = 400
"""From the wall behind the television to the sofa's back."""


class Showroom:
    """One room's furniture. Things of one kind match there, as a set of chairs does."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._chosen: dict[str, tuple[str, Size]] = {}

    def model(self, name: str) -> tuple[str, Size]:
        """A colour, and a size in even centimetres. Widths vary a little."""
        if name not in self._chosen:
            kind = KINDS[name]
            width, depth, height = kind.size
            width *= self._dice.uniform(0.9, 1.1) if width > 0.85 else 1
            size = round(width * 50) * 2, round(depth * 50) * 2, round(height * 100)
            self._chosen[name] = self._dice.choice(kind.colours), size
        return self._chosen[name]

    def piece(self, name: str, along: int = 0, out: int | None = None, turn: int = 0) -> Piece:
        """Against the wall, unless `out` says where its middle is."""
        colour, size = self.model(name)
        return Piece(name, colour, size, along, size[1] // 2 if out is None else out, turn)

    def row(self, *names: str) -> Group:
        pieces, reached = [], 0
        for name in names:
            width = self.model(name)[1][0]
            pieces.append(self.piece(name, reached + width // 2))
            reached += width
        return Group(pieces, *_access(pieces))

    def bed(self, nightstands: int, *, single: bool = False) -> Group:
        bed = self.piece("bed")
        if single:
            bed = bed._replace(size=(96, *bed.size[1:]))
        reach = (bed.size[0] + self.model("nightstand")[1][0]) // 2 + _GAP
        sides = self._dice.shuffled((-1, 1))
        beside = [self.piece("nightstand", side * reach) for side in sides[:nightstands]]
        stand = (sides[0] * (bed.size[0] // 2 + _STANDING), 140)
        clear = [Box(p.box.west, p.box.north, p.box.east, bed.box.north) for p in beside]
        return Group([bed, *beside], [stand], clear, central=not single)

    def lounge(self, depth: int, *, armchair: bool) -> Group:
        """A sofa faces the television, from the opposite wall if that is near enough."""
        back = depth if depth <= _FARTHEST_SOFA else 300
        stand = self.piece("tv stand")
        sofa = self.piece("sofa", 0, back - self.model("sofa")[1][1] // 2, 180)
        table = self.piece("coffee table", 0, sofa.box.south - 62)
        pieces = [sofa, stand, table, self.piece("rug", 0, table.out - 10)]
        side = self._dice.choice((-1, 1))
        if armchair:
            pieces.append(self.piece("armchair", side * 145, table.out - 10, side * 90))
        view = Box(stand.box.west, stand.box.north, stand.box.east, sofa.box.south)
        beside = (-side * (table.box.east + _STANDING), table.out - 20)
        return Group(pieces, [beside], [view], central=True)

    def dining(self, chairs: int) -> Group:
        """Round the origin, with 2, 4 or 6 chairs."""
        table = self.piece("dining table", 0, 0)
        if chairs == 2:
            table = table._replace(size=(84, 76, table.size[2]))
        pulled = self.model("chair")[1][1] // 2 + 2
        x, y = table.box.east + pulled, table.box.north + pulled
        ends = [(-x, 0, 270), (x, 0, 90)]
        sides = [(at, out, turn) for at in (-32, 32) for out, turn in ((-y, 0), (y, 180))]
        seats = {2: ends, 4: sides, 6: sides + ends}[chairs]
        pieces = [table, *(self.piece("chair", *seat) for seat in seats)]
        return Group(pieces, clear=[piece.box.grown(25) for piece in pieces])

    def breakfast_table(self) -> Group:
        """For two, with its side to the wall."""
        pieces = self.dining(2).pieces
        out = pieces[0].box.north
        return Group([piece._replace(out=out) for piece in pieces], [(0, 2 * out + _STANDING)])

    def desk(self) -> Group:
        desk = self.piece("desk")
        chair = self.piece("chair", 0, desk.box.north + self.model("chair")[1][1] // 2 + 2, 180)
        return Group([desk, chair], [(0, chair.box.north + _STANDING)], [chair.box.grown(30)])

    def rug(self, size: tuple[int, int]) -> Group:
        rug = self.piece("rug", 0, 0)
        return Group([rug._replace(size=(*size, rug.size[2]))])


def _access(pieces: Sequence[Piece]) -> tuple[list[tuple[int, int]], list[Box]]:
    """Only what has a front needs room before it."""
    used = [piece for piece in pieces if KINDS[piece.name].faces or piece.size[0] > 100]
    stands = [(piece.along, piece.box.north + _STANDING) for piece in used]
    return stands, [Box(p.box.west, p.box.north, p.box.east, p.box.north + 60) for p in used]
