"""Finds the nearest quad at each pixel, exactly."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.projection import Floats
from .outlines import Outlines, Spans, batches
from .quads import Quads, dot, lengths
from .sight import Indices, Sight

Keys = NDArray[np.int64]
"""The bits of a float64 nearness, of which the lowest hold a label. The greatest is in front."""

LABEL_BITS: Final = (1 << 22) - 1
_LAYERS: Final = (2.0, 4.0, 7.0)
"""Metres. Indoors, near walls hide most of a house, so it is drawn outward and only where open."""
_LARGE: Final = 0.4
"""Metres. A quad with a greater radius is worth putting in its layer by its corners."""


@dataclass(frozen=True, eq=False)
class Drawn:
    keys: Keys
    """(width, height): pictures are stored by columns."""
    outlines: list[Outlines]
    """Of the quads that were not found to be hidden."""

    def labels_at(self, sights: list[Sight], pixels: Indices) -> list[Indices]:
        """What each shifted sight shows in those pixels, which are flat indices in order."""
        width, height = self.keys.shape
        ranks = np.arange(len(pixels) + 1, dtype=np.int32).repeat(
            np.diff(pixels, prepend=-1, append=self.keys.size)
        )
        rows, found = pixels % height, []
        for sight in sights:
            keys, down = np.zeros(len(pixels), np.int64), sight.down[rows]
            for outlines in self.outlines:
                for spans in outlines.spans(
                    sight, np.zeros(width, np.intp), np.full(width, height)
                ):
                    starts = spans.columns * height
                    first, after = ranks[starts + spans.first], ranks[starts + spans.after]
                    _paint(keys, down, spans._replace(first=first, after=after), None)
            found.append(keys & LABEL_BITS)
        return found


class Raster:
    def __init__(self, quads: Quads) -> None:
        self._corners, self._facing = quads.corners, quads.facing
        middles = quads.corners.mean(axis=1)
        self._radii = lengths(quads.corners - middles[:, None]).max(axis=1)
        self._offsets = dot(self._facing, middles)
        # As (3, n), over which every frame's passes are several times quicker.
        self._middles, self._normals = middles.T.copy(), quads.facing.T.copy()

    def draw(self, sight: Sight, *, indoors: bool) -> Drawn:
        keys, drawn = np.zeros((sight.width, sight.height), np.int64), []
        chosen, nearest, first, after = self._in_view(sight)
        layers = _LAYERS if indoors and not sight.flat else ()
        for near, far in pairwise((-np.inf, *layers, np.inf)):
            top, bottom = _open_rows(keys, near)
            opened = np.cumsum(np.append(0, top < bottom))
            if not opened[-1]:
                break
            layer = chosen[(nearest >= near) & (nearest < far) & (opened[after] > opened[first])]
            if len(layer):
                drawn.append(Outlines(sight, layer, self._corners[layer], self._facing[layer]))
                for spans in drawn[-1].spans(sight, top, bottom):
                    _paint(keys.reshape(-1), sight.down, spans, spans.columns * sight.height)
        return Drawn(keys, drawn)

    def _in_view(self, sight: Sight) -> tuple[Indices, Floats, Indices, Indices]:
        """Quads that face the camera, with bounds on their depths and their columns."""
        if sight.flat:
            chosen = np.flatnonzero(np.einsum("i,in->n", sight.axes[2], self._normals) < -1e-9)
        else:
            ahead = np.einsum("i,in->n", sight.position, self._normals) - self._offsets
            chosen = np.flatnonzero(ahead > 1e-9)
        offsets = self._middles.take(chosen, axis=1) - sight.position[:, None]
        x, y, z = np.einsum("ij,jn->in", sight.axes, offsets)
        radii, pixel = self._radii[chosen], 1 / sight.focal
        if not sight.round:
            wide, tall = sight.across[-1] + pixel, sight.down[-1] + pixel
            reach = 1 if sight.flat else z + radii
            kept = (z > -radii) & (abs(x) - radii < wide * reach) & (abs(y) - radii < tall * reach)
            chosen, x, z, radii = chosen[kept], x[kept], z[kept], radii[kept]
        if sight.flat:
            return chosen, z - radii, *sight.columns(x - radii - pixel, x + radii + pixel)
        away, bearing = np.hypot(x, z), np.arctan2(x, z)
        spread = np.arcsin(radii / np.maximum(away, radii)) + pixel
        spread[(away <= radii) | (abs(bearing) + spread > np.pi)] = 2 * np.pi
        nearest = (away if sight.round else z) - radii
        if not sight.round:
            large = np.flatnonzero(radii > _LARGE)
            corners = self._corners[chosen[large]] - sight.position
            nearest[large] = dot(corners, sight.axes[2]).min(axis=1)
        return chosen, nearest, *sight.columns(bearing - spread, bearing + spread)


def _paint(keys: Keys, down: Floats, spans: Spans, starts: Indices | None) -> None:
    """A span's rows index `down`, and they index `keys` from its start."""
    counts = spans.after - spans.first
    for batch in batches(counts):
        count = counts[batch]
        rows = (spans.after[batch] - np.cumsum(count)).repeat(count)
        rows += np.arange(len(rows))
        nearness = down.take(rows, mode="clip")
        nearness *= spans.slope[batch].repeat(count)
        nearness += spans.level[batch].repeat(count)
        drawn = nearness.view(np.int64)
        drawn &= ~LABEL_BITS
        drawn |= spans.labels[batch].repeat(count)
        if starts is not None:
            rows += starts[batch].repeat(count)
        np.maximum.at(keys, rows, drawn)


def _open_rows(keys: Keys, depth: float) -> tuple[Indices, Indices]:
    """For each column, the rows outside of which all that is drawn is nearer than `depth`."""
    width, height = keys.shape
    if depth <= 0:
        return np.zeros(width, np.intp), np.full(width, height)
    unsettled = keys <= np.float64(1 / depth).view(np.int64)
    backward = cv2.flip(unsettled.view(np.uint8), 1).view(bool)
    top, bottom = unsettled.argmax(axis=1), height - backward.argmax(axis=1)
    return top, bottom * unsettled[np.arange(width), top]
