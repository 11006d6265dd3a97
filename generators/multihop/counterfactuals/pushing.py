"""What a pushed thing hits first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from ....core.house import Thing
from ....scenes.relations.boxes import Box, heading, place_of, top_of
from ....scenes.relations.placing import is_in, is_movable
from ....scenes.sliding import Obstacles
from ...dice import Dice
from ...questions.phrasing import capital
from ..options import Level
from ..posed import Posed, choice
from ..tours import Tour
from ..words import room_words, the
from .outcomes import (
    WALL,
    WAYS,
    drawn_evenly,
    heading_in,
    named_furniture,
    obstacles_without,
    option_for,
    rules_in,
)

_MOVERS: Final = 8
_SLIDES: Final = (1.0, 0.85, 1.15)
"""Metres of a first slide: as the question says, and as a viewer may misjudge it."""
_SNUG: Final = -0.015
_VARIANTS: Final = ((_SNUG, 0), (0.06, 0), (-0.06, 0), (_SNUG, 4), (_SNUG, -4))
"""Metres added on each side of the mover, and degrees off its course."""
_LEAD: Final = 0.15
"""Metres by which the first thing that it meets comes before the second."""
_SHORTEST: Final = 0.25
"""Metres. What is nearer than this is not hit but touched already."""
_BRUSH: Final = 0.15
"""Metres within which a widened mover gets clear of what it stood beside."""

_Push = tuple[int | None, int, float]
"""The way of the first slide, if there is one; the way of the push; and the metres that it goes."""


class _Hit(NamedTuple):
    what: str | None
    metres: float


class _Course:
    """What stands in one thing's way."""

    def __init__(self, tour: Tour, mover: Thing) -> None:
        self._tour, self._mover = tour, mover
        self._things = [t for t in obstacles_without(tour, mover) if t.base[2] < top_of(mover)]
        self._furniture = Obstacles(self._things)
        self._walls = Obstacles([box for box in tour.shell if box.base[2] == 0])

    def hit(self, shift: tuple[float, float], way: int) -> _Hit:
        """After a shift of so many metres along a heading. Nothing, unless all variants agree."""
        mover, room = self._mover, self._mover.room
        towards = heading_in(self._tour, room, way)
        place = heading(shift[1]) * shift[0] + place_of(mover)

        def grown(by: float) -> Box:
            width, depth, height = mover.size
            return Box(
                (place[0], place[1], 0), (width + 2 * by, depth + 2 * by, height), mover.front
            )

        firsts, metres = set(), []
        for by, off in _VARIANTS:
            begins, ends = self._furniture.overlaps(grown(by), towards + off)
            # A thing that stands against a wall may slide along it.
            wall = self._walls.overlaps(grown(min(by, _SNUG)), towards)[0].min(initial=np.inf)
            travels = np.append(np.where(ends > _BRUSH, begins, np.inf), [wall, np.inf])
            first, second = np.argsort(travels, kind="stable")[:2].tolist()
            firsts.add(first)
            metres.append(float(travels[first]))
            if len(firsts) > 1 or not 0 < metres[-1] < travels[second] - _LEAD:
                return _Hit(None, 0)
        x, y = (place + heading(towards) * metres[0]).tolist()
        if metres[0] < _SHORTEST or not is_in(self._tour.house.rooms[room], (x, y)):
            return _Hit(None, 0)
        if first == len(self._things):
            return _Hit(WALL, metres[0])
        return _Hit(option_for(self._tour, room, self._things[first]), metres[0])


def push(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    for mover in dice.shuffled(filter(is_movable, named_furniture(tour)))[:_MOVERS]:
        if drawn := drawn_evenly(_outcomes(tour, mover, level), dice):
            options, answer, (first, way, metres) = drawn
            slide = "" if first is None else f"slid 1 metre {WAYS[first]} and then "
            text = (
                f"In {room_words(tour, mover.room)}, suppose that {the(mover)} is {slide}pushed "
                f"{WAYS[way]} in a straight line, without turning. What does it hit first? "
                f"{rules_in(tour, mover.room)}"
            )
            chain = [
                f"Seen from that doorway, {WAYS[way]} is the heading "
                f"{heading_in(tour, mover.room, way):.0f}.",
                *([] if first is None else [f"Nothing stops the slide of 1 m {WAYS[first]}."]),
                f"{capital(the(mover))} goes {metres:.1f} m {WAYS[way]}, and then meets "
                f"{answer if answer == WALL else f'the {answer}'}.",
            ]
            return choice("push", text, options, answer, chain, frame="object")
    return None


@lru_cache(maxsize=64)
def _outcomes(tour: Tour, mover: Thing, level: Level) -> tuple[tuple[str | None, _Push], ...]:
    return tuple(_pushes(tour, mover, level))


def _pushes(tour: Tour, mover: Thing, level: Level) -> Iterator[tuple[str | None, _Push]]:
    course = _Course(tour, mover)
    if level == "easy":
        for way in range(8):
            what, metres = course.hit((0, 0), way)
            yield what, (None, way, metres)
        return
    for first in range(0, 8, 2):
        if course.hit((0, 0), first).metres < max(_SLIDES) + _LEAD:
            continue
        along = heading_in(tour, mover.room, first)
        for way in (way for way in range(8) if (way - first) % 4):
            what, metres = course.hit((_SLIDES[0], along), way)
            if what and all(course.hit((far, along), way).what == what for far in _SLIDES[1:]):
                yield what, (first, way, metres)
