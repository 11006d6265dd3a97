"""A drawing of the thing that is quick to try at many places on the floor."""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np

from ...core.camera import Point2
from ...core.projection import project
from ..raster import Array, Mask, as_mask, grow, shrink
from .edges import KEPT, Edges
from .locating import lay
from .stage import Stage
from .tones import apart, tones_of, ycc_of

_POINTS: Final = 160
_PLAIN: Final = 1.2
"""Tones. A pixel that is further from the thing, or from the room, says no more than that."""
_FEW_EDGES: Final = 12
_SLACK: Final = 2
"""Pixels by which one of its edges may lie from that of the drawing."""
_NEAREST: Final = 0.5
"""Metres from the camera."""


class Figure:
    """As the thing looks at one place and heading. A *pose* is its x, y and relative size."""

    def __init__(self, stage: Stage, at: Point2, turn: float) -> None:
        self._stage, self.turn = stage, turn
        self._drawing = drawing = stage.known.draw(at, turn, "loaded")
        self._depth = max(stage.depth_at(at), _NEAREST)
        self._foot = project(stage.camera, (*at, stage.thing.base[2]))[0]
        mask = as_mask(drawing.ids > 0)
        ys, xs = np.nonzero(mask)
        self.area = len(xs)
        some = np.random.default_rng(0).permutation(self.area)[:_POINTS]
        ys, xs = ys[some], xs[some]
        self._points = (np.column_stack([xs, ys]) - self._foot).astype(np.float32)
        self._depths = drawing.depth[ys, xs]
        self._tones = tones_of(ycc_of(drawing.colour[ys, xs][None])) if self.area else np.empty(0)
        outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        corners = cv2.convexHull(np.concatenate(outlines)) if outlines else np.empty((0, 2))
        self._hull = corners.reshape(-1, 2) - self._foot

    def gains(self, seen: Array, shown: Mask, poses: Array, every: int = 1) -> Array:
        """For each pose: the pixels that it explains better than the room does, less the others."""
        if not self.area:
            return np.full(len(poses), -np.inf)
        stage, (width, height) = self._stage, self._stage.canvas.size
        feet, nearer = self._placed(poses)
        scales = (nearer * poses[:, 2]).astype(np.float32)
        xs, ys = (
            np.rint(feet[:, axis, None] + scales[:, None] * self._points[::every, axis])
            for axis in (0, 1)
        )
        # What falls off the canvas lands in its margin, which hides everything.
        at = (ys.clip(0, height - 1) * width + xs.clip(0, width - 1)).astype(np.intp)
        tones = tones_of(seen.reshape(-1, 3).take(at, axis=0))
        room = np.minimum(apart(tones, stage.tones.reshape(-1, 3).take(at, axis=0)), _PLAIN)
        votes = room - np.minimum(apart(tones, self._tones[:, ::every]), _PLAIN)
        votes *= self._depths[::every] < stage.clearance.take(at) * nearer[:, None]
        votes *= shown.take(at) > 0
        # Less a standard error, since close to the camera a few points stand for many pixels.
        sure = votes.sum(axis=1) - np.sqrt((votes * votes).sum(axis=1))
        return np.where(nearer > 0, sure * scales**2 * self.area / votes.shape[1], -np.inf)

    def likeness(self, seen: Array, shown: Mask, pose: Array) -> float:
        """The share of its edges that are there, of those that the room does not have."""
        stage = self._stage
        (foot,), (nearer,) = self._placed(pose[None])
        if not nearer:
            return 0
        scale = nearer * pose[2]
        warp = np.column_stack([scale * np.eye(2), foot - scale * self._foot])
        if (laid := lay(stage, self._drawing, warp)) is None:
            return 0
        at = laid.box.at
        where = grow(as_mask(laid.ids > 0), 1) & shrink(stage.view[at] & shown[at], 2)
        edges = Edges.of(laid.picture, where, least=16, most=240)
        edges = edges[edges.kept(stage.plate[at], _SLACK) < KEPT]
        if len(edges) < _FEW_EDGES:
            return 0
        return float((edges.kept(seen[at], _SLACK) >= KEPT).mean())

    def cover(self, pose: Array, fringe: tuple[int, float]) -> Mask:
        """Its hull, and around that some pixels and a share of its size."""
        (foot,), (nearer,) = self._placed(pose[None])
        scale, cover = nearer * pose[2], np.zeros_like(self._stage.view)
        cv2.fillConvexPoly(cover, np.rint(foot + scale * self._hull).astype(np.int32), (255,))
        return grow(cover, round(fringe[0] + fringe[1] * scale * math.sqrt(self.area)))

    def _placed(self, poses: Array) -> tuple[Array, Array]:
        """The pixel of its foot, and how many times nearer it is than drawn: 0 if too near."""
        thing = self._stage.thing
        points = np.empty((2, len(poses), 3))
        points[..., :2] = poses[:, :2]
        points[..., 2] = [[thing.base[2]], [thing.base[2] + thing.size[2] / 2]]
        pixels, depths = project(self._stage.camera, points)
        is_ahead = depths.min(axis=0) > _NEAREST
        feet = np.where(is_ahead[:, None], pixels[0], 0).astype(np.float32)
        return feet, is_ahead * self._depth / np.maximum(depths[1], _NEAREST)
