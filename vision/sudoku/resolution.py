"""How finely a grid is followed."""

from __future__ import annotations

import numpy as np

from ...core.sudoku_grid import as_digits
from ..grid.lattice import CROP_SIDES, Sheet
from .look import look_at
from .plate import Plate
from .prints import print_of
from .settings import GridSettings

SMALLEST_SHEET = 200
"""Flat pixels a side. A grid of few cells can afford large ones."""


def sheet_for(plate: Plate, pitch: float, settings: GridSettings, *, still: bool) -> Sheet:
    """No finer than its digits need, since the cost of a frame goes with the sheet's area."""
    size, cell = plate.lattice.size, pitch
    if not still:
        cell = min(
            pitch, max(SMALLEST_SHEET / size, settings.digit_pixels / _height(plate, settings))
        )
    side = round(float(np.clip(cell, *CROP_SIDES)))
    return Sheet(size, side, side // 4)


def _height(plate: Plate, settings: GridSettings) -> float:
    """Of a clue, in cells."""
    heights = []
    for row, column in [cell for cell, digit in as_digits(plate.clues).items() if digit > 0][:3]:
        sheet = Sheet(1, CROP_SIDES[1] // 2)
        look = look_at(sheet.flatten(plate.rgb, plate.lattice.cell(row, column)), settings)
        if (found := print_of(look)) is not None:
            heights.append(found.box.size[1] / sheet.cell)
    return float(np.median(heights)) if heights else 0.4
