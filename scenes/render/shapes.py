"""Solids in the cube from -1 to 1, as flat, convex quads that run anticlockwise from outside.

A triangle is a quad that repeats a corner.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ...core.projection import Floats

Profile = tuple[tuple[float, float], ...]
"""(radius, height) from the underside outward and up, both from 0 to 1."""

_CREASE: Final = 0.6
"""The cosine of the sharpest bend in a profile that is still shaded as a curve."""


@dataclass(frozen=True, eq=False)
class Shape:
    """With a rounding of r, a corner is at `square` * (1 - r) + `round` * r. All are (n, 4, 3)."""

    square: Floats
    round: Floats
    normals: Floats


@cache
def plate() -> Shape:
    """Seen only from above."""
    corners = np.array([[[-1.0, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]])
    return Shape(corners, corners, np.broadcast_to([0.0, 0, 1], corners.shape))


@cache
def cube() -> Shape:
    east, north, up = np.eye(3)
    sides = [(east, north), (east, -north), (east, up), (-east, up), (north, up), (-north, up)]
    turns = np.array([[a, b, np.cross(a, b)] for a, b in sides])
    corners = (plate().square + up) @ turns
    return Shape(corners, corners, plate().normals @ turns)


@cache
def rounded(facets: int) -> Shape:
    """A box whose edges each turn in that many facets."""
    around, signs = _quarters(facets)
    quarter = np.linspace(0, np.pi / 2, facets + 1)
    up = np.concatenate([quarter - np.pi / 2, quarter])
    arc = np.stack([np.cos(up), np.sin(up)], axis=1)
    square = signs + np.outer(np.repeat([-1, 1], facets + 1), (0, 0, 1))[:, None]
    normals = np.concatenate([_quads(_spun(arc, around)), cube().normals[:2]])
    return Shape(np.concatenate([_quads(square), cube().square[:2]]), normals, normals)


@cache
def turned(profile: Profile, sides: int) -> Shape:
    """As on a lathe, but oblong unless fully rounded. An end with a radius gets a flat lid."""
    points = np.array(profile, np.float64) * (1, 2) - (0, 1)
    around, signs = _quarters(sides // 4)
    runs = np.diff(points, axis=0)
    outward = runs[:, ::-1] * (1, -1) / np.linalg.norm(runs, axis=1, keepdims=True)
    square, corners, normals = [], [], []
    for index, own in enumerate(outward):
        beside = outward[[max(index - 1, 0), min(index + 1, len(runs) - 1)]]
        blend = own + beside * (beside @ own > _CREASE)[:, None]
        blend /= np.linalg.norm(blend, axis=1, keepdims=True)
        square.append(_quads(np.array([signs, signs])))
        corners.append(_quads(_spun(points[index : index + 2], around)))
        normals.append(_quads(_spun(blend, around)))
    last, half = len(around) - 2, np.arange(len(around) // 2 - 1)
    strips = np.stack([last - half, half, half + 1, last - half - 1], axis=1)
    for end, facing in ((points[:1], -1), (points[-1:], 1)):
        lid = strips[:, ::facing]
        square.append(signs[lid])
        corners.append(_spun(end, around)[0][lid])
        normals.append(np.broadcast_to([0.0, 0, facing], (*lid.shape, 3)))
    return Shape(*(np.concatenate(arrays) for arrays in (square, corners, normals)))


@cache
def disc(sides: int) -> Shape:
    """Seen only from above."""
    drum = turned(((1, 0), (1, 0.5)), sides)
    lid = drum.normals[:, 0, 2] > 0.5
    return Shape(drum.round[lid], drum.round[lid], drum.normals[lid])


@cache
def globe(sides: int) -> Shape:
    angles = np.linspace(0, np.pi, sides // 2 + 1)
    profile = zip(np.sin(angles).round(9), (1 - np.cos(angles)) / 2, strict=True)
    corners = turned(tuple(profile), sides).round
    return Shape(corners, corners, corners)


@cache
def leaf() -> Shape:
    """Pointed along x, with a fold down its middle, and seen from both sides."""
    rib = [(-1, 0, 0), (1, 0, 0)]
    halves = np.array(
        [[*rib, (0.3, 0.9, 0.9), (-0.5, 1, 1)], [*rib, (0.3, -0.9, 0.9), (-0.5, -1, 1)]]
    )
    corners = np.concatenate([halves, halves[:, ::-1]])
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    return Shape(corners, corners, normals[:, None].repeat(4, axis=1))


def _quarters(facets: int) -> tuple[Floats, Floats]:
    """A closed ring of angles, in four arcs, and the corner of the square that each belongs to."""
    quarter = np.linspace(0, np.pi / 2, facets + 1)
    around = np.concatenate([quarter + turn * np.pi / 2 for turn in range(4)] + [quarter[:1]])
    corners = np.array([(1.0, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)])
    return around, corners.repeat(facets + 1, axis=0)[: len(around)]


def _spun(profile: Floats, around: Floats) -> Floats:
    radii, heights = profile.T
    x, y = np.outer(radii, np.cos(around)), np.outer(radii, np.sin(around))
    return np.stack([x, y, np.broadcast_to(heights[:, None], x.shape)], axis=-1)


def _quads(grid: Floats) -> Floats:
    corners = [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)
