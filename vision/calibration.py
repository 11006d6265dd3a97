"""Undoes colour drift, from the floor and wall colours that a frame shows."""

from __future__ import annotations

import numpy as np

from .colour import compose, length
from .raster import Array, Mask

SAMPLES = 160
MIN_SAMPLES = 12
MIN_CONTRAST = 0.33
"""Share of the puzzle's contrast below which its walls have faded and are not brought back."""
MAX_BOOST = 2.2
FLOOR_SPREAD = 6.0
"""Tones within which the samples of bare floor agree."""


class Calibration:
    """Holds the 3x4 correction that maps a frame's tones onto the puzzle's."""

    def __init__(self, tones: Array, floor: Mask, wall: Mask) -> None:
        self._floor, self._wall = _draw(floor), _draw(wall)
        self._expected = tones.reshape(-1, 3)
        self._floor_shift = np.zeros(3)
        self.correction: Array = np.eye(3, 4)

    def update(self, stored: Array, to_tones: Array, in_view: Mask | None) -> None:
        """`stored` is the whole canvas in the frame's own channels."""
        floor, wall = self._floor, self._wall
        if in_view is not None:
            floor, wall = floor[in_view.ravel()[floor] > 0], wall[in_view.ravel()[wall] > 0]
        if min(len(floor), len(wall)) < MIN_SAMPLES:
            return
        at = np.concatenate([floor, wall])
        expected = self._expected.take(at, axis=0)
        shifts = stored.reshape(-1, 3).take(at, axis=0) @ to_tones[:, :3].T
        shifts += to_tones[:, 3] - expected
        count = len(floor)
        # A broad trail can cover most of the floor, so a median would not do. The bare samples
        # are those that stayed nearest to what the floor was.
        away = length(shifts[:count] - self._floor_shift)
        bare = away <= np.partition(away, count // 8)[count // 8] + FLOOR_SPREAD
        floor_shift = bare @ shifts[:count] / bare.sum()
        wall_shift = np.sort(shifts[count:], axis=0)[len(wall) // 2]

        true_floor = expected[:count].sum(axis=0) / count
        true_axis = expected[count:].sum(axis=0) / len(wall) - true_floor
        axis = true_axis + wall_shift - floor_shift
        contrast = float(axis @ true_axis / (true_axis @ true_axis + 1e-9))
        if contrast < MIN_CONTRAST:
            return
        true_axis = true_axis * min(1.0, MAX_BOOST * contrast)
        gain = min(max(contrast**-0.5, 0.8), 1.3)
        linear = gain * np.eye(3) + np.outer(true_axis - gain * axis, axis / (axis @ axis))
        self._floor_shift = floor_shift
        self.correction = np.column_stack(
            [linear, true_floor - linear @ (true_floor + floor_shift)]
        )

    def corrected(self, to_tones: Array) -> Array:
        return compose(self.correction, to_tones)


def _draw(mask: Mask) -> Array:
    places = np.flatnonzero(mask)
    if len(places) <= SAMPLES:
        return places
    drawn: Array = places[np.random.default_rng(0).integers(0, len(places), SAMPLES)]
    return drawn
