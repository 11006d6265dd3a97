"""The ball's distinct places, and the times at which a clip may mean them.

A change of frame rate repeats or drops frames, and nothing in the file says which. So a clip is
right if any one of a few plain clocks makes it so.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...vision.ball.settings import SIGMAS, BallSettings
from ...vision.colour import length
from ...vision.raster import Array
from ...vision.walker.symbols import Event
from .world import World

BRISK: Final = 4.0
"""Times `same_place`. Between steps this long, a frame without motion is surely a repeat."""
RARELY: Final = 1.12
"""Times that a frame is shown on average, in a clip that hardly repeats any."""
MOST_DROPPED: Final = 2
"""Frames in a row."""


@dataclass(frozen=True)
class Course:
    """One row for each place. A place that is held for long has a second, where it is left."""

    points: Array
    frames: Array
    holds: Array
    """For how many frames it is shown."""
    gaps: Array
    """To the nearest solid."""
    reaches: Array
    """How far the ball may travel between frames there."""
    free: Array
    """It touched nothing near that moment."""
    brisk: Array
    resting: Array
    """The first row of a place that is held for longer than a frame is ever repeated."""
    repeat: float
    """How many times the clip shows a frame, on average."""
    longest_repeat: int

    def event(self, row: int, what: str) -> Event:
        x, y = self.points[row].tolist()
        return Event(int(self.frames[row]), (x, y), what)


@dataclass(frozen=True)
class Clock:
    times: Array
    """In ticks, for each row of the course."""
    frames_a_tick: float
    jitter: float
    """Ticks by which a time may be out. It is granted only as far as the steps are uneven."""
    counts_places: bool
    """It cannot tell how long the ball is slow at the top of a flight."""

    @cached_property
    def step(self) -> float:
        """The usual time from place to place."""
        return float(np.median(np.diff(self.times))) if len(self.times) > 1 else 1.0


def course_of(centres: Array, world: World, settings: BallSettings) -> Course:
    """`centres` has a row for each frame, and at least one that is not NaN."""
    frames, holds = _places(centres, settings.released * world.radius, settings.same_place)
    steps = np.pad(length(np.diff(centres[frames], axis=0)), 1)
    brisk = np.minimum(steps[:-1], steps[1:]) > BRISK * settings.same_place
    repeats = holds[brisk] if brisk.sum() >= settings.least_samples else np.ones(1)
    longest = max(settings.longest_repeat, round(2 * np.quantile(repeats, 0.7)))
    repeat = float(np.minimum(repeats, longest).mean())
    rows = np.repeat(np.arange(len(frames)), 1 + (holds > longest))
    second = np.diff(rows, prepend=-1) == 0
    points = centres[frames[rows]]
    gaps = world.gaps(points)
    reaches = sliding_window_view(np.pad(steps, 1), 4).max(axis=1)[rows]
    beside = np.pad(gaps, 1, constant_values=np.inf)
    nearest = gaps <= np.minimum(beside[:-2], beside[2:])
    # A bounce lies within half a step of some frame, or a whole one if a frame was dropped.
    free = gaps > settings.touch * world.radius + reaches * np.where(nearest, 1, 0.6)
    return Course(
        points=points,
        frames=frames[rows] + second * (holds[rows] - round(repeat)),
        holds=holds[rows],
        gaps=gaps,
        reaches=reaches,
        free=free,
        brisk=brisk[rows],
        resting=np.append(second[1:], False),
        repeat=repeat,
        longest_repeat=longest,
    )


def clocks_of(course: Course, settings: BallSettings) -> Iterator[Clock]:
    """By the frames; by the places, as if none were repeated; and with dropped frames restored."""

    def clock(times: Array, frames_a_tick: float, *, counts_places: bool) -> Clock:
        return Clock(times, frames_a_tick, _jitter(course, times, settings), counts_places)

    yield clock(course.frames.astype(float), 1.0, counts_places=False)
    elapsed = np.diff(course.frames)
    unbroken = (elapsed <= course.holds[:-1]) & ~course.resting[:-1]
    if course.repeat < RARELY:  # A slow ball in one place twice is then no repeat.
        unbroken &= course.brisk[:-1]
    ticks = np.where(unbroken, 1.0, elapsed / course.repeat)
    yield clock(np.cumsum([0, *ticks]), course.repeat, counts_places=True)
    if (dropped := _dropped(course, settings)).any():
        restored = ticks + dropped
        frames_a_tick = course.repeat * ticks.sum() / restored.sum()
        yield clock(np.cumsum([0, *restored]), frames_a_tick, counts_places=True)


def _places(centres: Array, released: float, same_place: float) -> tuple[Array, Array]:
    """The first frame of each place, and for how many frames it is shown."""
    frames: list[int] = []
    holds: list[int] = []
    place = [math.inf, math.inf]
    for frame, centre in enumerate(centres.tolist()):
        if math.isnan(centre[0]):
            continue
        if math.dist(centre, place) > (released if len(frames) == 1 else same_place):
            place = centre
            frames.append(frame)
            holds.append(0)
        holds[-1] = frame + 1 - frames[-1]
    return np.array(frames), np.array(holds)


def _dropped(course: Course, settings: BallSettings) -> Array:
    """For each step, the frames that are missing if it is a multiple of both its neighbours."""
    steps = np.diff(course.points, axis=0)
    dropped = np.zeros(len(steps))
    before, own, after = steps[:-2], steps[1:-1], steps[2:]
    usual = (before + after) / 2
    size = np.maximum(length(usual), 1e-9)
    times = np.rint(length(own) / size).clip(1, 1 + MOST_DROPPED)
    fits = length(own - times[:, None] * usual) < 0.25 * size + SIGMAS * settings.noise
    steady = (length(after - before) < size) & (size > BRISK * settings.same_place)
    dropped[1:-1] = (times - 1) * (fits & steady & (length(own) > 1.7 * size))
    return dropped


def _jitter(course: Course, times: Array, settings: BallSettings) -> float:
    """Wrong physics bends a flight smoothly. Wrong timing shows from one step to the next."""
    if len(times) < 4:
        return 0.0
    spans, middles = np.diff(times), (times[:-1] + times[1:]) / 2
    speeds = np.diff(course.points, axis=0) / spans[:, None]
    share = ((middles[1:-1] - middles[:-2]) / (middles[2:] - middles[:-2]))[:, None]
    surprise = length(speeds[1:-1] - speeds[:-2] - share * (speeds[2:] - speeds[:-2]))
    unexplained = surprise * spans[1:-1] - 2 * settings.noise
    usual = sliding_window_view(length(speeds), 3).mean(axis=1)
    counted = sliding_window_view(course.free, 4).all(axis=1)
    # At the top of a flight, two frames may show one place without either being a repeat.
    steps = np.diff(course.points, axis=0)
    counted &= sliding_window_view(length(steps), 3).min(axis=1) > BRISK * settings.same_place / 2
    counted &= (steps[:-2] * steps[2:]).sum(axis=1) > 0
    counted &= usual * spans[1:-1] > BRISK * settings.same_place
    if not counted.any():
        return 0.0
    # One dropped frame is a surprise of 0.75 ticks, and puts times out by up to a half.
    worst = 0.7 * float((unexplained / np.maximum(usual, 1e-9))[counted].max())
    return float(np.clip(worst, 0, 0.5))
