"""What a ball or a toppling thing touches first, where every variant of the simulation agrees."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Final

from ....core.house import Thing
from ....scenes.dynamics import FLOOR, Gliding, Toppling
from ....scenes.relations.boxes import Solid, floor_gap, place_of, reach
from ....scenes.relations.naming import name_of
from ....scenes.relations.placing import is_movable
from ...dice import Dice
from ...questions.phrasing import capital
from ..options import Level
from ..posed import Posed, choice
from ..tours import Tour
from ..words import room_words, the
from .outcomes import (
    MOST_OPTIONS,
    WALL,
    WAYS,
    drawn_evenly,
    heading_in,
    named_furniture,
    obstacles_without,
    option_for,
    rules_in,
)

_SPOTS: Final = 4
"""That are tried for one question."""
_BALLS: Final = ((0.1, 0.9, 0), (0.07, 0.97, 3), (0.13, 0.8, -3), (0.07, 0.97, -3), (0.13, 0.8, 3))
"""Its radius, its restitution, and degrees off its course. The first is as the question says."""
_BALL_ROOM: Final = 0.17
"""Metres that must be clear round the place where it starts."""
_FALLS: Final = ((1, 0.9, 0), (0.92, 0.7, 6), (1.08, 1.2, -6), (0.92, 0.7, -6), (1.08, 1.2, 6))
"""A scale of the thing's size, the floor's friction, and degrees off its course."""
_TALL: Final = 1.4
_SLENDER: Final = 2.5
"""What topples is so many metres high, and so many times as high as it is deep."""
_NO_HIT: Final = "nothing but the floor"

_Outcomes = tuple[tuple[str, int], ...]
"""An option, and a way that leads to it."""
_Roll = tuple[str, tuple[Thing, int]]
"""An option, and the spot and the way that lead to it."""


def ball(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    """In a hard question it bounces once on the way."""
    bounces = int(level == "hard")
    for spot in _spots(tour, dice):
        # Few bounces survive every variant, so two options do, from any of the room's spots.
        spots = [s for s in _spots(tour, dice, None) if s.room == spot.room] if bounces else [spot]
        rolls = [
            (end, (start, way)) for start in spots for end, way in _rolls(tour, start, bounces)
        ]
        if drawn := drawn_evenly(_from_other_spots(rolls, dice), dice, fewest=3 - bounces):
            return _ball_question(tour, *drawn, bounces)
    return None


def _from_other_spots(rolls: Sequence[_Roll], dice: Dice) -> list[_Roll]:
    """Those of a set of options in which none is the thing that is taken away."""
    ends = dice.shuffled(dict.fromkeys(end for end, _ in rolls))
    for count in range(min(len(ends), MOST_OPTIONS), 1, -1):
        for options in combinations(ends, count):
            kept = [r for r in rolls if r[0] in options and name_of(r[1][0]) not in options]
            if len({end for end, _ in kept}) == count:
                return kept
    return []


def _ball_question(
    tour: Tour, options: list[str], answer: str, cause: tuple[Thing, int], bounces: int
) -> Posed:
    spot, way = cause
    text = (
        f"In {room_words(tour, spot.room)}, suppose that {the(spot)} is taken away. From where its "
        f"middle was, a ball 20 cm across is sent {WAYS[way]} along the floor. It glides without "
        "friction, and bounces off walls with little loss of speed. Which object does it touch "
        f"first? {rules_in(tour, spot.room)}"
    )
    chain = [
        _direction(tour, spot, way),
        *["The ball meets a wall, and bounces off it."] * bounces,
        f"The ball runs into the {answer}.",
    ]
    return choice("ball", text, options, answer, chain, frame="object", labels="simulation")


def topple(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    tall = [thing for thing in tour.landmarks if _topples(thing)]
    for spot in _spots(tour, dice) if tall else ():
        faller = dice.choice(tall)
        if faller != spot and (drawn := drawn_evenly(_falls(tour, spot, faller), dice)):
            options, answer, way = drawn
            text = (
                f"In {room_words(tour, spot.room)}, suppose that {the(spot)} is taken away, and "
                f"{the(faller)} is stood where its middle was. It is turned to face {WAYS[way]}, "
                f"and topples that way. What does it hit first? "
                f"{rules_in(tour, spot.room)}"
            )
            chain = [
                f"{capital(the(faller))} is {faller.size[2]:.2f} m high.",
                _direction(tour, spot, way),
                f"Falling from the place of {the(spot)}, it hits "
                f"{answer if answer in (WALL, _NO_HIT) else f'the {answer}'}.",
            ]
            return choice(
                "topple", text, options, answer, chain, frame="object", labels="simulation"
            )
    return None


def _topples(thing: Thing) -> bool:
    _, depth, height = thing.size
    return is_movable(thing) and height >= max(_TALL, _SLENDER * depth)


def _spots(tour: Tour, dice: Dice, most: int | None = _SPOTS) -> list[Thing]:
    """In rooms with enough else that can be named."""
    things = named_furniture(tour)
    spots = (t for t in things if is_movable(t) and sum(o.room == t.room for o in things) > 3)
    return dice.shuffled(spots)[:most]


def _direction(tour: Tour, spot: Thing, way: int) -> str:
    towards = heading_in(tour, spot.room, way)
    return f"Seen from that doorway, {WAYS[way]} is the heading {towards:.0f}."


def _is_clear(spot: Thing, metres: float, solids: Sequence[Solid]) -> bool:
    return all(reach(solid, place_of(spot)) > metres for solid in solids)


@lru_cache(maxsize=64)
def _rolls(tour: Tour, spot: Thing, bounces: int) -> _Outcomes:
    things = [thing for thing in obstacles_without(tour, spot) if thing.rests_on == "floor"]
    walls = [box for box in tour.shell if box.base[2] == 0]
    if not _is_clear(spot, _BALL_ROOM, [*things, *walls]):
        return ()

    @cache
    def world(radius: float, restitution: float) -> Gliding:
        return Gliding(things, walls, radius=radius, restitution=restitution)

    outcomes = []
    # Square on to a wall, it would only come straight back.
    for way in range(1, 8, 2) if bounces else range(8):
        towards = heading_in(tour, spot.room, way)
        runs = (world(r, e).first_touch(place_of(spot), towards + off) for r, e, off in _BALLS)
        if (touch := next(runs)) and touch[1] == bounces:
            option = option_for(tour, spot.room, things[touch[0]])
            if option and all(other == touch for other in runs):
                outcomes.append((option, way))
    return tuple(outcomes)


@lru_cache(maxsize=64)
def _falls(tour: Tour, spot: Thing, faller: Thing) -> _Outcomes:
    width, depth, height = faller.size

    def is_near(solid: Solid) -> bool:
        return floor_gap(spot, solid) < 2 * height

    things = list(filter(is_near, obstacles_without(tour, spot, faller)))
    solids: list[Solid] = [*things, *filter(is_near, tour.shell)]
    if not _is_clear(spot, math.hypot(width, depth) / 2, solids):
        return ()

    @cache
    def world(scale: float, friction: float) -> Toppling:
        return Toppling(solids, (width * scale, depth * scale, height * scale), friction=friction)

    def outcome(scale: float, friction: float, towards: float) -> str | None:
        touch = world(scale, friction).first_touch(place_of(spot), towards)
        if touch is None:
            return None
        if touch == FLOOR:
            return _NO_HIT
        return WALL if touch >= len(things) else option_for(tour, spot.room, things[touch])

    outcomes = []
    for way in range(8):
        towards = heading_in(tour, spot.room, way)
        runs = (outcome(scale, friction, towards + off) for scale, friction, off in _FALLS)
        if (option := next(runs)) and all(other == option for other in runs):
            outcomes.append((option, way))
    return tuple(outcomes)
