"""Colours samples: the baked light of the quad that each shows, times its texture."""

from __future__ import annotations

from typing import Any, Final, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.projection import Floats
from . import textures
from .charts import Charts, Singles
from .quads import Quads, dot
from .sampling import sample
from .sight import Indices, Sight

BACKGROUND: Final = (244, 244, 242)
_EXPONENT: Final = 0x7F800000
"""Masked with this, a float32 drops to a power of two."""
_SHARPNESS: Final = 0.7
"""Texels to a pixel at which the next smaller copy of a texture takes over, halved."""


class Runs(NamedTuple):
    """Stretches of samples in one column and on one quad, which share their terms."""

    labels: NDArray[np.integer[Any]]
    columns: Indices
    counts: Indices | None
    """None if each is a single sample."""

    def each(self, terms: Singles) -> Singles:
        return terms if self.counts is None else terms.repeat(self.counts, axis=-1)


class Shader:
    """Its tables are indexed by a quad's label: its index plus 1, or 0 for the background."""

    def __init__(self, quads: Quads, charts: Charts, atlas: NDArray[np.uint8]) -> None:
        self._charts, self._facing = charts, quads.facing
        self._atlas = np.concatenate([atlas, np.empty_like(atlas[:2])])
        self._atlas[-2:] = (*BACKGROUND, 0)
        self._sheet = textures.sheet_with({0, *np.unique(quads.finishes).tolist()})
        self._density = textures.texels_per_metre(quads.finishes)
        per_metre = self._density[:, None] / textures.SIDE
        # Rooms and things of another colour get another part of the texture.
        shift = dot(quads.colours, np.array([0.137, 0.291, 0.419], np.float32))[:, None] % 1
        scale = charts.pitch * per_metre
        offset = charts.start * per_metre + shift - charts.places * scale
        table = np.column_stack([scale, offset % 1, quads.finishes * textures.SIDE])
        self._texturing = np.vstack([np.zeros(5), table]).T.astype(np.float32, order="C")

    def forms(self, sight: Sight, labels: NDArray[np.integer[Any]]) -> Singles:
        """For those labels: the atlas's column and row, and their divisor, as linear forms."""
        charts, quads = self._charts, np.flatnonzero(np.bincount(labels)[1:])
        origins, steps = sight.local(charts.origins[quads]), sight.turned(charts.steps[quads])
        facing = sight.turned(self._facing[quads])
        slant = abs(facing[:, 2] if sight.flat else dot(facing, origins))
        if sight.flat:
            origins[:, 2], steps[..., 2] = 1, 0
        along, up = steps[:, 0], steps[:, 1]
        divisor = np.cross(along, up)
        forms: Floats = np.stack([np.cross(up, origins), np.cross(origins, along), divisor], axis=1)
        volume = dot(divisor, origins)
        forms /= np.where(abs(volume) > 1e-30, volume, 1)[:, None, None]
        forms[:, :2] += charts.places[quads, :, None] * forms[:, 2:]
        blur = self._density[quads] / sight.focal / np.sqrt(slant + 1e-6) / _SHARPNESS
        table = np.zeros((10, len(self._facing) + 1), np.float32)
        table[:9, quads + 1], table[9, quads + 1] = forms.reshape(-1, 9).T, blur
        return table

    def colours(self, sight: Sight, forms: Singles, runs: Runs, down: Singles) -> NDArray[np.uint8]:
        """(n, 4), for the runs' samples in turn."""
        terms = forms.take(runs.labels, axis=1)
        across, ahead = (
            one[runs.columns].astype(np.float32) for one in (sight.across, sight.ahead)
        )
        levels = terms[0:9:3] * across + terms[2:9:3] * ahead
        levels[1:, runs.labels == 0] = [[len(self._atlas) - 1.5], [1]]
        found = runs.each(terms[1:9:3])
        found *= down
        found += runs.each(levels)
        depth = 1 / np.maximum(found[2], np.float32(1e-6))
        places = found[:2]
        places *= depth
        light = sample(self._atlas, *places)

        footprint = runs.each(terms[9])
        if not sight.flat:
            footprint *= depth * np.sqrt(depth)
        shrink = footprint.clip(1, 2 ** (textures.LEVELS - 1)).view(np.int32) & _EXPONENT
        side = textures.SIDE / shrink.view(np.float32)
        texturing = runs.each(self._texturing.take(runs.labels, axis=1))
        places *= texturing[:2]
        places += texturing[2:4]
        places -= np.floor(places)
        places *= side - 1
        grey = sample(self._sheet, places[0] + 2 * (textures.SIDE - side), places[1] + texturing[4])
        texture = cv2.cvtColor(grey[None], cv2.COLOR_GRAY2RGBA)
        lit = cv2.multiply(light[None], texture, scale=1 / textures.NEUTRAL)
        return np.asarray(lit[0], np.uint8)
