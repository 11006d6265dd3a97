"""Renders a mesh, whole or as a cutaway."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera
from ...core.navigation import Cover
from ...core.projection import Floats, rays
from ...core.terrain import Terrain
from .. import scene
from ..render.shader import BACKGROUND
from .mesh import Mesh
from .tracer import Hits, Tracer

_CAP: Final = (72, 70, 68)
_LIGHT: Final = np.array([0.25, 0.45, 0.86], np.float32)
_SHADING: Final = 0.3
"""Slight, since a scan's colours hold its own light. Without any, a plain mesh has no shape."""
_PAST: Final = 0.002
_MOST_SURFACES: Final = 48
"""That a ray may pass before it reaches what a cutaway keeps."""
_UNDERFOOT: Final = 0.2
_OVERHEAD: Final = 1.8
_EDGE: Final = 24
"""The contrast between neighbours at which a pixel gets more samples."""
_SAMPLES: Final = ((-0.375, -0.125), (0.125, -0.375), (0.375, 0.125), (-0.125, 0.375))
_BATCH: Final = 1 << 17

_Seen = tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.int32]]


class Painter:
    def __init__(self, mesh: Mesh, tracer: Tracer, terrain: Terrain, cut: float | None) -> None:
        self._mesh, self._tracer, self._terrain, self._cut = mesh, tracer, terrain, cut
        self._caps = None if cut is None else _caps(terrain, cut)

    def render(self, camera: Camera, smooth: bool) -> scene.Rendering:
        shape = camera.size[::-1]
        pixels = np.indices(shape).reshape(2, -1)[::-1].T
        colour, depth, ids = self._look(camera, pixels)
        if smooth:
            picture = colour.reshape(*shape, 3)
            contrast = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
            edges = np.flatnonzero(contrast.max(axis=2) > _EDGE)
            if len(edges):
                samples = [self._look(camera, pixels[edges] + shift)[0] for shift in _SAMPLES]
                colour[edges] = np.rint(np.mean(samples, axis=0))
        return scene.Rendering(depth.reshape(shape), ids.reshape(shape), colour.reshape(*shape, 3))

    def _look(self, camera: Camera, pixels: NDArray[np.number]) -> _Seen:
        batches = (pixels[first : first + _BATCH] for first in range(0, len(pixels), _BATCH))
        seen = [self._see(*rays(camera, batch)) for batch in batches]
        colour, depth, ids = map(np.concatenate, zip(*seen, strict=True))
        return colour, depth, ids

    def _see(self, origins: Floats, ways: Floats) -> _Seen:
        faces, depth, weights = self._first_kept(origins, ways)
        met = np.flatnonzero(faces >= 0)
        colour = np.full((len(faces), 3), BACKGROUND, np.uint8)
        ids = np.full(len(faces), scene.NOTHING, np.int32)
        normals = self._tracer.normals[faces[met]]
        light = 1 - _SHADING * (1 - np.abs(np.einsum("nj,j->n", normals, _LIGHT)))
        colour[met] = np.clip(self._mesh.colours(faces[met], weights[met]) * light[:, None], 0, 255)
        ids[met] = self._ids(origins[met] + depth[met, None] * ways[met], normals)
        if self._caps is not None:
            to_cap = self._caps.cast(origins, ways).depths
            capped = to_cap < depth
            colour[capped], depth[capped], ids[capped] = _CAP, to_cap[capped], scene.WALL
        return colour, depth, ids

    def _first_kept(self, origins: Floats, ways: Floats) -> Hits:
        """A cutaway keeps what is over the terrain, and no higher above it than the cut."""
        if self._cut is None:
            return self._tracer.cast(origins, ways)
        # Rays from above begin at the highest cut, and so skip the roof and the floors over it.
        above = origins[:, 2] - (self._terrain.heights.max() + self._cut)
        begin = np.where((above > 0) & (ways[:, 2] < 0), above / np.maximum(-ways[:, 2], 1e-6), 0)
        count = len(origins)
        kept = Hits(
            np.full(count, -1, np.int32),
            np.full(count, np.inf, np.float32),
            np.zeros((count, 3), np.float32),
        )
        live = np.arange(count)
        for _ in range(_MOST_SURFACES):
            hits = self._tracer.cast(origins[live] + begin[:, None] * ways[live], ways[live])
            met = hits.faces >= 0
            live, depth = live[met], (begin + hits.depths)[met]
            points = origins[live] + depth[:, None] * ways[live]
            shown = (self._height_of(points) <= self._cut) & (
                self._terrain.cover_at(points) != Cover.OUTSIDE
            )
            for whole, part in zip(kept, (hits.faces[met], depth, hits.weights[met]), strict=True):
                whole[live[shown]] = part[shown]
            live, begin = live[~shown], depth[~shown] + _PAST
            if not len(live):
                break
        return kept

    def _height_of(self, points: Floats) -> Floats:
        height: Floats = points[:, 2] - self._terrain.on_ground(points)[:, 2]
        return height

    def _ids(self, points: Floats, normals: Floats) -> NDArray[np.int32]:
        """A scan names no things, so its furniture counts as wall."""
        height, cover = self._height_of(points), self._terrain.cover_at(points)
        level, underfoot = np.abs(normals[:, 2]) > 0.5, np.abs(height) <= _UNDERFOOT
        kinds = [
            underfoot & (cover == Cover.STAIRS),
            underfoot & level,
            level & (height > _OVERHEAD),
        ]
        return np.select(kinds, [scene.STAIRS, scene.FLOOR, scene.CEILING], scene.WALL).astype(
            np.int32
        )


def _caps(terrain: Terrain, cut: float) -> Tracer | None:
    """Lids for the cut walls, which have no thickness and would not show from above."""
    cells = np.argwhere(terrain.cover == Cover.WALL)[:, ::-1]
    if not len(cells):
        return None
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * terrain.cell / 2
    vertices = (terrain.to_world(cells)[:, None] + square + (0, 0, cut)).reshape(-1, 3)
    faces = 4 * np.arange(len(cells))[:, None, None] + np.array([(0, 1, 2), (0, 2, 3)])
    return Tracer(vertices.astype(np.float32), faces.reshape(-1, 3).astype(np.int32))
