"""Where a person and their load are at one moment."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Final, NamedTuple

from ...core.camera import Point2
from ...core.cast import Load, Look, Person, Stop, person_id
from .postures import STANDING, Posture, blended, doing, walking

RAMP: Final = 0.4
"""Seconds to take up a gesture, or to leave it."""
_STRIDE: Final = 1.35
"""Metres."""
_TURNING: Final = 0.14
"""The share of a walk, at each end, in which one turns and gets going."""
_LIFTED_AT: Final = 0.65
"""Of the stop at which a load is picked up."""


class Figure(NamedTuple):
    id: int
    look: Look
    place: Point2
    heading: float
    posture: Posture
    load: Load | None = None
    lifted: float = 1
    """From 0, on the floor, to 1, in the right hand."""


class Lying(NamedTuple):
    """A load that waits beside a stop."""

    id: int
    load: Load
    place: Point2
    heading: float


def moment_of(cast: tuple[Person, ...], seconds: float) -> list[Figure | Lying]:
    found: list[Figure | Lying] = []
    for place, person in enumerate(cast):
        id, load, lifted = person_id(place), person.load, 1.0
        fetch = next((stop for stop in person.stops if stop.deed == "pick up"), None)
        if load and fetch:
            grasped = fetch.start + (fetch.end - fetch.start) * _LIFTED_AT
            lifted = _eased((seconds - grasped) / (fetch.end - grasped))
            if not lifted:
                found.append(Lying(id + 1, load, fetch.place, fetch.heading))
                load = None
        found.append(Figure(id, person.look, *_stance(person, seconds, bool(load)), load, lifted))
    return found


def _stance(person: Person, seconds: float, carrying: bool) -> tuple[Point2, float, Posture]:
    for left, reached in pairwise(person.stops):
        if left.end < seconds < reached.start:
            return _on_the_way(left, reached, seconds, carrying)
    stop = next((stop for stop in person.stops if seconds <= stop.end), person.stops[-1])
    share = _eased(min(seconds - stop.start, stop.end - seconds) / RAMP)
    return stop.place, stop.heading, blended(STANDING, doing(stop.deed, seconds), share)


def _on_the_way(
    left: Stop, reached: Stop, seconds: float, carrying: bool
) -> tuple[Point2, float, Posture]:
    share = (seconds - left.end) / (reached.start - left.end)
    (x, y), (east, north) = left.place, reached.place
    if not (length := math.dist(left.place, reached.place)):
        return left.place, _turned(left.heading, reached.heading, _eased(share)), STANDING
    going = _eased(min(share, 1 - share) / _TURNING)
    ahead = math.degrees(math.atan2(north - y, east - x))
    heading = _turned((left if share < 0.5 else reached).heading, ahead, going)
    gait = walking(share * length / _STRIDE, carrying=carrying)
    return (
        (x + (east - x) * share, y + (north - y) * share),
        heading,
        blended(STANDING, gait, going),
    )


def _turned(start: float, end: float, share: float) -> float:
    return start + ((end - start + 180) % 360 - 180) * share


def _eased(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)
