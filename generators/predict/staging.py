"""Making a house fit for questions: things that words tell apart, and some that stand free."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ...core.dice import Dice
from ...core.house import House, Room, Thing
from ...scenes.catalogue import KINDS, blocks_ground
from ...scenes.ground import terrain_of
from ...scenes.relations.boxes import reach
from ...scenes.relations.naming import is_unique, stands_out
from ...scenes.relations.placing import is_movable
from ...scenes.relations.support import load_of

_LOOSE: Final = ("armchair", "chair", "chair")
"""What stands against a wall has nothing behind it, so its name would hint at a direction."""
_ROOMS_WITH_LOOSE: Final = 2
_LOOSE_IN_A_ROOM: Final = 2
_SPACE: Final = 0.3
_FROM_WALLS: Final = 1.0
"""Metres around a loose seat, and from its middle to a wall or a doorway."""


def restaged(house: House, dice: Dice) -> House:
    """For our own houses. What no colour sets apart is left out, which also makes room to move."""
    rooms = _by_size(house)
    house = recoloured(house, dice)
    kept: list[Thing] = []
    gone: set[int] = set()
    for thing in _in_turn(house):
        if is_movable(thing) and not is_unique(thing, kept):
            gone |= load_of(house.things, thing.id)
        elif thing.id not in gone:
            kept.append(thing)
    house = _with(house, [thing for thing in house.things if thing.id not in gone])
    return recoloured(_with_loose_seats(house, rooms[:_ROOMS_WITH_LOOSE], dice), dice)


def recoloured(house: House, dice: Dice) -> House:
    """A thing that looks like one in a larger room takes another colour, if one will do."""
    settled: dict[int, Thing] = {}
    for thing in _in_turn(house):
        kind = KINDS.get(thing.name)
        colours = dice.shuffled(kind.colours) if kind and thing.name != "counter" else []
        versions = (thing.model_copy(update={"colour": c}) for c in [thing.colour, *colours])
        others = list(settled.values())
        plain = (one for one in versions if is_unique(one, others) and stands_out(one, others))
        settled[thing.id] = next(plain, thing)
    return _with(house, [settled[thing.id] for thing in house.things])


def _with_loose_seats(house: House, rooms: list[int], dice: Dice) -> House:
    terrain, things = terrain_of(house), list(house.things)
    space = cv2.distanceTransform(terrain.free, cv2.DIST_L2, 3)[::2, ::2] * terrain.cell
    for room in rooms:
        for name in dice.shuffled(_LOOSE)[:_LOOSE_IN_A_ROOM]:
            size = KINDS[name].size
            needed = float(np.hypot(*size[:2])) / 2 + _SPACE
            places = terrain.to_world(np.argwhere(space >= needed)[:, ::-1] * 2)[:, :2].round(2)
            for other in filter(blocks_ground, things[len(house.things) :]):
                places = places[reach(other, places) >= needed + _SPACE]
            outline = np.array(house.rooms[room].outline, np.float32)
            inside = [
                (x, y)
                for x, y in places.tolist()
                if cv2.pointPolygonTest(outline, (x, y), measureDist=True) >= _FROM_WALLS
            ]
            if inside:
                seat = Thing(
                    id=max(thing.id for thing in things) + 1,
                    name=name,
                    colour=dice.choice(KINDS[name].colours),
                    room=room,
                    base=(*dice.choice(inside), 0),
                    size=size,
                    front=45 * dice.integer(0, 7),
                )
                things.append(seat)
    return _with(house, things)


def _in_turn(house: House) -> list[Thing]:
    """The largest rooms come first, since most questions are set in them."""
    rooms = _by_size(house)
    return sorted(house.things, key=lambda thing: rooms.index(thing.room))


def _by_size(house: House) -> list[int]:
    return sorted(range(len(house.rooms)), key=lambda room: -_breadth(house.rooms[room]))


def _breadth(room: Room) -> float:
    """Area over perimeter, by which a long hall is small."""
    outline = np.array(room.outline, np.float32)
    return round(cv2.contourArea(outline) / cv2.arcLength(outline, closed=True), 4)


def _with(house: House, things: list[Thing]) -> House:
    return house.model_copy(update={"things": tuple(things)})
