"""Keeps account of the ball's energy, as the height to which it could rise."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...vision.ball.settings import SIGMAS, BallSettings
from ...vision.colour import length
from ...vision.raster import Array
from ...vision.walker.symbols import Event
from .contacts import Bounce, Stretch
from .course import Course
from .flights import Flight, Gravity
from .world import World


class Level(NamedTuple):
    """Bounds on the energy without spin, over some rows. Up is positive."""

    rows: range
    least: float
    most: float
    what: str


def above_start(course: Course, world: World, settings: BallSettings) -> Iterator[Event]:
    """This needs no clock."""
    if world.from_rest:
        higher = world.start[1] - course.points[:, 1] > settings.gain * world.radius
        if higher.any():
            yield course.event(int(higher.argmax()), "the ball rises above where it started")


def restarts(course: Course, world: World, settings: BallSettings) -> Iterator[Event]:
    """A ball that has lain still can only set off downhill. This needs no clock either."""
    lain = course.resting & (course.holds >= settings.lain * course.longest_repeat)
    lain &= course.gaps <= settings.touch * world.radius
    for row in np.flatnonzero(lain[1:]).tolist():
        across, down = (course.points[row + 1 :] - course.points[row + 1]).T
        creep = settings.same_place / course.holds[row + 1]
        crept = 2 * creep * (course.frames[row + 1 :] - course.frames[row + 1])
        downhill = down > SIGMAS * settings.noise
        stirs = (np.abs(across) > settings.stir * world.radius + crept) | (
            -down > settings.gain * world.radius
        )
        stirs &= np.cumsum(downhill) == 0
        if stirs.any():
            yield course.event(row + 1 + int(stirs.argmax()), "the ball sets off again from rest")


def gains(
    flights: list[Flight],
    stretches: list[Stretch],
    spins: Array,
    gravity: Gravity,
    course: Course,
    world: World,
    settings: BallSettings,
) -> Iterator[Event]:
    """Whatever was once lost stays lost, but spin may turn back into speed or height."""
    levels = [_in_flight(flight, gravity) for flight in flights]
    levels += [_near_solid(stretch, gravity, course) for stretch in stretches]
    budget = -float(world.start[1]) if world.from_rest else math.inf
    for level in sorted(levels, key=lambda level: level.rows[-1]):
        fallen = max(0.0, budget + course.points[level.rows, 1].max())
        if level.least > budget + settings.gain * world.radius + settings.gain_share * fallen:
            yield course.event(level.rows[0], level.what)
            return
        spin = settings.inertia * spins[level.rows].max() ** 2 / (2 * gravity.value)
        budget = min(budget, level.most + spin)


def lively_bounces(
    bounces: list[Bounce], course: Course, settings: BallSettings
) -> Iterator[Event]:
    """Spin cannot add to the speed away from a face."""
    for bounce in bounces:
        towards, away = bounce.normal
        if away > settings.liveliest * towards + bounce.normal_doubt:
            yield course.event(bounce.row, "the ball bounces off faster than it came")


def _in_flight(flight: Flight, gravity: Gravity) -> Level:
    """Taken where it is slowest, since that depends least on the clock."""
    speeds = np.abs(flight.terms[1, 1] + flight.times * flight.terms[2, 1])
    time = float(flight.times[speeds.argmin()])
    velocity, error = flight.velocity(time)
    height = -float(flight.place(time)[1])
    slowest, fastest = (
        length(np.maximum(np.abs(velocity) + s * SIGMAS * error, 0)) for s in (-1, 1)
    )
    least, most = _rise(float(slowest), gravity, 1), _rise(float(fastest), gravity, -1)
    what = "the ball flies off with more energy than it had"
    return Level(flight.rows, height + least, height + most, what)


def _near_solid(stretch: Stretch, gravity: Gravity, course: Course) -> Level:
    heights, speed = -course.points[stretch.rows, 1], float(length(stretch.velocity))
    least = heights.min() + _rise(max(0.0, speed - stretch.doubt), gravity, 1)
    most = heights.max() + _rise(speed + stretch.doubt, gravity, -1)
    what = "the ball rolls higher or faster than its energy allows"
    return Level(stretch.rows, least, most if stretch.rolling else math.inf, what)


def _rise(speed: float, gravity: Gravity, side: int) -> float:
    """`side` is 1 for the strongest that gravity may be, and -1 for the weakest."""
    return speed * speed / (2 * (gravity.value + side * gravity.error))
