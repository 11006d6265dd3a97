"""Kits' parts as one array of quads in the world."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...core.errors import UsageError
from ...core.projection import Floats, cross
from .kit import Kit, Part, frame_of
from .paints import Finish
from .shapes import Shape

_NO_AREA: Final = 1e-10
"""Square metres."""


@dataclass(frozen=True, eq=False)
class Quads:
    corners: Floats
    """(n, 4, 3)."""
    normals: Floats
    """At each corner, of the curved surface that the quad stands for."""
    facing: Floats
    """(n, 3): the quad's own normal."""
    colours: NDArray[np.float32]
    finishes: NDArray[np.intp]
    ids: NDArray[np.int32]


def quads_of(kits: Iterable[Kit]) -> Quads:
    kits = list(kits)
    frames = np.array([frame_of(kit.front, kit.size) for kit in kits])
    origins = np.array([kit.corner for kit in kits], np.float64)
    ids = np.array([kit.id for kit in kits], np.int32)
    by_shape: defaultdict[Shape, list[tuple[int, Part]]] = defaultdict(list)
    for index, kit in enumerate(kits):
        for part in kit.parts:
            by_shape[part.shape].append((index, part))
    if not by_shape:
        raise UsageError("the house has nothing to draw: its rooms have no area")
    groups = []
    for shape, owned in by_shape.items():
        owners, parts = np.array([index for index, _ in owned]), [part for _, part in owned]
        corners, normals = _placed(shape, parts, frames[owners], origins[owners])
        looks = np.array([(*part.paint.rgb, part.paint.finish) for part in parts])
        each = len(shape.square)
        groups.append((corners, normals, looks.repeat(each, axis=0), ids[owners].repeat(each)))
    corners, normals, looks, owned_by = (np.concatenate(one) for one in zip(*groups, strict=True))
    # A texture runs along a quad's first side, and wood's grain along its longer one.
    first, second = (lengths(corners[:, side + 1] - corners[:, side]) for side in (0, 1))
    across = np.flatnonzero((looks[:, 3] == Finish.WOOD) & (second > first * 1.01) & (first > 0.02))
    for values in (corners, normals):
        values[across] = np.roll(values[across], -1, axis=1)
    facing = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    kept = np.flatnonzero(lengths(facing) > _NO_AREA)
    colours, finishes = looks[kept, :3].astype(np.float32), looks[kept, 3]
    return Quads(
        corners[kept], unit(normals[kept]), unit(facing[kept]), colours, finishes, owned_by[kept]
    )


def dot(a: Floats, b: Floats) -> Floats:
    """Along the last axis. Unlike `@`, it never wakes BLAS's threads."""
    product: Floats = np.einsum("...i,...i->...", a, b)
    return product


def lengths(vectors: Floats) -> Floats:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(lengths(vectors), 1e-30)[..., None]


def _placed(
    shape: Shape, parts: list[Part], frames: Floats, origins: Floats
) -> tuple[Floats, Floats]:
    axes = np.array([part.axes for part in parts], np.float64) @ frames
    middles = np.array([[part.middle] for part in parts], np.float64) @ frames + origins[:, None]
    rounding = np.array([[part.rounding] for part in parts], np.float64)
    own = shape.square.reshape(-1, 3) * (1 - rounding) + shape.round.reshape(-1, 3) * rounding
    cofactors = cross(axes[:, [1, 2, 0]], axes[:, [2, 0, 1]])
    normals = shape.normals.reshape(-1, 3) / rounding @ cofactors
    return (own @ axes + middles).reshape(-1, 4, 3), normals.reshape(-1, 4, 3)
