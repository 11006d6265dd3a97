"""Finds the cells that only lie in the shadow of a hand."""

from __future__ import annotations

import numpy as np

from ..colour import length
from ..raster import Array, grow
from .settings import SETTINGS

_BRIGHT = 60
"""Tones. A shadow does not show on anything darker."""
_DIMMED = 0.92
"""Share of its light with less than which a cell is shaded."""


def shaded(seen: Array, wanted: Array, odd: Array, off_palette: Array) -> Array:
    """For each `odd` cell, which is `off_palette` tones from the nearest colour.

    The other three include a ring of page. A shadow is soft, so it falls on a neighbour too.
    """
    power = (wanted**2).sum(axis=2)
    light = (seen * wanted).sum(axis=2) / (power + 1e-3)
    off = length(seen - np.clip(light, SETTINGS.deepest_shadow, 1)[..., None] * wanted)
    bright = power > _BRIGHT**2
    dimmed = bright & (light < _DIMMED) & (off < SETTINGS.exact_colour)
    soft = (grow((dimmed & ~odd).astype(np.uint8), 1) > 0)[odd]
    # Several cells may also have been painted in a colour that is a darker shade of their own.
    wide = (odd.sum() > 1) & (off[odd] < off_palette - 4)
    found: Array = dimmed[odd] & (soft | wide)
    return found
