"""Figures that describe a trip. None of them decides a gate."""

from __future__ import annotations

import math
from typing import Any, Final

import numpy as np

from ...core.verdict import Metric
from ...vision.navigation.stage import Panel
from ...vision.navigation.symbols import Journey, Track
from ...vision.raster import Array
from ...vision.walker.symbols import earliest
from ..walks import camera_metrics, nearest_approach
from .house import Walkable
from .routes import SPACING, compared, waypoints
from .rules import Findings

SUSPECTS: Final = 4


def measure(
    journey: Journey, findings: Findings, house: Walkable, route: Array
) -> dict[str, Metric]:
    """Lengths are in metres. Of two views the map is measured, and the worse one's progress."""
    stage = house.stage
    camera = camera_metrics(journey.views, stage.backdrop.canvas, stage.panels[0].metre)
    if journey.adrift is not None:
        return camera
    terrain, cells = stage.terrain, journey.tracks[-1].path.points
    walked = compared(terrain.to_world(cells), route)
    last = journey.tracks[-1].path.point(-1)
    nearest, gap = house.nearest_on_goal(last)
    on_foot = house.space.costs_from(house.goal, np.array([last, nearest]))
    left = 0.0 if house.touches_goal(last) else max(gap, _difference(on_foot)) * terrain.cell
    success = not any(findings.faults.values()) and not findings.doubts
    return {
        "oracle_success": all(house.first_touch(t.path.points) is not None for t in journey.tracks),
        "spl": round(success * walked.efficiency, 3),
        "ndtw": round(walked.ndtw, 3),
        "final_distance": round(left, 2) if math.isfinite(left) else None,
        "path_length": round(walked.length, 2),
        "progress": round(min(_progress(t, journey, findings, house) for t in journey.tracks), 3),
        **camera,
    }


def reading_of(journey: Journey, findings: Findings, house: Walkable) -> dict[str, Any]:
    """What was read, in the pixels of the input picture. `route` is in metres."""
    stage = house.stage
    to_picture, panel = stage.backdrop.to_picture, stage.panels[0]

    def in_picture(cells: Array, panel: Panel) -> Any:
        return (panel.pixels_of(cells) @ to_picture[:, :2].T + to_picture[:, 2]).round(1).tolist()

    path, last = journey.tracks[0].path, journey.tracks[-1].path.points
    branches = [in_picture(line.points, panel) for line in journey.tracks[0].branches]
    branches += [in_picture(last, other) for other in stage.panels[1:]]
    route = stage.terrain.to_world(last[waypoints(last, stage.cells(SPACING))])
    reading = {
        "kind": "stroke" if journey.frames == 1 else "agent",
        "start": in_picture(np.array(house.start), panel),
        "goal": in_picture(np.array(house.goal), panel),
        "corridor": round(4 * stage.body.radius * panel.metre * float(to_picture[0, 0]), 1),
        "path": in_picture(path.points, panel),
        "path_frames": path.frames.tolist(),
        "branches": branches,
        "route": route.round(2).tolist(),
    }
    if findings.doubts:
        first = min(doubt.frame for doubt in findings.doubts.values())
        frames = np.linspace(first, journey.frames - 1, SUSPECTS)
        reading["suspects"] = sorted(set(frames.astype(int).tolist()))
    return reading


def _difference(costs: Array) -> float:
    return float(costs[0] - costs[1]) if np.isfinite(costs).all() else 0.0


def _progress(track: Track, journey: Journey, findings: Findings, house: Walkable) -> float:
    """The nearest approach on foot, up to the first broken rule: a cheat gains nothing."""
    broken = earliest(
        *(event for gate, event in findings.faults.items() if gate != "goal_reached"),
        findings.doubts.get("no_collision"),
    )
    points = track.path.points
    if broken is not None:
        legal = track.path.frames < broken.frame
        if journey.frames == 1 and broken is findings.faults["no_collision"]:
            legal = np.cumsum(house.space.clearance_at(points) == 0) == 0
        points = points[legal]
    if house.first_touch(points) is not None:
        return 1.0
    return nearest_approach(house.space.costs_from(house.goal, np.vstack([house.start, points])))
