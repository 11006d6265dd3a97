"""Math items and their reference solutions. `cases` has attempts whose right verdict is known."""

from .board import draw_puzzle
from .items import make_item, set_size, standard_count
from .options import MathOptions
from .solutions import solution_frames, solution_picture, solution_text

__all__ = [
    "MathOptions",
    "draw_puzzle",
    "make_item",
    "set_size",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "standard_count",
]
