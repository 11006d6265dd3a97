"""The cells of a Sudoku, the units that they form, and the ways to fill them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import product

from .sudoku import EMPTY, Rows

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


def completions(
    given: Mapping[Cell, int], box: Box, order: Callable[[list[int]], Iterable[int]] = iter
) -> Iterator[Digits]:
    """Every full grid that holds these digits, trying digits in that order."""

    def extend(digits: Digits, open_cells: dict[Cell, set[int]]) -> Iterator[Digits]:
        if not open_cells:
            yield digits
            return
        cell = min(open_cells, key=lambda cell: len(open_cells[cell]))
        near = peers(box)[cell]
        for digit in order(sorted(open_cells[cell])):
            rest = {c: s - {digit} if c in near else s for c, s in open_cells.items() if c != cell}
            yield from extend(digits | {cell: digit}, rest)

    return extend(dict(given), candidates(given, box))


def candidates(digits: Mapping[Cell, int], box: Box) -> dict[Cell, set[int]]:
    every = set(range(1, box[0] * box[1] + 1))
    return {
        cell: every.difference(map(digits.get, near))
        for cell, near in peers(box).items()
        if cell not in digits
    }
