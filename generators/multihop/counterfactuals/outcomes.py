"""What the templates with a direction share: their words, and the even draw of an outcome."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, TypeVar

from ....core.house import Thing
from ....scenes.catalogue import blocks_ground
from ....scenes.relations.directions import RELATIVE, heading_of
from ....scenes.relations.naming import name_of
from ....scenes.relations.support import load_of
from ...dice import Dice
from ..tours import Tour
from ..words import entry_words

_T = TypeVar("_T")
MOST_OPTIONS: Final = 4
WAYS: Final = tuple(
    word.replace("front", "forward").replace("back", "backward") for word in RELATIVE
)
WALL: Final = "a wall"


def rules_in(tour: Tour, room: int) -> str:
    return (
        f"Directions are those of someone who stands in {entry_words(tour, room)}, and faces "
        "straight into the room. A diagonal is at 45 degrees. Treat each object as a solid block "
        "that stays in place, and ignore rugs."
    )


def heading_in(tour: Tour, room: int, way: int) -> float:
    return heading_of(way, tour.entries[room].ahead)


def named_furniture(tour: Tour) -> list[Thing]:
    return [thing for things in tour.nameable.values() for thing in things if blocks_ground(thing)]


def obstacles_without(tour: Tour, *gone: Thing) -> list[Thing]:
    loads = {id for thing in gone for id in load_of(tour.house.things, thing.id)}
    return [
        thing
        for thing in tour.house.things
        if thing.id not in loads and (thing.rests_on != "floor" or blocks_ground(thing))
    ]


def option_for(tour: Tour, room: int, thing: Thing) -> str | None:
    return name_of(thing) if thing in tour.nameable[room] else None


def drawn_evenly(
    outcomes: Iterable[tuple[str | None, _T]], dice: Dice, *, fewest: int = 3
) -> tuple[list[str], str, _T] | None:
    """The options, the answer, and a cause of it. Every option is what some cause would give."""
    causes: dict[str, list[_T]] = {}
    for outcome, cause in outcomes:
        if outcome:
            causes.setdefault(outcome, []).append(cause)
    if len(causes) < fewest:
        return None
    options = dice.shuffled(causes)[:MOST_OPTIONS]
    answer = dice.choice(options)
    return options, answer, dice.choice(causes[answer])
