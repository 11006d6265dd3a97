"""Figures that describe a Sudoku attempt and decide nothing."""

from __future__ import annotations

from collections import Counter
from itertools import count, islice
from typing import Any

from ...core.sudoku import EMPTY, ILLEGIBLE
from ...core.sudoku_grid import Cell, as_digits, cells_of, completions, peers
from ...core.verdict import Metric
from ...vision.sudoku.symbols import GridReading, Step
from .rules import clashes

SOLUTIONS = 8
"""Of a puzzle that has several, the nearest of this many is taken as the one that was meant."""
MOST_TRIES = 20_000
"""A redrawn puzzle may have no solution, and proving that can take hours."""
TOGETHER = 1
"""Frames. Entries that begin and settle this close to each other came at once."""


def measure(reading: GridReading, *, has_puzzle: bool = True) -> dict[str, Metric]:
    metrics: dict[str, Metric] = {"blanks_right": _blanks_right(reading)} if has_puzzle else {}
    if reading.frames > 1:
        written = Counter(step.cell for step in reading.steps)
        metrics |= {
            "entries_revised": sum(count > 1 for count in written.values()),
            "stepwise": _is_stepwise(reading),
            "camera_motion": round(reading.camera_motion, 2),
            "camera_zoom": round(reading.camera_zoom, 2),
        }
    return metrics


def reading_of(reading: GridReading) -> dict[str, Any]:
    read: dict[str, Any] = {
        "clues": [list(row) for row in reading.clues],
        "final": [list(row) for row in reading.final],
        "box": list(reading.box),
        "clashes": sorted(map(list, {cell for pair in clashes(reading) for cell in pair})),
    }
    if reading.corners:
        read["corners"] = [list(corner) for corner in reading.corners]
        read["hidden"] = [list(cell) for cell in reading.hidden]
    if reading.frames > 1:
        read["steps"] = [[step.settled, *step.cell, step.digit] for step in reading.steps]
    return read


def _blanks_right(reading: GridReading) -> float | None:
    """None for a puzzle that has no blank, no solution, or a clue that was not read."""
    clues, final = as_digits(reading.clues), as_digits(reading.final)
    blanks = [cell for cell in cells_of(reading.box) if cell not in clues]
    size = len(reading.clues)
    if not blanks or ILLEGIBLE in clues.values() or not _is_sound(clues, reading.box, size):
        return None
    filled = final | clues
    if len(filled) == size * size and _is_sound(filled, reading.box, size):
        return 1.0
    tries = count()

    def while_patient(digits: list[int]) -> list[int]:
        return digits if next(tries) < MOST_TRIES else []

    solutions = islice(completions(clues, reading.box, while_patient), SOLUTIONS)
    right = max((sum(final.get(c) == grid[c] for c in blanks) for grid in solutions), default=None)
    return None if right is None else round(right / len(blanks), 4)


def _is_sound(digits: dict[Cell, int], box: tuple[int, int], size: int) -> bool:
    near = peers(box)
    return all(
        EMPTY < digit <= size and digit not in map(digits.get, near[cell])
        for cell, digit in digits.items()
    )


def _is_stepwise(reading: GridReading) -> bool:
    """Something was written, no step broke a rule, and most entries did not come at once."""
    board, near = as_digits(reading.clues), peers(reading.box)
    for step in reading.steps:
        if step.digit and step.digit in map(board.get, near[step.cell]):
            return False
        board[step.cell] = step.digit
    entries = list({step.cell: step for step in reading.steps if step.digit}.values())
    together = max((sum(_are_together(a, b) for b in entries) for a in entries), default=0)
    return together == 1 or 0 < together <= len(entries) / 2


def _are_together(one: Step, other: Step) -> bool:
    return 0 <= other.began - one.began <= TOGETHER * (one.settled > one.began) and (
        abs(other.settled - one.settled) <= TOGETHER + (one.settled - one.began) // 2
    )
