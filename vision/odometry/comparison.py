"""A frame beside the view expected of it: how well they match, and where they differ."""

from __future__ import annotations

from functools import cached_property
from typing import Final

import cv2
import numpy as np

from ...core.optics import grid
from ..raster import Array, Mask, area_of, as_mask, grow, in_range, shrink, without
from .canvas import Canvas
from .settings import OdometrySettings
from .views import View

_FAINT_EDGE: Final = 24.0
"""Of a Sobel response. Stronger edges all count alike, and much weaker ones hardly at all."""
_SAMPLED: Final = np.s_[2::5, 2::5]
_FLAW: Final = 60
_GAINS: Final = (0.7, 1.35)
_ENOUGH_SHOWN: Final = 0.25
"""Share of the frame from which the part that the panorama showed may carry the match alone."""
_PANORAMIC: Final = 0.2
_REDNESS: Final = 125
_DEEPEST_SHADOW: Final = 0.55
_SHADOW_TINT: Final = 16


class Comparison:
    def __init__(
        self, canvas: Canvas, view: View, agent: Mask | None, settings: OdometrySettings
    ) -> None:
        """`agent` is where it last was, which says nothing of the match."""
        self.canvas, self.view, self._settings = canvas, view, settings
        self.checked = without(view.valid, canvas.bars)
        self._scenery = self.checked if agent is None else without(self.checked, agent)
        flaws = _flaws_kept(view, canvas.rgb, self._scenery)
        mixed = cv2.addWeighted(view.colour, 1 - flaws, view.plate, flaws, 0)
        tint = _tint(mixed, canvas.rgb, self._scenery)
        self.expected, self._clean, self._plate = (
            cv2.transform(rgb, tint) for rgb in (mixed, view.colour, view.plate)
        )

    @property
    def coverage(self) -> float:
        """Share of the picture, without its bars, for which there is an expectation."""
        return area_of(self.checked) / max(self.checked.size - area_of(self.canvas.bars), 1)

    @property
    def is_known(self) -> bool:
        """Whether the camera has been recovered, and enough of the frame can be checked."""
        settings = self._settings
        return self.match >= settings.good_match and self.coverage >= settings.least_checked

    @cached_property
    def match(self) -> float:
        (ax, ay), (bx, by) = _edges(self.canvas.rgb), _edges(self.expected)
        terms = cv2.merge([ax * bx + ay * by, ax * ax + ay * ay, bx * bx + by * by])
        everywhere = shrink(self._scenery, 1)[::2, ::2].copy()
        found = [0.0]
        shown: Mask = everywhere & self.view.shown[::2, ::2]
        for mask in (everywhere, shown):
            if area_of(mask) > _ENOUGH_SHOWN * mask.size:
                both, one, other = cv2.mean(terms, mask)[:3]
                found.append(both / max(one * other, 1e-6) ** 0.5)
        return max(found)

    @cached_property
    def changed(self) -> Mask:
        return without(self.checked, self._same)

    @property
    def unexplained(self) -> float:
        """Share of the frame that is a solid patch of change where nothing can be checked."""
        unchecked = without(~self.checked, self._same | self.canvas.bars)
        if self.view.optics.flatness < _PANORAMIC:
            unchecked &= as_mask(self.view.optics.covers(*grid(self.canvas.size)))
        return area_of(shrink(unchecked, 2)) / unchecked.size

    @cached_property
    def _same(self) -> Mask:
        """A pixel may have the colour of any neighbour, with a scan's flaws or without."""
        seen, clean, flawed = self.canvas.rgb, self._clean, self._plate
        low, high = cv2.min(clean, flawed), cv2.max(clean, flawed)
        added = cv2.max(cv2.subtract(seen, grow(high, 1)), cv2.subtract(shrink(low, 1), seen))
        lost = cv2.max(cv2.subtract(low, grow(seen, 1)), cv2.subtract(shrink(seen, 1), high))
        return in_range(cv2.max(added, lost), (0, 0, 0), (self._settings.changed,) * 3)

    @cached_property
    def red(self) -> Mask:
        red, green, blue = cv2.split(self.canvas.rgb)
        return as_mask(cv2.subtract(red, cv2.max(green, blue)) > _REDNESS)

    @cached_property
    def shaded(self) -> Mask:
        """Changed pixels that are only a darker shade of what is expected."""
        rows, columns = np.nonzero(self.changed)
        seen, clean = (
            rgb[rows, columns].astype(np.float32) for rgb in (self.canvas.rgb, self.expected)
        )
        light = (seen * clean).sum(axis=1) / ((clean * clean).sum(axis=1) + 1)
        tint = np.abs(seen - clean * light[:, None]).max(axis=1, initial=0)
        shade = (light > _DEEPEST_SHADOW) & (light < 1) & (tint < _SHADOW_TINT)
        mask = np.zeros_like(self.changed)
        mask[rows[shade], columns[shade]] = 255
        return mask


def _flaws_kept(view: View, seen: Array, mask: Mask) -> float:
    """From 0 for a frame that has healed a scan's flaws, to 1 for one that keeps them."""
    chosen = mask[_SAMPLED] > 0
    flaws, extra = (
        rgb[_SAMPLED][chosen, 1] - view.colour[_SAMPLED][chosen, 1].astype(np.float32)
        for rgb in (view.plate, seen)
    )
    if not flaws.any():
        return 0.0
    flaws, extra = flaws - flaws.mean(), extra.clip(-_FLAW, _FLAW)
    return float(np.clip(flaws @ extra / (flaws @ flaws + 1), 0, 1))


def _tint(expected: Array, seen: Array, mask: Mask) -> Array:
    """A gain and an offset for each channel, as a 3x4 map, fitted to the pixels that agree."""
    chosen = mask[_SAMPLED] > 0
    before, after = (rgb[_SAMPLED][chosen].astype(np.float32) for rgb in (expected, seen))
    if len(before) < 20:
        return np.eye(3, 4)
    gain, offset = np.ones(3, np.float32), np.median(after - before, axis=0)
    for _ in range(2):
        errors = np.abs(after - before * gain - offset) @ np.full(3, 1 / 3, np.float32)
        weights = 1 / (1 + (errors / 8) ** 2) ** 2
        weights /= weights.sum()
        one, other = before - weights @ before, after - weights @ after
        # Drawn towards a gain of 1, which a view of one colour would leave open.
        gain = ((weights @ (one * other) + 60) / (weights @ (one * one) + 60)).clip(*_GAINS)
        offset = weights @ (after - before * gain)
    return np.column_stack([np.diag(gain), offset])


def _edges(rgb: Array) -> tuple[Array, Array]:
    grey = cv2.pyrDown(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY))
    across, down = (cv2.Sobel(grey, cv2.CV_32F, d, 1 - d) for d in (1, 0))
    strength = cv2.magnitude(across, down) + _FAINT_EDGE
    return across / strength, down / strength
