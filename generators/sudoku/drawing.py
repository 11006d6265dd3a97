"""Frames of a board. Only the cells that changed are drawn again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from ...core.media.frame import Pixels
from ...core.sudoku_grid import Cell, cells_of
from ..lettering import typeface
from .boards import BLACK, WHITE, Board
from .marks import Colour, Mark, blend, coverage


@dataclass(frozen=True)
class Content:
    """What one cell shows."""

    marks: tuple[Mark, ...] = ()
    tint: Colour | None = None
    """A highlight behind the marks."""
    border: Colour | None = None
    """A selection frame just inside the lines."""


Cells = dict[Cell, Content]


def clue_cells(board: Board) -> Cells:
    return {cell: Content((board.clue(digit),)) for cell, digit in board.clues.items()}


def entry_cells(board: Board, entries: Mapping[Cell, object]) -> Cells:
    return {cell: Content((board.entry(cell, text),)) for cell, text in entries.items()}


def blank_page(board: Board) -> Pixels:
    """All but the grid."""
    look = board.look
    page = Image.new("RGB", look.size, look.surround)
    ink = BLACK if sum(look.surround) > 3 * 128 else WHITE
    for text, middle, em in look.captions:
        ImageDraw.Draw(page).text(middle, text, ink, typeface(look.clue_font, em), anchor="mm")
    return np.array(page)


def draw_cells(board: Board, states: Iterable[Cells]) -> Iterator[Pixels]:
    """A fresh picture for each state of the grid."""
    look, empty = board.look, Content()
    ruled = blank_page(board)
    for cell in cells_of(board.box):
        ruled[board.area(cell)] = look.shade if cell in look.shaded else look.paper
    board.rule_lines(ruled)
    page = ruled.copy()
    shown: Cells = {}
    for state in states:
        for cell in shown.keys() | state.keys():
            if (content := state.get(cell, empty)) != shown.get(cell, empty):
                page[board.area(cell)] = _filled(ruled[board.area(cell)].copy(), content, board)
        shown = state
        yield page.copy()


def _filled(patch: Pixels, content: Content, board: Board) -> Pixels:
    side = board.look.cell
    if content.tint or content.border:
        inside = (patch == patch[side // 2, side // 2]).all(axis=2)
        if content.tint:
            patch[inside] = content.tint
        if content.border:
            edge = board.look.thick // 2 + max(2, side // 20)
            inside[edge:-edge, edge:-edge] = False
            patch[inside] = content.border
    for mark in content.marks:
        blend(patch, coverage(mark, side), mark.ink)
    return patch
