"""Colours in a space where shade moves one axis only, and a distance of 1 is just plain to see.

One tone of luma is a factor of 1.35, as between a lit face and a shaded one. Chroma is divided by
lightness, so shade leaves it alone: one tone is 8 levels at mid grey.
"""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ..backdrop.backdrop import TO_YCC
from ..raster import Array, Mask, grow, shrink

_LEVELS: Final = np.arange(256, dtype=np.float32)
_LUMA: Final = (np.log(_LEVELS + 20) / np.log(1.35)).astype(np.float32)
CHROMA_GAIN: Final = 150 / 8 / (_LEVELS + 30)
"""The offsets keep noise in black from counting for much."""
_WOBBLE: Final = 2
"""Pixels by which a redrawn edge may lie elsewhere."""
_PLAIN: Final = 1.2
"""Tones."""
_MOST_COLOURS: Final = 16
_RELIT: Final = np.array([0.6, 1, 1], np.float32)
"""Light changes luma freely, so it counts for less."""
_IN_SHADOW: Final = np.float32(0.6)
"""It counts for less again where it is darker than the background, as a shadow is."""
_OWN: Final = 0.75
"""Tones from one of a thing's colours within which a pixel may be of it."""
_DOUBT: Final = 0.25
"""A pixel that could be either counts a little against the thing, or a fit would spread."""


def ycc_of(rgb: Array) -> Array:
    return cv2.transform(rgb, TO_YCC)


def tones_of(ycc: Array) -> Array:
    luma, blue, red = cv2.split(ycc)
    gain = cv2.LUT(luma, CHROMA_GAIN)
    chroma = ((channel - np.float32(128)) * gain for channel in (blue, red))
    return cv2.merge([cv2.LUT(luma, _LUMA), *chroma])


def plain_pixels(one: Array, other: Array, where: Mask) -> int:
    """How many of those pixels tell two RGB pictures apart at a glance."""
    if not where.any():
        return 0
    first, second = (tones_of(ycc_of(rgb[where > 0][None])) for rgb in (one, other))
    return int((norm(first - second) > _PLAIN).sum())


def norm(tones: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", tones, tones))
    return lengths


def apart(one: Array, other: Array) -> Array:
    """The distance between tones, of which one may be in another light."""
    return norm((one - other) * _RELIT)


def range_of(tones: Array, radius: int = _WOBBLE) -> tuple[Array, Array]:
    """The least and the greatest around each pixel."""
    return shrink(tones, radius), grow(tones, radius)


def beyond(tones: Array, low: Array, high: Array) -> Array:
    """How far outside the range, with its sign."""
    outside: Array = tones - np.minimum(np.maximum(tones, low), high)
    return outside


class Palette:
    """The colours of something, from a sample of its pixels (n, 3): the commonest `share`."""

    def __init__(self, tones: Array, share: float = 0.995) -> None:
        left = tones * _RELIT
        colours: list[Array] = []
        while len(left) > (1 - share) * len(tones) and len(colours) < _MOST_COLOURS:
            _, cells, counts = np.unique(
                np.rint(left * 2) @ (1, 64, 4096), return_inverse=True, return_counts=True
            )
            colours.append(left[cells == counts.argmax()].mean(axis=0))
            left = left[norm(left - colours[-1]) > 0.5]
        self._colours = np.array(colours, np.float32).reshape(-1, 3)

    def holds(self, tones: Array) -> Array:
        held: Array = self._distances(tones) < _OWN
        return held

    def evidence(self, tones: Array, low: Array, high: Array) -> Array:
        """From -1 where a pixel is the background, with that range, to 1 where it is the thing."""
        outside = beyond(tones, low, high) * _RELIT
        outside[..., 0] *= np.where(outside[..., 0] < 0, _IN_SHADOW, np.float32(1))
        from_thing = np.maximum(self._distances(tones) - _OWN / 2, 0)
        evidence: Array = np.clip(1.5 * (norm(outside) - from_thing) - _DOUBT, -1, 1)
        return evidence

    def _distances(self, tones: Array) -> Array:
        weighted = np.ascontiguousarray((tones * _RELIT).reshape(-1, 3).T)
        nearest = np.full(weighted.shape[1], 1e4, np.float32)
        for colour in self._colours:
            apart = weighted - colour[:, None]
            np.minimum(nearest, np.einsum("in,in->n", apart, apart), out=nearest)
        return np.sqrt(nearest).reshape(tones.shape[:-1])
