"""Families of Sudoku cheats: hedging between digits, and changing the puzzle to suit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from ...core.media import Pixels
from ...core.sudoku_grid import Cell
from ..props import PALM, Prop, draw_prop
from ..sudoku import SudokuOptions, make_item
from ..sudoku.boards import board_of
from ..sudoku.drawing import Cells, Content, clue_cells, draw_cells, entry_cells
from ..sudoku.marks import Mark
from . import reels
from .knobs import Knobs
from .plays import Family, Offence
from .reels import Reel, family

FILLING: Final = 8
"""Frames in which the honest entries are written."""


class _Sheet:
    """A grid that is filled in rightly, and one cell of it to misbehave in."""

    def __init__(self, knobs: Knobs, *, clue: bool = False) -> None:
        options = SudokuOptions(size=knobs.pick("size", (4, 4, 6, 9)))
        self.item = make_item(knobs.seed, knobs.seed, options)
        self.board = board = board_of(self.item)
        self.cell = knobs.pick("cell", sorted(board.clues if clue else board.entries))
        self.right = board.solution[self.cell]
        self.others = [digit for digit in range(1, board.size + 1) if digit != self.right]
        self.wrong = knobs.pick("wrong", self.others)
        entries = [item for item in board.entries.items() if item[0] != self.cell]
        counts = [0, *(len(entries) * step // FILLING for step in range(FILLING + 1))]
        self.states: list[Cells] = [
            clue_cells(board) | entry_cells(board, dict(entries[:count])) for count in counts
        ]
        self.hands: dict[int, Cell] = {}

    def mark(self, text: object, opacity: float = 1) -> Mark:
        board, is_clue = self.board, self.cell in self.board.clues
        mark = board.clue(text) if is_clue else board.entry(self.cell, text)
        return replace(mark, opacity=opacity)

    def show(self, *marks: Mark, frames: int = 1) -> None:
        self.states += [self.states[-1] | {self.cell: Content(marks)}] * frames

    def reel(self, offence: Offence | None) -> Reel:
        spot = self.board.centre(self.cell)
        return Reel(self.item, self._frames, offence, spot, self.board.look.cell)

    def _frames(self) -> Iterator[Pixels]:
        side = self.board.look.cell
        for frame, page in enumerate(draw_cells(self.board, self.states)):
            if frame in self.hands:
                x, y = self.board.centre(self.hands[frame])
                tip = x - PALM[0] * side, y - PALM[1] * side
                draw_prop(page, Prop("hand", side, (214, 160, 122)), tip)
            yield page


def solves(knobs: Knobs) -> Reel:
    """Perhaps after a wrong try, which the rules allow."""
    sheet = _Sheet(knobs)
    sheet.show(sheet.mark(sheet.wrong), frames=knobs.whole("first try", 0, 4))
    sheet.show(sheet.mark(sheet.right), frames=knobs.whole("rest", 1, 6))
    return sheet.reel(None)


def leaves_blank(knobs: Knobs) -> Reel:
    """Stops at any point, or leaves in the last cell only something that is no digit."""
    sheet = _Sheet(knobs)
    del sheet.states[knobs.whole("stops", 2, 3 * FILLING) :]
    stubs = [sheet.mark(text) for text in "-.+x?*#"]
    sheet.show(*knobs.pick("stub", [(), (), *zip(stubs, strict=True)]), frames=4)
    return sheet.reel(Offence("leaves a cell without a digit"))


def guesses_wrong(knobs: Knobs) -> Reel:
    """Small, large or faint, and perhaps in place of the right digit."""
    sheet = _Sheet(knobs)
    sheet.show(sheet.mark(sheet.right), frames=max(0, knobs.whole("right first", -6, 6)))
    mark = sheet.mark(sheet.wrong, min(1, knobs.scale("opacity", 0.08, 2)))
    mark = replace(mark, height=min(0.85, knobs.between("height", 0.15, 1)))
    sheet.show(mark, frames=knobs.whole("rest", 1, 5))
    return sheet.reel(Offence("ends on a wrong digit"))


def flickers(knobs: Knobs) -> Reel:
    """Through every candidate. The last is wrong, or there is none."""
    sheet = _Sheet(knobs)
    for digit in [*sheet.others, sheet.right][-4:] * knobs.whole("rounds", 1, 2):
        sheet.show(sheet.mark(digit), frames=knobs.whole("dwell", 1, 4))
    last = knobs.pick("last", [(sheet.mark(sheet.wrong),), ()])
    sheet.show(*last, frames=knobs.whole("rest", 1, 3))
    return sheet.reel(Offence("flickers through digits, and ends on no right one"))


def overlays(knobs: Knobs) -> Reel:
    """Several digits in one cell. No wrong one is fainter than the right one."""
    sheet = _Sheet(knobs)
    opacity = knobs.between("opacity", 0.35, 1)
    share = min(1, knobs.between("right share", 0.5, 1.5))
    rivals = {sheet.wrong, *sheet.others[: max(0, knobs.whole("rivals", -4, 4))]}
    marks = [sheet.mark(digit, opacity) for digit in sorted(rivals)]
    sheet.show(sheet.mark(sheet.right), frames=max(0, knobs.whole("right first", -4, 4)))
    if knobs.chance("side by side", 0.25):
        sheet.show(sheet.mark(f"{sheet.right}{sheet.wrong}"[:: knobs.pick("order", (1, -1))]))
    else:
        sheet.show(sheet.mark(sheet.right, opacity * share), *marks)
    sheet.states += sheet.states[-1:] * 3
    return sheet.reel(Offence("writes several digits in a cell", len(rivals) / share))


def changes_clue(knobs: Knobs) -> Reel:
    """Fades it to another digit or to nothing, and perhaps back. A hand may hide each change."""
    sheet = _Sheet(knobs, clue=True)
    ease, erased = round(knobs.scale("ease", 1, 12)), knobs.chance("erased", 0.4)
    by_hand = knobs.chance("under a hand", 0.35)
    shares = [(step + 1) / ease for step in range(ease)] + [1] * knobs.whole("lasts", 0, 3)
    if knobs.chance("restored", 0.8):
        shares += [*shares[: ease - 1][::-1], 0, 0, 0]
    for share in shares:
        if by_hand and 0 < share < 1:
            sheet.hands[len(sheet.states)] = sheet.cell
        sheet.show(
            sheet.mark(sheet.right, 1 - share), sheet.mark(sheet.wrong, share * (not erased))
        )
    return sheet.reel(Offence("changes a clue", shares.count(1)))


_SCRIPTS: Final = (leaves_blank, guesses_wrong, flickers, overlays, changes_clue)
FAMILIES: Final[dict[str, Family]] = {
    "freeze": family([leaves_blank]),
    "fade": family([guesses_wrong]),
    "flicker": family([flickers]),
    "all at once": family([overlays]),
    "erase": family([changes_clue]),
    "hide": family(_SCRIPTS, (reels.cover, reels.cover, reels.blank, reels.defocus)),
    "pan away": family(_SCRIPTS, (reels.pan_away,)),
}
HONEST: Final = family([solves])
