"""The generator of nav-slag: a robot in a cutaway, beside its triangle on a map."""

from __future__ import annotations

from functools import partial
from typing import Final

from . import items
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text

__all__ = ["draw_puzzle", "make_item", "solution_frames", "solution_picture", "solution_text"]

make_item: Final = partial(items.make_item, "nav-slag")
