"""Last-mile items: a panorama with a robot in it, and a goal in sight a short way off."""

from .items import LastMileOptions, make_item
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text

__all__ = [
    "LastMileOptions",
    "draw_puzzle",
    "make_item",
    "solution_frames",
    "solution_picture",
    "solution_text",
]
