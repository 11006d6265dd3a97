"""Which is nearest, and which side a thing is on. None where a careful viewer could doubt it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal

from ...core.camera import Point2
from ...scenes.relations.boxes import Solid, floor_gap, footprint, place_of
from ...scenes.relations.directions import bearing

Side = Literal["left", "right"]
Extreme = Literal["nearest to", "farthest from"]
SIDES: Final[tuple[Side, ...]] = ("left", "right")
EXTREMES: Final[tuple[Extreme, ...]] = ("nearest to", "farthest from")

_LEAD: Final = 0.35
_LEAD_SHARE: Final = 0.2
"""Two distances differ plainly by so many metres, and by this share of the longer."""
_CENTRES_LEAD: Final = 0.1
"""Metres. One who measures between centres must find the same."""
_RIVALRY: Final = 1.0
"""Metres behind the winner within which another must be looked at, to be ruled out."""
_OFF_LINE: Final = 12.0
"""Degrees between a thing's centre and the line of sight."""
_OVERHANG: Final = 0.1
"""Metres by which it may reach across that line."""
_gap: Final = lru_cache(maxsize=4096)(floor_gap)


def is_nearer(one: tuple[Solid, Solid], other: tuple[Solid, Solid]) -> bool | None:
    """Whether the first two are nearer to each other than the second two are."""
    gaps = _gap(*one), _gap(*other)
    if abs(gaps[0] - gaps[1]) < max(_LEAD, _LEAD_SHARE * max(gaps)):
        return None
    first, second = (math.dist(place_of(a), place_of(b)) for a, b in (one, other))
    nearer = gaps[0] < gaps[1]
    return nearer if (second - first if nearer else first - second) >= _CENTRES_LEAD else None


def extreme(which: Extreme, origin: Solid, among: Sequence[Solid]) -> list[int]:
    """The winner's index, and then those of its rivals. Empty if there is no plain winner."""
    nearest = which == "nearest to"
    gaps = [_gap(origin, solid) for solid in among]
    order = sorted(range(len(among)), key=gaps.__getitem__, reverse=not nearest)
    for other in order[1:]:
        if is_nearer((origin, among[order[0]]), (origin, among[other])) is not nearest:
            return []
    return [at for at in order if abs(gaps[at] - gaps[order[0]]) < _RIVALRY]


def is_left_of(one: Solid, other: Solid, eye: Point2, ahead: float) -> bool | None:
    """It must be so both in the picture that the eye gets and on the plan."""
    places = place_of(one), place_of(other)
    angles = [(bearing(eye, place, ahead) + 180) % 360 for place in places]
    turn = angles[1] - angles[0]
    shift = _rightwards(places[1], eye, ahead) - _rightwards(places[0], eye, ahead)
    return turn > 0 if abs(turn) >= _OFF_LINE and abs(shift) >= _LEAD and turn * shift > 0 else None


def side_of(solid: Solid, eye: Point2, ahead: float) -> Side | None:
    angle = bearing(eye, place_of(solid), ahead)
    if not _OFF_LINE <= angle % 180 <= 180 - _OFF_LINE:
        return None
    rightwards = [_rightwards((x, y), eye, ahead) for x, y in footprint(solid).tolist()]
    if angle < 180:
        return "right" if min(rightwards) > -_OVERHANG else None
    return "left" if max(rightwards) < _OVERHANG else None


def _rightwards(place: Point2, eye: Point2, ahead: float) -> float:
    return math.dist(eye, place) * math.sin(math.radians(bearing(eye, place, ahead)))
