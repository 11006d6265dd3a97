"""What two views both show, and so fixes one camera against the other."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final, NamedTuple

from ...core.camera import Point2
from ...scenes.relations.boxes import place_of
from ...scenes.relations.naming import name_of
from .sightings import shows
from .take import BEATS, Take
from .words import at, person

_TIES: Final = 3
"""Two would do. The third is a check."""
_APART: Final = 1.0
"""Metres. Places that are nearer to each other fix no angle."""


class Tie(NamedTuple):
    name: str
    place: Point2
    beat: int | None = None


class Link(NamedTuple):
    views: tuple[int, int]
    ties: tuple[Tie, ...]


def links(take: Take, beat: int) -> tuple[Link, ...] | None:
    """Pairs of views that put all the designated ones in one frame, if there are such."""
    reached, found = take.views[:1], []
    for one in reached:
        for other in take.views:
            if other not in reached and (ties := _spread(_shared(take, one, other, beat))):
                reached.append(other)
                found.append(Link((one, other), ties))
    return tuple(found) if len(reached) == len(take.views) else None


def _shared(take: Take, one: int, other: int, near: int) -> Iterator[Tie]:
    """Furniture first, and then people, as near to that beat as they can be had."""
    both = take.rig[one].landmarks & take.rig[other].landmarks
    for thing in take.venue.house.things:
        if thing.id in both:
            yield Tie(f"the {name_of(thing)}", place_of(thing))
    for beat in sorted(BEATS, key=lambda beat: abs(beat - near)):
        for who in range(len(take.actors)):
            if all(shows(take, view, "place", who, beat) for view in (one, other)):
                yield Tie(f"{person(take, who)} {at(beat)}", take.spot(who, beat), beat)


def _spread(ties: Iterator[Tie]) -> tuple[Tie, ...]:
    kept: list[Tie] = []
    for tie in ties:
        if all(math.dist(tie.place, other.place) >= _APART for other in kept):
            kept.append(tie)
        if len(kept) == _TIES:
            return tuple(kept)
    return ()
