"""A flat patch over the old place, even one in a colour that belongs to a part of it."""

from __future__ import annotations

from typing import Final

import numpy as np

from ..raster import Array, Mask
from .edges import sample
from .stage import Stage
from .tones import norm, tones_of

_FEW: Final = 10
"""Points of the rim."""
_MOSTLY: Final = 0.6
"""Share of the old place. A patch in the thing's outline leaves the margin around it."""
_SAME: Final = 0.3
_FOREIGN: Final = 0.9
"""Tones."""
_BENEATH: Final = 4
"""Pixels by which a fill may misplace what was hidden."""


class Patches:
    def __init__(self, stage: Stage, rim: Array, nearby: Array) -> None:
        """`rim` is points (n, 2) just inside the old place, and `nearby` offsets from each."""
        self._xs, self._ys = rim.T
        around = rim[:, None] + nearby
        hidden = stage.hole[..., None] > 0
        self._colours = sample(np.where(hidden, tones_of(stage.vacated), stage.tones), around)
        # A colour that was hidden further in, such as a rug's, has no call to reach the rim.
        is_hidden = sample(stage.hole, around) > 0
        self._is_due = ~is_hidden | (np.abs(nearby).max(axis=1) <= _BENEATH)

    def share(self, seen: Array, free: Mask, fill: Array) -> float:
        """Of the rim that has the fill's one colour, where that neither lies beside nor beneath."""
        open_to_view = free[self._ys, self._xs] > 0
        if min(open_to_view.sum(), len(fill)) < _FEW:
            return 0
        tones = tones_of(fill[None])[0]
        flat = np.median(tones, axis=0)
        if (norm(tones - flat) < _SAME).mean() < _MOSTLY:
            return 0
        is_flat = norm(tones_of(seen[self._ys, self._xs][None])[0] - flat) < _SAME
        is_near = ((norm(self._colours - flat) <= _FOREIGN) & self._is_due).any(axis=1)
        return float((is_flat & ~is_near)[open_to_view].mean())
