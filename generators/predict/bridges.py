"""The views that lead from one anchor to the other, each overlapping the last."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...core.camera import Camera
from ...core.projection import project, rays
from ...scenes.relations.boxes import first_hits, reach, top_of
from ...scenes.scene import Surfaces
from .site import Site, at_a_glance, camera_at

LEAST_SHARED: Final = 0.2
"""Of a view's pixels, those whose surface the next view shows too."""
_LEAST_FURNITURE: Final = 0.01
"""The same, on things. Bare wall in common tells a viewer nothing."""
WIDEST_TURN: Final = 45
LONGEST_STEP: Final = 0.8
"""Degrees and metres between two views."""
_SAME_DEPTH: Final = 0.04
"""As a share of the depth."""
_HEAD_ROOM: Final = 0.25
_STRIDE: Final = 4

View = tuple[Camera, Surfaces]


def bridge(site: Site, start: int, end: int, count: int) -> list[View] | None:
    """`count` views, evenly spaced on the straight way. None if the chain breaks."""
    way = site.places[end] - site.places[start]
    if (first_hits(site.shell, site.places[start], way[None]) < 1).any():
        return None
    shares = np.arange(1, count + 1) / (count + 1)
    places = (site.places[start] + shares[:, None] * way).round(2)
    tall = (thing for thing in site.things if top_of(thing) > places[0, 2] - _HEAD_ROOM)
    if any(reach(thing, places).min() < _HEAD_ROOM for thing in tall):
        return None
    turn = (int(site.yaws[end] - site.yaws[start]) + 180) % 360 - 180
    views = [(site.camera(start), site.glance(start))]
    for (x, y, z), share in zip(places.tolist(), shares.tolist(), strict=True):
        camera = camera_at((x, y, z), round(int(site.yaws[start]) + share * turn) % 360)
        views.append((camera, site.scene.surfaces(at_a_glance(camera))))
        if not _linked(*views[-2:]):
            return None
    return views[1:] if _linked(views[-1], (site.camera(end), site.glance(end))) else None


def overlap(one: View, other: View) -> tuple[float, float]:
    """The share of one view that the other shows at the right depth, and the part on things."""
    (camera, surfaces), (other_camera, other_surfaces) = map(_at_own_size, (one, other))
    rows, columns = np.indices(surfaces.depth.shape)[:, ::_STRIDE, ::_STRIDE]
    origins, directions = rays(camera, np.stack([columns, rows], axis=-1))
    depth = np.nan_to_num(surfaces.depth[rows, columns], posinf=0)
    pixels, expected = project(other_camera, origins + depth[..., None] * directions)
    nearest = np.rint(np.clip(pixels, 0, np.array(other_camera.size) - 1)).astype(np.intp)
    framed = (np.abs(nearest - pixels) <= 0.5).all(axis=-1) & (depth > 0)
    found = other_surfaces.depth[nearest[..., 1], nearest[..., 0]]
    same = framed & (np.abs(found - expected) <= _SAME_DEPTH * expected)
    return float(same.mean()), float((same & (surfaces.ids[rows, columns] > 0)).mean())


def _linked(one: View, other: View) -> bool:
    whole, things = overlap(one, other)
    return whole >= LEAST_SHARED and things >= _LEAST_FURNITURE


def _at_own_size(view: View) -> View:
    camera, surfaces = view
    return camera.model_copy(update={"size": surfaces.depth.shape[::-1]}), surfaces
