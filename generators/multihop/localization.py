"""Constrained localization: leave out some of the options, and pick one of the rest.

The options are drawn first, and kept only if each is the answer to some wording of the same
conditions. Then the answer is drawn, and last the wording.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Final, NamedTuple

from ...core.house import Thing
from ...scenes.relations.boxes import Solid, floor_gap, place_of
from ...scenes.relations.directions import bearing
from ...scenes.relations.naming import name_of
from ..dice import Dice
from .comparing import EXTREMES, SIDES, is_nearer, side_of
from .options import Level
from .posed import Posed, choice
from .tours import Tour
from .words import (
    FROM_ABOVE,
    SCOPE,
    capital,
    clues,
    entry_words,
    is_loose,
    listing,
    room_words,
    the,
)

_TRIES: Final = 40
_APART: Final = 1.0
"""Metres between two landmarks that give a line of sight, or are compared."""


class _Test(NamedTuple):
    """It parts things in two."""

    words: tuple[str, str]
    first: dict[int, bool | None]
    """For each thing's id, whether the first wording holds of it."""

    def said_of(self, thing: Thing, *, truly: bool = True) -> str:
        return self.words[self.first[thing.id] != truly]


def localization(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    draw = _in_one_room if level == "easy" else _over_rooms
    return next(filter(None, (draw(tour, dice) for _ in range(_TRIES))), None)


def _in_one_room(tour: Tour, dice: Dice) -> Posed | None:
    rooms = [room for room, things in tour.nameable.items() if len(things) >= 4]
    if not rooms:
        return None
    room = dice.choice(rooms)
    things = dice.shuffled(tour.nameable[room])
    options = things[:4]
    anchors = [t for t in things[4:] if all(t.id != option.rests_on for option in options)]
    for split in dice.shuffled(_splits(tour, room, options, anchors)):
        halves = [[t for t in options if split.first[t.id] is side] for side in (True, False)]
        if any(len(half) != 2 for half in halves):
            continue
        origins: list[tuple[str, Solid]] = [(the(t), t) for t in anchors if is_loose(t)]
        if room in tour.entries:
            origins.append((entry_words("the room"), tour.entries[room].box))
        for words, origin in dice.shuffled(origins):
            pick = _by_distance(words, [(origin, half) for half in halves])
            if None not in pick.first.values():
                answer = dice.choice(options)
                gone = halves[answer in halves[0]]
                text = (
                    f"The options are all in {room_words(tour, room)}. Leave out those that are "
                    f"{split.said_of(gone[0])}. Of the rest, which is {pick.said_of(answer)}? "
                    f"{FROM_ABOVE}"
                )
                return _posed(
                    "one_room", text, options, answer, [(gone, split.said_of(gone[0]))], pick
                )
    return None


def _splits(
    tour: Tour, room: int, options: Sequence[Thing], anchors: Sequence[Thing]
) -> Iterator[_Test]:
    if room in tour.entries:
        yield _by_side_of_entry(tour, options, "the room")
    for one, other in permutations(anchors[:3], 2):
        if floor_gap(one, other) < _APART:
            continue
        if one.rests_on == "floor":
            eye, ahead = place_of(one), -bearing(place_of(one), place_of(other), 0)
            sides = {thing.id: side_of(thing, eye, ahead) for thing in options}
            left, right = (
                f"on your {side} when you stand at {the(one)} and face {the(other)}"
                for side in SIDES
            )
            yield _Test((left, right), {id: s and s == "left" for id, s in sides.items()})
        if is_loose(one) and is_loose(other):
            words = f"nearer to {the(one)} than to {the(other)}"
            reverse = f"nearer to {the(other)} than to {the(one)}"
            yield _Test((words, reverse), {t.id: is_nearer((t, one), (t, other)) for t in options})


def _by_side_of_entry(tour: Tour, things: Sequence[Thing], room: str) -> _Test:
    first: dict[int, bool | None] = {}
    for thing in things:
        entry = tour.entries[thing.room]
        side = side_of(thing, entry.centre, entry.ahead)
        first[thing.id] = None if side is None else side == "left"
    left, right = (
        f"on your {side} when you stand in {entry_words(room)} and face straight in"
        for side in SIDES
    )
    return _Test((left, right), first)


def _by_distance(words: str, pairs: Sequence[tuple[Solid, Sequence[Thing]]]) -> _Test:
    first = {
        one.id: is_nearer((origin, one), (origin, other))
        for origin, pair in pairs
        for one, other in permutations(pair)
    }
    return _Test((f"{EXTREMES[0]} {words}", f"{EXTREMES[1]} {words}"), first)


def _over_rooms(tour: Tour, dice: Dice) -> Posed | None:
    """Two options in each of three rooms."""
    by_side = dice.chance(0.5)

    def test(pair: Sequence[Thing]) -> _Test:
        if by_side:
            return _by_side_of_entry(tour, pair, "its room")
        return _by_distance(entry_words("its room"), [(tour.entries[pair[0].room].box, pair)])

    pairs: dict[int, Sequence[Thing]] = {}
    for room in dice.shuffled(tour.entries):
        drawn = dice.shuffled(combinations([t for t in tour.landmarks if t.room == room], 2))
        parted = (pair for pair in drawn if set(test(pair).first.values()) == {True, False})
        if len(pairs) < 3 and (pair := next(parted, None)):
            pairs[room] = pair
    if len(pairs) < 3:
        return None
    options = dice.shuffled(thing for pair in pairs.values() for thing in pair)
    answer = dice.choice(options)
    exclusions = [
        (pairs[room], _excluding(tour, room, list(pairs), options, dice))
        for room in dice.shuffled(pairs)
        if room != answer.room
    ]
    pick = test(pairs[answer.room])
    text = (
        f"Leave out the options that are {exclusions[0][1]}. Then leave out those that are "
        f"{exclusions[1][1]}. Of the rest, which is {pick.said_of(answer)}? {SCOPE} {FROM_ABOVE}"
    )
    return _posed("three_rooms", text, options, answer, exclusions, pick)


def _excluding(
    tour: Tour, room: int, rooms: Sequence[int], options: Sequence[Thing], dice: Dice
) -> str:
    """Words that hold of that one of the rooms alone."""
    ways = [f"in {dice.choice(clues(tour, room, options))}"]
    for other in (other for other in tour.rooms if other not in rooms):
        clue = dice.choice(clues(tour, other, options))
        joined = tour.neighbours(other) & set(rooms)
        earlier = set(tour.rooms[: tour.rooms.index(other)]) & set(rooms)
        wordings = {
            f"in a room with a doorway into {clue}": joined,
            f"in a room with no doorway into {clue}": set(rooms) - joined,
            f"in a room that the walk first visits before {clue}": earlier,
            f"in a room that the walk first visits after {clue}": set(rooms) - earlier,
        }
        ways += [words for words, held in wordings.items() if held == {room}]
    return dice.choice(ways)


def _posed(
    template: str,
    text: str,
    options: Sequence[Thing],
    answer: Thing,
    exclusions: Sequence[tuple[Sequence[Thing], str]],
    pick: _Test,
) -> Posed:
    gone = [thing for things, _ in exclusions for thing in things]
    rest = listing(the(thing) for thing in options if thing not in gone)
    chain = [
        *(f"{capital(listing(map(the, things)))} are {words}." for things, words in exclusions),
        f"Of {rest}, {the(answer)} is {pick.said_of(answer)}.",
    ]
    names = [name_of(thing) for thing in options]
    frame = "object" if " on your " in text else None
    return choice(template, text, names, name_of(answer), chain, frame=frame)
