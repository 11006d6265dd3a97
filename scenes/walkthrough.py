"""A camera's walk through some rooms: it passes every doorway, and looks round each room once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final

import numpy as np

from ..core.camera import Camera, Point2
from ..core.dice import Dice
from ..core.projection import Floats
from .built import Built
from .doorways import Doorway
from .relations.boxes import footprint, heading
from .relations.directions import bearing
from .relations.placing import is_in
from .routes import Router

FPS: Final = 6
_STRIDE: Final = 0.28
_TURN: Final = 15.0
"""The most metres and degrees from one frame to the next. Frames then overlap by five sixths."""
_SIZE: Final = (512, 384)
_SPAN: Final = 90.0
_EYES: Final = 1.55
_PITCH: Final = -20.0
"""The picture then holds the floor from a metre away, and the top of a wardrobe."""
_BODY: Final = 0.2
_INSIDE: Final = (0.55, 0.45, 0.35, 0.7)
_ASIDE: Final = (0, -0.15, 0.15, -0.3, 0.3)
"""Metres from a doorway's middle at which the walk may stop, the best first."""
_LOOK_AHEAD: Final = 16
"""Points of a route, which are about 5 cm apart."""
_WIDEST_LOOK: Final = 80.0
_EDGE: Final = 30.0
"""Degrees: the farthest that it looks aside, and how far off centre it leaves the last thing."""
_ORDERS: Final = 12
"""Of which the shortest is walked."""

_Pose = tuple[float, float, float]


@dataclass(frozen=True)
class Walkthrough:
    passed: tuple[Doorway, ...]
    """In order, each in the direction that it is passed."""
    cameras: tuple[Camera, ...]


def walk_through(
    scene: Built, start: int, doorways: Sequence[Doorway], dice: Dice
) -> Walkthrough | None:
    """The doorways must all be reachable from that room. None if furniture bars the way."""
    passed = min((_order(start, doorways, dice) for _ in range(_ORDERS)), key=len)
    router = Router(scene.terrain, _BODY)
    stands = {way: _stand(scene, router, way) for door in doorways for way in (door, door.back)}
    places = {way: place for way, place in stands.items() if place}
    if len(places) < len(stands):
        return None
    # It begins as if it had just come in by the doorway that it first leaves by.
    arrival, entered = passed[0].back, set()
    poses: list[_Pose] = []
    for onward in (*passed, None):
        here, room = places[arrival], arrival.target
        if room not in entered:
            entered.add(room)
            last = places[onward] if onward else None
            poses += _look_round(scene, arrival, here, last, first=not poses)
        if onward is None:
            break
        way = router.route(here, places[onward.back])
        if way is None or not all(is_in(scene.rooms[room], (x, y)) for x, y, _ in way[::4]):
            return None
        sill = np.array([places[onward.back], onward.centre, places[onward]])
        poses += _follow(np.vstack([way[:-1, :2], _filled(sill)]), onward.ahead)
        arrival = onward
    return Walkthrough(tuple(passed), _filmed(poses))


def _order(start: int, doorways: Sequence[Doorway], dice: Dice) -> list[Doorway]:
    """Always on to the nearest doorway that has not been passed."""
    ways = [way for door in doorways for way in (door, door.back)]
    left, passed = set(ways), list[Doorway]()
    while left:
        trails = [[way] for way in ways if way.source == (passed[-1].target if passed else start)]
        while not (fresh := [trail for trail in trails if trail[-1] in left]):
            trails = [[*t, way] for t in trails for way in ways if way.source == t[-1].target]
            trails = list({trail[-1]: trail for trail in trails}.values())
        passed += dice.choice(fresh)
        left -= {passed[-1], passed[-1].back}
    return passed


def _stand(scene: Built, router: Router, way: Doorway) -> Point2 | None:
    """Just inside the room that it leads to."""
    for aside, inside in product(_ASIDE, _INSIDE):
        x, y = (heading(way.ahead) * inside + heading(way.ahead + 90) * aside + way.centre).tolist()
        if router.has_room((x, y)) and is_in(scene.rooms[way.target], (x, y)):
            return x, y
    return None


def _look_round(
    scene: Built, arrival: Doorway, here: Point2, onward: Point2 | None, *, first: bool
) -> list[_Pose]:
    """To one side, and then to the side on which the walk goes on."""

    def leftwards(place: Point2) -> float:
        return 180 - (bearing(here, place, arrival.ahead) + 180) % 360

    feet = (footprint(thing) for thing in scene.things if thing.room == arrival.target)
    corners = [*scene.rooms[arrival.target].outline, *((x, y) for f in feet for x, y in f)]
    angles = [leftwards(corner) for corner in corners if math.dist(here, corner) > 1]
    right = max(min([0, *(angle + _EDGE for angle in angles)]), -_WIDEST_LOOK)
    left = min(max([0, *(angle - _EDGE for angle in angles)]), _WIDEST_LOOK)
    one, other = (right, left) if onward and leftwards(onward) > 0 else (left, right)
    looks = (one, 0, other) if first else (0, one, 0, other)
    return [(*here, arrival.ahead + look) for look in looks]


def _filled(corners: Floats) -> Floats:
    start, middle, end = corners
    return np.vstack([np.linspace(start, middle, 11), np.linspace(middle, end, 11)[1:]])


def _follow(places: Floats, ahead: float) -> list[_Pose]:
    """It looks a little way along, and ends looking `ahead`."""
    beyond = places[-1] + heading(ahead) * 0.05 * np.arange(1, _LOOK_AHEAD + 1)[:, None]
    east, north = (np.vstack([places, beyond])[_LOOK_AHEAD:] - places).T
    yaws = np.degrees(np.arctan2(north, east))
    return [(x, y, yaw) for (x, y), yaw in zip(places.tolist(), yaws.tolist(), strict=True)]


def _filmed(poses: Sequence[_Pose]) -> tuple[Camera, ...]:
    track = np.array(poses)
    track[:, 2] = np.unwrap(track[:, 2], period=360)
    east, north, turn = np.diff(track, axis=0).T
    frames = np.append(0, np.maximum(np.hypot(east, north) / _STRIDE, abs(turn) / _TURN).cumsum())
    moments = np.linspace(0, frames[-1], math.ceil(frames[-1]) + 1)
    xs, ys, yaws = (np.interp(moments, frames, values).tolist() for values in track.T)
    return tuple(
        Camera(
            lens="perspective",
            position=(round(x, 2), round(y, 2), _EYES),
            yaw=round(yaw % 360, 1),
            pitch=_PITCH,
            span=_SPAN,
            size=_SIZE,
        )
        for x, y, yaw in zip(xs, ys, yaws, strict=True)
    )
