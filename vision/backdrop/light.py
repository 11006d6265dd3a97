"""Undoes a drift of exposure, white balance and saturation, from the picture's even patches."""

from __future__ import annotations

from typing import Final

import numpy as np

from ..raster import Array, Mask

SAMPLES: Final = 400
MIN_SAMPLES: Final = 24
EVEN: Final = 24
"""Levels within which a sample's neighbours agree, so that blur does not move it."""
PRIOR: Final = 4.0
"""Levels. A channel that varies less than this over the picture keeps a gain near 1."""
OUTLIER: Final = 5.0
"""Levels off the fit at which a sample's weight is a quarter."""
GAINS: Final = (0.5, 1.8)
"""Beyond these the picture has faded or been replaced, and is not brought back."""


class Light:
    """Holds the 3x4 correction that maps a frame's YCC onto the reference's."""

    def __init__(self, reference: Array, spread: Array, busy: Mask) -> None:
        """`spread` is the range of each pixel's neighbours, and `busy` is all but the margins."""
        drawn = np.random.default_rng(0).integers(0, busy.size, 12 * SAMPLES)
        drawn = drawn[spread.reshape(-1, 3)[drawn].max(axis=1) < EVEN]
        inner = busy.ravel()[drawn] > 0
        self._at = np.concatenate([drawn[inner][:SAMPLES], drawn[~inner][: SAMPLES // 8]])
        self._expected = reference.reshape(-1, 3)[self._at].astype(np.float64)
        self.correction: Array = np.eye(3, 4)

    def update(self, stored: Array, to_ycc: Array, shown: Mask) -> None:
        """`stored` is the whole canvas in the frame's own channels."""
        visible = shown.ravel()[self._at] > 0
        if visible.sum() < MIN_SAMPLES:
            return
        expected = self._expected[visible]
        seen = stored.reshape(-1, 3)[self._at[visible]] @ to_ycc[:, :3].T + to_ycc[:, 3]
        middle, shifts = expected.mean(axis=0), seen - expected
        design = np.column_stack([expected - middle, np.ones(len(seen))])
        error = shifts - np.median(shifts, axis=0)
        for scale in (4 * OUTLIER, 2 * OUTLIER, OUTLIER):
            weights = (1 + (error * error).sum(axis=1) / scale**2) ** -2
            weighted = design.T * (weights / weights.sum())
            fit = np.linalg.solve(
                weighted @ design + np.diag([PRIOR**2] * 3 + [0]), weighted @ shifts
            )
            error = shifts - design @ fit
        linear = np.eye(3) + fit[:3].T
        gains = np.diag(linear)
        if gains.min() > GAINS[0] and gains.max() < GAINS[1] and np.linalg.det(linear) > 0.1:
            back = np.linalg.inv(linear)
            self.correction = np.column_stack([back, middle - back @ (middle + fit[3])])
