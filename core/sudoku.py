"""The Sudoku puzzle record: its clues, its boxes and where it is drawn in the picture."""

from __future__ import annotations

from typing import Final, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from .maze import MAX_PICTURE_SIDE

EMPTY: Final = 0
ILLEGIBLE: Final = -1
Rows = tuple[tuple[int, ...], ...]

BOXES: Final[dict[int, tuple[int, int]]] = {3: (1, 3), 4: (2, 2), 6: (2, 3), 9: (3, 3)}
"""The usual (rows, columns) of a box for each size. A box of one row makes a Latin square."""


class SudokuLayout(BaseModel):
    """Where the grid stands in its picture, in pixels."""

    model_config = ConfigDict(frozen=True)

    width: int = Field(gt=0, le=MAX_PICTURE_SIDE)
    height: int = Field(gt=0, le=MAX_PICTURE_SIDE)
    left: NonNegativeInt
    top: NonNegativeInt
    """Of the middle of the outer line."""
    cell: PositiveInt
    """From one line to the next."""


class SudokuPuzzle(BaseModel):
    """It holds no solution: a grid is judged by the rules."""

    model_config = ConfigDict(frozen=True)

    clues: Rows
    """0 is a blank."""
    box: tuple[PositiveInt, PositiveInt]
    """(rows, columns) of a box."""
    layout: SudokuLayout | None = None
    """None for a puzzle that was read from someone else's picture."""

    @property
    def size(self) -> int:
        return len(self.clues)

    @model_validator(mode="after")
    def _is_a_sudoku(self) -> Self:
        size = self.size
        if size not in BOXES or any(len(row) != size for row in self.clues):
            raise ValueError("clues must be a square of 3, 4, 6 or 9 rows")
        if any(not EMPTY <= clue <= size for row in self.clues for clue in row):
            raise ValueError(f"a clue is from 1 to {size}, and a blank is 0")
        if self.box[0] * self.box[1] != size:
            raise ValueError(f"a box must hold {size} cells")
        if (at := self.layout) and (
            at.left + size * at.cell > at.width or at.top + size * at.cell > at.height
        ):
            raise ValueError("the grid does not fit in its picture")
        return self
