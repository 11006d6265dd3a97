"""Applying a change to things, or to a whole house."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.camera import Point2
from ...core.change import Change, Move, Remove, Turn
from ...core.errors import UsageError
from ...core.house import House, Thing
from .boxes import place_of
from .support import load_of


@dataclass(frozen=True)
class _Motion:
    """A turn about a place, and then a shift."""

    about: Point2 = (0, 0)
    degrees: float = 0
    by: Point2 = (0, 0)

    def of_place(self, place: Point2) -> Point2:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        x, y = place[0] - self.about[0], place[1] - self.about[1]
        # Rounded, so that a quarter turn leaves walls exactly square.
        return (
            round(self.about[0] + cos * x - sin * y + self.by[0], 9),
            round(self.about[1] + sin * x + cos * y + self.by[1], 9),
        )

    def of_thing(self, thing: Thing) -> Thing:
        base = (*self.of_place(place_of(thing)), thing.base[2])
        front = (thing.front + self.degrees) % 360 if self.degrees else thing.front
        return thing.model_copy(update={"base": base, "front": front})


def find(things: Sequence[Thing], id: int) -> Thing:
    for thing in things:
        if thing.id == id:
            return thing
    raise UsageError(f"the scene has no thing with the id {id}")


def changed_things(things: Sequence[Thing], change: Change) -> tuple[Thing, ...]:
    """In their old order. A thing keeps the room that it had."""
    if isinstance(change, Turn):
        return tuple(map(_Motion(change.about, change.degrees).of_thing, things))
    load = load_of(things, find(things, change.thing).id)
    if isinstance(change, Remove):
        return tuple(thing for thing in things if thing.id not in load)
    if isinstance(change, Move):
        motion = _Motion(by=change.by)
    elif change.about in load:
        raise UsageError("a thing cannot orbit itself, or what rests on it")
    else:
        motion = _Motion(place_of(find(things, change.about)), change.degrees)
    return tuple(motion.of_thing(thing) if thing.id in load else thing for thing in things)


def changed(house: House, change: Change) -> House:
    update: dict[str, object] = {"things": changed_things(house.things, change)}
    if isinstance(change, Turn):
        turn = _Motion(change.about, change.degrees).of_place
        update["rooms"] = tuple(
            room.model_copy(update={"outline": tuple(map(turn, room.outline))})
            for room in house.rooms
        )
        update["walls"] = tuple(
            wall.model_copy(update={"start": turn(wall.start), "end": turn(wall.end)})
            for wall in house.walls
        )
        update["stairs"] = tuple(
            stairs.model_copy(update={"foot": turn(stairs.foot), "head": turn(stairs.head)})
            for stairs in house.stairs
        )
    return house.model_copy(update=update)
