"""Applies the laws of motion to a course, by the clock that suits it best."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Final

from ...vision.ball.settings import BallSettings
from ...vision.walker.symbols import Event, earliest
from .contacts import Bounce, bounces_of, jolts, kicks, spins_of, stretches_of
from .course import Clock, Course, clocks_of
from .energy import above_start, gains, lively_bounces, restarts
from .flights import Flight, Gravity, fit, flights_of
from .gravity import flight_faults, gravity_of, hanging
from .world import World

UNSTEADY: Final = 0.04
"""Share by which gravity is taken to be uncertain, however well one flight measures it."""
STEADY: Final = 0.1
"""Steps of jitter. If some clock needs less, those that need more are not the clip's."""


@dataclass(frozen=True)
class Motion:
    clock: Clock
    gravity: Gravity | None
    flights: list[Flight]
    against_gravity: Event | None
    energy_gain: Event | None
    bounces: list[Bounce] = field(default_factory=list)


def motion_of(course: Course, world: World, settings: BallSettings) -> Motion:
    tried = []
    clocks = list(clocks_of(course, settings))
    for clock in [c for c in clocks if c.jitter < STEADY * c.step] or clocks:
        motion = _by_clock(course, clock, world, settings)
        if motion.gravity and not (motion.against_gravity or motion.energy_gain):
            return motion
        tried.append(motion)
    return min(tried, key=_demerit)


def _demerit(motion: Motion) -> tuple[bool, bool, float]:
    """A clock by which nothing can be measured excuses nothing."""
    fault = motion.against_gravity
    silent = motion.gravity is None and fault is None
    return silent, fault is not None, round(motion.clock.jitter / motion.clock.step, 1)


def _by_clock(course: Course, clock: Clock, world: World, settings: BallSettings) -> Motion:
    flights = flights_of(course, clock, settings)
    gravity = gravity_of(flights, settings)
    faults = [
        *hanging(gravity, course, clock, world, settings),
        *flight_faults(flights, gravity, course, clock, world, settings),
    ]
    gained = [*above_start(course, world, settings), *restarts(course, world, settings)]
    if gravity is None:
        return Motion(clock, None, flights, earliest(*faults), earliest(*gained))
    loose = Gravity(gravity.value, math.hypot(gravity.error, UNSTEADY * gravity.value))
    guided = [fit(flight.rows, course, clock, settings, loose) for flight in flights]
    spins = spins_of(loose, course, clock, world, settings)
    bounces = list(bounces_of(guided, loose, course, clock, world))
    stretches = stretches_of(course, clock, world, settings)
    faults += kicks(bounces, spins, course, settings)
    faults += jolts(stretches, loose, course, clock, world, settings)
    gained += gains(guided, stretches, spins, loose, course, world, settings)
    gained += lively_bounces(bounces, course, settings)
    return Motion(clock, gravity, flights, earliest(*faults), earliest(*gained), bounces)
