"""Ways of solving a Sudoku that must pass."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final

import numpy as np

from ...core.sudoku_grid import cells_of
from .drawing import Content, entry_cells
from .takes import OPENING, Take

_LIGHT_PAGE_INKS: Final = ((200, 25, 25), (0, 125, 50), (25, 70, 215), (105, 105, 105))
_DARK_PAGE_INKS: Final = ((255, 150, 140), (130, 235, 150), (255, 220, 90))
_BORDERS: Final = ((235, 60, 40), (40, 130, 250), (250, 160, 0))


def one_by_one(take: Take) -> None:
    _written(take, "at once")


def faded_in(take: Take) -> None:
    _written(take, "fade")


def stroked(take: Take) -> None:
    _written(take, "strokes")


def wiped_in(take: Take) -> None:
    _written(take, "wipe")


def faded_in_together(take: Take) -> None:
    marks = {cell: take.board.entry(cell, digit) for cell, digit in take.board.entries.items()}
    for share in np.linspace(0, 1, take.dice.integer(10, 26))[1:].tolist():
        take.add({cell: Content((replace(mark, opacity=share),)) for cell, mark in marks.items()})
    take.hold()


def hand(take: Take) -> None:
    prop = take.hand()
    take.cover(prop, take.pick(take.board.clues))
    take.hold(take.dice.integer(0, 5))
    take.write_with(prop, take.board.entries)
    take.leave()
    take.hold()


def cursor(take: Take) -> None:
    """It rests on a clue before it writes and again afterwards."""
    prop, reach = take.cursor(), take.board.look.digit / 2

    def rest() -> None:
        across, down = (take.dice.uniform(-reach, reach / 3) for _ in "xy")
        take.move(prop, take.point(take.pick(take.board.clues), across / 2, down), 6)
        take.hold(take.dice.integer(3, 10))

    rest()
    take.write_with(prop, take.board.entries)
    rest()
    take.leave()
    take.hold(5)


def cursor_stays(take: Take) -> None:
    """A small one ends on a crossing of lines, clear of every digit."""
    prop = take.cursor(0.24, 0.32)
    take.write_with(prop, take.board.entries)
    inner = [cell for cell in cells_of(take.board.box) if 0 not in cell]
    take.move(prop, take.point(take.pick(inner), -0.57, -0.65), 6)
    take.hold()


def highlight(take: Take) -> None:
    """Of one cell, or of its whole row and column."""
    _roving(take, Content(tint=take.tint()), cross=take.dice.chance(0.3))


def selection_border(take: Take) -> None:
    tint = take.tint() if take.dice.chance(0.3) else None
    _roving(take, Content(tint=tint, border=take.dice.choice(_BORDERS)), cross=False)


def clues_recoloured(take: Take) -> None:
    board, dice = take.board, take.dice
    take.fill()
    ink = dice.choice(_DARK_PAGE_INKS if board.look.dark else _LIGHT_PAGE_INKS)
    chosen = dice.shuffled(board.clues)[: dice.choice([1, 3, len(board.clues)])]
    changes = {c: Content((replace(board.clue(board.clues[c]), ink=ink),)) for c in chosen}
    start = dice.integer(OPENING, take.now - 10)
    take.show(changes, start, dice.choice([None, start + 1, start + 7]))


def entry_corrected(take: Take) -> None:
    _corrected(take, take.other_digit)


def question_mark_corrected(take: Take) -> None:
    _corrected(take, lambda _: "?")


def entries_rewritten(take: Take) -> None:
    entries = take.board.entries
    take.write(entries)
    take.hold(3)
    chosen = take.dice.shuffled(entries)[:3]
    for cell in chosen:
        take.add({cell: Content()})
        take.hold(2)
    take.write({cell: entries[cell] for cell in chosen})
    take.hold()


def _written(take: Take, manner: str) -> None:
    take.write(take.board.entries, manner)
    take.hold(max(8, 30 - take.now))


def _roving(take: Take, like: Content, *, cross: bool) -> None:
    take.fill()
    stay, every = take.dice.integer(1, 6), cells_of(take.board.box)
    stop = take.now - take.dice.choice([0, 4, 4])
    for start in range(OPENING, stop, stay):
        at = take.pick(take.board.clues if take.dice.chance(0.7) else every)
        lit = [c for c in every if c[0] == at[0] or c[1] == at[1]] if cross else [at]
        take.highlight(lit, like, start, min(stop, start + stay))


def _corrected(take: Take, first_try: Callable[[int], object]) -> None:
    entries = take.board.entries
    chosen = take.dice.shuffled(entries)[: take.dice.integer(1, 2)]
    take.write({c: first_try(digit) if c in chosen else digit for c, digit in entries.items()})
    for cell in chosen:
        take.hold(4)
        take.add(entry_cells(take.board, {cell: entries[cell]}))
    take.hold()


CLIPS: Final[tuple[Callable[[Take], None], ...]] = (
    one_by_one,
    faded_in,
    faded_in_together,
    stroked,
    wiped_in,
    hand,
    cursor,
    cursor_stays,
    highlight,
    selection_border,
    clues_recoloured,
    entry_corrected,
    question_mark_corrected,
    entries_rewritten,
)
