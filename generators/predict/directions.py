"""The ten types that ask in which direction one thing is from another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Final

import numpy as np

from ...core.change import Change, Orbit, Turn
from ...core.dice import Dice
from ...core.house import Thing
from ...scenes.relations.boxes import first_hits, heading, place_of
from ...scenes.relations.changes import changed_things, find
from ...scenes.relations.directions import NORTH, bearing, sector
from ...scenes.relations.naming import has_front
from . import wording
from .pairs import carrier_of, pairs_in, shifts_of, with_carrier
from .plan import METRES, Found, Plan
from .site import YAWS, Site
from .views import Sides, cross_views, spots_for

_CASES_TRIED: Final = 16
"""In one house."""
_SPACE_BEHIND: Final = 0.6
"""Metres."""


@dataclass(frozen=True)
class _Case:
    origin: Thing
    target: Thing
    yaw: int | None
    change: Change | None = None
    words: str = ""
    with_origin: Thing | None = None
    with_target: Thing | None = None
    """What is shown beside it: the furniture that carries it, or the middle of an orbit."""


def find_direction(site: Site, plan: Plan, dice: Dice) -> Found | None:
    staged = (
        (case, sides) for case in _cases(site, plan, dice) if (sides := _sides(site, plan, case))
    )
    for case, sides in islice(staged, _CASES_TRIED):
        if cameras := cross_views(site, sides, plan.bridges, dice):
            words = wording.directions_in(plan.type.frame or "camera")
            text = wording.joined(
                wording.sides_words(sides.in_a, sides.in_b),
                wording.frame_words(plan.type.frame or "camera", case.origin, case.yaw),
                case.words,
                wording.direction_words(case.origin, case.target, case.change is not None),
            )
            # A right angle apart, so that the options look the same whichever is right.
            options = tuple(dice.shuffled(words[plan.answer % 2 :: 2]))
            named, chain = (*sides.in_a, *sides.in_b), _chain(site, plan, case)
            right = (words[plan.answer],)
            return Found(
                site.house, cameras, named, text, options, right, chain, case.change, case.words
            )
    return None


def _sides(site: Site, plan: Plan, case: _Case) -> Sides | None:
    """None if no camera is likely to do."""
    ends = with_carrier(case.origin, case.with_origin), with_carrier(case.target, case.with_target)
    fronted = case.origin if plan.type.frame == "object" else None
    planned = ends if plan.origin_in_a else ends[::-1]
    for in_a, in_b in [planned] if plan.is_strict else [planned, planned[::-1]]:
        for_a = spots_for(site, in_a, in_b, fronted) & (case.yaw is None or site.yaws == case.yaw)
        if np.isin(site.rooms[for_a], site.rooms[spots_for(site, in_b, in_a, fronted)]).any():
            return Sides(in_a, in_b, case.yaw, fronted, apart=plan.is_strict)
    return None


def _cases(site: Site, plan: Plan, dice: Dice) -> Iterator[_Case]:
    """Those whose answer is the planned one."""
    frame, action = plan.type.frame, plan.type.action
    for origin, target in pairs_in(site, dice):
        if frame == "object" and not (has_front(origin) and _stands_free(site, plan, origin)):
            continue
        yaws: list[int | None] = [None] if frame == "object" else [*dice.shuffled(YAWS)]
        for yaw in [plan.yaw] if frame == "world" and plan.is_strict else yaws:
            case = _Case(origin, target, yaw)
            if action == "move":
                yield from islice(_moved(site, plan, case, dice), 1)
            elif action:
                yield from (_turned if action == "turn" else _orbited)(site, plan, case)
            elif _sector(plan, case, origin, target) == plan.answer:
                yield case


def _moved(site: Site, plan: Plan, case: _Case, dice: Dice) -> Iterator[_Case]:
    origin, target, words = (
        case.origin,
        case.target,
        wording.directions_in(plan.type.frame or "camera"),
    )
    moves_target = plan.variant or plan.type.frame == "object"
    mover = carrier_of(site, *((target, origin) if moves_target else (origin, target)))
    if mover is None:
        return
    # A move cannot bring a thing into the sector that it heads away from, only keep it there.
    away = (plan.way + (4 if moves_target else 0)) % 8
    if (
        plan.is_strict
        and plan.answer != away
        and _sector(plan, case, origin, target) == plan.answer
    ):
        return
    ways = [plan.way] if plan.is_strict else dice.shuffled(range(8))
    for shift in shifts_of(mover, _ahead(plan, case, origin), ways, dice.shuffled(METRES)):
        after = (origin, shift.of(target)) if moves_target else (shift.of(origin), target)
        if _sector(plan, case, *after) == plan.answer and site.fits(shift.move):
            told = wording.move_words(mover, shift.metres, words[shift.way])
            carriers = (None, mover) if moves_target else (mover, None)
            yield _Case(origin, target, case.yaw, shift.move, told, *carriers)


def _turned(site: Site, plan: Plan, case: _Case) -> Iterator[_Case]:
    x, y = np.mean(site.house.rooms[case.origin.room].outline, axis=0).round(2).tolist()
    turn = Turn(about=(x, y), degrees=plan.degrees)
    if _sector(plan, case, *changed_things([case.origin, case.target], turn)) == plan.answer:
        yield replace(case, change=turn, words=wording.turn_words(plan.degrees))


def _orbited(site: Site, plan: Plan, case: _Case) -> Iterator[_Case]:
    """The origin goes round a third thing, so that both its place and its front change."""
    origin, target = case.origin, case.target
    if carrier_of(site, origin, target) != origin:
        return
    for pivot in site.nameable:
        if pivot.room != origin.room or pivot.rests_on != "floor" or pivot in (origin, target):
            continue
        for degrees in (plan.degrees, -plan.degrees):
            orbit = Orbit(thing=origin.id, about=pivot.id, degrees=degrees)
            after = changed_things([origin, pivot], orbit)[0]
            if _sector(plan, case, after, target) == plan.answer and site.fits(orbit):
                words = wording.orbit_words(origin, pivot, degrees)
                yield replace(case, change=orbit, words=words, with_origin=pivot)
                yield replace(case, change=orbit, words=words, with_target=pivot)


def _stands_free(site: Site, plan: Plan, thing: Thing) -> bool:
    """With its back to a wall, a thing has everything before it, and a guess would often do."""
    if not plan.is_strict:
        return True
    back = np.append(-heading(thing.front), 0)[None] * (thing.size[1] / 2 + _SPACE_BEHIND)
    return bool((first_hits(site.shell, (*place_of(thing), 0.5), back) > 1).all())


def _ahead(plan: Plan, case: _Case, origin: Thing) -> float:
    return {"object": origin.front, "world": NORTH}.get(plan.type.frame or "", case.yaw or 0)


def _sector(plan: Plan, case: _Case, origin: Thing, target: Thing) -> int | None:
    return sector(place_of(origin), place_of(target), _ahead(plan, case, origin))


def _chain(site: Site, plan: Plan, case: _Case) -> tuple[str, ...]:
    zero = wording.directions_in(plan.type.frame or "camera")[0]

    def told(when: str, origin: Thing, target: Thing) -> str:
        angle = round(bearing(place_of(origin), place_of(target), _ahead(plan, case, origin))) % 360
        names = wording.the(origin), wording.the(target)
        return f"{when}, from {names[0]}, {names[1]} lies {angle}° clockwise of {zero}."

    if case.change is None:
        return (told("Seen from above", case.origin, case.target),)
    after = changed_things(site.things, case.change)
    return (
        told("At first", case.origin, case.target),
        told("After the change", find(after, case.origin.id), find(after, case.target.id)),
    )
