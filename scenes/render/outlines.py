"""Quads as a camera sees them: the rows that each covers in each column."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from ...core.projection import Floats
from .quads import dot, unit
from .sight import FAR, Indices, Sight, runs

_OVERLAP: Final = 1e-9
"""Quads reach this far past their edges, so that no sample falls between two."""
_ENDLESS: Final = 1e9
_BATCH: Final = 1 << 14
"""Spans or samples handled at once. More would leave the processor's cache."""


class Spans(NamedTuple):
    """Along a span, nearness is `level` + `slope` * the row's `down`."""

    labels: Indices
    """The quad's index plus 1."""
    columns: Indices
    first: Indices
    after: Indices
    level: Floats
    slope: Floats


class Outlines:
    def __init__(self, sight: Sight, indices: Indices, corners: Floats, facing: Floats) -> None:
        local, facing = sight.local(corners), sight.turned(facing)
        offsets = dot(facing, local[:, 0])
        if sight.flat:
            nearness = facing / facing[:, 2:]
            nearness[:, 2] = FAR - offsets / facing[:, 2]
            local[..., 2] = 1
        else:
            nearness = facing / offsets[:, None]
        sides = local[:, [1, 2, 3, 0]] - local
        edges = np.cross(sides, local)
        edges[dot(sides, sides) < 1e-18] = 0
        a, b, c = unit(edges).T
        b = np.where(abs(b) < 1e-15, 1e-15, b)
        # Each edge bounds `down` from below or from above, by a form in `across` and `ahead`.
        self._limits = np.ascontiguousarray(np.array([a, c, np.full_like(b, _OVERLAP)]) / -b)
        self._from_below = np.ascontiguousarray(b > 0)
        self._nearness, self._labels = np.ascontiguousarray(nearness.T), indices + 1
        self._quads, self._low, self._high = _bearings(sight, local)

    def spans(self, sight: Sight, top: Indices, bottom: Indices) -> Iterator[Spans]:
        """Within each column's rows from `top` up to `bottom`."""
        open_columns = np.flatnonzero(top < bottom)
        left, right = np.searchsorted(open_columns, sight.columns(self._low, self._high))
        for batch in batches(right - left):
            counts, owners = (right - left)[batch], self._quads[batch]
            columns = open_columns[runs(counts) + left[batch].repeat(counts)]
            across, ahead = sight.across[columns], sight.ahead[columns]
            limits, along, constant = self._limits[..., owners].repeat(counts, axis=2)
            limits *= across
            along *= ahead
            limits += along
            limits += constant
            below = self._from_below[:, owners].repeat(counts, axis=1)
            low = sight.rows(np.where(below, limits, -_ENDLESS).max(axis=0))
            high = sight.rows(np.where(below, _ENDLESS, limits).min(axis=0))
            first = np.maximum(np.ceil(low), top[columns])
            after = np.minimum(np.floor(high) + 1, bottom[columns])
            kept = np.flatnonzero(first < after)
            quads = owners.repeat(counts)[kept]
            a, slope, c = self._nearness.take(quads, axis=1)
            rows = first[kept].astype(np.intp), after[kept].astype(np.intp)
            level = a * across[kept] + c * ahead[kept]
            yield Spans(self._labels[quads], columns[kept], *rows, level, slope)


def batches(counts: Indices) -> list[slice]:
    """Of neighbours whose counts add up to about one batch."""
    marks = np.searchsorted(np.cumsum(counts), np.arange(_BATCH, counts.sum(), _BATCH)).tolist()
    return [slice(a, b) for a, b in pairwise([0, *marks, len(counts)]) if a < b]


def _bearings(sight: Sight, local: Floats) -> tuple[Indices, Floats, Floats]:
    """The range that each quad covers. One that crosses a panorama's seam has two."""
    quads, (x, _, z) = np.arange(len(local)), np.ascontiguousarray(local.T)
    if sight.flat:
        return quads, x.min(axis=0), x.max(axis=0)
    angles = np.arctan2(x, z)
    turns = (angles - angles[0] + np.pi) % (2 * np.pi) - np.pi
    low, spread = angles[0] + turns.min(axis=0), np.ptp(turns, axis=0)
    low = (low + np.pi) % (2 * np.pi) - np.pi
    around_pole = spread > np.pi - 1e-6
    low[around_pole], spread[around_pole] = -np.pi, 2 * np.pi
    twice = np.flatnonzero(low + spread > np.pi)
    quads, low = np.append(quads, twice), np.append(low, low[twice] - 2 * np.pi)
    return quads, low, low + spread[quads]
