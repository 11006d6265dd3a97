"""How a walk is reported, whether it leads through a maze or a house."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..core.verdict import Metric
from ..vision.raster import Array, Rect
from ..vision.walker.symbols import Event, View, view_at


def evidence(event: Event, views: Sequence[View], frame_size: tuple[int, int]) -> dict[str, object]:
    """A failed gate's fields, with the place in the pixels of the event's own frame."""
    pose = views[view_at(views, event.frame)].pose
    place = np.clip(pose @ (*event.at, 1.0), 0, np.subtract(frame_size, 1))
    x, y = (round(value) for value in place.tolist())
    return {"frame": event.frame, "place": (x, y), "reason": f"{event.what} at ({x}, {y})"}


def nearest_approach(left: Array) -> float:
    """The share of the way that was closed. `left` is the way still to go, the start's first."""
    return float(1 - left.min() / left[0]) if 0 < left[0] < math.inf else 0.0


def camera_metrics(views: Sequence[View], canvas: Rect, unit: float) -> dict[str, Metric]:
    """The motion is counted in `unit`s of the canvas's pixels."""
    poses = np.array([view.pose for view in views])
    scales = np.sqrt(np.abs(poses[:, 0, 0] * poses[:, 1, 1] - poses[:, 0, 1] * poses[:, 1, 0]))
    corners = poses @ canvas.corners
    furthest = np.hypot(*(corners - corners[0]).transpose(1, 0, 2)).max()
    return {
        "camera_motion": round(float(furthest / scales[0] / unit), 2),
        "camera_zoom": round(float(scales.max() / scales.min()), 2),
    }
