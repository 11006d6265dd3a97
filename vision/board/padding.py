"""The part of a frame that is board."""

from __future__ import annotations

import numpy as np

from ..raster import Array, Mask

_RIPPLE = 10
"""Levels by which a padding bar may vary."""


def view_of(luma: Array) -> Mask:
    """The picture less its rim and any padding bars, which stay put while the board moves."""
    view, ground = np.zeros_like(luma), float(np.median(luma[::8, ::8]))
    bars = []
    for lines in (luma[:, ::8], luma[::-1, ::8], luma.T[:, ::8], luma.T[::-1, ::8]):
        level = int(lines[0, 0])
        even = np.abs(lines[: len(lines) // 3].astype(np.int16) - level).max(axis=1) < _RIPPLE
        bars.append(int(even.argmin()) + 2 if even[0] and abs(level - ground) > _RIPPLE else 0)
    top, bottom, left, right = (bar + 1 for bar in bars)
    view[top:-bottom, left:-right] = 255
    return view
