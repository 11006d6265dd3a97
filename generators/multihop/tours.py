"""A house with a walk through it, and what a viewer of that walk can know."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from ...core.house import House, Thing
from ...core.question import Medium
from ...scenes.built import Built
from ...scenes.catalogue import blocks_ground
from ...scenes.doorways import Doorway, doorways_of
from ...scenes.relations.boxes import Box
from ...scenes.relations.naming import is_nameable
from ...scenes.relations.shell import shell_of
from ...scenes.walkthrough import FPS, walk_through
from ..dice import Dice
from .seen import Seen, seen_in

_SIGNS: Final[dict[str, tuple[str, ...]]] = {
    "living room": ("sofa", "television"),
    "kitchen": ("stove", "fridge"),
    "dining room": ("dining table",),
    "bedroom": ("bed",),
    "bathroom": ("toilet", "bathtub", "washbasin"),
    "study": ("desk",),
    "laundry": ("washing machine",),
}
"""One of these must be seen before a room is called so. A hall is told by having none."""


@dataclass(frozen=True, eq=False)
class Tour:
    house: House
    clip: Medium
    passed: tuple[Doorway, ...]
    ways: tuple[Doorway, ...]
    """Every doorway of the house, in both directions."""
    seen: Seen

    @cached_property
    def rooms(self) -> tuple[int, ...]:
        """In the order that the walk first reaches them."""
        return tuple(dict.fromkeys([self.passed[0].source, *(way.target for way in self.passed)]))

    @cached_property
    def entries(self) -> dict[int, Doorway]:
        """By which the walk first enters each room, or leaves the one where it begins."""
        ways = (self.passed[0].back, *self.passed)
        return {room: next(way for way in ways if way.target == room) for room in self.rooms}

    @cached_property
    def shell(self) -> tuple[Box, ...]:
        return shell_of(self.house)

    @cached_property
    def things(self) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.house.things if thing.room in self.rooms)

    @cached_property
    def landmarks(self) -> tuple[Thing, ...]:
        """Plainly seen, and like nothing else in the clip or in its rooms."""
        known = [t for t in self.house.things if t.room in self.rooms or t.id in self.seen.glimpsed]
        return tuple(t for t in self.things if self.is_plain(t) and is_nameable(t, known))

    @cached_property
    def nameable(self) -> dict[int, tuple[Thing, ...]]:
        """For each room that can be named: plainly seen, and like nothing else in that room."""
        contents = {room: self.things_in(room) for room in self.rooms if self.is_known(room)}
        return {
            room: tuple(t for t in things if self.is_plain(t) and is_nameable(t, things))
            for room, things in contents.items()
        }

    def is_plain(self, thing: Thing) -> bool:
        return thing.id in self.seen.plain

    def is_shown(self, way: Doorway) -> bool:
        return way in self.seen.doorways or way in self.passed or way.back in self.passed

    def things_in(self, room: int) -> list[Thing]:
        return [thing for thing in self.things if thing.room == room]

    def standing_in(self, room: int) -> list[Thing]:
        return [thing for thing in self.things_in(room) if blocks_ground(thing)]

    def neighbours(self, room: int) -> set[int]:
        return {way.target for way in self.ways if way.source == room and way.target in self.rooms}

    def kind(self, room: int) -> str:
        return self.house.rooms[room].name

    def namesakes(self, room: int) -> list[int]:
        """Itself too, in the walk's order."""
        return [other for other in self.rooms if self.kind(other) == self.kind(room)]

    def is_known(self, room: int) -> bool:
        """A viewer can tell what kind of room it is, and so for all others of that kind."""
        signs = _SIGNS.get(self.kind(room), ())
        return self.kind(room) == "hall" or all(
            any(thing.name in signs and self.is_plain(thing) for thing in self.things_in(other))
            for other in self.namesakes(room)
        )


def tour_of(house: House, rooms: range, dice: Dice) -> Tour | None:
    """Of as many rooms as the range allows. None if too few are joined, or a way is barred."""
    doorways = doorways_of(house)
    chosen = _joined_rooms(doorways, rooms[-1], dice)
    if len(chosen) not in rooms:
        return None
    scene = Built(house)
    inner = [door for door in doorways if door.source in chosen and door.target in chosen]
    if (walk := walk_through(scene, dice.choice(chosen), inner, dice)) is None:
        return None
    clip = Medium(
        file="walk.mp4", role="clip", label="a walk-through clip", cameras=walk.cameras, fps=FPS
    )
    ways = tuple(way for door in doorways for way in (door, door.back))
    return Tour(house, clip, walk.passed, ways, seen_in(scene, walk.cameras, ways))


def _joined_rooms(doorways: tuple[Doorway, ...], most: int, dice: Dice) -> list[int]:
    """Grown from one doorway. A room that closes a loop comes first, since routes need loops."""
    chosen = [dice.choice(doorways).source] if doorways else []
    ways = [way for door in doorways for way in (door, door.back)]
    while len(chosen) < most:
        beyond = [way.target for way in ways if way.source in chosen and way.target not in chosen]
        if not beyond:
            break
        chosen.append(max(dice.shuffled(beyond), key=beyond.count))
    return chosen
