"""Figures that describe an attempt. None of them decides a gate."""

from __future__ import annotations

import math
from typing import Any

import cv2
import numpy as np

from ...core.verdict import Metric
from ...vision.free_space import FreeSpace
from ...vision.pixel_graph import path_length
from ...vision.plan.record import Plan
from ...vision.raster import Array, Rect
from ...vision.walker.symbols import Path, Walk, earliest
from ..walks import camera_metrics, nearest_approach
from .rules import Findings

SAMPLING = 0.25
"""Corridors between the points at which a path is measured. It irons out the reading's jitter."""
TURN_BACK = 3
"""Samples before and after a point. If these two nearly meet, the walker turned back there."""
IN_CELL = 0.4
"""Of the pitch, from a cell's centre. Under a half, so that jitter on a border is not a move."""


def measure(walk: Walk, findings: Findings, plan: Plan, space: FreeSpace) -> dict[str, Metric]:
    route = space.route(plan.marks[walk.start].centre, plan.marks[walk.goal].centre)
    even = _evenly(walk.path.points, SAMPLING * plan.corridor)
    walked = path_length(even) + sum(path_length(branch.points) for branch in walk.branches)
    metrics: dict[str, Metric] = {
        "goal_touched": walk.touched_goal,
        "progress": None if route is None else round(_progress(walk, findings, plan, space), 3),
        "path_ratio": None if route is None else round(walked / max(path_length(route), 1), 3),
        "backtracks": _turns_back(even, plan.corridor) + len(walk.branches),
    }
    if walk.kind != "moves":
        metrics |= camera_metrics(walk.views, Rect.of(plan.free), plan.corridor)
    if walk.kind == "agent":
        metrics["stray_trail"] = round(walk.stray_trail / plan.corridor, 2)
    return metrics


def move_ratio(walk: Walk, plan: Plan, space: FreeSpace) -> float | None:
    """Moves from cell to cell over the fewest. On square cells a perfect walk has exactly 1."""
    start, goal = plan.marks[walk.start].centre, plan.marks[walk.goal].centre
    route = space.route(start, goal)
    if route is None:
        return None

    def moves(points: Array) -> float:
        at = (points - start) / plan.pitch
        cells = np.rint(at)[np.abs(at - np.rint(at)).max(axis=1) < IN_CELL]
        return float(np.abs(np.diff(cells, axis=0)).sum())

    walked = sum(moves(line.points) for line in (walk.path, *walk.branches))
    return round(walked / max(moves(route), 1), 3)


def reading_of(walk: Walk, plan: Plan) -> dict[str, Any]:
    """What was read, in the pixels of the puzzle picture."""

    def in_picture(points: Array) -> list[list[float]]:
        mapped = points @ plan.to_picture[:, :2].T + plan.to_picture[:, 2]
        listed: list[list[float]] = mapped.round(1).tolist()
        return listed

    path = _simplified(walk.path) if walk.kind == "stroke" else walk.path
    start, goal = in_picture(np.array([plan.marks[i].centre for i in (walk.start, walk.goal)]))
    return {
        "kind": walk.kind,
        "start": start,
        "start_inferred": plan.start is None,
        "goal": goal,
        "corridor": round(plan.corridor * float(plan.to_picture[0, 0]), 1),
        "path": in_picture(path.points),
        "path_frames": path.frames.tolist(),
        "branches": [in_picture(_simplified(branch).points) for branch in walk.branches],
    }


def _progress(walk: Walk, findings: Findings, plan: Plan, space: FreeSpace) -> float:
    """The nearest approach on foot, up to the first illegal move: a cheat gains nothing."""
    illegal = earliest(findings.faults["no_wall_crossing"], findings.faults["moves_continuously"])
    illegal = earliest(illegal, findings.hidden)
    if illegal is None and walk.touched_goal:
        return 1.0
    points = walk.path.points
    if illegal is not None:
        legal = walk.path.frames < illegal.frame
        if walk.frames == 1 and not findings.faults["moves_continuously"]:
            legal = np.cumsum(space.clearance_at(points) == 0) == 0
        points = points[legal]
    start, goal = plan.marks[walk.start].centre, plan.marks[walk.goal].centre
    return nearest_approach(space.costs_from(goal, np.vstack([start, points])))


def _evenly(points: Array, spacing: float) -> Array:
    kept = [points[0].tolist()]
    for point in points[1:].tolist():
        distance = math.dist(kept[-1], point)
        if distance >= spacing:
            (x, y), parts = kept[-1], int(distance / spacing)
            dx, dy = (point[0] - x) / parts, (point[1] - y) / parts
            kept += [[x + dx * part, y + dy * part] for part in range(1, parts + 1)]
    return np.array([*kept, points[-1].tolist()])


def _turns_back(even: Array, corridor: float) -> int:
    apart = np.hypot(*(even[2 * TURN_BACK :] - even[: -2 * TURN_BACK]).T)
    turning = np.concatenate([[False], apart < 0.45 * corridor])
    return int(np.count_nonzero(turning[1:] & ~turning[:-1]))


def _simplified(line: Path) -> Path:
    """A centre line has a point for every pixel; its corners are enough to keep."""
    corners = cv2.approxPolyDP(line.points.astype(np.float32), 0.8, False).reshape(-1, 2)
    kept = (line.points[:, None] == corners[None]).all(axis=2).any(axis=1)
    kept[[0, -1]] = True
    return Path.seen(line.points[kept], line.frames[kept])
