"""Whether it is the same one ball in every frame, and outside the solids."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final

import numpy as np

from ...vision.ball.settings import BallSettings
from ...vision.ball.symbols import Track
from ...vision.colour import length
from ...vision.raster import Array
from ...vision.walker.symbols import Event, view_at
from .course import Course
from .flights import runs_of
from .motion import Motion
from .world import World

IMPACT: Final = 3.0
"""The longest that a squash lasts, in times that the ball takes to fall by its radius."""
CHORD_POINTS: Final = 16
MARGIN: Final = 1.3
"""Radii from an edge within which a ball may not be seen whole."""


def changes(track: Track, course: Course, world: World, settings: BallSettings) -> Iterator[Event]:
    """Of the ball's place at the start, and of its size, shape and strength."""
    misplaced = length(course.points[0] - world.start) > settings.start_slack * world.radius
    if misplaced and course.frames[0] == 0:
        yield course.event(0, "the ball starts away from its place in the picture,")
    frames = np.flatnonzero(np.isfinite(track.centres[:, 0]))
    rows = np.searchsorted(course.frames, frames, side="right") - 1
    areas = track.areas[frames] / (math.pi * world.radius**2)
    blur = course.reaches[rows] / (2 * world.radius)
    strengths = np.minimum(track.contrasts[frames] / track.contrasts[frames[0]], 1)
    least, most = settings.sizes
    longest = settings.longest * world.stretch.max() / world.stretch.min()
    cornered = np.zeros(len(frames), bool)
    for run in runs_of(track.roundnesses[frames] < settings.roundness):
        cornered[run] = len(run) > course.longest_repeat and course.free[rows[run]].any()
    for what, wrong in {
        "the ball shrinks": areas < least**2,
        "the ball grows or splits": areas * strengths > most**2 + blur,
        "the ball loses its shape": cornered | (track.elongations[frames] > longest + blur),
        "the ball fades": strengths < settings.faintest,
    }.items():
        if wrong.any():
            at = int(wrong.argmax())
            yield course.event(rows[at], what)._replace(frame=int(frames[at]))


def leaps(course: Course, world: World, settings: BallSettings) -> Iterator[Event]:
    steps = length(np.diff(course.points, axis=0))
    beside = np.pad(steps, 1)
    usual = np.maximum(beside[:-2], beside[2:])
    # Time out of sight is judged by where the ball left and came back.
    in_sight = np.diff(course.frames) <= course.holds[:-1]
    for step in np.flatnonzero(in_sight & (steps > settings.leap * usual + world.radius))[:1]:
        yield course.event(step + 1, f"the ball jumps {steps[step] / world.radius:.0f} radii to be")


def absences(track: Track, course: Course, world: World) -> tuple[Event | None, Event | None]:
    """The first time that the ball vanishes, and the first that the camera alone hides it."""
    hidden = None
    for absent in runs_of(np.isnan(track.centres[:, 0])):
        row = max(0, int(np.searchsorted(course.frames, absent.start)) - 1)
        view = track.views[view_at(track.views, absent.start)]
        point, step = course.points[row], course.points[row] - course.points[max(0, row - 1)]
        ahead = point + 2 * step * (absent.start > 0)
        if world.gaps(np.linspace(point, ahead, CHORD_POINTS)).min() < -world.radius / 2:
            ahead = point  # A solid bars that way out.
        margin = MARGIN * world.radius
        in_picture = ((world.bounds[0] + margin < ahead) & (ahead < world.bounds[1] - margin)).all()
        shown = view.shows(np.array([point, ahead]) / world.stretch, margin).all()
        if shown and in_picture:
            return course.event(row, "the ball vanishes")._replace(frame=absent.start), hidden
        clear_of_solids = (ahead < world.extent[0])[0] or (ahead > world.extent[1]).any()
        if in_picture and not clear_of_solids and len(absent) > course.longest_repeat:
            event = course.event(row, "the ball is out of view among the solids")
            hidden = hidden or event._replace(frame=absent.start)
    return None, hidden


def penetrations(
    course: Course, motion: Motion, world: World, settings: BallSettings
) -> Iterator[Event]:
    deep = course.gaps < -settings.squash * world.radius
    if deep.any():
        yield course.event(int(deep.argmax()), "the ball enters a solid")
    impact = course.longest_repeat / motion.clock.frames_a_tick
    if motion.gravity:
        impact += IMPACT * math.sqrt(2 * world.radius / motion.gravity.value)
    for rows in runs_of(course.gaps < -settings.sunk * world.radius):
        to_the_end = rows.stop == len(course.gaps) and course.resting[rows].any()
        if to_the_end or (motion.gravity and np.ptp(motion.clock.times[rows]) > impact):
            yield course.event(rows[0], "the ball sinks into a solid")
    yield from _tunnels(course, world)


def _tunnels(course: Course, world: World) -> Iterator[Event]:
    """The centre's straight way between two frames leads through a solid."""
    steps: Array = np.diff(course.points, axis=0)
    room = course.gaps[:-1] + course.gaps[1:] + 2 * world.radius
    in_sight = np.diff(course.frames) <= course.holds[:-1]
    for step in np.flatnonzero(in_sight & (length(steps) > room)):
        way = course.points[step] + np.linspace(0, 1, CHORD_POINTS)[:, None] * steps[step]
        gaps = world.gaps(way)
        if gaps.min() < -world.radius:
            x, y = way[gaps.argmin()].tolist()
            yield Event(int(course.frames[step + 1]), (x, y), "the ball passes through a solid")
            return
