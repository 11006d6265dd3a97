"""Puzzles that can be solved one forced digit at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...core.sudoku_grid import Box, Cell, Digits, candidates, cells_of, completions, peers, units
from ..dice import Dice


def deductions(clues: Mapping[Cell, int], box: Box) -> Iterator[tuple[Cell, int]]:
    """Entries in an order in which each is forced by what stands before it."""
    open_cells = candidates(clues, box)
    while step := _only_digit(open_cells) or _only_place(open_cells, box):
        yield step
        cell, digit = step
        del open_cells[cell]
        for other in peers(box)[cell] & open_cells.keys():
            open_cells[other].discard(digit)


def make_puzzle(box: Box, clue_count: int, dice: Dice) -> Digits:
    """Exactly that many clues. Every blank is forced in turn, so there is one solution."""
    while True:
        clues = next(completions({}, box, dice.shuffled))
        for cell in dice.shuffled(cells_of(box)):
            digit = clues.pop(cell)
            # Once this digit is won back, the rest follows as it did before.
            if (cell, digit) not in deductions(clues, box):
                clues[cell] = digit
            if len(clues) == clue_count:
                return clues


def _only_digit(open_cells: Mapping[Cell, set[int]]) -> tuple[Cell, int] | None:
    """A cell that has one digit left."""
    return next(((cell, min(left)) for cell, left in open_cells.items() if len(left) == 1), None)


def _only_place(open_cells: Mapping[Cell, set[int]], box: Box) -> tuple[Cell, int] | None:
    """A digit that has one cell left in a row, column or box."""
    for unit in units(box):
        once: set[int] = set()
        twice: set[int] = set()
        for cell in unit:
            if left := open_cells.get(cell):
                twice |= once & left
                once |= left
        if once != twice:
            digit = min(once - twice)
            return next(cell for cell in unit if digit in open_cells.get(cell, ())), digit
    return None


def exchange(solution: Mapping[Cell, int], start: Cell, digit: int, box: Box) -> Digits:
    """The cells that must trade two digits for `start` to hold `digit` in a grid still valid."""
    other = {solution[start]: digit, digit: solution[start]}
    changed, waiting = {start: digit}, [start]
    while waiting:
        for cell in sorted(peers(box)[waiting.pop()]):
            if solution[cell] in other and cell not in changed:
                changed[cell] = other[solution[cell]]
                waiting.append(cell)
    return changed
