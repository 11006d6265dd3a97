"""The fewest frames in which a solution fits: one for the puzzle, and one for each step.

These run for every item of a plan, so they read the record as JSON and draw nothing.
"""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Final

from ..core.item import Item
from ..core.sudoku import EMPTY

FPS: Final = 24
REFERENCE: Final = 8 * FPS
_STRIDE: Final = 0.5
"""Metres. A longer step from one frame to the next could hide a wall."""
_FRAMES_OF_A_MOTION: Final = 8


def maze(item: Item) -> int:
    """A step is one cell; a longer one would be a jump."""
    grid = item.puzzle["grid"]
    start, goal = ((2 * r + 1, 2 * c + 1) for r, c in (item.puzzle["start"], item.puzzle["goal"]))
    seen, front, frames = {start}, {start}, 1
    while front and goal not in front:
        front = {
            (row + 2 * down, column + 2 * across)
            for row, column in front
            for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1))
            if 0 < row + down < len(grid) - 1
            and 0 < column + across < len(grid[0]) - 1
            and grid[row + down][column + across] == "."
        } - seen
        seen |= front
        frames += 1
    return frames


def sudoku(item: Item) -> int:
    """A step is one entry."""
    return 1 + sum(row.count(EMPTY) for row in item.puzzle["clues"])


def arc(item: Item) -> int:
    """A step is one row of the answer."""
    return 1 + len(item.puzzle["test"]["output"])


def math_problem(item: Item) -> int:
    """A step is one line of the reference solution, or the answer."""
    return 2 + len(item.puzzle.get("steps", ()))


def trip(item: Item) -> int:
    """A step is one stride."""
    length = sum(math.dist(*leg) for leg in pairwise(item.puzzle["trip"]["route"]))
    return 1 + math.ceil(length / _STRIDE)


def edit(item: Item) -> int:
    """The one step is the change, and a frame more holds it."""
    return 3


def motion(item: Item) -> int:
    """In fewer frames, an acceleration cannot be told from a steady pace."""
    return _FRAMES_OF_A_MOTION
