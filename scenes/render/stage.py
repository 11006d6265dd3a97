"""Quads that are ready for any number of cameras. They are lit when colour is first wanted."""

from __future__ import annotations

from functools import cached_property
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera
from ...core.errors import UsageError
from ..scene import NOTHING, Rendering, Surfaces
from .light import bake
from .quads import Quads
from .raster import LABEL_BITS, Drawn, Raster
from .sampling import BATCH
from .shader import Runs, Shader
from .sight import Indices, Sight

_SHIFTS: Final = ((0.2, 0.4), (0.4, -0.2), (-0.2, -0.4), (-0.4, 0.2))
"""More samples in a pixel. With its centre, no two of them share a row or a column."""
_LARGEST: Final = 120
_LOWEST_STOREY: Final = 1
"""Metres."""


class Stage:
    def __init__(self, quads: Quads, storey: float, cut: float | None) -> None:
        _check_size(quads, storey)
        self._quads, self._storey, self._cut = quads, storey, cut
        self._raster, self._indoors = Raster(quads), cut is None
        self._ids = np.concatenate([[NOTHING], quads.ids]).astype(np.int32)

    @cached_property
    def _shader(self) -> Shader:
        return Shader(self._quads, *bake(self._quads, self._storey, self._cut))

    def surfaces(self, camera: Camera) -> Surfaces:
        sight = Sight(camera)
        keys = self._raster.draw(sight, indoors=self._indoors).keys
        depth = sight.depth((keys & ~LABEL_BITS).view(np.float64)).astype(np.float32)
        return Surfaces(depth.T, self._ids[keys & LABEL_BITS].T)

    def render(self, camera: Camera, *, smooth: bool) -> Rendering:
        sight = Sight(camera)
        drawn = self._raster.draw(sight, indoors=self._indoors)
        shape = drawn.keys.shape
        colour, depth = np.empty((*shape, 4), np.uint8), np.empty(shape, np.float32)
        labels = np.bitwise_and(drawn.keys, LABEL_BITS, dtype=np.int32, casting="unsafe")
        flat = labels.reshape(-1)
        starts = _starts_of_runs(labels)
        shown, counts = flat[starts], np.diff(starts, append=len(flat))
        forms = self._shader.forms(sight, shown)
        step = max(BATCH // sight.height, 1)
        down = np.tile(sight.down.astype(np.float32), step)
        for left in range(0, sight.width, step):
            strip = slice(left, left + step)
            own = slice(*np.searchsorted(starts, (left * sight.height, strip.stop * sight.height)))
            runs = Runs(shown[own], starts[own] // sight.height, counts[own])
            found = self._shader.colours(sight, forms, runs, down[: labels[strip].size])
            colour[strip] = found.reshape(-1, sight.height, 4)
            depth[strip] = sight.depth((drawn.keys[strip] & ~LABEL_BITS).view(np.float64))
        if smooth:
            self._smooth(camera, drawn, labels, colour.reshape(-1, 4))
        return Rendering(
            np.asarray(cv2.transpose(depth), np.float32),
            np.asarray(cv2.transpose(self._ids[shown].repeat(counts).reshape(shape)), np.int32),
            np.asarray(cv2.cvtColor(cv2.transpose(colour), cv2.COLOR_RGBA2RGB), np.uint8),
        )

    def _smooth(
        self, camera: Camera, drawn: Drawn, labels: NDArray[np.int32], colour: NDArray[np.uint8]
    ) -> None:
        """Takes more samples where quads meet, and colours those that show another quad."""
        pixels = _on_edges(labels)
        sights = [Sight(camera, shift) for shift in _SHIFTS]
        others = drawn.labels_at(sights, pixels)
        forms = self._shader.forms(sights[0], np.concatenate(others))
        centres, own = labels.reshape(-1)[pixels], colour.take(pixels, axis=0)
        total = own.astype(np.uint16)
        for sight, other in zip(sights, others, strict=True):
            shifted, differing = own.copy(), np.flatnonzero(other != centres)
            for start in range(0, len(differing), BATCH):
                some = differing[start : start + BATCH]
                columns, rows = np.divmod(pixels[some], sight.height)
                runs, down = Runs(other[some], columns, None), sight.down[rows].astype(np.float32)
                found = self._shader.colours(sight, forms, runs, down)
                _whole(shifted)[some] = _whole(found)
            total += shifted
        count = len(sights) + 1
        _whole(colour)[pixels] = _whole(((total + count // 2) // count).astype(np.uint8))


def _check_size(quads: Quads, storey: float) -> None:
    """Light is baked on a grid, which a house in other units would make far too large."""
    extent = np.ptp(quads.corners.reshape(-1, 3).T.copy(), axis=1).max()
    if extent > _LARGEST or not _LOWEST_STOREY <= storey <= _LARGEST:
        raise UsageError(
            f"the house is {extent:.0f} m across, with storeys of {storey:g} m; it may be up to "
            f"{_LARGEST} m across, with storeys of at least {_LOWEST_STOREY} m"
        )


def _starts_of_runs(labels: NDArray[np.int32]) -> Indices:
    changes = np.ones(labels.shape, bool)
    np.not_equal(labels[:, 1:], labels[:, :-1], out=changes[:, 1:])
    return np.flatnonzero(changes)


def _on_edges(labels: NDArray[np.int32]) -> Indices:
    edges = np.zeros(labels.shape, bool)
    for marks, values in ((edges, labels), (edges.T, labels.T)):
        differs = values[1:] != values[:-1]
        marks[1:] |= differs
        marks[:-1] |= differs
    return np.flatnonzero(edges)


def _whole(colours: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """One number for each colour, which is far quicker to index."""
    return colours.view(np.uint32)[:, 0]
