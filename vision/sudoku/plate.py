"""The puzzle as it was given: where its grid is, what it holds and how its boxes lie."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Pixels
from ...core.sudoku import BOXES, EMPTY, ILLEGIBLE, Rows, SudokuLayout, SudokuPuzzle
from ..grid import Lattice, NoGrid, cell_crops, search_grid
from ..grid.lattice import scaling
from ..grid.snap import LineProbe
from ..ocr.interface import Digit, DigitReader
from .second_look import second_look

SIDEWAYS = 0.2
"""Of the inked cells. With more of them illegible, the picture may lie on its side."""
HEAVIER = 1.15
"""How much more ink a box's line must have than the others, to show which way boxes lie."""


@dataclass(frozen=True, slots=True)
class Plate:
    rgb: Pixels
    lattice: Lattice
    clues: Rows
    box: tuple[int, int]


def plate_of(puzzle: SudokuPuzzle, layout: SudokuLayout, rgb: Pixels) -> Plate:
    pose = scaling(layout.cell, layout.left - 0.5, layout.top - 0.5)
    return Plate(rgb, Lattice(puzzle.size, pose, dark_lines=True), puzzle.clues, puzzle.box)


def read_plate(rgb: Pixels, reader: DigitReader) -> Plate | NoGrid:
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    lattice = search_grid(grey)
    if isinstance(lattice, NoGrid):
        return lattice
    digits = reader.read_cells(cell_crops(rgb, lattice))
    if _illegible_share(digits) > SIDEWAYS:
        turned = lattice
        for _ in range(3):
            turned = turned.turned()
            others = reader.read_cells(cell_crops(rgb, turned))
            if _illegible_share(others) < min(SIDEWAYS, _illegible_share(digits) / 2):
                lattice, digits = turned, others
    if any(digit.value == ILLEGIBLE for digit in digits):
        pairs = zip(cell_crops(rgb, lattice), digits, strict=True)
        digits = [second_look(crop, digit, reader) for crop, digit in pairs]
    values, size = [digit.value for digit in digits], lattice.size
    clues = tuple(tuple(values[at : at + size]) for at in range(0, size * size, size))
    return Plate(rgb, lattice, clues, _box(np.asarray(grey), lattice))


def _illegible_share(digits: list[Digit]) -> float:
    inked = [digit for digit in digits if digit.value != EMPTY]
    return sum(digit.value == ILLEGIBLE for digit in inked) / max(1, len(inked))


def _box(grey: Pixels, lattice: Lattice) -> tuple[int, int]:
    """Only a 6x6 has boxes that may lie either way."""
    tall, wide = usual = BOXES[lattice.size]
    if tall in (1, wide):
        return usual
    weights = np.median(LineProbe(lattice, lattice.pitch).measure(grey, lattice.pose).weight, 2)
    upright, level = weights[:, 1:-1]

    def ink(rows: int, columns: int) -> float:
        return float(level[rows - 1 :: rows].mean() + upright[columns - 1 :: columns].mean())

    return (wide, tall) if ink(wide, tall) > HEAVIER * ink(tall, wide) else usual
