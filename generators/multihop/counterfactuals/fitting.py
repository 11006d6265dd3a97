"""Whether things from other rooms would fit a gap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final, NamedTuple

import numpy as np

from ....core.house import Thing
from ....scenes.catalogue import blocks_ground
from ....scenes.relations.boxes import first_hits, floor_gap, place_of
from ....scenes.relations.placing import is_movable
from ...dice import Dice
from ...questions.phrasing import capital, listing
from ..options import Level
from ..posed import Posed, choice
from ..tours import Tour
from ..words import belong_together, room_words, the
from .outcomes import named_furniture

_TRIES: Final = 60
_GAPS: Final = (0.1, 3.0)
"""Metres. Less is no gap, and more is the room."""
_SPARE: Final = 0.2
_SPARE_SHARE: Final = 0.2
"""The answer stands if a length is misjudged by so many metres, or by this share."""
_IN_THE_WAY: Final = 0.2
"""Metres. A third thing is in a gap if going by way of it adds less than this."""


class _Gap(NamedTuple):
    sides: tuple[Thing, Thing]
    metres: float


def fit(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    """The things to be fitted are kept only if the house has a gap for every option."""
    gaps = [gap for room in tour.nameable for gap in _gaps(tour, room)]
    movable, count = list(filter(is_movable, named_furniture(tour))), 1 if level == "easy" else 2
    for _ in range(_TRIES if len(movable) >= count else 0):
        probes = dice.shuffled(movable)[:count]
        elsewhere = [gap for gap in gaps if all(t.room != gap.sides[0].room for t in probes)]
        taking = [[gap for gap in elsewhere if _takes(gap, probes) == n] for n in range(count + 1)]
        if all(taking):
            taken = dice.integer(0, count)
            return _posed(tour, probes, dice.choice(taking[taken]), taken, dice)
    return None


def _gaps(tour: Tour, room: int) -> Iterator[_Gap]:
    standing = tour.standing_in(room)
    for one, other in combinations(filter(blocks_ground, tour.nameable[room]), 2):
        metres = floor_gap(one, other)
        if belong_together(one, other) or not _GAPS[0] <= metres <= _GAPS[1]:
            continue
        thirds = (third for third in standing if third not in (one, other))
        if any(floor_gap(one, t) + floor_gap(t, other) < metres + _IN_THE_WAY for t in thirds):
            continue
        across = np.array([[*np.subtract(place_of(other), place_of(one)), 0]])
        if (first_hits(tour.shell, (*place_of(one), 0.5), across) > 1).all():
            yield _Gap((one, other), metres)


def _length(thing: Thing) -> float:
    return max(thing.size[:2])


def _takes(gap: _Gap, probes: Sequence[Thing]) -> int | None:
    """How many of them it would take, one at a time. None if one is a near thing."""
    lengths = [_length(probe) for probe in probes]
    if any(abs(gap.metres - each) < max(_SPARE, _SPARE_SHARE * each) for each in lengths):
        return None
    return sum(length < gap.metres for length in lengths)


def _posed(tour: Tour, probes: Sequence[Thing], gap: _Gap, taken: int, dice: Dice) -> Posed:
    room, sides = room_words(tour, gap.sides[0].room), listing(map(the, dice.shuffled(gap.sides)))
    fetched = listing(f"{the(probe)} from {room_words(tour, probe.room)}" for probe in probes)
    if len(probes) == 1:
        subject, asked, answers = f"{fetched} is", "Would it fit?", ["no", "yes"]
    else:
        subject = f"{fetched} are each in turn"
        asked, answers = "Which would fit?", ["neither", "exactly one of them", "both"]
    text = (
        f"Suppose that {subject} carried to {room}, and set down where the gap between {sides} is "
        f"narrowest, with its longer side across the gap. {asked}"
    )
    chain = [
        *(f"{capital(the(probe))} is {_length(probe):.2f} m long." for probe in probes),
        f"The gap between {sides} is {gap.metres:.2f} m wide.",
    ]
    return choice("fit", text, dice.shuffled(answers), answers[taken], chain)
