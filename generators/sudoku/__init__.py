"""Sudoku items and their reference solutions. `cases` has attempts whose right verdict is known."""

from .items import make_item
from .options import SudokuOptions
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text

__all__ = [
    "SudokuOptions",
    "draw_puzzle",
    "make_item",
    "solution_frames",
    "solution_picture",
    "solution_text",
]
