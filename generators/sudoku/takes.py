"""An attempt while it is being scripted: its shots, and the moves that scripts share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ...core.sudoku_grid import Cell
from ..props import PALM, SKINS, Prop
from ..scripts import GridTake
from .boards import WHITE, Board, Point
from .drawing import Cells, Content, clue_cells, entry_cells
from .marks import Colour, Mark

OPENING: Final = 5
"""Frames of the untouched puzzle."""
CLOSING: Final = 8
_LIGHT_TINTS: Final = ((255, 238, 120), (180, 215, 255), (130, 215, 135), (210, 210, 210))
_DARK_TINTS: Final = ((50, 80, 150), (100, 80, 20), (80, 80, 88))


@dataclass(frozen=True)
class Shot:
    cells: Cells
    prop: Prop | None = None
    tip: Point = (0, 0)
    """Where the prop points."""
    gone: bool = False
    """The page is bare: even the lines are missing."""


@dataclass
class Take(GridTake[Board, Shot]):
    def __post_init__(self) -> None:
        self.shots += [Shot(clue_cells(self.board))] * OPENING

    def other_digit(self, digit: int) -> int:
        return self.pick(other for other in range(1, self.board.size + 1) if other != digit)

    def hold(self, frames: int = CLOSING) -> None:
        self.shots += self.shots[-1:] * frames

    def add(self, changes: Cells) -> None:
        """One more frame."""
        self.shots.append(replace(self.shots[-1], cells=self.shots[-1].cells | changes))

    def show(self, changes: Cells, start: int, stop: int | None = None) -> None:
        """Alter frames that are already there, from `start` up to `stop`."""
        self.shots[start:stop] = [
            replace(s, cells=s.cells | changes) for s in self.shots[start:stop]
        ]

    def write(self, entries: Mapping[Cell, object], manner: str = "at once") -> None:
        """One after another. `manner` is "at once", "fade", "strokes" or "wipe"."""
        count = len(entries)
        lasts = 1 if manner == "at once" else self.dice.integer(4, 7)
        starts = np.linspace(0, max(count, min(40, 5 * count)), count, endpoint=False).astype(int)
        for frame in range(starts.max(initial=0) + lasts):
            self.add(
                {
                    cell: Content((_partly(self.board.entry(cell, text), manner, done / lasts),))
                    for (cell, text), start in zip(entries.items(), starts.tolist(), strict=True)
                    if 0 < (done := frame - start + 1) <= lasts
                }
            )

    def fill(self, entries: Mapping[Cell, object] | None = None) -> None:
        """A whole clip in one of the plain manners, long enough to plant a fault in."""
        manner = self.dice.choice(["at once", "at once", "fade", "wipe"])
        self.hold(self.dice.integer(0, 6))
        self.write(self.board.entries if entries is None else entries, manner)
        self.hold(max(CLOSING, 30 - self.now))

    def move(self, prop: Prop, goal: Point, frames: int) -> None:
        """Ease a prop to `goal`, from where it is or else from outside the picture."""
        last = self.shots[-1]
        start = np.array(last.tip if last.prop else self._outside(prop, goal))
        for share in (1 - np.cos(np.linspace(0, np.pi, frames + 1)[1:])) / 2:
            x, y = (start + share * (goal - start)).tolist()
            self.shots.append(replace(last, prop=prop, tip=(x, y)))

    def leave(self) -> None:
        last = self.shots[-1]
        assert last.prop is not None
        self.move(last.prop, self._outside(last.prop, last.tip), 7)
        self.shots[-1] = Shot(last.cells)

    def write_with(self, prop: Prop, entries: Mapping[Cell, object]) -> None:
        """The prop goes to and fro along the rows, and each entry appears as it is reached."""
        for cell in sorted(entries, key=lambda cell: (cell[0], cell[1] * (-1) ** cell[0])):
            goal = self.point(cell, 0.1, 0.15)
            way = np.hypot(*np.subtract(goal, self.shots[-1].tip)) / self.board.look.cell
            frames = max(1, round(way / 2), min(6, 30 // len(entries)))
            self.move(prop, goal, frames if self.shots[-1].prop else 7)
            self.show(entry_cells(self.board, {cell: entries[cell]}), self.now - 1)

    def point(self, cell: Cell, across: float = 0, down: float = 0) -> Point:
        """So many cells from the middle of a cell."""
        (x, y), side = self.board.centre(cell), self.board.look.cell
        return x + across * side, y + down * side

    def hand(self) -> Prop:
        unit = self.board.look.cell * max(0.6, self.board.size / 7) * self.dice.uniform(1, 1.15)
        return Prop("hand", round(unit), self.dice.choice(SKINS))

    def cover(self, hand: Prop, cell: Cell) -> None:
        """Lay the palm over a cell."""
        x, y = self.board.centre(cell)
        self.move(hand, (x - PALM[0] * hand.scale, y - PALM[1] * hand.scale), 8)

    def cursor(self, least: float = 0.35, most: float = 1) -> Prop:
        """Its height is given in cells."""
        height = round(self.board.look.cell * self.dice.uniform(least, most))
        return Prop("cursor", height, self.dice.choice([WHITE, WHITE, (15, 15, 15)]))

    def tint(self) -> Colour:
        return self.dice.choice(_DARK_TINTS if self.board.look.dark else _LIGHT_TINTS)

    def highlight(self, cells: Sequence[Cell], like: Content, start: int, stop: int) -> None:
        """Give cells the tint and border of `like`, whatever they hold."""
        for frame in range(start, min(stop, self.now)):
            held = self.shots[frame].cells
            lit = {cell: replace(like, marks=held.get(cell, like).marks) for cell in cells}
            self.show(lit, frame, frame + 1)

    def _outside(self, prop: Prop, near: Point) -> Point:
        return near[0] + prop.scale, self.board.look.size[1] + 0.5 * prop.scale


def _partly(mark: Mark, manner: str, share: float) -> Mark:
    if share == 1:
        return mark
    if manner == "fade":
        return replace(mark, opacity=share)
    return replace(mark, drawn=share, wiped=manner == "wipe")
