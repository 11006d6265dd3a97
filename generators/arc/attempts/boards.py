"""A puzzle as an attempt sees it: a bare page, and the grids that are drawn on it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ....core.arc import ArcPuzzle
from ....core.item import Item
from ....core.maze import Box
from ....core.media.frame import Pixels
from ..drawing import draw_page, laid_out, own_panel
from ..layout import answer_panel
from ..panels import Cells, Panel, unpainted

Cell = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Drawn:
    """A grid in its place."""

    panel: Panel
    cells: Cells

    @property
    def box(self) -> Box:
        return self.panel.box(*self.cells.shape)

    def centre(self, cell: Cell) -> tuple[float, float]:
        left, top, right, bottom = self.panel.cell_box(*cell)
        return (left + right) / 2, (top + bottom) / 2

    def changed(self, cell: Cell, colour: int) -> Drawn:
        cells = self.cells.copy()
        cells[cell] = colour
        return replace(self, cells=cells)


@dataclass(frozen=True, eq=False)
class Board:
    style: str
    task: ArcPuzzle
    page: Pixels
    """Labels, arrows and frames, but no grid."""
    givens: tuple[Drawn, ...]
    """Each example's input and output, then the test input."""
    answer: Drawn
    """The right answer, where it would usually be drawn."""
    start: Drawn | None
    """What stands in the answer's place at first. None hides the answer's size."""
    room: Box
    """An answer of any size may be drawn within this."""

    @property
    def size(self) -> tuple[int, int]:
        return self.page.shape[1], self.page.shape[0]

    @property
    def colours(self) -> list[int]:
        """Those that the given grids show."""
        return sorted({int(c) for given in self.givens for c in np.unique(given.cells)})


def board_of(item: Item) -> Board:
    puzzle, layout = laid_out(item)
    givens = zip(layout.given_panels, puzzle.given_grids, strict=True)
    key = np.array(puzzle.test.output)
    answer = Drawn(own_panel(answer_panel(layout, puzzle.test.output)), key)
    shown = layout.answer_size == "shown"
    return Board(
        style=f"own {layout.answer_size}",
        task=puzzle,
        page=draw_page(puzzle, layout),
        givens=tuple(Drawn(own_panel(panel), np.array(grid)) for panel, grid in givens),
        answer=answer,
        start=Drawn(answer.panel, unpainted(key)) if shown else None,
        room=layout.answer_box if shown else grown(layout.answer_box, -4),
    )


def grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def union(*boxes: Box) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
