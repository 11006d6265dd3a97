"""Edit items, their reference solutions, and scripted attempts whose right verdict is known."""

from .items import make_item, set_size, standard_count
from .options import EditOptions
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text

__all__ = [
    "EditOptions",
    "draw_puzzle",
    "make_item",
    "set_size",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "standard_count",
]
