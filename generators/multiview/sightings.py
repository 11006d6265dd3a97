"""What a question needs to be seen, and which views show it beyond doubt."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from ...core.camera import Point2
from ...scenes.people.body import beside
from ...scenes.relations.directions import bearing
from .lens import Lens
from .take import Take
from .venue import Rig

Detail = Literal["presence", "place", "deed", "load"]

_SLANT: Final = 0.42
"""The least sine and cosine of the angle from a person's front to the camera. A bow is lost from
the front, and spread arms from the side."""
_WIDTHS: Final[dict[Detail, float]] = {"presence": 0.1, "place": 0.1, "deed": 0.5, "load": 0.55}
_STILL: Final = 0.3
_BUSY: Final = 0.7
"""Metres to each side: of what must show, and of one who stands, or does or holds something."""
_SHADOWS: Final[dict[Detail, float]] = {"deed": 1.3, "load": 1.55}
"""Of a waiting load's depth: how far behind it the tallest one covers the knees, and the floor."""


class Need(NamedTuple):
    detail: Detail
    who: int
    beats: tuple[int, ...]
    """Any one of them will do."""
    view: int | None = None
    """If the question names it."""
    outermost: str | None = None
    """The side of that view on which nobody is farther out, if the question says so."""


class Sighting(NamedTuple):
    need: Need
    view: int
    beat: int


def sightings_of(take: Take, need: Need) -> Iterator[Sighting]:
    """In the designated views."""
    for beat in need.beats:
        for view in take.views:
            if need.view in (None, view) and shows(take, view, need.detail, need.who, beat):
                yield Sighting(need, view, beat)


def might_show(take: Take, view: int, need: Need) -> bool:
    actor, lens = take.actors[need.who], take.rig[view]
    if need.detail == "presence":
        return any(actor.marks_on(lens))
    return need.view in (None, view) and not all(
        lens.hides(actor.steps[beat].spot) for beat in need.beats
    )


def shows(take: Take, view: int, detail: Detail, who: int, beat: int) -> bool:
    lens, step = take.rig[view], take.actors[who].steps[beat]
    if not lens.frames(step.spot) or not is_turned_to_show(lens, step.spot, step.heading, detail):
        return False
    own = lens.locates(step.spot)
    for other, actor in enumerate(take.actors):
        spot, _, deed = actor.steps[beat]
        if other != who and not lens.hides(spot) and (near := lens.locates(spot)).depth < own.depth:
            reach = _STILL if deed == "stand" and not actor.load_at(beat) else _BUSY
            if abs(near.column - own.column) < reach * near.metre + _WIDTHS[detail] * own.metre:
                return False
    return not _is_behind_a_load(take, lens, detail, who, beat)


def _is_behind_a_load(take: Take, lens: Lens, detail: Detail, who: int, beat: int) -> bool:
    own = lens.locates(take.spot(who, beat))
    for other, actor in enumerate(take.actors if detail in _SHADOWS else ()):
        fetched = actor.fetches_at
        if fetched is not None and fetched >= beat and (other, fetched) != (who, beat):
            near = lens.locates(beside(*actor.steps[fetched][:2]))
            is_before = near.depth < own.depth < near.depth * _SHADOWS[detail]
            if is_before and abs(near.column - own.column) < _WIDTHS[detail] * own.metre:
                return True
    return False


def is_turned_to_show(lens: Lens, spot: Point2, heading: float, detail: Detail) -> bool:
    """A load is on the right, where the body would hide it from the left."""
    if detail in ("presence", "place"):
        return True
    angle = math.radians(bearing(spot, lens.place, heading))
    aside = math.sin(angle) if detail == "load" else abs(math.sin(angle))
    return min(aside, abs(math.cos(angle))) >= _SLANT


def placed(take: Take, beat: int, view: int | None = None) -> list[int]:
    """Those whose place that view shows, or any designated one."""
    views = take.views if view is None else (view,)
    return [
        who
        for who in range(len(take.actors))
        if any(shows(take, one, "place", who, beat) for one in views)
    ]


def is_split(rig: Rig, one: Point2, other: Point2) -> bool:
    """Whether no camera sees anything of both places."""
    return all(lens.hides(one) or lens.hides(other) for lens in rig)
