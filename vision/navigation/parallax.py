"""Tells a camera that tilts or orbits, which no flat registration follows, from a changed house."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ..backdrop.backdrop import TOLERANCE
from ..colour import length
from ..raster import Array, Mask, Rect, area_of, grow, in_range, shared, shrink
from .stage import Stage

FIRST_LOOK: Final = 0.012
"""Share of the house that must differ before the camera is suspected."""
EXPLAINED: Final = 0.5
"""Share of the difference that a smooth flow must take away."""
LEAST_SHIFT: Final = 0.4
"""Canvas pixels by which half the house must have shifted, so that a moved sofa is no orbit."""
RIGID: Final = 0.4
"""Share of that shift which a move of the camera may leave unexplained."""
CUT: Final = 0.45
"""A drop in match from one reading to the next."""
PAUSE: Final = 8
"""Frames without a full reading that end a move of the camera."""
_EVERY: Final = 6
_LEAST_SIDE: Final = 32


class Parallax:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._backdrop = stage, stage.backdrop
        self._next_look = FIRST_LOOK * area_of(stage.house)
        self._moving_since = self._last_read = 0
        self._match = 0.0
        self.since: int | None = None
        """The frame in which the camera began to leave its known place."""
        self.cut: int | None = None
        """The first frame to lose the house at once, as no moving camera does."""

    def look(self, changed: int) -> None:
        """After each full reading, with the number of the house's pixels that differ."""
        number, match = self._backdrop.frames - 1, self._backdrop.match
        if self.cut is None and match < self._match - CUT:
            self.cut = number
        if number - self._last_read > PAUSE or not self._last_read:
            self._moving_since = number
        self._last_read, self._match = number, match
        if self.since is None and self.cut is None and changed > self._next_look:
            self._next_look = 2 * changed
            if self._is_parallax():
                self.since = max(0, self._moving_since - PAUSE)

    def _is_parallax(self) -> bool:
        backdrop = self._backdrop
        known, seen = (cv2.extractChannel(one, 0) for one in (backdrop.reference, backdrop.seen))
        if min(known.shape) < _LEAST_SIDE:
            return False
        finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
        flow: Array = finder.calc(known, seen, np.zeros((*known.shape, 2), np.float32))
        ys, xs = np.indices(known.shape, np.float32)
        moved = cv2.remap(seen, xs + flow[..., 0], ys + flow[..., 1], cv2.INTER_LINEAR)
        before, left = (shared(_off(one, known), self._stage.house) for one in (seen, moved))
        if left > (1 - EXPLAINED) * before:
            return False
        return any(self._is_rigid(flow, panel.box) for panel in self._stage.panels)

    def _is_rigid(self, flow: Array, box: Rect) -> bool:
        """A camera shifts a point by its place and its height. A house that melts does not."""
        at = (slice(box.top, box.bottom, _EVERY), slice(box.left, box.right, _EVERY))
        house = (self._stage.house[at] & self._backdrop.shown[at]) > 0
        if not house.any():
            return False
        (y, x), z = np.divide(np.nonzero(house), len(house)), self._stage.surface[at][house]
        terms = np.column_stack([np.ones_like(x), x, y, z, x * x, x * y, y * y, x * z, y * z])
        shifts = flow[at][house]
        fit = np.linalg.lstsq(terms, shifts, rcond=None)[0]
        unexplained, shift = (np.median(length(one)) for one in (shifts - terms @ fit, shifts))
        return bool(shift > LEAST_SHIFT and unexplained < RIGID * shift)


def _off(seen: Array, known: Array) -> Mask:
    beyond = cv2.max(cv2.subtract(seen, grow(known, 1)), cv2.subtract(shrink(known, 1), seen))
    return in_range(beyond, (TOLERANCE[0],), (255,))
