"""Words for a thing, and whether they could mean another."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from ...core.house import Thing
from ..catalogue import COLOURS, KINDS

_ALIKE_COLOURS: Final = 75
"""A distance in RGB under which shade and blur may turn one colour into the other."""
_SMALL: Final = 0.35
"""Metres."""
_LOOKALIKES: Final = (
    {"sofa", "armchair"},
    {"chair", "armchair", "stool"},
    {"table", "desk", "nightstand", "bench", "stool"},
    {"wardrobe", "dresser", "nightstand", "sideboard", "stand", "bookshelf", "fridge", "counter"},
    {"sink", "washbasin", "bathtub"},
    {"stove", "machine"},
)


def name_of(thing: Thing) -> str:
    """Such as "teal armchair"."""
    return f"{thing.colour} {thing.name}".strip()


def alike(one: Thing, other: Thing) -> bool:
    nouns = {one.name.split()[-1], other.name.split()[-1]}
    if len(nouns) > 1 and not any(nouns <= group for group in _LOOKALIKES):
        return False
    colours = [COLOURS.get(thing.colour) for thing in (one, other)]
    if colours[0] is None or colours[1] is None:
        return True
    return math.dist(colours[0], colours[1]) < _ALIKE_COLOURS


def is_unique(thing: Thing, among: Sequence[Thing]) -> bool:
    return not any(other.id != thing.id and alike(thing, other) for other in among)


def stands_out(thing: Thing, among: Sequence[Thing]) -> bool:
    """A small thing is lost before a pale wall if it is white, and on a top of its own colour."""
    if max(thing.size) > _SMALL:
        return True
    return thing.colour not in ("white", *(t.colour for t in among if t.id == thing.rests_on))


def is_nameable(thing: Thing, among: Sequence[Thing]) -> bool:
    """A viewer who is given its name finds it, and nothing else. A bookshelf is full of books."""
    if thing.name == "book" and any(t.name == "bookshelf" and t.room == thing.room for t in among):
        return False
    return is_unique(thing, among) and stands_out(thing, among)


def has_front(thing: Thing) -> bool:
    """Whether its front can be told from its back by looking."""
    return thing.name in KINDS and KINDS[thing.name].faces
