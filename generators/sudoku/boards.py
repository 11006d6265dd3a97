"""A puzzle together with the way in which it is drawn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from ...core.errors import UsageError
from ...core.item import Item
from ...core.media.frame import Pixels
from ...core.sudoku import SudokuPuzzle
from ...core.sudoku_grid import Box, Cell, Digits, as_digits
from .grids import deductions
from .marks import Colour, Mark

Point = tuple[float, float]
"""(x, y) in pixels."""
BLACK: Final = (0, 0, 0)
WHITE: Final = (255, 255, 255)
BLUE: Final = (20, 70, 210)


@dataclass(frozen=True)
class Look:
    """The defaults are those of our own items."""

    size: tuple[int, int]
    """(width, height) of the picture."""
    left: int
    top: int
    cell: int
    thin: int = 2
    thick: int = 6
    """Of the box lines, in pixels."""
    outer: int = 6
    paper: Colour = WHITE
    surround: Colour = WHITE
    thin_ink: Colour = BLACK
    thick_ink: Colour = BLACK
    shade: Colour = WHITE
    shaded: frozenset[Cell] = frozenset()
    digit: float = 0.55
    """A digit's height, as a share of the cell."""
    clue_font: str = "dejavu"
    clue_ink: Colour = BLACK
    entry_font: str = "dejavu"
    entry_ink: Colour = BLUE
    by_hand: bool = False
    """Entries are shifted, slanted and turned a little."""
    captions: tuple[tuple[str, Point, int], ...] = ()
    """Each with its middle and its em, in pixels."""
    photograph: int = 0
    """Seeds the perspective and the light. 0 is a flat drawing."""

    @property
    def dark(self) -> bool:
        return sum(self.paper) < 3 * 128


@dataclass(frozen=True)
class Board:
    clues: Digits
    box: Box
    look: Look
    style: str = "own"

    @property
    def size(self) -> int:
        return self.box[0] * self.box[1]

    @cached_property
    def entries(self) -> Digits:
        """The digits of the blanks, in a logical order."""
        return dict(deductions(self.clues, self.box))

    @property
    def solution(self) -> Digits:
        return self.clues | self.entries

    def clue(self, text: object) -> Mark:
        return Mark(str(text), self.look.clue_font, self.look.digit, self.look.clue_ink)

    def entry(self, cell: Cell, text: object) -> Mark:
        look = self.look
        quirk = look.by_hand * (1 + cell[0] * self.size + cell[1] + 81 * (look.left + look.cell))
        return Mark(str(text), look.entry_font, look.digit, look.entry_ink, quirk)

    def centre(self, cell: Cell) -> Point:
        look = self.look
        return look.left + (cell[1] + 0.5) * look.cell, look.top + (cell[0] + 0.5) * look.cell

    def area(self, cell: Cell) -> tuple[slice, slice]:
        side = self.look.cell
        x, y = self.look.left + cell[1] * side, self.look.top + cell[0] * side
        return slice(y, y + side), slice(x, x + side)

    def rule_lines(self, page: Pixels) -> None:
        look, span = self.look, self.size * self.look.cell
        lines = []
        for axis, step in enumerate(self.box):
            for k in range(self.size + 1):
                if k % self.size == 0:
                    lines.append((1, look.outer, look.thick_ink, axis, k))
                elif k % step == 0 and 1 not in self.box:
                    lines.append((1, look.thick, look.thick_ink, axis, k))
                else:
                    lines.append((0, look.thin, look.thin_ink, axis, k))
        corner = (look.top, look.left)
        for _, width, ink, axis, k in sorted(lines):
            at = corner[axis] + k * look.cell - width // 2
            start = corner[1 - axis] - look.outer // 2
            view = np.swapaxes(page, 0, axis)
            view[max(0, at) : at + width, max(0, start) : start + span + look.outer] = ink


def board_of(item: Item) -> Board:
    puzzle = SudokuPuzzle.model_validate(item.puzzle)
    if (at := puzzle.layout) is None:
        raise UsageError(f"{item.id} has no layout, so it cannot be drawn")
    look = Look((at.width, at.height), at.left, at.top, at.cell)
    return Board(as_digits(puzzle.clues), puzzle.box, look)
