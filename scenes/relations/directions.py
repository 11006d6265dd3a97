"""Eight directions between two centres, seen from above, in three frames."""

from __future__ import annotations

import math
from typing import Final

from ...core.camera import Camera, Point2
from ...core.house import Thing
from .boxes import place_of

RELATIVE: Final = (
    *("front", "front-right", "right", "back-right"),
    *("back", "back-left", "left", "front-left"),
)
COMPASS: Final = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)
"""Both clockwise, so that a sector is an index into either."""
NORTH: Final = 90.0
SECTOR: Final = 45.0
MARGIN: Final = 0.15 * SECTOR
"""Degrees from a sector's edge within which no direction is given."""
LEAST_APART: Final = 0.5
"""Metres. Nearer than this, the direction depends on which point one takes for the centre."""


def bearing(origin: Point2, target: Point2, ahead: float) -> float:
    """Degrees clockwise from the heading `ahead`, from 0 to 360."""
    return (ahead - math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))) % 360


def sector(origin: Point2, target: Point2, ahead: float, *, margin: float = MARGIN) -> int | None:
    if math.dist(origin, target) < LEAST_APART:
        return None
    angle = bearing(origin, target, ahead)
    nearest = round(angle / SECTOR)
    return nearest % 8 if abs(angle - nearest * SECTOR) <= SECTOR / 2 - margin else None


def heading_of(which: int, ahead: float) -> float:
    """The heading through the middle of a sector."""
    return (ahead - which * SECTOR) % 360


def camera_direction(camera: Camera, origin: Thing, target: Thing) -> str | None:
    """Front is the way that the camera looks, and right is the picture's right."""
    return _word(RELATIVE, origin, target, camera.yaw)


def object_direction(origin: Thing, target: Thing) -> str | None:
    """As for someone who stands at the origin and faces the way that it does."""
    return _word(RELATIVE, origin, target, origin.front)


def world_direction(origin: Thing, target: Thing) -> str | None:
    return _word(COMPASS, origin, target, NORTH)


def _word(words: tuple[str, ...], origin: Thing, target: Thing, ahead: float) -> str | None:
    which = sector(place_of(origin), place_of(target), ahead)
    return None if which is None else words[which]
