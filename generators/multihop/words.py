"""How questions speak of things, rooms and directions."""

from __future__ import annotations

from collections.abc import Collection
from typing import Final

from ...core.house import Thing
from ...scenes.catalogue import KINDS
from ...scenes.relations.naming import name_of
from ..dice import Dice
from .tours import Tour

ORDINALS: Final = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth"),
)
SCOPE: Final = (
    "Only the rooms that the walk is ever in count, in the order that it first reaches them."
)
FROM_ABOVE: Final = "Distances are between nearest edges, seen from above."
_SEVERAL_ROOMS: Final = 3
_LOOSE: Final = frozenset(
    {
        *("picture", "plant", "floor lamp", "bookshelf", "piano", "bin", "wardrobe", "dresser"),
        *("sideboard", "bench", "laundry basket", "stool", "toilet", "bathtub"),
    }
)
_SETS: Final = (
    {"sofa", "armchair", "coffee table", "tv stand"},
    {"sink", "stove", "counter", "washing machine"},
    {"bed", "nightstand"},
    {"desk", "dining table", "chair"},
)


def the(thing: Thing) -> str:
    return f"the {name_of(thing)}"


def is_placeless(thing: Thing) -> bool:
    """Its name does not tell which room it is in, as a bed's does."""
    return thing.name in KINDS and len(KINDS[thing.name].rooms) >= _SEVERAL_ROOMS


def is_loose(thing: Thing) -> bool:
    """Its name does not tell what stands near it, as a sofa's does."""
    return thing.name in _LOOSE


def belong_together(one: Thing, other: Thing) -> bool:
    """Their names tell how near they stand."""
    return any({one.name, other.name} <= names for names in _SETS)


def room_words(tour: Tour, room: int) -> str:
    namesakes = tour.namesakes(room)
    if len(namesakes) == 1:
        return f"the {tour.kind(room)}"
    return f"the walk's {ORDINALS[namesakes.index(room)]} {tour.kind(room)}"


def clue(tour: Tour, room: int, dice: Dice, but: Collection[Thing] = ()) -> str:
    """Words for a room that do not tell what kind it is. Only the clip does."""
    marks = [t for t in tour.landmarks if t.room == room and is_placeless(t) and t not in but]
    if marks:
        return f"the room with {the(dice.choice(marks))}"
    return f"the walk's {ORDINALS[tour.rooms.index(room)]} room"


def entry_words(tour: Tour, room: int, called: str = "the room") -> str:
    verb = "leaves" if room == tour.rooms[0] else "enters"
    return f"the doorway by which the walk first {verb} {called}"
