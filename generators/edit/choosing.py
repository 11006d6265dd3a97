"""Finds, in one room, a change and a view in which pixels can verify it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final

import cv2
import numpy as np

from ...core.camera import Camera, Point2
from ...core.change import Move, Orbit, Remove
from ...core.dice import Dice
from ...core.edit import Edit, EditPuzzle
from ...core.house import House, Thing
from ...core.projection import project
from ...scenes.catalogue import blocks_ground
from ...scenes.edited import part_of
from ...scenes.relations.boxes import Solid, corners, heading, place_of, reach
from ...scenes.relations.changes import changed_things, find
from ...scenes.relations.naming import has_front, is_unique
from ...scenes.relations.placing import fits, is_movable
from ...scenes.relations.shell import shell_of
from ...scenes.relations.support import load_of
from .options import Cell
from .plainness import is_plain

VIEW: Final = (1168, 656)
MARGIN: Final = (56, 32)
"""Together they make 1280x720."""
_SPAN: Final = 78
_EYE: Final = 1.85
"""Metres. From higher than a person's eyes, depth on the floor is easier to judge."""
_BACK: Final = np.arange(4.2, 2.1, -0.2)
"""Metres from the change at which a camera may stand."""
_SIDEWAYS: Final = [(side * metres, 0.0) for side in (1, -1) for metres in (1, 1.2, 1.5, 2)]
_IN_DEPTH: Final = [(0.0, side * metres) for side in (1, -1) for metres in (1, 1.2, 1.5)] + [
    (x * metres, y * metres) for x in (1, -1) for y in (1, -1) for metres in (0.8, 1, 1.2)
]
"""Metres to the camera's right, and away from it."""
_ORBITS: Final = (45, 90, 135, 180)
_WAYS: Final = (1.0, 3.0)
"""Metres between the two places of an orbit."""
_LEAST_BOX: Final = 0.02
"""Of the view, for the box around the thing."""
_MOST_BOX: Final = 0.25
_FRAME: Final = 0.04
"""Of the view, on each side: a slight zoom must not cut the thing."""
_FRONT_SEEN: Final = 0.35
"""The cosine of the widest angle from which a thing can be told by its front."""
_TRIES: Final = 24
_LOOKS: Final = 3
"""Of a room's candidates, so many are drawn to see whether they are plain."""
_STRIDE: Final = 0.2
"""Metres between the places at which the way is checked."""


def choose(house: House, cell: Cell, dice: Dice) -> EditPuzzle | None:
    """`house` is a single room."""
    looks = zip(range(_LOOKS), _candidates(house, cell, dice), strict=False)
    return next((puzzle for _, puzzle in looks if is_plain(puzzle)), None)


def way_is_clear(house: House, change: Move | Orbit, shell: tuple[Solid, ...]) -> bool:
    if isinstance(change, Move):
        length = math.hypot(*change.by)
    else:
        ends = (place_of(find(house.things, id)) for id in (change.thing, change.about))
        length = math.dist(*ends) * math.radians(abs(change.degrees))
    shares = np.linspace(1, 0, math.ceil(length / _STRIDE), endpoint=False).tolist()
    return all(fits(house, part_of(change, share), shell) for share in shares)


def _candidates(house: House, cell: Cell, dice: Dice) -> Iterator[EditPuzzle]:
    things, shell = house.things, shell_of(house)
    named = [thing for thing in things if blocks_ground(thing) and is_unique(thing, things)]
    movers = [
        thing
        for thing in named
        if is_movable(thing) and cell.loaded in (None, len(load_of(things, thing.id)) > 1)
    ]
    for _ in range(_TRIES if movers else 0):
        thing, yaw = dice.choice(movers), 45 * dice.integer(0, 7)
        if (change := _change(cell, thing, named, yaw, dice)) is None:
            continue
        load, after = load_of(things, thing.id), changed_things(things, change)
        ends = [thing, *(one for one in after if one.id == thing.id)]
        if isinstance(change, Orbit):
            if not _WAYS[0] <= math.dist(*map(place_of, ends)) <= _WAYS[1]:
                continue
            load |= {change.about}
        if not isinstance(change, Remove) and not fits(house, change, shell):
            continue
        wanted = [one for one in (*things, *after) if one.id in load]
        yaws = [yaw] if isinstance(change, Move) else dice.shuffled(range(0, 360, 45))
        cameras = filter(None, (_camera(house, ends, one, dice) for one in yaws))
        camera = next((one for one in cameras if _frames(one, ends, wanted)), None)
        # A move slides over the floor. An orbit is carried, and may pass over other things.
        if camera and (not isinstance(change, Move) or way_is_clear(house, change, shell)):
            yield EditPuzzle(house=house, camera=camera, margin=MARGIN, change=change)


def _change(cell: Cell, thing: Thing, named: list[Thing], yaw: float, dice: Dice) -> Edit | None:
    if cell.type == "remove":
        return Remove(thing=thing.id)
    if cell.type == "orbit":
        if not (pivots := [other for other in named if other is not thing]):
            return None
        degrees = dice.choice(_ORBITS) * dice.choice((1, -1))
        return Orbit(thing=thing.id, about=dice.choice(pivots).id, degrees=degrees)
    moves = {"easy": _SIDEWAYS, "medium": _IN_DEPTH, "hard": _SIDEWAYS + _IN_DEPTH}[cell.level]
    right, away = dice.choice(moves)
    x, y = (right * heading(yaw - 90) + away * heading(yaw)).round(4).tolist()
    return Move(thing=thing.id, by=(x, y))


def _camera(house: House, ends: list[Thing], yaw: float, dice: Dice) -> Camera | None:
    """As far back as the room allows, and off centre, so that the middle tells nothing."""
    middle = np.mean([place_of(end) for end in ends], axis=0)
    middle += heading(yaw - 90) * dice.uniform(-0.7, 0.7)
    outline = np.array(house.rooms[0].outline, np.float32)
    tall = [thing for thing in house.things if thing.base[2] + thing.size[2] > 1.1]

    def is_free(place: Point2) -> bool:
        inside = cv2.pointPolygonTest(outline, place, True) > 0.35
        return inside and all(reach(thing, place) > 0.45 for thing in tall)

    for back in _BACK.tolist():
        x, y = (middle - back * heading(yaw)).round(2).tolist()
        if is_free((x, y)):
            pitch = 3 - round(math.degrees(math.atan2(_EYE - ends[0].size[2] / 2, back)))
            position = x, y, _EYE
            return Camera(
                lens="perspective", position=position, yaw=yaw, pitch=pitch, span=_SPAN, size=VIEW
            )
    return None


def _frames(camera: Camera, ends: list[Thing], wanted: list[Thing]) -> bool:
    pixels, depths = project(camera, [corners(thing) for thing in (*ends, *wanted)])
    shares = pixels / camera.size
    boxes = np.ptp(shares[: len(ends)], axis=1).prod(axis=1)
    inside = depths.min() > 0.5 and shares.min() > _FRAME and shares.max() < 1 - _FRAME
    towards = np.subtract(camera.position[:2], place_of(ends[0]))
    if has_front(ends[0]) and towards @ heading(ends[0].front) < _FRONT_SEEN * np.hypot(*towards):
        return False
    return bool(inside and boxes.min() > _LEAST_BOX and boxes.max() < _MOST_BOX)
