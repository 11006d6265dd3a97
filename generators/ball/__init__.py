"""Ball items, their reference clips, and scripted attempts whose right verdict is known."""

from .items import make_item
from .options import BallOptions
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text

__all__ = [
    "BallOptions",
    "draw_puzzle",
    "make_item",
    "solution_frames",
    "solution_picture",
    "solution_text",
]
