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
from .house import Walkable
from .routes import evenly, warped_distance, waypoints
from .rules import Findings

SPACING: Final = 0.25
"""Metres between the points at which a route is measured. It irons out the reading's jitter."""
NDTW_DISTANCE: Final = 1.0
"""Metres. The usual 3 would call the next room the same place."""
SUSPECTS: Final = 4


def measure(
    journey: Journey, findings: Findings, house: Walkable, route: Array
) -> dict[str, Metric]:
    """Lengths are in metres. Of two views the map is measured, and the worse one's progress."""
    camera = _camera_motion(journey, house)
    if journey.adrift is not None:
        return camera
    terrain, cells = house.stage.terrain, journey.tracks[-1].path.points
    walked, _ = evenly(terrain.to_world(cells), SPACING)
    shortest, _ = evenly(route, SPACING)
    length, least = _length(walked), _length(shortest)
    last = journey.tracks[-1].path.point(-1)
    nearest, gap = house.nearest_on_goal(last)
    on_foot = house.space.costs_from(house.goal, np.array([last, nearest]))
    left = 0.0 if house.touches_goal(last) else max(gap, _difference(on_foot)) * terrain.cell
    success = not any(findings.faults.values()) and not findings.doubts
    return {
        "oracle_success": all(house.first_touch(t.path.points) is not None for t in journey.tracks),
        "spl": round(success * least / max(length, least, SPACING), 3),
        "ndtw": round(
            math.exp(-warped_distance(walked, shortest) / len(shortest) / NDTW_DISTANCE), 3
        ),
        "final_distance": round(left, 2) if math.isfinite(left) else None,
        "path_length": round(length, 2),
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


def _length(points: Array) -> float:
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())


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
    left = house.space.costs_from(house.goal, np.vstack([house.start, points]))
    return float(1 - left.min() / left[0]) if 0 < left[0] < math.inf else 0.0


def _camera_motion(journey: Journey, house: Walkable) -> dict[str, Metric]:
    poses, stage = np.array([view.pose for view in journey.views]), house.stage
    width, height = stage.backdrop.canvas.size
    scales = np.sqrt(np.abs(poses[:, 0, 0] * poses[:, 1, 1] - poses[:, 0, 1] * poses[:, 1, 0]))
    corners = poses @ np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
    furthest = np.hypot(*(corners - corners[0]).transpose(1, 0, 2)).max()
    return {
        "camera_motion": round(float(furthest / scales[0] / stage.panels[0].metre), 2),
        "camera_zoom": round(float(scales.max() / scales.min()), 2),
    }
