"""The band of the canvas that an agent has walked along so far."""

from __future__ import annotations

import cv2
import numpy as np

from ..raster import Mask
from ..walker.symbols import Path
from .stage import Panel, Stage


class Walked:
    def __init__(self, path: Path, width: float, panel: Panel, stage: Stage) -> None:
        """`width` is in metres."""
        self.band: Mask = np.zeros_like(stage.house)
        points = np.vstack([path.points[:1], path.points])
        self._line = np.rint(panel.pixels_of(points)).astype(np.int32)
        self._frames, self._drawn = path.frames, 0
        self._width = max(1, round(width * panel.metre))

    def until(self, frame: float) -> Mask:
        due = max(1, int(np.searchsorted(self._frames, frame, side="right")))
        if due > self._drawn:
            cv2.polylines(
                self.band, [self._line[self._drawn : due + 1]], False, (255,), self._width
            )
            self._drawn = due
        return self.band
