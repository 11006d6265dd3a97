"""How the board moves from frame to frame."""

from __future__ import annotations

import cv2
import numpy as np

from ..raster import Array, Mask

_CORNERS = 100
_LEAST_POINTS = 6
_TRACK_ERROR = 12
"""Mean levels by which a tracked patch may differ. More, and it was covered or rewritten."""
_TRACKED = 0.3
_AGREEING = 0.5
"""The shares of the points that must be tracked, and of those that must move as one."""
_AREAS = (0.7, 1.4)
"""A fit that scales areas by less or by more has gone astray."""
_STILL = 0.4
"""Pixels. Less is left to add up, since carrying a picture along blurs it."""
_FAR = 12
"""Pixels from the anchor, after which its patches no longer look the same."""


class Camera:
    """Measures from an anchor frame, so that a slow drift adds up and is seen."""

    def __init__(self) -> None:
        self._anchor: Array | None = None
        self._points: Array = np.zeros((0, 2), np.float32)
        self._reported: Array = np.eye(3)

    def release(self) -> None:
        """The writing has changed, so that there are better landmarks to be had."""
        self._anchor = None

    def step(self, before: Array, ink: Mask, after: Array) -> Array | None:
        """The 2x3 map from `before` to `after`. None if the ink stands still, or disagrees."""
        if self._anchor is None:
            corners = cv2.goodFeaturesToTrack(before, _CORNERS, 0.03, 12, mask=ink)
            self._points = self._points[:0] if corners is None else corners.reshape(-1, 2)
            self._anchor, self._reported = before, np.eye(3)
        if (whole := self._fit(self._anchor, after)) is None:
            self.release()
            return None
        step = whole @ np.linalg.inv(self._reported)
        if self._reach(step) < _STILL:
            return None
        self._reported = whole
        if self._reach(whole) > _FAR:
            self.release()
        return np.asarray(step[:2])

    def _reach(self, affine: Array) -> float:
        return float(np.abs(_mapped(self._points, affine) - self._points).max())

    def _fit(self, anchor: Array, after: Array) -> Array | None:
        points = self._points
        if len(points) < _LEAST_POINTS:
            return None
        # Tracking assumes even light, which a fade or a drift of exposure breaks.
        (mean, spread), (level, range_) = (
            np.ravel(cv2.meanStdDev(image[::2, ::2])) for image in (anchor, after)
        )
        if abs(mean - level) > _TRACK_ERROR / 4:
            gain = float(np.clip(spread / max(range_, 1), 0.8, 4))
            after = cv2.addWeighted(after, gain, after, 0, float(mean - gain * level))
        guess = _mapped(points, self._reported)
        moved, found, error = cv2.calcOpticalFlowPyrLK(
            anchor, after, points, guess, winSize=(15, 15), flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        kept = (found.ravel() > 0) & (error.ravel() < _TRACK_ERROR)
        if kept.sum() < max(_LEAST_POINTS, _TRACKED * len(points)):
            return None
        affine, agreeing = cv2.estimateAffinePartial2D(
            points[kept], moved[kept], ransacReprojThreshold=0.7
        )
        if affine is None or agreeing.mean() < _AGREEING:
            return None
        return square(affine) if _AREAS[0] < np.linalg.det(affine[:, :2]) < _AREAS[1] else None


def _mapped(points: Array, affine: Array) -> Array:
    return np.asarray(points @ affine[:2, :2].T + affine[:2, 2], np.float32)


def carried(image: Array, affine: Array, *, exact: bool = False) -> Array:
    how = cv2.INTER_NEAREST if exact else cv2.INTER_LINEAR
    return cv2.warpAffine(image, affine, image.shape[::-1], flags=how)


def square(affine: Array) -> Array:
    return np.vstack([affine, [0, 0, 1]])
