"""The fixed things and the cameras that a distance is measured from."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from ...core.camera import Point2
from ...core.house import Thing
from ...scenes.catalogue import blocks_ground
from ...scenes.relations.boxes import reach
from ...scenes.relations.naming import is_nameable, name_of
from ..dice import Dice
from .take import Take
from .words import camera_of


class Mark(NamedTuple):
    name: str
    metres: Callable[[Take, Point2], float]
    """Along the floor."""
    is_in: Callable[[Take, int], bool] = lambda take, view: True
    """Whether a view can measure from it without help from another."""


def things_of(take: Take, dice: Dice) -> list[Mark]:
    """Furniture that a designated view shows, and that its name picks out."""
    things, views = take.venue.house.things, take.rig[: take.designated]
    return dice.shuffled(
        _mark_of(thing)
        for thing in things
        if blocks_ground(thing)
        and any(thing.id in lens.landmarks for lens in views)
        and is_nameable(thing, things)
    )


def cameras_of(take: Take, dice: Dice) -> list[Mark]:
    return dice.shuffled(
        Mark(camera_of(view), partial(_from_camera, view), partial(_is_own, view))
        for view in take.views
    )


@lru_cache(maxsize=128)
def _mark_of(thing: Thing) -> Mark:
    gap = lru_cache(maxsize=None)(partial(reach, thing))
    return Mark(
        f"the {name_of(thing)}",
        lambda _, place: float(gap(place)),
        lambda take, view: thing.id in take.rig[view].landmarks,
    )


def _from_camera(view: int, take: Take, place: Point2) -> float:
    return math.dist(take.rig[view].place, place)


def _is_own(camera: int, take: Take, view: int) -> bool:
    return view == camera
