"""Conditions that part things in two. Each has two wordings, one for each part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Final, NamedTuple

from ...core.house import Thing
from ...scenes.relations.boxes import Solid, floor_gap, place_of
from ...scenes.relations.directions import bearing
from .comparing import EXTREMES, SIDES, is_left_of, is_nearer, side_of
from .tours import Tour
from .words import entry_words, is_loose, the

_APART: Final = 1.0
"""Metres between two landmarks that give a line of sight, or are compared."""

Halves = tuple[list[Thing], list[Thing]]


class Order(NamedTuple):
    """Such as from nearest to farthest."""

    words: tuple[str, str]
    precedes: Callable[[Thing, Thing], bool | None]

    def halves(self, things: Sequence[Thing]) -> Halves | None:
        """Every one of the first half plainly precedes every one of the second."""
        half = len(things) // 2
        first = [t for t in things if sum(bool(self.precedes(t, o)) for o in things) >= half]
        second = [thing for thing in things if thing not in first]
        is_plain = all(self.precedes(one, other) for one in first for other in second)
        return (first, second) if is_plain and len(first) == half else None


class Split(NamedTuple):
    words: tuple[str, str]
    halves: Halves


def by_distance(words: str, origin: Solid) -> Order:
    near, far = (f"{which} {words}" for which in EXTREMES)
    return Order((near, far), lambda one, other: is_nearer((origin, one), (origin, other)))


def entry_orders(tour: Tour, room: int, called: str) -> tuple[Order, Order]:
    entry, words = tour.entries[room], entry_words(tour, room, called)
    left, right = (
        f"farthest to your {side} when you stand in {words} and face straight in" for side in SIDES
    )
    across = Order((left, right), lambda a, b: is_left_of(a, b, entry.centre, entry.ahead))
    return across, by_distance(words, entry.box)


def landmark_splits(options: Sequence[Thing], anchors: Sequence[Thing]) -> Iterator[Split]:
    """Those that part the options evenly, by two of the anchors."""
    for one, other in permutations(anchors, 2):
        if floor_gap(one, other) < _APART:
            continue
        if one.rests_on == "floor":
            eye, ahead = place_of(one), -bearing(place_of(one), place_of(other), 0)
            stance = f"when you stand at {the(one)} and face {the(other)}"
            words = f"on your left {stance}", f"on your right {stance}"
            sides = [side_of(thing, eye, ahead) for thing in options]
            yield from _even(words, options, [side and side == "left" for side in sides])
        if is_loose(one) and is_loose(other):
            words = (
                f"nearer to {the(one)} than to {the(other)}",
                f"nearer to {the(other)} than to {the(one)}",
            )
            yield from _even(words, options, [is_nearer((t, one), (t, other)) for t in options])


def _even(
    words: tuple[str, str], options: Sequence[Thing], holds: Sequence[bool | None]
) -> Iterator[Split]:
    first, second = (
        [thing for thing, held in zip(options, holds, strict=True) if held is truth]
        for truth in (True, False)
    )
    if len(first) == len(second) == len(options) / 2:
        yield Split(words, (first, second))
