"""Whether the old place holds the thing itself, blurred. That leaves none of its edges to find."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, as_mask, grow
from .stage import Stage

_COARSER: Final = 4
_BLURS: Final = (1, 2, 3.5, 6, 9)
"""Coarse pixels."""
_FEW_PIXELS: Final = 12
_TELLING: Final = 9
"""Levels by which a blur must differ from an honest fill, to be told from one."""


class Smears:
    def __init__(self, stage: Stage) -> None:
        self._size = tuple(max(1, side // _COARSER) for side in stage.canvas.size)
        self._inside = self._coarse(stage.silhouette) > 127
        before = self._coarse(stage.before)
        hole = as_mask(self._coarse(grow(stage.silhouette, 3)) > 0)
        inpainted = cv2.inpaint(before.astype(np.uint8), hole, 3, cv2.INPAINT_TELEA)
        self._fills = [self._coarse(stage.vacated), inpainted.astype(np.float32)]
        self._blurs = [cv2.GaussianBlur(before, (0, 0), blur) for blur in _BLURS]

    def likeness(self, seen: Array, free: Mask) -> float:
        """1 for a blur of the thing, and 0 for what is as far from that as an honest fill is."""
        where = self._inside & (self._coarse(free) > 250)
        if where.sum() < _FEW_PIXELS:
            return 0
        found, best = self._coarse(seen)[where], 0.0
        for blurred in (blur[where] for blur in self._blurs):
            honest = min(_apart(fill[where], blurred) for fill in self._fills)
            if honest >= _TELLING:
                best = max(best, 1 - _apart(found, blurred) / honest)
        return best

    def _coarse(self, image: Array) -> Array:
        return cv2.resize(image, self._size, interpolation=cv2.INTER_AREA).astype(np.float32)


def _apart(one: Array, other: Array) -> float:
    return float(np.sqrt(((one - other) ** 2).sum(axis=1).mean()))
