"""A known picture's edges, and how much of each another picture keeps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

import cv2
import numpy as np

from ..raster import Array, Mask, Rect

REACH: Final = 1.75
"""Pixels on either side of an edge between which its step is taken."""
KEPT: Final = 0.35
"""Share of its step from which an edge is there."""
_CHROMA: Final = np.array([1, 1.5, 1.5], np.float32)
"""Chroma spans fewer levels than luma does."""
_ROW: Final = 512
"""OpenCV samples at most 32,766 points in a row."""
_NO_MAP: Final[Any] = None


@dataclass(frozen=True)
class Edges:
    points: Array
    normals: Array
    """Both (n, 2)."""
    steps: Array
    """(n, 3), along the normal."""

    @classmethod
    def of(cls, ycc: Array, where: Mask, *, least: float, most: int) -> Edges:
        """Up to `most` of those in the mask that step by `least` levels."""
        if (box := Rect.around(where)) is None:
            return cls(*(np.empty((0, size), np.float32) for size in (2, 2, 3)))
        box = box.grown(3, Rect.of(where))
        strength, across, down = slopes(ycc[box.at])
        ys, xs = np.nonzero((strength > least / 2) & (where[box.at] > 0))
        channel = (across[ys, xs] ** 2 + down[ys, xs] ** 2).argmax(axis=1)
        normals = np.column_stack([across[ys, xs, channel], down[ys, xs, channel]])
        normals /= np.hypot(*normals.T)[:, None]
        points = np.column_stack([xs, ys]).astype(np.float32)
        beside = sample(strength, np.stack([points + normals, points - normals]))
        crest = strength[ys, xs] >= beside.max(axis=0)
        points, normals = points[crest] + np.array(box[:2], np.float32), normals[crest]
        edges = cls(points, normals, _steps(ycc, points, normals))
        return edges[np.linalg.norm(edges.steps, axis=1) >= least].thinned(most)

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, which: Array) -> Edges:
        return Edges(self.points[which], self.normals[which], self.steps[which])

    def thinned(self, most: int) -> Edges:
        return self[np.linspace(0, len(self) - 1, min(most, len(self))).astype(int)]

    def values(self, image: Array) -> Array:
        """Of any picture, at each point."""
        xs, ys = self.points.astype(int).T
        found: Array = image[ys, xs]
        return found

    def kept(
        self, ycc: Array, slack: int = 0, at: Array | None = None, reach: float = REACH
    ) -> Array:
        """Each edge's step there, as a share of its own, at the best place within `slack` pixels.

        `at` (..., n, 2) looks for the edges elsewhere than at their own points.
        """
        points = self.points if at is None else at
        offsets = np.arange(-slack, slack + 1, dtype=np.float32).reshape(-1, *[1] * points.ndim)
        steps = _steps(ycc, points + offsets * self.normals, self.normals, reach)
        unit = self.steps / np.einsum("ij,ij->i", self.steps, self.steps)[:, None]
        kept: Array = np.einsum("...ij,ij->...i", steps, unit).max(axis=0)
        return kept


def slopes(ycc: Array) -> tuple[Array, Array, Array]:
    """The step through each pixel, and each channel's share of it across and down."""
    soft = cv2.GaussianBlur(ycc * _CHROMA, (5, 5), 0.8)
    across, down = (cv2.Sobel(soft, cv2.CV_32F, x, 1 - x, scale=0.4) for x in (1, 0))
    squares = cv2.transform(across * across + down * down, np.ones((1, 3)))
    return np.sqrt(squares), across, down


def sample(image: Array, points: Array) -> Array:
    """At points (..., n, 2)."""
    if not points.size:
        return np.zeros((*points.shape[:-1], *image.shape[2:]), np.float32)
    count = points.size // 2
    rows = np.zeros((-(-count // _ROW), min(count, _ROW), 2), np.float32)
    rows.reshape(-1, 2)[:count] = points.reshape(-1, 2)
    found = cv2.remap(image, rows, _NO_MAP, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    found = found.reshape(-1, *image.shape[2:])[:count]
    return found.reshape(*points.shape[:-1], *image.shape[2:]).astype(np.float32)


def _steps(ycc: Array, points: Array, normals: Array, reach: float = REACH) -> Array:
    ahead, behind = (sample(ycc, points + side * normals) for side in (reach, -reach))
    steps: Array = (ahead - behind) * _CHROMA
    return steps
