"""The two stripes of a person's box that are compared: the upper and the lower body."""

from __future__ import annotations

from typing import Final

import numpy as np
from numpy.typing import NDArray

_STRIPES: Final = ((0.15, 0.5), (0.5, 0.88))
"""Shares of the height. Beside the head and the feet, a box holds mostly background."""


def stripe_weights(rows: int, columns: int, spread: float) -> NDArray[np.float64]:
    """(stripes, rows, columns), each summing to 1. They fade from the middle to the sides,
    with a deviation of `spread` widths."""
    edges = np.linspace(0, 1, rows + 1)
    down = [np.diff(edges.clip(top, bottom)) for top, bottom in _STRIPES]
    across = np.exp(-0.5 * (((np.arange(columns) + 0.5) / columns - 0.5) / spread) ** 2)
    weights = np.array([np.outer(stripe, across) for stripe in down])
    return np.asarray(weights / weights.sum(axis=(1, 2), keepdims=True))
