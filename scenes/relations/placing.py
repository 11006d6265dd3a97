"""Whether a change could really be made."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

from ...core.camera import Point2
from ...core.change import Move, Orbit
from ...core.house import House, Room, Thing
from ..catalogue import blocks_ground
from .boxes import Solid, gap, place_of
from .changes import changed_things, find
from .shell import shell_of
from .support import load_of

_FIXTURES: Final = frozenset({"counter", "sink", "stove", "toilet", "bathtub", "washbasin"})
_CLEARANCE: Final = 0.004
"""Metres. Less than furniture keeps from a wall, so that it may slide along one."""


def is_movable(thing: Thing) -> bool:
    """Furniture that stands on the floor, and is not plumbed or built in."""
    return blocks_ground(thing) and thing.name not in _FIXTURES


def is_in(room: Room, place: Point2) -> bool:
    return cv2.pointPolygonTest(np.array(room.outline, np.float32), place, False) > 0


def fits(house: House, change: Move | Orbit, shell: Sequence[Solid] | None = None) -> bool:
    """It ends in its own room, clear of walls and other things. The way there is not checked."""
    after = changed_things(house.things, change)
    mover = find(after, change.thing)
    if not is_in(house.rooms[mover.room], place_of(mover)):
        return False
    load = load_of(after, mover.id)
    standing = [
        t for t in after if t.id not in load and (t.rests_on != "floor" or blocks_ground(t))
    ]
    obstacles = [*(shell_of(house) if shell is None else shell), *standing]
    return not any(
        _touches(thing, other) for thing in after if thing.id in load for other in obstacles
    )


def _touches(one: Solid, other: Solid) -> bool:
    span = (math.hypot(*one.size[:2]) + math.hypot(*other.size[:2])) / 2 + _CLEARANCE
    return math.dist(place_of(one), place_of(other)) < span and gap(one, other) < _CLEARANCE
