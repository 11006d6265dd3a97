"""Tells a translucent highlight or a sweep of light from paint: the cells still show through."""

from __future__ import annotations

import cv2
import numpy as np

from ..colour import to_ycc
from ..raster import Array
from .borders import PAGE
from .colours import apart, distances
from .settings import SETTINGS

_TINTS = to_ycc(np.indices((6, 6, 6)).reshape(3, -1).T * 51.0).astype(np.float32)
_FEWEST = 4
"""Cells. Fewer could be any colours at all."""


def is_veiled(seen: Array, grid: Array, odd: Array, colours: Array) -> bool:
    """Whether one thin tint, which changes smoothly, explains every cell that has changed."""
    moved = odd | (apart(seen, colours[grid]) > SETTINGS.stir)
    # On one colour alone, a tint looks just like paint.
    if moved.sum() < _FEWEST or len(np.unique(grid[moved])) < 2:
        return False
    if np.median(distances(seen[odd], colours[:PAGE]).min(axis=1)) < SETTINGS.stir:
        return False
    rows, columns = np.nonzero(moved)
    box = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    seen, grid = seen[box], grid[box]
    own = colours[grid]
    some = np.s_[:: grid.size // 100 + 1]
    few, few_own = seen.reshape(-1, 3)[some], own.reshape(-1, 3)[some]
    tints = _TINTS[:, None]
    misses = apart(few, few_own + _opacity(few, few_own, tints) * (tints - few_own))
    for tint in _TINTS[np.argsort((misses**2).sum(axis=1))[:4]]:
        opacity = cv2.medianBlur(_opacity(seen, own, tint), 3)[..., None]
        off = apart(seen, own + opacity * (tint - own))
        veiled = colours[:PAGE] + opacity[..., None] * (tint - colours[:PAGE])
        nearest = np.nanmin(apart(seen[..., None, :], veiled), axis=2)
        if off.max() < SETTINGS.exact_colour and (off <= nearest + 1).all():
            return True
    return False


def _opacity(seen: Array, own: Array, tint: Array) -> Array:
    way = tint - own
    share = ((seen - own) * way).sum(axis=-1) / ((way**2).sum(axis=-1) + 1)
    return np.asarray(np.clip(share, 0, SETTINGS.thickest_veil)[..., None], np.float32)
