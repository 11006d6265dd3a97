"""ARC items and their reference solutions. Scripted attempts are in `attempts` and `cases`."""

from .drawing import draw_puzzle
from .items import make_item
from .options import ArcOptions
from .sets import set_size, standard_count
from .solutions import solution_frames, solution_picture, solution_text

__all__ = [
    "ArcOptions",
    "draw_puzzle",
    "make_item",
    "set_size",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "standard_count",
]
