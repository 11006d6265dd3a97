"""Painting one grid into a picture, in any style."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.arc import LINE_COLOUR, PAGE_COLOUR, PALETTE, Colour
from ...core.maze import Box
from ...core.media.frame import Pixels

UNPAINTED: Final = -1
Cells = NDArray[np.int64]
"""(rows, columns) of colours from 0 to 9, or UNPAINTED."""


@dataclass(frozen=True)
class Panel:
    """A place for a grid, and how it looks. Lines straddle the borders between cells."""

    left: int
    top: int
    pitch: float
    line: int
    """Its width, or 0 for none."""
    line_colour: Colour = LINE_COLOUR
    palette: tuple[Colour, ...] = PALETTE
    blank: Colour = PAGE_COLOUR
    """An unpainted cell."""
    tallness: float = 1
    """A cell's height over its width."""

    def box(self, rows: int, columns: int) -> Box:
        return (self.left, self.top, *self._corner(rows, columns))

    def cell_box(self, row: int, column: int) -> Box:
        """The cell's own pixels, without the lines."""
        left, top = self._corner(row, column)
        right, bottom = self._corner(row + 1, column + 1)
        before, after = self.line // 2, (self.line + 1) // 2
        return left + after, top + after, right - before, bottom - before

    def paint(self, picture: Pixels, cells: ArrayLike) -> None:
        grid = np.asarray(cells)
        ys = np.round(np.arange(grid.shape[0] + 1) * self.pitch * self.tallness).astype(int)
        xs = np.round(np.arange(grid.shape[1] + 1) * self.pitch).astype(int)
        colours = np.array([*self.palette, self.blank], np.uint8)[grid]
        left, top, right, bottom = self.box(*grid.shape)
        picture[top:bottom, left:right] = colours.repeat(np.diff(ys), 0).repeat(np.diff(xs), 1)
        before, after = self.line // 2, (self.line + 1) // 2
        ruled = picture[
            max(top - before, 0) : bottom + after, max(left - before, 0) : right + after
        ]
        for step in range(self.line):
            ruled[np.minimum(ys + step, len(ruled) - 1)] = self.line_colour
            ruled[:, np.minimum(xs + step, ruled.shape[1] - 1)] = self.line_colour

    def _corner(self, row: int, column: int) -> tuple[int, int]:
        return self.left + round(column * self.pitch), self.top + round(
            row * self.pitch * self.tallness
        )


def unpainted(like: ArrayLike) -> Cells:
    return np.full(np.shape(like), UNPAINTED, np.int64)
