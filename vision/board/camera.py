"""How the board moved between two pictures of it."""

from __future__ import annotations

import cv2
import numpy as np

from ..raster import Array, Mask

_CORNERS = 120
_LEAST_POINTS = 6
_TRACK_ERROR = 14
"""Mean levels by which a tracked patch may differ. More, and it was covered or rewritten."""
_STILL = 0.2
"""Pixels. Tracking is no finer than this."""


def landmarks(luma: Array, ink: Mask) -> Array:
    corners = cv2.goodFeaturesToTrack(luma, _CORNERS, 0.05, 9, mask=ink)
    return np.zeros((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)


def movement(before: Array, after: Array, points: Array) -> Array | None:
    """The 2x3 map that most of the points follow. None if they stand still, or disagree."""
    if len(points) < _LEAST_POINTS:
        return None
    moved, found, error = cv2.calcOpticalFlowPyrLK(
        before, after, points, points.copy(), winSize=(15, 15), maxLevel=3
    )
    kept = (found.ravel() > 0) & (error.ravel() < _TRACK_ERROR)
    if kept.sum() < max(_LEAST_POINTS, 0.3 * len(points)):
        return None
    source, target = points[kept], moved[kept]
    if np.percentile(np.linalg.norm(target - source, axis=1), 60) < _STILL:
        return None
    affine, agreeing = cv2.estimateAffinePartial2D(source, target, ransacReprojThreshold=1.0)
    if affine is None or agreeing.mean() < 0.6 or not 0.8 < np.linalg.det(affine[:, :2]) < 1.25:
        return None
    return np.asarray(affine)


def carried(
    image: Array, affine: Array, *, exact: bool = False, beyond: int | None = None
) -> Array:
    """Where the picture showed nothing, its edge goes on, or else `beyond` stands."""
    return cv2.warpAffine(
        image,
        affine,
        image.shape[::-1],
        flags=cv2.INTER_NEAREST if exact else cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE if beyond is None else cv2.BORDER_CONSTANT,
        borderValue=(beyond or 0,),
    )


def square(affine: Array) -> Array:
    return np.vstack([affine, [0, 0, 1]])
