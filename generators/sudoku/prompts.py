"""What each kind of model is asked. Every rule that a gate checks is stated."""

from __future__ import annotations

from ...core.item import Modality
from ...core.sudoku import Rows, SudokuPuzzle

_VIDEO = (
    "The picture shows a {name}. Solve it: write one digit into each empty cell, one cell at a "
    "time, in blue, until the grid is full. {rule} The given black digits and the grid lines stay "
    "exactly as they are in every frame. End on the finished grid, with nothing covering it. The "
    "camera does not move and there are no cuts."
)
_IMAGE = (
    "The picture shows a {name}. Solve it: write one digit into each empty cell, in blue. {rule} "
    "Leave the given black digits and the grid lines exactly as they are, and add nothing else."
)
_TEXT = """\
Here is a {name}, where . is an empty cell.

{grid}

Fill every empty cell and keep the given digits. {rule}

End your reply with the finished grid: {size} lines of {size} digits separated by spaces, with \
nothing after them."""


def rows_as_text(rows: Rows) -> str:
    return "\n".join(" ".join(str(digit or ".") for digit in row) for row in rows)


def write_prompts(puzzle: SudokuPuzzle) -> dict[Modality, str]:
    size, (tall, wide) = puzzle.size, puzzle.box
    if tall == 1:
        kind, units = "Latin square", "Every row and every column"
    else:
        kind = "Sudoku"
        units = f"Every row, every column and every box of {tall} rows by {wide} columns"
    words = {
        "name": f"{size} by {size} {kind}",
        "rule": f"{units} must hold each digit from 1 to {size} exactly once.",
        "grid": rows_as_text(puzzle.clues),
        "size": size,
    }
    return {
        "video": _VIDEO.format_map(words),
        "image": _IMAGE.format_map(words),
        "text": _TEXT.format_map(words),
    }
