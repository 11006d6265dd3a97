"""How wide the floor is."""

from __future__ import annotations

import numpy as np

from ..raster import Mask, ridge_widths


def corridor_width(free: Mask) -> float:
    return floor_widths(free)[0]


def floor_widths(free: Mask) -> tuple[float, float]:
    """The width of a corridor and of a cell. They differ where cells meet at narrow doors."""
    widths = np.sort(ridge_widths(free))
    if not len(widths):
        return 0.0, 0.0
    # Weighing by width gives each part its area's say, which silences hairline gaps.
    by_area = widths[np.searchsorted(np.cumsum(widths), widths.sum() / 2)]
    widths = widths[widths > 0.35 * by_area]
    corridor = float(widths[int(0.35 * len(widths))])
    return corridor, min(float(widths[int(0.75 * len(widths))]), 1.9 * corridor)
