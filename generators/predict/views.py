"""Choosing the two anchors of a question, and the bridges between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera
from ...core.dice import Dice
from ...core.house import Thing
from ...scenes.relations.boxes import heading, place_of
from .bridges import LONGEST_STEP, WIDEST_TURN, View, bridge
from .site import Site

Spots = NDArray[np.bool_]

_TRIED: Final = 3
"""Spots for each anchor."""
_FRONT_SEEN: Final = 0.4
"""The cosine of the widest angle from which a thing's front is plain."""
_GLIMPSE: Final = 30
"""Pixels at a glance. A bridge that shows less of a thing does not tell what or where it is."""


@dataclass(frozen=True)
class Sides:
    """What each anchor shows, and so what the other one hides."""

    in_a: tuple[Thing, ...]
    in_b: tuple[Thing, ...]
    yaw: int | None = None
    """View A's, if the answer depends on it."""
    fronted: Thing | None = None
    """It must be seen from the front."""
    apart: bool = True
    """No bridge may show both sides either."""


def cross_views(site: Site, sides: Sides, bridges: int, dice: Dice) -> list[Camera] | None:
    """View A, the bridges and View B."""
    for_a = spots_for(site, sides.in_a, sides.in_b, sides.fronted)
    for_b = spots_for(site, sides.in_b, sides.in_a, sides.fronted)
    if sides.yaw is not None:
        for_a &= site.yaws == sides.yaw
    starts = (a for a in each(for_a, dice) if (for_b & within_reach(site, a, bridges)).any())
    for a in islice(starts, _TRIED):
        if not (site.hides(a, sides.in_b) and site.shows(a, sides.in_a)):
            continue
        for b in islice(each(for_b & within_reach(site, a, bridges), dice), _TRIED):
            if not (site.hides(b, sides.in_a) and site.shows(b, sides.in_b)):
                continue
            views = bridge(site, a, b, bridges)
            if views is None or (sides.apart and any(_shows_both(v, sides) for v in views)):
                continue
            if _wholly_hidden(site, a, sides.in_b) and _wholly_hidden(site, b, sides.in_a):
                return [site.camera(a), *(camera for camera, _ in views), site.camera(b)]
    return None


def views_to(site: Site, a: int, thing: Thing, bridges: int, dice: Dice) -> list[Camera] | None:
    """From a given View A to a View B that shows the thing."""
    for b in islice(each(site.likely(thing) & within_reach(site, a, bridges), dice), _TRIED):
        if site.shows(b, [thing]) and (views := bridge(site, a, b, bridges)) is not None:
            return [site.camera(a), *(camera for camera, _ in views), site.camera(b)]
    return None


def spots_for(
    site: Site, shown: Sequence[Thing], hidden: Sequence[Thing] = (), fronted: Thing | None = None
) -> Spots:
    spots: Spots = np.logical_and.reduce([site.likely(thing) for thing in shown])
    for thing in hidden:
        spots &= (site.framing(thing) == 0) | (site.rooms != thing.room) & ~site.likely(thing)
    if fronted in shown and fronted:
        offsets = site.places[:, :2] - place_of(fronted)
        spots &= offsets @ heading(fronted.front) >= _FRONT_SEEN * np.hypot(*offsets.T)
    return spots


def within_reach(site: Site, spot: int, bridges: int) -> Spots:
    """In the same room, and neither too far for those bridges nor so near that they add nothing."""
    steps = np.linalg.norm(site.places - site.places[spot], axis=1) / LONGEST_STEP
    turns = np.abs((site.yaws - site.yaws[spot] + 180) % 360 - 180) / WIDEST_TURN
    needed = np.maximum(steps, turns)
    return np.asarray((site.rooms == site.rooms[spot]) & (needed >= 1.5) & (needed <= bridges + 1))


def each(spots: Spots, dice: Dice) -> Iterator[int]:
    return iter(dice.shuffled(np.flatnonzero(spots).tolist()))


def _shows_both(view: View, sides: Sides) -> bool:
    ids = view[1].ids
    return all(
        any(np.count_nonzero(ids == thing.id) >= _GLIMPSE for thing in side)
        for side in (sides.in_a, sides.in_b)
    )


def _wholly_hidden(site: Site, spot: int, things: Sequence[Thing]) -> bool:
    in_view = [thing.id for thing in things if site.sighting(spot, thing).framed]
    return not in_view or not np.isin(site.scene.surfaces(site.camera(spot)).ids, in_view).any()
