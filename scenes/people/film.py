"""One fixed camera: the house is drawn once, and the people anew in each frame."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera, Point2
from ...core.cast import Person
from ...core.media import Pixels
from ...core.projection import at_height, project
from ..built import Built
from ..render.quads import Quads, dot, quads_of, unit
from ..render.raster import LABEL_BITS, Raster
from ..render.sight import Sight
from ..scene import Rendering, Surfaces
from .body import REACH, TOP, kits_of
from .frustum import is_outside
from .motion import Figure, Lying, moment_of

_LIGHT: Final = unit(np.array([0.35, -0.45, 0.82]))
_SHADOW: Final = 0.42
"""Metres: the radius of the shade under a figure, which shows where on the floor it stands."""
_SHADE: Final = 0.45
_UNDERFOOT: Final = 0.05

_Patch = tuple[slice, slice]


class _Layer(NamedTuple):
    """The pixels in which one figure or load is in front of the house."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    depth: NDArray[np.float32]
    ids: NDArray[np.int32]
    colour: NDArray[np.uint8]


class Film:
    def __init__(self, scene: Built, camera: Camera) -> None:
        self._scene, self._camera, self._sight = scene, camera, Sight(camera)
        # Someone who holds still is drawn once.
        self._layer = lru_cache(maxsize=256)(self._drawn)

    @cached_property
    def empty(self) -> Surfaces:
        return self._scene.surfaces(self._camera)

    @cached_property
    def _backdrop(self) -> Pixels:
        return self._scene.render(self._camera).colour

    def surfaces(self, cast: tuple[Person, ...], seconds: float) -> Surfaces:
        """People and loads have the ids of `core.cast.person_id`."""
        depth, ids = self.empty.depth.copy(), self.empty.ids.copy()
        for layer in self._in_front(self._shown(cast, seconds), depth):
            ids[layer.rows, layer.columns] = layer.ids
        return Surfaces(depth, ids)

    def picture(self, cast: tuple[Person, ...], seconds: float) -> Pixels:
        shown, colour = self._shown(cast, seconds), self._backdrop.copy()
        for thing in shown:
            if isinstance(thing, Figure):
                self._shade(colour, thing.place)
        layers = self._in_front(shown, self.empty.depth.copy())
        for layer in layers:
            colour[layer.rows, layer.columns] = layer.colour
        for layer in layers:
            _soften(colour, layer)
        return colour

    def render(self, cast: tuple[Person, ...], seconds: float) -> Rendering:
        surfaces = self.surfaces(cast, seconds)
        return Rendering(surfaces.depth, surfaces.ids, self.picture(cast, seconds))

    def _shown(self, cast: tuple[Person, ...], seconds: float) -> list[Figure | Lying]:
        """In an order that does not depend on the cast's."""
        things = sorted(moment_of(cast, seconds), key=lambda thing: thing.place)
        outside = is_outside(self._camera, [thing.place for thing in things], REACH, TOP)
        return [thing for thing, out in zip(things, outside, strict=True) if not out]

    def _in_front(
        self, shown: Sequence[Figure | Lying], depth: NDArray[np.float32]
    ) -> list[_Layer]:
        """Each lies over those before it. `depth` is brought forward to them."""
        layers = []
        for layer in map(self._layer, shown):
            nearer = layer.depth < depth[layer.rows, layer.columns]
            if nearer.any():
                layer = _Layer._make(values[nearer] for values in layer)
                depth[layer.rows, layer.columns] = layer.depth
                layers.append(layer)
        return layers

    def _drawn(self, thing: Figure | Lying) -> _Layer:
        quads = quads_of(kits_of(thing))
        keys = Raster(quads).draw(self._sight, indoors=False).keys
        across, down = self._patch(quads.corners.reshape(-1, 3))[::-1]
        columns, rows = np.nonzero(keys[across, down])
        columns, rows = columns + across.start, rows + down.start
        found = keys[columns, rows]
        depth = (1 / (found & ~LABEL_BITS).view(np.float64)).astype(np.float32)
        which = (found & LABEL_BITS) - 1
        return _Layer(rows, columns, depth, quads.ids[which], self._lit(quads)[which])

    def _lit(self, quads: Quads) -> NDArray[np.uint8]:
        """Mostly from above and from the camera, so that a shirt's colour shows from every side."""
        normals = unit(quads.normals.sum(axis=1))
        facing = dot(normals, unit(self._sight.position - quads.corners[:, 0]))
        light = 0.56 + 0.28 * facing.clip(0) + 0.24 * dot(normals, _LIGHT)
        return np.asarray((quads.colours * light[:, None]).clip(0, 255), np.uint8)

    def _shade(self, colour: Pixels, place: Point2) -> None:
        square = np.array([(-1, -1, 0), (-1, 1, 0), (1, -1, 0), (1, 1, 0)]) * _SHADOW
        patch = self._patch(square + np.array([*place, 0]))
        if not colour[patch].size:
            return
        pixels = np.mgrid[patch][::-1].transpose(1, 2, 0)
        floor = at_height(self._camera, pixels, _UNDERFOOT)
        away = np.hypot(floor[..., 0] - place[0], floor[..., 1] - place[1]) / _SHADOW
        is_floor = self.empty.depth[patch] >= project(self._camera, floor)[1]
        shade = np.where(is_floor & (away < 1), _SHADE * (1 - away**2) ** 2, 0)
        colour[patch] = colour[patch] * (1 - shade)[..., None]

    def _patch(self, points: NDArray[np.floating]) -> _Patch:
        """The rows and columns that enclose those points."""
        pixels, depth = project(self._camera, points)
        width, height = self._camera.size
        if depth.min() <= 0:
            return slice(0, height), slice(0, width)
        low, high = (np.clip(end, 0, (width, height)) for end in (pixels.min(0), pixels.max(0) + 1))
        return slice(int(low[1]), math.ceil(high[1])), slice(int(low[0]), math.ceil(high[0]))


def _soften(colour: Pixels, layer: _Layer) -> None:
    """Against jagged edges, as a lens would."""
    top, left = max(layer.rows.min() - 1, 0), max(layer.columns.min() - 1, 0)
    patch = colour[top : layer.rows.max() + 2, left : layer.columns.max() + 2]
    near = np.zeros(patch.shape[:2], np.uint8)
    near[layer.rows - top, layer.columns - left] = 1
    cv2.copyTo(cv2.GaussianBlur(patch, (3, 3), 0.55), cv2.dilate(near, np.ones((3, 3))), patch)
