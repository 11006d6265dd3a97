"""One mark's own pixels, and what has become of them."""

from __future__ import annotations

import cv2
import numpy as np

from ..colour import TONE_ORIGIN, length
from ..plan.record import Mark
from ..raster import Array, Mask, Rect, area_of, as_mask, grow, in_range, shrink, without
from .expectation import Expectation

DRIFT = np.array([0.28, 0.2, 0.2])
"""Shares of its distance from the floor's colour by which a mark may change and stay itself."""
DARK = 0.4
"""Share of a mark that is grey or wall-coloured, for such paint to be taken for the agent."""


class MarkState:
    def __init__(self, mark: Mark, puzzle: Array, bare: Array, tint: float) -> None:
        self.box = mark.footprint.box.grown(2, Rect.of(puzzle))
        self._original = puzzle[self.box.at]
        stands_out = length(self._original.astype(np.float64) - bare[self.box.at])
        drawn = stands_out > max(tint, 0.5 * float(np.percentile(stands_out, 90)))
        core = shrink(as_mask(drawn), 1) > 0
        own = core if core.sum() > 0.15 * drawn.sum() else drawn
        self.tone: Array = (
            self._original[own].mean(axis=0) if own.any() else np.full(3, TONE_ORIGIN)
        )
        self.drawn = self.intact = as_mask(drawn)
        self.intact_share, self.bare_share = 1.0, 0.0
        self.is_dark = False
        self._pixel_bounds = self._mean_bounds = self._original, self._original

    def expect(self, expectation: Expectation, slack: Array) -> None:
        # Its palest parts would pass for floor while it is still there.
        distinct = without(self.drawn, in_range(self._original, *expectation.nearly_floor))
        if area_of(distinct) > area_of(self.drawn) / 3:
            self.drawn = distinct
        dark = in_range(self._original, *expectation.grey) & self.drawn
        self.is_dark = area_of(dark) > DARK * max(1, area_of(self.drawn))
        slack = np.maximum(slack, DRIFT * length(self.tone - TONE_ORIGIN))
        low, high, scalar = shrink(self._original, 1), grow(self._original, 1), np.append(slack, 0)
        self._pixel_bounds = cv2.subtract(low, scalar), cv2.add(high, scalar)
        # In a busy sprite those admit nearly anything, so the local mean is bounded too.
        mean, scalar = cv2.blur(self._original, (3, 3)), np.append(1.2 * slack, 0)
        self._mean_bounds = cv2.subtract(mean, scalar), cv2.add(mean, scalar)

    def update(self, canvas: Array, in_view: Mask | None, expectation: Expectation) -> Mask:
        """Notes how much of the mark is left. Returns the part of its box that is as it was."""
        tones = canvas[self.box.at]
        same: Mask = in_range(tones, *self._pixel_bounds)
        same &= in_range(cv2.blur(tones, (3, 3)), *self._mean_bounds)
        drawn = self.drawn if in_view is None else self.drawn & in_view[self.box.at]
        bare = in_range(tones, *expectation.floor) & drawn
        self.intact = without(same & drawn, bare)
        whole = max(1, area_of(self.drawn))
        self.intact_share, self.bare_share = area_of(self.intact) / whole, area_of(bare) / whole
        return same
