"""Maze items and their reference solutions."""

from .items import make_item
from .options import MazeOptions
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text

__all__ = [
    "MazeOptions",
    "draw_puzzle",
    "make_item",
    "solution_frames",
    "solution_picture",
    "solution_text",
]
