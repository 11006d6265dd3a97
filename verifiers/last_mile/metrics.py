"""Figures that describe a trip. None of them decides a gate."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Final

import numpy as np

from ...core.navigation import LastMilePuzzle
from ...core.projection import focal_length, project
from ...core.verdict import Metric
from ...vision.odometry.settings import OdometrySettings
from ...vision.odometry.symbols import Glimpse
from ...vision.raster import Array
from ..navigation.routes import SPACING, compared, waypoints
from ..walks import nearest_approach
from .findings import Findings
from .world import Floor

_MOST_SUSPECTS: Final = 8


def measure_route(
    places: Array, frames: Array, floor: Floor, findings: Findings, settings: OdometrySettings
) -> dict[str, Metric]:
    """Lengths are in metres. With no place read, nothing is known of the route."""
    if not len(places):
        return {"progress": 0.0} if findings.faults else {}
    walked = compared(places, np.array(floor.trip.route))
    gaps = np.array([floor.gap(place) for place in places.tolist()])
    broken = [fault.frame for gate, fault in findings.faults.items() if gate != "goal_reached"]
    legal = frames < min(broken, default=math.inf)
    left = floor.left_to_go(np.vstack([floor.trip.start, places[legal]]))
    arrived = gaps <= settings.arrived
    spl = 0.0 if findings.faults else walked.efficiency
    return {
        "oracle_success": bool(arrived.any()),
        "spl": None if findings.doubts and not findings.faults else round(spl, 3),
        "ndtw": round(walked.ndtw, 3),
        "final_distance": round(float(gaps[-1]), 2),
        "path_length": round(walked.length, 2),
        "progress": 1.0 if arrived[legal].any() else round(nearest_approach(left), 3),
    }


def measure_camera(glimpses: Sequence[Glimpse]) -> dict[str, Metric]:
    cameras = [glimpse.optics for glimpse in glimpses if glimpse.optics]
    metrics: dict[str, Metric] = {"frames_matched": round(len(cameras) / len(glimpses), 3)}
    if cameras:
        moved = max(math.dist(camera[:3], cameras[0][:3]) for camera in cameras)
        metrics["camera_motion"] = round(moved, 2)
    return metrics


def reading_of(
    places: Array, frames: Array, puzzle: LastMilePuzzle, glimpses: Sequence[Glimpse]
) -> dict[str, Any]:
    """What was read, in the pixels of the input picture. `route` and `camera` are in metres."""
    trip, corner = puzzle.trip, np.subtract(puzzle.size, puzzle.camera.size) / 2

    def in_picture(points: Any) -> Any:
        return (project(puzzle.camera, points)[0] + corner).round(1).tolist()

    width = 2 * trip.body.radius / math.dist(trip.route[-1], puzzle.camera.position)
    reading = {
        "kind": "stroke" if len(glimpses) == 1 else "agent",
        "start": in_picture(trip.start),
        "goal": in_picture(trip.route[-1]),
        "corridor": round(2 * width * focal_length(puzzle.camera), 1),
    }
    if len(places):
        eyes = np.array([glimpse.optics[:3] for glimpse in glimpses if glimpse.optics])
        reading |= {"path": in_picture(places), "path_frames": frames.tolist(), "branches": []}
        for name, way in (("route", places), ("camera", eyes)):
            reading[name] = way[waypoints(way, SPACING)].round(2).tolist()
    return reading


def suspects_of(findings: Findings, jolts: Sequence[int], glimpses: Sequence[Glimpse]) -> list[int]:
    """Where a doubt begins, where the clip jolts, and where the match is lost again."""
    lost = [
        glimpse.frame
        for before, glimpse in pairwise(glimpses)
        if before.optics and not glimpse.optics
    ]
    frames = [*(doubt.frame for doubt in findings.doubts.values()), *jolts, *lost]
    return sorted(list(dict.fromkeys(frames))[:_MOST_SUSPECTS])
