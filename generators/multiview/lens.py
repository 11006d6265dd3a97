"""What one camera can show of a person at a place, and where it certainly shows nothing."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera, Point2
from ...core.projection import Floats, focal_length, project
from ...scenes.built import Built
from ...scenes.people.body import REACH, TOP, WALKING_REACH
from ...scenes.people.frustum import is_outside
from ...scenes.relations.boxes import Box, corners
from ...scenes.scene import Surfaces

_FARTHEST: Final = 9.0
"""Metres of depth. A person there is about 100 pixels tall."""
_ELBOW_ROOM: Final = 0.75
_TOES: Final = 0.15
_RAISED_HANDS: Final = 2.2
"""Metres beside, below and above a person that must be in the picture for a gesture to show."""
_BODY: Final = (0.45, 0.15, 1.8)
"""Metres: half the width, and the lowest and highest point, of what no furniture may cover."""
_PACE: Final = 0.3
"""Metres between the places at which a walk is tried."""
_LANDMARK: Final = 400
"""Pixels that show a thing, for it to be known again in another view."""


class Framed(NamedTuple):
    column: float
    """Of the person's middle, as a share of the picture's width."""
    depth: float
    metre: float
    """At that depth, as a share of the picture's width."""


class Lens:
    """Its answers err toward doubt: a place may be neither framed nor hidden."""

    def __init__(self, scene: Built, camera: Camera) -> None:
        self.camera, self.place = camera, (camera.position[0], camera.position[1])
        self._scene = scene
        self.frames = lru_cache(maxsize=None)(self._frames)
        self.hides = lru_cache(maxsize=None)(self._hides)
        self.hides_walk = lru_cache(maxsize=None)(self._hides_walk)
        self.locates = lru_cache(maxsize=None)(self._locates)

    @cached_property
    def _empty(self) -> Surfaces:
        return self._scene.surfaces(self.camera)

    def frames_if_bare(self, places: Floats) -> NDArray[np.bool_]:
        """Which places (n, 2) it would frame with nothing in the way. It draws nothing."""
        heights = np.array([(0, 0, 0), (0, 0, _RAISED_HANDS)])
        pixels, depth = project(self.camera, np.pad(places, ((0, 0), (0, 1))) + heights[:, None])
        (width, height), ahead = self.camera.size, depth.mean(axis=0)
        metre, column = focal_length(self.camera) / ahead.clip(1e-3), pixels[..., 0].mean(axis=0)
        return np.asarray(
            (depth.min(axis=0) > 0)
            & (ahead <= _FARTHEST)
            & (np.minimum(column, width - column) > _ELBOW_ROOM * metre)
            & (pixels[0, :, 1] < height - _TOES * metre)
            & (pixels[1, :, 1] >= 0)
        )

    @cached_property
    def landmarks(self) -> frozenset[int]:
        """The ids of the things that it shows well, with their middles in the picture."""
        pixels = np.bincount(self._empty.ids.clip(0).ravel())
        return frozenset(
            thing.id
            for thing in self._scene.things
            if thing.id < len(pixels)
            and pixels[thing.id] >= _LANDMARK
            and 0 < self.locates((thing.base[0], thing.base[1])).column < 1
        )

    def _locates(self, place: Point2) -> Framed:
        (column, _), depth = project(self.camera, (*place, 1))
        width, ahead = self.camera.size[0], max(float(depth), 1e-3)
        return Framed(float(column + 0.5) / width, ahead, focal_length(self.camera) / width / ahead)

    def _frames(self, place: Point2) -> bool:
        """Whether one who stands there shows from head to foot, if nobody is in the way."""
        if not self.frames_if_bare(np.array([place]))[0]:
            return False
        (column, depth, metre), (half, low, high) = self.locates(place), _BODY
        rows, width = (
            project(self.camera, [(*place, high), (*place, low)])[0][:, 1],
            self.camera.size[0],
        )
        left, right = (round((column + side * half * metre) * width) for side in (-1, 1))
        body = np.s_[round(rows[0]) : round(rows[1]), left:right]
        return not (self._empty.depth[body] < depth - half).any()

    def _hides(self, place: Point2) -> bool:
        """Whether nothing that is done there can touch a pixel."""
        return self._hides_all(np.array([place]), REACH)

    def _hides_walk(self, start: Point2, end: Point2) -> bool:
        if not (self.hides(start) and self.hides(end)):
            return False
        count = math.ceil(math.dist(start, end) / _PACE) + 1
        return self._hides_all(np.linspace(start, end, count), WALKING_REACH + _PACE / 2)

    def _hides_all(self, places: Floats, radius: float) -> bool:
        inside = places[~is_outside(self.camera, places, radius, TOP)]
        return all(self._is_behind_something((x, y), radius) for x, y in inside.tolist())

    def _is_behind_something(self, place: Point2, radius: float) -> bool:
        column, ahead, _ = self.locates(place)
        width, height = self.camera.size
        # The horizon crosses the picture's upper part, and tells at once if a wall is nearer.
        if self._empty.depth[height // 8, min(max(int(column * width), 0), width - 1)] > ahead:
            return False
        box = Box((*place, 0), (2 * radius, 2 * radius, TOP), self.camera.yaw)
        pixels, depth = project(self.camera, corners(box))
        if depth.min() <= 0:
            return False
        low, high = (
            np.clip(end, 0, self.camera.size) for end in (pixels.min(0), pixels.max(0) + 2)
        )
        covered = self._empty.depth[int(low[1]) : int(high[1]), int(low[0]) : int(high[0])]
        return bool((covered < depth.min()).all())
