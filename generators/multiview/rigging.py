"""Chooses cameras in two teams, each with a zone of the floor that the other cannot see."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.camera import Point2
from ...scenes.catalogue import blocks_ground
from ...scenes.people.body import REACH, TOP
from ...scenes.people.frustum import is_outside
from ...scenes.relations.boxes import place_of
from ..dice import Dice
from .venue import Rig, Venue

_SMALLEST_ZONES: Final = (12, 24)
"""Spots in the zone that people leave, and in the one where they gather."""
_LOST: Final = 0.7
"""The share of those that must be left once walls and furniture are in the way."""
_FEWEST_SHARED: Final = 14
_WORTH: Final = 5
"""Spots that a camera shares with some other, and how many a shared landmark counts for."""
_CAMERAS_APART: Final = 1.8
_KNEE: Final = 0.5
_PAIRS: Final = 8
"""That are tried as the teams' first cameras."""

_Masks = NDArray[np.bool_]


class Zone(NamedTuple):
    spots: tuple[Point2, ...]
    unseen_by: Rig


class Setup(NamedTuple):
    rig: Rig
    zones: tuple[Zone, Zone]


class _Survey(NamedTuple):
    """Of all the mounts, as if the room were bare. Few pairs suit, and this tries all at once."""

    framed: _Masks
    outside: _Masks
    """Both (mounts, spots)."""
    tied: _Masks
    apart: _Masks
    """Both (mounts, mounts)."""
    pairs: list[list[int]]


def set_up(venue: Venue, cameras: int, dice: Dice) -> Setup | None:
    if not (survey := _survey(venue)).pairs:
        return None
    for _ in range(_PAIRS):
        teams = [[mount] for mount in dice.choice(survey.pairs)]
        for mount in dice.shuffled(range(len(venue.mounts))):
            hung, side = teams[0] + teams[1], dice.integer(0, 1)
            if len(hung) == cameras:
                break
            if survey.tied[mount, hung].any() and survey.apart[mount, hung].all():
                grown = [
                    [*team, mount] if place == side else team for place, team in enumerate(teams)
                ]
                teams = grown if _has_room(survey, grown) else teams
        first, second = (tuple(venue.mounts[mount] for mount in team) for team in teams)
        zones = _zone(venue, survey, teams[0], second), _zone(venue, survey, teams[1], first)
        sizes = zip(zones, _SMALLEST_ZONES, strict=True)
        if len(first + second) == cameras and all(len(z.spots) >= _LOST * n for z, n in sizes):
            return Setup(tuple(dice.shuffled(first + second)), zones)
    return None


@lru_cache(maxsize=8)
def _survey(venue: Venue) -> _Survey:
    spots, mounts = np.array(venue.spots), venue.mounts
    things = [place_of(thing) for thing in venue.house.things if blocks_ground(thing)]
    framed = np.array([lens.frames_if_bare(spots) for lens in mounts])
    outside = np.array([is_outside(lens.camera, spots, REACH, TOP) for lens in mounts])
    shown = np.array([~is_outside(lens.camera, things, 0, _KNEE) for lens in mounts])
    places = np.array([lens.place for lens in mounts])
    tied = _both(framed, framed) + _WORTH * _both(shown, shown) >= _FEWEST_SHARED
    apart = np.linalg.norm(places[:, None] - places, axis=-1) >= _CAMERAS_APART
    own = _both(framed, outside)
    roomy = (own >= _SMALLEST_ZONES[0]) & (_SMALLEST_ZONES[1] <= own.T)
    return _Survey(framed, outside, tied, apart, np.argwhere(tied & apart & roomy).tolist())


def _both(one: _Masks, other: _Masks) -> NDArray[np.int64]:
    return np.asarray(one.astype(np.int64) @ other.T)


def _has_room(survey: _Survey, teams: Sequence[list[int]]) -> bool:
    return all(
        (survey.framed[own].any(axis=0) & survey.outside[others].all(axis=0)).sum() >= least
        for own, others, least in zip(teams, teams[::-1], _SMALLEST_ZONES, strict=True)
    )


def _zone(venue: Venue, survey: _Survey, team: list[int], others: Rig) -> Zone:
    likely = compress(venue.spots, np.asarray(survey.framed[team].any(axis=0)))
    unseen = (spot for spot in likely if all(lens.hides(spot) for lens in others))
    return Zone(tuple(s for s in unseen if any(venue.mounts[m].frames(s) for m in team)), others)
