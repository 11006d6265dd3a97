"""Questions about a room, as it is or after a change, with keys computed from its geometry."""

from ..questions.sheet import draw_puzzle
from ..questions.solutions import solution_frames, solution_picture, solution_text
from .items import make_item, set_size, standard_count
from .options import PredictOptions

__all__ = [
    "PredictOptions",
    "draw_puzzle",
    "make_item",
    "set_size",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "standard_count",
]
