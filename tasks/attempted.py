"""Whether an output attempted anything, told from its verdict as parsed JSON.

A frozen clip keeps every wall and every clue, so it would flatter the rates of those gates.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, Final

from ..core.sudoku import EMPTY

_LEFT_THE_START: Final = 0.3
"""Corridor widths. Nearer than this, the maze's own rules say that nothing leaves the start."""
_UNPAINTED: Final = -1
"""An ARC cell, as a verdict lists it."""


def maze(verdict: Mapping[str, Any]) -> bool:
    """Something left the start, or a line was drawn."""
    reading = verdict.get("reading", {})
    lines = [reading.get("path", ()), *reading.get("branches", ())]
    return any(
        math.dist(point, reading["start"]) >= _LEFT_THE_START * reading["corridor"]
        for line in lines
        for point in line
    )


def sudoku(verdict: Mapping[str, Any]) -> bool:
    """Something was put into a blank, even if it was illegible or taken out again."""
    reading = verdict.get("reading", {})
    return bool(reading.get("steps")) or any(
        clue == EMPTY and digit != EMPTY
        for rows in zip(reading.get("clues", ()), reading.get("final", ()), strict=True)
        for clue, digit in zip(*rows, strict=True)
    )


def arc(verdict: Mapping[str, Any]) -> bool:
    """A cell of the answer was painted or stated."""
    rows = verdict.get("reading", {}).get("answer") or ()
    return any(cell != _UNPAINTED for row in rows for cell in row)


def math_problem(verdict: Mapping[str, Any]) -> bool:
    """An answer, a step or a number was written. An apology is none of these."""
    reading = verdict.get("reading", {})
    return bool(reading.get("answer") or reading.get("steps")) or any(
        char.isdigit() for line in reading.get("lines", ()) for char in line["text"]
    )


def trip(verdict: Mapping[str, Any]) -> bool:
    """An agent or a ball left its place. With no path read, only a frozen clip did nothing."""
    reading = verdict.get("reading", {})
    if reading.get("path") and reading.get("start") and reading.get("corridor"):
        # In SLAG the branch is the other view's path, which starts in another panel.
        return maze({"reading": {**reading, "branches": ()}})
    return "path" not in reading and physics(verdict)


def edit(verdict: Mapping[str, Any]) -> bool:
    """Something in the room is not as it was."""
    return bool(verdict.get("metrics", {}).get("changed"))


def physics(verdict: Mapping[str, Any]) -> bool:
    """Something moved."""
    return bool(verdict.get("gates")) and not verdict.get("metrics", {}).get("frozen")
