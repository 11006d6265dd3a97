"""Full grids, and puzzles that can be solved one forced digit at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from ...core.sudoku import EMPTY, Rows
from ..dice import Dice

Cell = tuple[int, int]
"""(row, column)."""
Box = tuple[int, int]
"""(rows, columns) of a box. A box of one row makes a Latin square."""
Digits = dict[Cell, int]
"""The filled cells."""


@cache
def cells_of(box: Box) -> tuple[Cell, ...]:
    size = box[0] * box[1]
    return tuple(product(range(size), range(size)))


def box_of(cell: Cell, box: Box) -> Cell:
    return cell[0] // box[0], cell[1] // box[1]


@cache
def units(box: Box) -> tuple[tuple[Cell, ...], ...]:
    """Every row, column and box."""
    found: dict[object, list[Cell]] = {}
    for cell in cells_of(box):
        for name in (("row", cell[0]), ("column", cell[1]), box_of(cell, box)):
            found.setdefault(name, []).append(cell)
    return tuple(dict.fromkeys(map(tuple, found.values())))


@cache
def peers(box: Box) -> dict[Cell, frozenset[Cell]]:
    """For each cell, the others that may not hold its digit."""
    return {
        cell: frozenset(other for unit in units(box) if cell in unit for other in unit) - {cell}
        for cell in cells_of(box)
    }


def as_rows(digits: Mapping[Cell, int], size: int) -> Rows:
    return tuple(tuple(digits.get((r, c), EMPTY) for c in range(size)) for r in range(size))


def as_digits(rows: Rows) -> Digits:
    return {(r, c): d for r, row in enumerate(rows) for c, d in enumerate(row) if d != EMPTY}


def completions(given: Mapping[Cell, int], box: Box, dice: Dice) -> Iterator[Digits]:
    """Every full grid that holds these digits, in random order."""

    def extend(digits: Digits, open_cells: dict[Cell, set[int]]) -> Iterator[Digits]:
        if not open_cells:
            yield digits
            return
        cell = min(open_cells, key=lambda cell: len(open_cells[cell]))
        near = peers(box)[cell]
        for digit in dice.shuffled(sorted(open_cells[cell])):
            rest = {c: s - {digit} if c in near else s for c, s in open_cells.items() if c != cell}
            yield from extend(digits | {cell: digit}, rest)

    return extend(dict(given), _candidates(given, box))


def deductions(clues: Mapping[Cell, int], box: Box) -> Iterator[tuple[Cell, int]]:
    """Entries in an order in which each is forced by what stands before it."""
    open_cells = _candidates(clues, box)
    while step := _only_digit(open_cells) or _only_place(open_cells, box):
        yield step
        cell, digit = step
        del open_cells[cell]
        for other in peers(box)[cell] & open_cells.keys():
            open_cells[other].discard(digit)


def make_puzzle(box: Box, clue_count: int, dice: Dice) -> Digits:
    """Exactly that many clues. Every blank is forced in turn, so there is one solution."""
    while True:
        clues = next(completions({}, box, dice))
        for cell in dice.shuffled(cells_of(box)):
            digit = clues.pop(cell)
            # Once this digit is won back, the rest follows as it did before.
            if (cell, digit) not in deductions(clues, box):
                clues[cell] = digit
            if len(clues) == clue_count:
                return clues


def _candidates(digits: Mapping[Cell, int], box: Box) -> dict[Cell, set[int]]:
    every = set(range(1, box[0] * box[1] + 1))
    return {
        cell: every.difference(map(digits.get, near))
        for cell, near in peers(box).items()
        if cell not in digits
    }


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
