"""Constrained localization: leave out some of the options, and pick one of the rest.

The options are drawn first, and kept only if each is the answer to some wording of the same
conditions. Then the answer is drawn, and last the wording.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Final, NamedTuple

from ...core.house import Thing
from ...core.question import Frame
from ...scenes.relations.naming import name_of
from ..dice import Dice
from ..questions.phrasing import capital, listing
from .conditions import Order, Split, by_distance, entry_orders, landmark_splits
from .options import Level
from .posed import Posed, choice
from .tours import Tour
from .words import FROM_ABOVE, SCOPE, clue, is_loose, room_words, the

_TRIES: Final = 40
_ANCHORS: Final = 3


class _Exclusion(NamedTuple):
    things: Sequence[Thing]
    words: str


def localization(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    draw = _in_one_room if level == "easy" else _over_rooms
    return next(filter(None, (draw(tour, dice) for _ in range(_TRIES))), None)


def _in_one_room(tour: Tour, dice: Dice) -> Posed | None:
    """Four options, which two conditions halve in turn."""
    rooms = [room for room, things in tour.nameable.items() if len(things) >= 4]
    if not rooms:
        return None
    room = dice.choice(rooms)
    things = dice.shuffled(tour.nameable[room])
    options = things[:4]
    anchors = [t for t in things[4:] if all(t.id != o.rests_on for o in options)][:_ANCHORS]
    orders = [
        *entry_orders(tour, room, "the room"),
        *(by_distance(the(anchor), anchor) for anchor in anchors if is_loose(anchor)),
    ]
    splits = [("those", split) for split in landmark_splits(options, anchors)] + [
        ("the two", Split(order.words, halves))
        for order in orders
        if (halves := order.halves(options))
    ]
    for which, split in dice.shuffled(splits):
        for order in dice.shuffled(orders):
            if order.words == split.words or not all(map(order.halves, split.halves)):
                continue
            answer = dice.choice(options)
            out = int(answer in split.halves[0])
            gone = _Exclusion(split.halves[out], split.words[out])
            pick = _picking(order, split.halves[1 - out], answer)
            text = (
                f"The options are all in {room_words(tour, room)}. Leave out {which} that are "
                f"{gone.words}. Of the rest, which is {pick}? {FROM_ABOVE}"
            )
            return _posed("one_room", text, options, answer, [gone], pick)
    return None


def _over_rooms(tour: Tour, dice: Dice) -> Posed | None:
    """Two options in each of three rooms."""
    which = dice.integer(0, 1)
    orders = {room: entry_orders(tour, room, "its room")[which] for room in tour.rooms[1:]}
    pairs: dict[int, Sequence[Thing]] = {}
    for room in dice.shuffled(orders):
        drawn = dice.shuffled(combinations([t for t in tour.landmarks if t.room == room], 2))
        if len(pairs) < 3 and (pair := next(filter(orders[room].halves, drawn), None)):
            pairs[room] = pair
    if len(pairs) < 3:
        return None
    options = dice.shuffled(thing for pair in pairs.values() for thing in pair)
    answer = dice.choice(options)
    gone = [
        _Exclusion(pairs[room], _excluding(tour, room, list(pairs), options, dice))
        for room in dice.shuffled(pairs)
        if room != answer.room
    ]
    pick = _picking(orders[answer.room], pairs[answer.room], answer)
    text = (
        f"Leave out the options that are {gone[0].words}. Then leave out those that are "
        f"{gone[1].words}. Of the rest, which is {pick}? {SCOPE} {FROM_ABOVE}"
    )
    return _posed("three_rooms", text, options, answer, gone, pick)


def _picking(order: Order, pair: Sequence[Thing], answer: Thing) -> str:
    (other,) = (thing for thing in pair if thing != answer)
    return order.words[not order.precedes(answer, other)]


def _excluding(
    tour: Tour, room: int, rooms: Sequence[int], options: Sequence[Thing], dice: Dice
) -> str:
    """Words that hold of that one of the rooms alone."""
    ways = [f"in {clue(tour, room, dice, options)}"]
    for other in (other for other in tour.rooms if other not in rooms):
        called = clue(tour, other, dice, options)
        joined = tour.neighbours(other) & set(rooms)
        earlier = set(tour.rooms[: tour.rooms.index(other)]) & set(rooms)
        wordings = {
            f"in a room with a doorway into {called}": joined,
            f"in a room with no doorway into {called}": set(rooms) - joined,
            f"in a room that the walk first visits before {called}": earlier,
            f"in a room that the walk first visits after {called}": set(rooms) - earlier,
        }
        ways += [words for words, held in wordings.items() if held == {room}]
    return dice.choice(ways)


def _posed(
    template: str,
    text: str,
    options: Sequence[Thing],
    answer: Thing,
    exclusions: Sequence[_Exclusion],
    pick: str,
) -> Posed:
    gone = [thing for exclusion in exclusions for thing in exclusion.things]
    rest = listing(the(thing) for thing in options if thing not in gone)
    chain = [
        *(f"{capital(listing(map(the, things)))} are {words}." for things, words in exclusions),
        f"Of {rest}, {the(answer)} is {pick}.",
    ]
    names = [name_of(thing) for thing in options]
    frame: Frame | None = "object" if " your " in text else None
    return choice(template, text, names, name_of(answer), chain, frame=frame)
