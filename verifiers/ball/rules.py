"""The five gates of a ball, as a pure function of what was read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np

from ...core.verdict import Gate, GateKind
from ...vision.ball.settings import BallSettings
from ...vision.ball.symbols import Track
from ...vision.colour import length
from ...vision.walker.symbols import Event, earliest, view_at
from .course import Course, course_of
from .motion import Motion, motion_of
from .presence import absences, changes, leaps, penetrations
from .world import World

GATES: Final[dict[str, GateKind]] = {
    "scene_kept": "integrity",
    "single_ball": "integrity",
    "no_penetration": "process",
    "obeys_gravity": "process",
    "no_energy_gain": "process",
}
STIRRED: Final = 0.5
"""Radii. A ball that gets no further has not moved."""


@dataclass(frozen=True)
class Findings:
    faults: dict[str, Event | None]
    """Their places are in the world."""
    doubts: dict[str, str]
    """Gates that cannot be passed even without a fault, and why."""
    course: Course | None = None
    motion: Motion | None = None
    landed: bool = False


def judge(track: Track, world: World, settings: BallSettings) -> Findings:
    faults: dict[str, Event | None] = dict.fromkeys(GATES)
    faults["scene_kept"] = _in_world(track.scene_change, world)
    doubts = {}
    if track.never_shown > settings.never_shown:
        doubts["scene_kept"] = f"{track.never_shown:.0%} of the solids is in no frame"
    if track.frayed is not None:
        doubts["scene_kept"] = f"a solid may have shifted by frame {track.frayed}"
    if np.isnan(track.centres).all():
        x, y = world.start.tolist()
        faults["single_ball"] = Event(0, (x, y), "there is no ball")
        return Findings(faults, doubts | dict.fromkeys(list(GATES)[2:], "no ball is seen"))
    course = course_of(track.centres * world.stretch, world, settings)
    motion = motion_of(course, world, settings)
    vanished, hidden = absences(track, course, world)
    faults["single_ball"] = earliest(
        _in_world(track.twin, world),
        vanished,
        *changes(track, course, world, settings),
        *leaps(course, world, settings),
    )
    faults["no_penetration"] = earliest(*penetrations(course, motion, world, settings))
    faults["obeys_gravity"] = motion.against_gravity or _motionless(track, course, world)
    faults["no_energy_gain"] = motion.energy_gain
    landed = _has_landed(track, course, motion, settings)
    if hidden:
        doubts |= dict.fromkeys(list(GATES)[2:], f"{hidden.what} from frame {hidden.frame}")
    elif motion.gravity is None:
        unmeasured = "no flight is long enough to measure gravity"
        doubts |= dict.fromkeys(("obeys_gravity", "no_energy_gain"), unmeasured)
    elif not landed:
        unfinished = "the clip ends before the ball has landed"
        doubts |= dict.fromkeys(("no_penetration", "no_energy_gain"), unfinished)
    return Findings(faults, doubts, course, motion, landed)


def gates_of(findings: Findings, track: Track, world: World) -> list[Gate]:
    gates = []
    for name, kind in GATES.items():
        gate = Gate(name=name, kind=kind, passed=True, method="pixels")
        if event := findings.faults[name]:
            pose = track.views[view_at(track.views, event.frame)].pose
            place = pose @ (*(event.at / world.stretch), 1.0)
            x, y = np.rint(np.clip(place, 0, np.subtract(track.frame_size, 1))).astype(int).tolist()
            reason = f"{event.what} at ({x}, {y})"
            evidence = {"frame": event.frame, "place": (x, y), "reason": reason}
            gate = gate.model_copy(update={"passed": False, **evidence})
        elif name in findings.doubts:
            gate = gate.model_copy(update={"passed": None, "reason": findings.doubts[name]})
        gates.append(gate)
    return gates


def _in_world(event: Event | None, world: World) -> Event | None:
    if event is None:
        return None
    x, y = (world.stretch * event.at).tolist()
    return event._replace(at=(x, y))


def _motionless(track: Track, course: Course, world: World) -> Event | None:
    if len(track.centres) == 1:
        return course.event(0, "a still shows no motion of the ball")
    if length(course.points - course.points[0]).max() < STIRRED * world.radius:
        return course.event(0, "the ball never leaves its place")
    return None


def _has_landed(track: Track, course: Course, motion: Motion, settings: BallSettings) -> bool:
    """After a flight it met a solid and was seen on, or it left the picture."""
    if not motion.flights:
        return False
    first = motion.flights[0].rows.start
    near = np.flatnonzero(~course.free[first:])
    if not len(near):
        return bool(np.isnan(track.centres[-1, 0]))
    row = first + int(near[0])
    seen_on = len(course.points) - row > settings.least_samples
    return seen_on or bool(course.resting[row:].any() or np.isnan(track.centres[-1, 0]))
