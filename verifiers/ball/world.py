"""The solids and the ball's start, in the plane in which the rules measure."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ...core.ball import BallPuzzle
from ...scenes.ball_picture import draw_solids
from ...vision.ball.symbols import Stage
from ...vision.colour import length
from ...vision.raster import Array, Rect

BEHIND: Final = 0.2
"""Radii. What lies this far beyond the nearest face cannot be reached."""


def stage_of(puzzle: BallPuzzle) -> Stage:
    bare, ball = draw_solids(puzzle), puzzle.ball
    outlines = [np.array(solid.outline) - 0.5 for solid in puzzle.solids]
    solid = np.zeros(bare.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(solid, [np.rint(outline).astype(np.int32)], (255,))
    start = ball.centre[0] - 0.5, ball.centre[1] - 0.5
    radii = ball.radius, ball.radius
    background, colour = np.array([puzzle.background, ball.colour], float)
    return Stage(bare, background, solid, outlines, start, radii, colour, Rect.of(solid))


@dataclass(frozen=True, slots=True)
class Surfaces:
    """What the ball at one place could touch, nearest first."""

    gaps: Array
    normals: Array
    """From the solid to the ball."""
    flat: Array
    """A face, and not a corner."""


class World:
    """The canvas, widened or narrowed until the ball is round."""

    def __init__(self, stage: Stage, to_picture: Array, *, from_rest: bool) -> None:
        self.from_rest = from_rest
        """The ball is known to start without speed."""
        self._solid, self._offset = stage.solid, to_picture[:, 2]
        across, down = stage.radii / np.diag(to_picture)
        self.radius = float(np.sqrt(across * down))
        self.stretch: Array = self.radius / np.array([across, down])
        """Multiplies a point of the canvas."""
        self._scale = self.stretch / np.diag(to_picture)
        self.start: Array = self._from_picture(np.array(stage.start))
        self.bounds: Array = self._from_picture(np.reshape(stage.bounds, (2, 2)))
        self._heads = self._from_picture(np.concatenate(stage.outlines))
        firsts = np.cumsum([0, *map(len, stage.outlines)])[:-1]
        rings = zip(firsts, stage.outlines, strict=True)
        self._next = np.concatenate([at + np.roll(np.arange(len(ring)), -1) for at, ring in rings])
        self._edges = self._heads[self._next] - self._heads
        self.extent: Array = np.array([self._heads.min(axis=0), self._heads.max(axis=0)])

    def in_picture(self, points: Array) -> Array:
        placed: Array = points / self._scale + self._offset
        return placed

    def gaps(self, points: Array) -> Array:
        """Between a ball at each point and the nearest solid. Negative where they overlap."""
        parts = np.array_split(points, len(points) * len(self._heads) // 200_000 + 1)
        distances = np.concatenate([length(self._offsets(part)[0]).min(axis=1) for part in parts])
        xs, ys = np.rint(self.in_picture(points)).astype(int).T
        height, width = self._solid.shape
        within = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        inside = within & (self._solid[ys.clip(0, height - 1), xs.clip(0, width - 1)] > 0)
        gaps: Array = np.where(inside, -distances, distances) - self.radius
        return gaps

    def surfaces(self, point: Array, reach: float) -> Surfaces:
        """The faces and corners that turn towards the point, with gaps up to `reach`."""
        offsets, along = (rows[0] for rows in self._offsets(point[None]))
        distances = length(offsets)
        flat = (along > 0) & (along < 1)
        corner = (along >= 1) & (along[self._next] <= 0)
        found = np.flatnonzero((flat | corner) & (distances <= self.radius + reach))
        found = found[np.argsort(distances[found])]
        normals = offsets[found] / np.maximum(distances[found], 1e-9)[:, None]
        gaps, flat = distances[found] - self.radius, flat[found]
        if len(found) > 1 and flat[0]:
            exposed = gaps * (normals @ normals[0]) <= gaps[0] + BEHIND * self.radius
            return Surfaces(gaps[exposed], normals[exposed], flat[exposed])
        return Surfaces(gaps, normals, flat)

    def _offsets(self, points: Array) -> tuple[Array, Array]:
        """To each point from the nearest place on each edge, and how far along the edge that is."""
        from_heads = points[:, None] - self._heads
        squares = np.maximum(length(self._edges) ** 2, 1e-9)
        along = np.einsum("pei,ei->pe", from_heads, self._edges) / squares
        return from_heads - along.clip(0, 1)[..., None] * self._edges, along

    def _from_picture(self, points: Array) -> Array:
        placed: Array = (points - self._offset) * self._scale
        return placed
