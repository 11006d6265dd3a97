"""Gives every quad a rectangle of texels in one atlas, on which its light is baked."""

from __future__ import annotations

from typing import Final, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...core.projection import Floats
from .quads import Quads, dot, unit
from .sight import Indices, runs

Singles = NDArray[np.float32]
_T = TypeVar("_T", bound=np.generic)

_WIDTH: Final = 2048
_MOST_TEXELS: Final = 256
"""Along one side of a chart."""


class Charts:
    """A chart is the rectangle around its quad, with a texel on each corner."""

    def __init__(self, quads: Quads, spacing: Floats) -> None:
        """`spacing` is (n, 2): the most metres between texels, along each chart and up it."""
        corners = quads.corners
        along = unit(corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3])
        axes = np.stack([along, np.cross(quads.facing, along)], axis=1)
        places = np.ascontiguousarray((corners @ axes.swapaxes(1, 2)).swapaxes(0, 1))
        self.start: Floats = places.min(axis=0)
        """(n, 2): metres along the chart's axes, from the world's origin."""
        sides = places.max(axis=0) - self.start
        self.counts: Indices = (
            np.ceil(sides / spacing).clip(1, _MOST_TEXELS - 1).astype(np.intp) + 1
        )
        self.pitch: Floats = sides / (self.counts - 1)
        """Metres from texel to texel."""
        self.steps: Floats = axes * self.pitch[..., None]
        self.origins: Floats = corners[:, 0] + np.einsum("ni,nij->nj", self.start - places[0], axes)
        self.places, self.shape = _packed(self.counts)
        self.areas: Floats = (
            abs(
                dot(
                    np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]),
                    quads.facing,
                )
            )
            / 2
        )


class Texels:
    """All texels, quad after quad. Vectors are (3, n)."""

    def __init__(self, quads: Quads, charts: Charts) -> None:
        wide, tall = charts.counts.T
        self._counts = wide * tall
        widths = wide.repeat(tall)
        column, row = runs(widths), runs(tall).repeat(widths)
        left, top = charts.places.T
        self.index: Indices = self.of(top * charts.shape[1] + left) + row * charts.shape[1] + column
        """In the flattened atlas."""
        u, v = column.astype(np.float32), row.astype(np.float32)
        self.points = self._linear(charts.origins, charts.steps[:, 0], charts.steps[:, 1], u, v)
        a, b, c, d = quads.normals.transpose(1, 0, 2)
        along, up = (b - a + c - d) / 2, (d - a + c - b) / 2
        first = (a + b + c + d) / 4 - (along + up) / 2
        normals = self._linear(first, along / (wide - 1)[:, None], up / (tall - 1)[:, None], u, v)
        self.normals: Singles = normals / np.sqrt(np.einsum("in,in->n", normals, normals) + 1e-12)
        self.areas: Singles = self.of((charts.areas / self._counts).astype(np.float32))

    def of(self, values: NDArray[_T]) -> NDArray[_T]:
        """Each texel's quad's value, along the last axis."""
        return values.repeat(self._counts, axis=-1)

    def _linear(self, first: Floats, along: Floats, up: Floats, u: Singles, v: Singles) -> Singles:
        a, b, c = (self.of(term.T.astype(np.float32)) for term in (first, along, up))
        b *= u
        c *= v
        a += b
        a += c
        return a


def _packed(counts: Indices) -> tuple[Indices, tuple[int, int]]:
    """Shelves of charts of like height. One that starts within the width may overhang it."""
    places, top = np.empty_like(counts), 0
    shelves = np.ceil(2 * np.log2(counts[:, 1]))
    for shelf in np.unique(shelves):
        members = np.flatnonzero(shelves == shelf)
        widths, height = counts[members, 0], int(counts[members, 1].max())
        rows, lefts = np.divmod(np.cumsum(widths) - widths, _WIDTH)
        places[members] = np.stack([lefts, top + rows * height], axis=1)
        top += (int(rows[-1]) + 1) * height
    return places, (top, _WIDTH + _MOST_TEXELS)
