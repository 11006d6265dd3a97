"""Figures that describe a ball's clip and decide nothing."""

from __future__ import annotations

import statistics
from typing import Any, Final

import numpy as np

from ...core.verdict import Metric
from ...vision.ball.symbols import Track
from ...vision.walker.symbols import earliest
from .course import Course
from .rules import Findings
from .world import World

FULL_FALL: Final = 6.0
"""Radii of descent that earn all the progress that a fall can."""
REBOUND: Final = 0.5
"""Radii. A lower hop is not counted as a bounce."""


def measure(findings: Findings, track: Track, world: World) -> dict[str, Metric]:
    course, motion = findings.course, findings.motion
    if course is None or motion is None:
        return {"progress": 0.0}
    gravity = motion.gravity.value / motion.clock.frames_a_tick**2 if motion.gravity else None
    ratios = [away / towards for towards, away in (b.normal for b in motion.bounces) if towards]
    misses = [flight.misses.max() for flight in motion.flights if len(flight.rows) > 3]
    scales = [np.sqrt(abs(np.linalg.det(view.pose[:, :2]))) for view in track.views]
    middles = np.array([view.pose @ (*world.extent.mean(axis=0), 1) for view in track.views])
    return {
        "progress": round(_progress(findings, course, len(track.centres), world), 3),
        "gravity": gravity and round(gravity / world.radius, 5),
        "restitution": round(statistics.median(ratios[:3]), 2) if ratios else None,
        "bounces": _bounces(course, world),
        "fit_residual": round(float(max(misses)) / world.radius, 3) if misses else None,
        "frame_repeat": round(course.repeat, 2),
        "camera_motion": round(
            float(np.abs(middles - middles[0]).max() / scales[0]) / world.radius, 2
        ),
        "camera_zoom": round(float(max(scales) / min(scales)), 2),
    }


def reading_of(findings: Findings, world: World) -> dict[str, Any]:
    """What was read, in the pixels of the puzzle picture."""
    course = findings.course
    start, beside = world.in_picture(np.array([world.start, world.start + world.radius]))
    return {
        "kind": "agent",
        "start": start.round(1).tolist(),
        "corridor": round(4 * float((beside - start).mean()), 1),
        "path": world.in_picture(course.points).round(1).tolist() if course else [],
        "path_frames": course.frames.tolist() if course else [],
        "branches": [],
    }


def _progress(findings: Findings, course: Course, frames: int, world: World) -> float:
    """Half for falling, and half for the share of the clip that stays lawful if the ball lands."""
    fault = earliest(*findings.faults.values())
    if fault is None and not findings.doubts:
        return 1.0
    end = fault.frame if fault else frames
    fallen = (course.points[course.frames < end, 1] - world.start[1]).max(initial=0)
    fall = min(1.0, float(fallen) / (FULL_FALL * world.radius))
    if fault is None or not findings.landed:
        return fall / 2
    # Counted from the release, so that waiting earns nothing.
    release = int(course.holds[0])
    return fall * (1 + max(0, end - release) / max(1, frames - release)) / 2


def _bounces(course: Course, world: World) -> int:
    """Times that the ball comes down to a solid and leaves it again."""
    aloft = course.free & (course.gaps > REBOUND * world.radius)
    met = np.cumsum(~course.free)[aloft]
    return int(np.count_nonzero(np.diff(met)))
