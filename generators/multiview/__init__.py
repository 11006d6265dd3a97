"""Questions about people whom several cameras film at once, in the manner of MVVBench."""

from ..questions.sheet import draw_puzzle
from ..questions.solutions import solution_frames, solution_picture, solution_text
from .items import left_out, make_item, set_size, standard_count
from .options import MultiviewOptions

__all__ = [
    "MultiviewOptions",
    "draw_puzzle",
    "left_out",
    "make_item",
    "set_size",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "standard_count",
]
