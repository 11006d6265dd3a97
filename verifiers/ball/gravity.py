"""Whether the ball falls as it should: in its flights, and wherever nothing holds it up."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterator
from typing import Final

import numpy as np

from ...vision.ball.settings import SIGMAS, BallSettings
from ...vision.colour import length
from ...vision.raster import Array
from ...vision.walker.symbols import Event
from .course import BRISK, Clock, Course
from .flights import Flight, Gravity, fit, is_measured, runs_of
from .world import World

LINGERING: Final = (0.1, 1.0)
"""Radii within which a ball may be found to stay too long: stuck, or creeping."""
LONGEST_STAY: Final = 2 + math.sqrt(2)
"""Times the root of distance over acceleration: up that far, and down twice as far."""
LEAST_SAG: Final = 0.15
"""Share of a long flight's extent that gravity accounts for, at least."""


def gravity_of(flights: list[Flight], settings: BallSettings) -> Gravity | None:
    """The first flight that can be measured sets it."""
    for flight in flights:
        if is_measured(flight, settings):
            return Gravity(float(flight.acceleration[1]), float(flight.acceleration_error[1]))
    return None


def flight_faults(
    flights: list[Flight],
    gravity: Gravity | None,
    course: Course,
    clock: Clock,
    world: World,
    settings: BallSettings,
) -> Iterator[Event]:
    for flight in flights:
        rows = flight.rows
        slack = max(settings.stray * world.radius, settings.stray_share * flight.extent)
        if flight.misses.max() > slack:
            row = _first_astray(rows, slack, course, clock, settings)
            yield course.event(row, "the ball leaves its parabola with nothing to hit")
        elif len(rows) > 3 and (what := _wrong_pull(flight, gravity, world, settings)):
            yield course.event(rows[0], what)


def hanging(
    gravity: Gravity | None, course: Course, clock: Clock, world: World, settings: BallSettings
) -> Iterator[Event]:
    """Places where the ball stays although nothing there can hold it."""
    first = 1 + int(course.resting[0])  # It may be held for any time before it is let go.
    slopes = np.array([_slope(row, course, world, settings) for row in range(len(course.gaps))])
    slopes[:first] = 0
    aloft = course.gaps > settings.touch * world.radius

    def stuck(row: int) -> Event:
        return course.event(row, "the ball " + ("hovers" if aloft[row] else "sticks on a slope"))

    for row in np.flatnonzero(course.resting & aloft & (slopes > 0)).tolist():
        arrival = course.points[row] - course.points[row - 1]
        at_the_top = (
            arrival[1] < 0 < course.points[min(row + 2, len(aloft) - 1), 1] - course.points[row, 1]
        )
        if length(arrival) > BRISK * settings.same_place and not at_the_top:
            yield stuck(row)
    pull = gravity.value if gravity else _least_gravity(first, course, clock)
    if pull <= 0:
        return
    pulls = pull * np.where(aloft, 1 - settings.gravity_spread, settings.slope_pull * slopes)
    spare = course.longest_repeat / clock.frames_a_tick
    for rows in runs_of(slopes > settings.level):
        points, times = course.points[rows], clock.times[rows]
        for share in LINGERING:
            if (
                at := _lingers(points, times, pulls[rows], share * world.radius, spare)
            ) is not None:
                yield stuck(rows[at])


def _first_astray(
    rows: range, slack: float, course: Course, clock: Clock, settings: BallSettings
) -> int:
    def is_astray(last: int) -> bool:
        return bool(fit(range(rows.start, last + 1), course, clock, settings).misses.max() > slack)

    return rows[min(bisect_left(rows, True, lo=2, key=is_astray), len(rows) - 1)]


def _wrong_pull(
    flight: Flight, gravity: Gravity | None, world: World, settings: BallSettings
) -> str | None:
    sideways, down = flight.acceleration.tolist()
    sideways_doubt, doubt = (SIGMAS * flight.acceleration_error).tolist()
    if gravity is None:
        long = len(flight.rows) >= settings.least_samples and flight.extent > 2 * world.radius
        sag = (down + doubt) * np.ptp(flight.times) ** 2 / 2
        weightless = long and sag < LEAST_SAG * flight.extent
        return "the ball does not speed up downwards in the air" if weightless else None
    doubt = math.hypot(doubt, SIGMAS * gravity.error)
    if abs(down - gravity.value) > settings.gravity_spread * gravity.value + doubt:
        return f"gravity is {down / gravity.value:.0%} of another flight's in the one that starts"
    if abs(sideways) > settings.sideways * gravity.value + sideways_doubt:
        return "the ball is pulled sideways in the flight that starts"
    return None


def _slope(row: int, course: Course, world: World, settings: BallSettings) -> float:
    """The share of gravity that what the ball touches cannot bear."""
    touch = settings.touch * world.radius
    if course.gaps[row] > touch:
        return 1.0
    normals = world.surfaces(course.points[row], touch).normals
    if not len(normals) or course.gaps[row] < -world.radius:
        return 0.0
    if not (normals[:, 1] < 0).any():
        return 1.0
    if normals[:, 0].min() < 0 < normals[:, 0].max():
        return 0.0
    return float(np.abs(normals[normals[:, 1] < 0, 0]).min())


def _least_gravity(first: int, course: Course, clock: Clock) -> float:
    """Nothing gets down sooner than by falling, nor aside sooner than along a cycloid."""
    if len(clock.times) < first + 2:
        return 0.0
    times = clock.times[first:]
    gone = course.points[first:] - course.points[0]
    # From rest it takes twice as long to get anywhere as at the speed reached. This allows thrice.
    steps = 3 * length(gone[0]) / max(float(length(gone[1] - gone[0])), length(gone[0]) / 10)
    since = times - times[0] + steps * (times[1] - times[0])
    aside, down = gone.T
    return float((np.maximum(2 * down, math.pi * np.abs(aside)) / since**2).max())


def _lingers(points: Array, times: Array, pulls: Array, within: float, spare: float) -> int | None:
    for at in range(len(points) - 1):
        soonest = times[at] + spare + LONGEST_STAY * math.sqrt(within / pulls[at])
        end = int(np.searchsorted(times, soonest))
        if end >= len(points) or length(points[end] - points[at]) > within:
            continue
        allowed = spare + LONGEST_STAY * math.sqrt(within / pulls[at : end + 1].min())
        if times[end] - times[at] > allowed and length(points[at:end] - points[at]).max() <= within:
            return at + int(np.diff(times[at : end + 1]).argmax())  # Where it stays longest.
    return None
