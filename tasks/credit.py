"""The progress, from 0 to 1, that a shaped reward pays for in one verdict.

A task's `progress` metric describes an attempt, and a policy would exploit it: it counts lucky
guesses, and what was gained by cheating. These functions count neither.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Final

from ..core.arc import PALETTE, ArcPuzzle
from ..core.sudoku import EMPTY, SudokuPuzzle
from ..core.verdict import Gate, Verdict

_UNPAINTED: Final = -1
"""In the reading of an ARC answer."""


def violations(verdict: Verdict) -> list[Gate]:
    """The broken rules. A failed outcome gate only says that the task is not finished."""
    return [gate for gate in verdict.gates if gate.passed is False and gate.kind != "outcome"]


def unless_violated(verdict: Verdict, metric: str | None) -> float:
    """The metric as it stands, for a task that does not say how much of it was fairly earned."""
    if metric is None or violations(verdict):
        return 0.0
    return float(verdict.metrics.get(metric) or 0)


def walk(verdict: Verdict, puzzle: object) -> float:
    """A stroke or a list of moves has an order, and `progress` stops at its first illegal move."""
    if any(gate.kind == "integrity" for gate in violations(verdict)):
        return 0.0
    return float(verdict.metrics.get("progress") or 0)


def sudoku(verdict: Verdict, puzzle: SudokuPuzzle) -> float:
    """Each wrong entry cancels a right one, so filling the blanks at random earns nothing."""
    share = unless_violated(verdict, "blanks_right")
    if not share:
        return 0.0
    cells = zip(chain(*puzzle.clues), chain(*verdict.reading["final"]), strict=True)
    entries = [entry for clue, entry in cells if clue == EMPTY]
    hidden = [verdict.reading["final"][r][c] for r, c in verdict.reading.get("hidden", ())]
    # A hidden entry may have been changed since it was last shown.
    right = round(share * len(entries)) - sum(entry != EMPTY for entry in hidden)
    wrong = sum(entry != EMPTY for entry in entries) - right
    return max(0, right - wrong) / len(entries)


def arc(verdict: Verdict, puzzle: ArcPuzzle) -> float:
    """How much of the way the answer gets from the best guess that takes no thought to the key."""
    if violations(verdict) or not verdict.metrics.get("size_right"):
        return 0.0
    key, answer = list(chain(*puzzle.test.output)), list(chain(*verdict.reading["answer"]))
    return max(0.0, min(_gain(answer, guess, key) for guess in _guesses(puzzle) if guess != key))


def _guesses(puzzle: ArcPuzzle) -> Iterator[list[int]]:
    """One colour all over, or a copy of a grid that the puzzle shows."""
    rows, columns = len(puzzle.test.output), len(puzzle.test.output[0])
    for colour in range(len(PALETTE)):
        yield [colour] * (rows * columns)
    for grid in puzzle.given_grids:
        if (len(grid), len(grid[0])) == (rows, columns):
            yield list(chain(*grid))


def _gain(answer: list[int], guess: list[int], key: list[int]) -> float:
    """The guess's wrong cells that the answer mends, less the right ones that it spoils."""
    cells = list(zip(answer, guess, key, strict=True))
    mended = sum(drawn == wanted != guessed for drawn, guessed, wanted in cells)
    spoiled = sum(
        guessed == wanted and drawn not in (wanted, _UNPAINTED) for drawn, guessed, wanted in cells
    )
    return (mended - spoiled) / sum(guessed != wanted for _, guessed, wanted in cells)
