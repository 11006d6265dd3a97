"""An item's picture, and its reference solution as a clip, a picture and text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np

from ...core.item import Item
from ...core.media.frame import Pixels
from ...core.sudoku_grid import as_rows
from .boards import board_of
from .drawing import clue_cells, draw_cells, entry_cells
from .prompts import rows_as_text

CLIP_FRAMES: Final = 192
"""8 s at 24 fps."""
REST_FRAMES: Final = 12
"""The puzzle and the finished grid are each shown at least this long."""


def draw_puzzle(item: Item) -> Pixels:
    """The picture that a model is given, as RGB."""
    board = board_of(item)
    return next(draw_cells(board, [clue_cells(board)]))


def solution_frames(item: Item) -> Iterator[Pixels]:
    """The blanks are filled one at a time, each forced by the digits before it."""
    board = board_of(item)
    clues, entries = clue_cells(board), entry_cells(board, board.entries)
    times = np.linspace(REST_FRAMES, CLIP_FRAMES - REST_FRAMES, len(entries), endpoint=False)
    counts = (int((times <= frame).sum()) for frame in range(CLIP_FRAMES))
    return draw_cells(board, (clues | dict(islice(entries.items(), count)) for count in counts))


def solution_picture(item: Item) -> Pixels:
    board = board_of(item)
    return next(draw_cells(board, [clue_cells(board) | entry_cells(board, board.entries)]))


def solution_text(item: Item) -> str:
    board = board_of(item)
    return rows_as_text(as_rows(board.solution, board.size))
