"""The item's picture: the problem printed at the top of a whiteboard."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

import numpy as np

from ...core.errors import UsageError
from ...core.item import Item
from ...core.math import MathLayout, MathPuzzle
from ...core.media import Pixels
from ..aspects import PICTURE_SIZES
from .ink import Colour, blank, paint
from .typeset import Shape, TypesetError, fit, parse, rasterise

WHITEBOARD: Final[Colour] = (252, 252, 250)
PRINT: Final[Colour] = (15, 15, 20)
MARGIN: Final = 0.05
"""Empty share of each side, so that a provider's crop takes no print."""
SMALL_PRINT: Final = 18
"""Pixels to the em. Below this, exponents blur in a compressed clip."""
_ROOM: Final = ((0.32, range(34, 23, -1)), (0.5, range(23, 17, -1)), (0.6, range(17, 10, -1)))
"""The share of the height that the problem may take, and the sizes to try in it."""
_GAP: Final = 20


@lru_cache(maxsize=16)
def set_problem(text: str, width: int, height: int) -> tuple[Shape, int]:
    """The problem wrapped for a picture of this size, and its pixels to the em."""
    paragraphs, across = parse(text), width - 2 * round(width * MARGIN)
    for share, sizes in _ROOM[:-1]:
        try:
            return fit(paragraphs, across, int(height * share), sizes)
        except TypesetError:
            continue
    return fit(paragraphs, across, int(height * _ROOM[-1][0]), _ROOM[-1][1])


def require_fit(problem: str, answer: str) -> None:
    """Raises TypesetError unless both can be drawn on the tightest board, and so on every one."""
    width, height = PICTURE_SIZES["1:1"]
    across, (share, sizes) = width - 2 * round(width * MARGIN), _ROOM[-1]
    fit(parse(problem), across, int(height * share), sizes[-1:])
    below = int(height * (1 - share - 2 * MARGIN)) - 2 * _GAP
    fit(parse(rf"Answer: \(\displaystyle {answer}\)"), across - 2 * _GAP, below, sizes[-1:])


def lay_out(text: str, width: int, height: int) -> MathLayout:
    shape, size = set_problem(text, width, height)
    left, top = round(width * MARGIN), round(height * MARGIN)
    right, bottom = (int(np.ceil(side * size)) for side in (shape.width, shape.height))
    return MathLayout(
        width=width,
        height=height,
        problem_box=(left, top, left + right, top + bottom),
        work_box=(left, top + bottom + _GAP, width - left, height - top),
    )


def laid_out(item: Item) -> tuple[MathPuzzle, MathLayout]:
    puzzle = MathPuzzle.model_validate(item.puzzle)
    if puzzle.problem is None or puzzle.layout is None:
        raise UsageError(f"item {item.id} has no problem and layout to draw")
    return puzzle, puzzle.layout


def draw_puzzle(item: Item) -> Pixels:
    puzzle, layout = laid_out(item)
    picture = blank((layout.width, layout.height), WHITEBOARD)
    try:
        shape, size = set_problem(puzzle.problem or "", layout.width, layout.height)
    except TypesetError as error:
        raise UsageError(f"item {item.id} cannot be typeset: {error}") from None
    paint(picture, rasterise(shape, size), *layout.problem_box[:2], PRINT)
    return picture
