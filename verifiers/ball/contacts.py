"""What solids do to the ball: its bounces, its rolling, and the spin that they may give it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Final

import numpy as np

from ...vision.ball.settings import SIGMAS, BallSettings
from ...vision.colour import length
from ...vision.raster import Array
from ...vision.walker.symbols import Event
from .course import Clock, Course
from .flights import Flight, Gravity, runs_of
from .world import World

PARALLEL: Final = 0.999
"""Cosine between normals of one face."""
BRIEF: Final = 3
"""Places near a solid between two flights, at most, for there to be a single bounce."""
WINDOW: Final = 3
"""Steps over which a rolling ball's speed is taken."""
WINDOWS: Final = (2, WINDOW, 8)
"""The same for its energy: a short one finds it slow, and a long one is sure that it is fast."""
AHEAD: Final = 0.2
"""Cosine by which a surface faces the ball's motion, to be in its way."""


@dataclass(frozen=True)
class Bounce:
    """Off one flat face. Each pair is before and after."""

    row: int
    normal: tuple[float, float]
    """Speeds towards the face and away from it."""
    along: tuple[float, float]
    normal_doubt: float
    along_doubt: float


@dataclass(frozen=True)
class Stretch:
    """A few steps near a solid."""

    rows: range
    velocity: Array
    """From end to end, so no more than the true speed."""
    doubt: float
    rolling: bool
    """In touch and one way throughout, so no less either."""


def spins_of(
    gravity: Gravity, course: Course, clock: Clock, world: World, settings: BallSettings
) -> Array:
    """The fastest that the ball's surface can be turning at each place. Only friction spins it."""
    steps = np.diff(course.points, axis=0)
    speeds = steps / np.diff(clock.times)[:, None]
    fading = settings.least_grip * gravity.value * (1 + 1 / settings.inertia)
    touch = settings.touch * world.radius
    spins = np.zeros(len(course.points))
    spin = 0.0 if world.from_rest else float(length(speeds[0]))
    for row in range(1, len(spins)):
        if max(course.gaps[row - 1 : row + 1]) <= touch:
            spin = max(0.0, spin - fading * (clock.times[row] - clock.times[row - 1]))
        if not course.free[row]:
            near = world.surfaces(course.points[row], touch + course.reaches[row])
            around = slice(max(0, row - 2), row + 1)
            met = near.gaps <= touch + np.abs(steps[around] @ near.normals.T).max(axis=0)
            slips = speeds[around] @ (near.normals[met, ::-1] * (1, -1)).T
            spin = max(spin, float(np.abs(slips).max(initial=0)))
        spins[row] = spin
    return spins


def bounces_of(
    flights: list[Flight], gravity: Gravity, course: Course, clock: Clock, world: World
) -> Iterator[Bounce]:
    for before, after in pairwise(flights):
        between = range(before.rows.stop, after.rows.start)
        if not 0 < len(between) <= BRIEF or course.free[between].all():
            continue
        row = between[int(course.gaps[between].argmin())]
        if (normal := _one_face(between, course, world)) is None:
            continue
        tangent = normal[::-1] * (1, -1)
        normals, alongs = [], []
        doubts = np.array([0, gravity.value * clock.step * abs(tangent[1])])
        for flight, end, sign in ((before, -1, -1), (after, 0, 1)):
            velocity, error = flight.velocity(flight.times[end])
            height = (flight.place(flight.times[end]) - course.points[row]) @ normal
            fallen = -2 * gravity.value * normal[1] * (height + course.gaps[row])
            away = sign * float(velocity @ normal)
            normals.append(math.sqrt(max(away * away + fallen, 0)))
            early = clock.times[row] - clock.times[flight.rows[end]]
            alongs.append(float(velocity @ tangent + gravity.value * tangent[1] * early))
            doubts += SIGMAS * length(error * [normal, tangent])
        yield Bounce(row, (normals[0], normals[1]), (alongs[0], alongs[1]), *doubts.tolist())


def stretches_of(
    course: Course, clock: Clock, world: World, settings: BallSettings
) -> list[Stretch]:
    """Every few steps near a solid. A rest is one by itself."""
    stretches = []
    for run in runs_of(~course.free):
        for first, steps in product(run[:-1], WINDOWS):
            rows = range(first, first + 1 + (1 if course.resting[first] else steps))
            if rows.stop > run.stop or (steps != WINDOW and course.resting[first]):
                continue
            points, span = course.points[rows], np.ptp(clock.times[rows])
            chord, way = points[-1] - points[0], length(np.diff(points, axis=0)).sum()
            # A frame dropped here need not show as jitter in any flight.
            unsure = min(1.0, (2 * clock.jitter + clock.step) / (span + clock.step))
            doubt = (unsure * way + SIGMAS * settings.noise) / span
            touching = course.gaps[rows].max() <= settings.touch * world.radius
            rolling = touching and way < 1.05 * length(chord) + settings.noise
            stretches.append(Stretch(rows, chord / span, float(doubt), bool(rolling)))
    return stretches


def kicks(
    bounces: list[Bounce], spins: Array, course: Course, settings: BallSettings
) -> Iterator[Event]:
    """Friction only brings the ball's speed along a face nearer to that of its own surface."""
    share = settings.inertia / (1 + settings.inertia)
    for bounce in bounces:
        before, after = bounce.along
        spin = spins[max(0, bounce.row - BRIEF)]
        limits = [before, 0, *((1 - share) * before + share * s for s in (-spin, spin))]
        slack = settings.kick * math.hypot(bounce.normal[0], before) + bounce.along_doubt
        if not min(limits) - slack <= after <= max(limits) + slack:
            yield course.event(bounce.row, "the ball bounces off sideways with nothing to turn it")


def jolts(
    stretches: list[Stretch],
    gravity: Gravity,
    course: Course,
    clock: Clock,
    world: World,
    settings: BallSettings,
) -> Iterator[Event]:
    """A rolling ball that stops or turns back faster than friction could make it."""
    usual = (s for s in stretches if len(s.rows) == WINDOW + 1 or course.resting[s.rows.start])
    rolling = {stretch.rows.start: stretch for stretch in usual if stretch.rolling}
    for before in rolling.values():
        row = before.rows[-1]
        after = rolling.get(row) or rolling.get(row + 1)
        if after is None or not (speed := float(length(before.velocity))):
            continue
        heading = before.velocity / speed
        lost = speed - after.velocity @ heading - before.doubt - after.doubt
        if lost <= settings.grip * gravity.value * (WINDOW + 1) * clock.step:
            continue
        reach = settings.touch * world.radius + course.reaches[row]
        around = [world.surfaces(course.points[at], reach) for at in (*before.rows, *after.rows)]
        if not any((near.normals @ heading < -AHEAD).any() for near in around):
            yield course.event(row, "the rolling ball stops or turns back with nothing in its way")


def _one_face(rows: range, course: Course, world: World) -> Array | None:
    around = [
        world.surfaces(course.points[row], max(course.gaps[row], 0) + course.reaches[row])
        for row in rows
    ]
    if not all(len(near.flat) and near.flat.all() for near in around):
        return None
    normals = np.concatenate([near.normals for near in around])
    if (normals @ normals[0]).min() < PARALLEL:
        return None
    # The face must go on for a step either way, or the ball may have met its corner.
    for side in (-1, 1):
        aside = course.points[rows[0]] + side * course.reaches[rows[0]] * normals[0, ::-1] * (1, -1)
        there = world.surfaces(aside, around[0].gaps[0] + 1).normals
        if not len(there) or there[0] @ normals[0] < PARALLEL:
            return None
    return np.asarray(normals[0])
