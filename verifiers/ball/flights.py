"""Cuts a course into flights, and fits a parabola to each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np

from ...vision.ball.settings import BallSettings
from ...vision.colour import length
from ...vision.raster import Array
from .course import RARELY, Clock, Course

UNKNOWN: Final = 1e4
"""The standard error of an acceleration of which nothing is assumed."""
ROUNDS: Final = 3
"""Of fitting, each with the last one's velocities."""
TYPICAL: Final = 0.58
"""The standard deviation of an even spread, over its half width."""
MOST_LATE: Final = 1.5
"""Times the jitter, which is also in the fit."""
ABSORBS: Final = 0.3
"""The jitter that covers a frame dropped at the top of a flight."""
SLOW_PLACES: Final = 3
"""On either side of a flight's top, at most, whose times a count of places gets wrong."""


@dataclass(frozen=True)
class Flight:
    rows: range
    times: Array
    """From the flight's middle."""
    terms: Array
    """Place, velocity and acceleration at the middle, each as x and y."""
    covariances: Array
    """Of those three, for x and for y."""
    misses: Array
    """How far each place is from the parabola, beyond what the clock's jitter explains."""
    extent: float

    @property
    def acceleration(self) -> Array:
        return np.asarray(self.terms[2])

    @property
    def acceleration_error(self) -> Array:
        return np.sqrt(self.covariances[:, 2, 2])

    def place(self, time: float) -> Array:
        return np.asarray(np.array([1, time, time * time / 2]) @ self.terms)

    def velocity(self, time: float) -> tuple[Array, Array]:
        """With its standard error."""
        weights = np.array([0, 1, time])
        return weights @ self.terms, np.sqrt(weights @ self.covariances @ weights)


@dataclass(frozen=True)
class Gravity:
    """Pixels a tick a tick."""

    value: float
    error: float


def flights_of(course: Course, clock: Clock, settings: BallSettings) -> list[Flight]:
    return [
        fit(rows, course, clock, settings) for rows in _airborne(course, clock) if len(rows) > 1
    ]


def runs_of(flags: Array) -> list[range]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [range(first, end) for first, end in zip(edges[::2], edges[1::2], strict=True)]


def fit(
    rows: range, course: Course, clock: Clock, settings: BallSettings, known: Gravity | None = None
) -> Flight:
    """Least squares, in which a wrong time moves a place along the flight and never across it."""
    points, times = course.points[rows], clock.times[rows]
    times = times - (times[0] + times[-1]) / 2
    design = np.column_stack([np.ones_like(times), times, times**2 / 2])
    velocities = np.zeros_like(points)
    for _ in range(ROUNDS if clock.jitter else 1):
        smears = TYPICAL * clock.jitter * velocities
        terms, covariance = _solve(design, points, smears, settings.noise, known)
        velocities = terms[1] + times[:, None] * terms[2]
    off = points - design @ terms
    late = (off * velocities).sum(axis=1) / np.maximum(length(velocities) ** 2, 1e-9)
    excused = late.clip(-MOST_LATE * clock.jitter, MOST_LATE * clock.jitter)
    misses = length(off - excused[:, None] * velocities)
    covariances = np.array([covariance[axis::2, axis::2] for axis in (0, 1)])
    return Flight(rows, times, terms, covariances, misses, float(length(np.ptp(points, axis=0))))


def is_measured(flight: Flight, settings: BallSettings) -> bool:
    pull, error = flight.acceleration[1], flight.acceleration_error[1]
    return len(flight.rows) >= settings.least_samples and bool(error < settings.precision * pull)


def _airborne(course: Course, clock: Clock) -> Iterator[range]:
    free = course.free.copy()
    free[: 1 + int(course.resting[0])] = False  # Nothing says when the ball was let go.
    for rows in runs_of(free):
        top = rows[int(course.points[rows, 1].argmin())]
        if not clock.counts_places or top in (rows[0], rows[-1]):
            yield rows
            continue
        near = range(max(rows.start, top - SLOW_PLACES), min(rows.stop, top + SLOW_PLACES + 1))
        slow = [top, *(row for row in near if not course.brisk[row])]
        if clock.jitter > ABSORBS and course.repeat < RARELY:
            yield rows
            continue
        yield range(rows.start, min(slow) + (len(slow) == 1))
        yield range(max(slow) + 1, rows.stop)


def _solve(
    design: Array, points: Array, smears: Array, noise: float, known: Gravity | None
) -> tuple[Array, Array]:
    """The terms and their covariance. Each place is uncertain by the noise and by its smear."""
    along = np.einsum("na,nb->nab", smears, smears)
    weights = (np.eye(2) - along / (noise**2 + length(smears) ** 2)[:, None, None]) / noise**2
    normal = np.einsum("nab,ni,nj->iajb", weights, design, design).reshape(6, 6)
    moments = np.einsum("nab,ni,nb->ia", weights, design, points).ravel()
    normal[[4, 5], [4, 5]] += (known.error if known else UNKNOWN) ** -2
    if known:
        moments[5] += known.value / known.error**2
    covariance = np.linalg.inv(normal)
    return (covariance @ moments).reshape(3, 2), covariance
