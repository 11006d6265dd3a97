"""Tells which cells look different from when they were last read."""

from __future__ import annotations

import cv2

from ...core.media import Pixels
from ...core.sudoku_grid import Cell
from ..raster import Array, grow, shrink
from .settings import GridSettings


def contrast_of(crop: Pixels) -> float:
    """Between the extremes of its most varied channel, away from the lines."""
    rim = min(crop.shape[:2]) // 8
    channels = cv2.split(crop[rim:-rim, rim:-rim] if rim else crop)
    return max(high - low for low, high, _, _ in map(cv2.minMaxLoc, channels))


class Stirring:
    """Change is measured from a cell's last reading, so that a slow fade adds up."""

    def __init__(self, settings: GridSettings) -> None:
        self._settings = settings
        self._read: dict[Cell, tuple[Pixels, float]] = {}
        self._bounds: dict[Cell, tuple[Array, Array]] = {}

    def has_changed(self, cell: Cell, crop: Pixels) -> bool:
        if cell not in self._read:
            return True
        old, level = self._read[cell]
        if cv2.norm(crop, old, cv2.NORM_INF) <= level:
            return False
        if cell not in self._bounds:
            # Half a pixel either way, which is as well as a frame can be registered.
            low, high = (
                cv2.addWeighted(old, 0.5, far, 0.5, 0) for far in (shrink(old, 1), grow(old, 1))
            )
            self._bounds[cell] = low, high
        low, high = self._bounds[cell]
        beyond = cv2.max(cv2.subtract(crop, high), cv2.subtract(low, crop))
        return cv2.norm(beyond, cv2.NORM_INF) > level

    def take(self, cell: Cell, crop: Pixels) -> Pixels:
        """Counts the cell as read, and returns a copy that is safe to keep."""
        kept = crop.copy()
        level = max(self._settings.noise, self._settings.stir * contrast_of(kept))
        self._read[cell] = kept, level
        self._bounds.pop(cell, None)
        return kept

    def forget(self, cell: Cell) -> None:
        self._read.pop(cell, None)
