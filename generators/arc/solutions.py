"""Reference solutions: a clip that paints the answer in reading order, a picture and a text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import numpy as np

from ...core.arc import ArcPuzzle
from ...core.item import Item
from ...core.media.frame import Pixels
from .drawing import draw_puzzle, laid_out, own_panel
from .layout import answer_panel
from .panels import unpainted
from .prompts import grid_as_text

FRAMES: Final = 192
_OPENING: Final = 12
"""Frames that show the bare puzzle."""
_CLOSING: Final = 24
"""Frames that show the finished answer."""


def solution_frames(item: Item) -> Iterator[Pixels]:
    """In a hidden layout the empty grid is ruled first. Frames that look alike are one array."""
    puzzle, layout = laid_out(item)
    answer = np.array(puzzle.test.output)
    panel, cells = own_panel(answer_panel(layout, puzzle.test.output)), unpainted(answer)
    picture, painted = draw_puzzle(item), -1
    yield from [picture] * _OPENING
    for step in range(FRAMES - _OPENING):
        due = min(answer.size, answer.size * step // (FRAMES - _OPENING - _CLOSING))
        if due != painted:
            picture, painted = picture.copy(), due
            cells.flat[:due] = answer.flat[:due]
            panel.paint(picture, cells)
        yield picture


def solution_picture(item: Item) -> Pixels:
    puzzle, layout = laid_out(item)
    picture = draw_puzzle(item)
    own_panel(answer_panel(layout, puzzle.test.output)).paint(picture, puzzle.test.output)
    return picture


def solution_text(item: Item) -> str:
    return f"Answer:\n{grid_as_text(ArcPuzzle.model_validate(item.puzzle).test.output)}"
