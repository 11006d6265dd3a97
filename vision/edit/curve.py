"""Undoes a bend in the tone curve, which a gain and an offset leave in the darks."""

from __future__ import annotations

from typing import Final

import numpy as np

from ..raster import Array, Mask

_BANDS: Final = 8
_IN_A_BAND: Final = 60
_FEW: Final = 24
_BENDS: Final = (0.04, 0.3)
"""Of gamma, from 1. Less does no harm, and more could hide a thing that was repainted."""
_OUTLIER: Final = 4.0
"""Levels."""
_LEVELS: Final = np.arange(256, dtype=np.float32)


class Curve:
    def __init__(self, luma: Array, steady: Mask) -> None:
        """Samples are spread over the levels, since few of a room's pixels are dark."""
        places = np.flatnonzero(steady)
        bands = luma.ravel()[places] // (256 // _BANDS)
        members = (places[bands == band] for band in range(_BANDS))
        self._at = np.concatenate([one[:: len(one) // _IN_A_BAND + 1] for one in members])
        self._expected = luma.ravel()[self._at].astype(np.float32)
        self._bent: Array | None = None

    def fit(self, stored: Array, colours: Array, shown: Mask) -> None:
        """`colours` takes the whole canvas, `stored`, to YCC."""
        visible = shown.ravel()[self._at] > 0
        self._bent = None
        if visible.sum() < _FEW:
            return
        expected = self._expected[visible]
        error = stored.reshape(-1, 3)[self._at[visible]] @ colours[0, :3] + colours[0, 3] - expected
        design, weights = _terms(expected), np.ones(len(error))
        for scale in (4 * _OUTLIER, 2 * _OUTLIER, _OUTLIER, _OUTLIER):
            fit = np.linalg.lstsq(design * weights[:, None], error * weights, rcond=None)[0]
            weights = 1 / (1 + ((error - design @ fit) / scale) ** 2)
        bent = _LEVELS + _terms(_LEVELS) @ fit
        if _BENDS[0] < abs(fit[0]) < _BENDS[1]:
            self._bent = np.maximum.accumulate(bent)

    @property
    def is_bent(self) -> bool:
        return self._bent is not None

    def straightened(self, luma: Array) -> Array:
        return luma if self._bent is None else np.interp(luma, self._bent, _LEVELS)


def _terms(levels: Array) -> Array:
    """The first is what a small change of gamma adds."""
    return np.column_stack([levels * np.log((levels + 1) / 256), levels, np.ones(len(levels))])
