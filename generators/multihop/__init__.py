"""Questions of several hops about a walk through a house, in the manner of Video-MSR."""

from ..questions.sheet import draw_puzzle
from ..questions.solutions import solution_frames, solution_picture, solution_text
from .items import make_item, set_size, standard_count
from .options import MultihopOptions

__all__ = [
    "MultihopOptions",
    "draw_puzzle",
    "make_item",
    "set_size",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "standard_count",
]
