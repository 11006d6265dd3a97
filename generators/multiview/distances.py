"""Questions about who or what is nearest, and whether a gap opens or closes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations, islice, permutations, product
from typing import Final

from ...core.camera import Point2
from ..dice import Dice
from ..questions.phrasing import capital, listing
from .cues import Cue, gesture_cues
from .marks import Mark, cameras_of, things_of
from .query import Finding, Query
from .sightings import Need, might_show, placed
from .take import BEATS, Take
from .words import at, person

_MARGIN: Final = (1.15, 0.7)
"""The runner-up is farther than the nearest by that factor, and then by those metres."""
_ENDS: Final = (BEATS[0], BEATS[-1])
"""Elsewhere, a camera that sees someone come or go could work out where they stand."""
_RIVALS: Final = 3
_DRAWS: Final = 4
"""People among the options, and sets of them that are tried for one wording."""


def nearest_to_thing(take: Take, dice: Dice) -> Iterator[Query]:
    return _at_the_cue(take, gesture_cues(take, dice), things_of(take, dice), dice)


def nearest_to_camera(take: Take, dice: Dice) -> Iterator[Query]:
    return _at_the_cue(take, gesture_cues(take, dice, with_view=True), cameras_of(take, dice), dice)


def closer_to_thing(take: Take, dice: Dice) -> Iterator[Query]:
    pairs = list(combinations(things_of(take, dice), 2))
    for cue, beat in product(gesture_cues(take, dice), _ENDS):
        text = f"Find {cue.person}. {capital(at(beat))}, which of these is closer to them?"
        # If one is far the nearer, knowing the person's half of the room would be enough.
        by_lead = sorted(pairs, key=partial(_lead, take, take.spot(cue.found.who, beat)))
        clear = (pair for pair in by_lead if _between(cue, pair, beat, take))
        for pair in islice(clear, _DRAWS):
            names = tuple(mark.name for mark in pair)
            yield Query(text, names, partial(_between, cue, pair, beat))


def closer_to_camera(take: Take, dice: Dice) -> Iterator[Query]:
    pairs = combinations(gesture_cues(take, dice, with_view=True), 2)
    for mark, pair, beat in product(cameras_of(take, dice), pairs, _ENDS):
        text = f"{capital(at(beat))}, who is closer to {mark.name}?"
        yield Query(text, tuple(cue.person for cue in pair), partial(_closer, pair, mark, beat))


def closer_to_person(take: Take, dice: Dice) -> Iterator[Query]:
    for cue in gesture_cues(take, dice):
        trios = permutations(placed(take, *cue.found.beats), 3)
        for people in dice.shuffled(trio for trio in trios if trio[1] < trio[2]):
            origin, *options = (person(take, who) for who in people)
            text = f"At the moment {cue.moment}, who of these is closer to {origin}?"
            yield Query(text, (*options,), partial(_beside, cue, origin, (*options,)))


def gap_to_camera(take: Take, dice: Dice) -> Iterator[Query]:
    cues, spans = gesture_cues(take, dice, with_view=True), dice.shuffled(combinations(BEATS, 2))
    for mark, cue, beats in product(cameras_of(take, dice), cues, spans):
        options = tuple(map(at, beats))
        text = f"Find {cue.person}. Are they closer to {mark.name} {' or '.join(options)}?"
        yield Query(text, options, partial(_closer_when, cue, mark, beats), ordered=True)


def _at_the_cue(take: Take, cues: Iterable[Cue], marks: list[Mark], dice: Dice) -> Iterator[Query]:
    for mark, cue in product(marks, cues):
        text = f"At the moment {cue.moment}, who of these is closest to {mark.name}?"
        rivals = combinations(placed(take, *cue.found.beats), _RIVALS)
        for people in dice.shuffled(rivals)[:_DRAWS]:
            options = tuple(person(take, who) for who in people)
            yield Query(text, options, partial(_closest, cue, mark, options))


def _between(cue: Cue, pair: tuple[Mark, ...], beat: int, take: Take) -> Finding | None:
    if not (subject := cue.find(take)) or subject.beats == (beat,):
        return None
    gaps = {mark.name: mark.metres(take, take.spot(subject.who, beat)) for mark in pair}
    if not (found := _least(gaps, person(take, subject.who))):
        return None
    both = pair[0]._replace(is_in=lambda take, view: all(one.is_in(take, view) for one in pair))
    return Finding(*found, (subject, Need("place", subject.who, (beat,))), (), beat, both)


def _closest(cue: Cue, mark: Mark, options: tuple[str, ...], take: Take) -> Finding | None:
    if not (moment := cue.find(take)):
        return None
    return _among(take, options, mark, (moment,), *moment.beats)


def _beside(cue: Cue, origin: str, options: tuple[str, ...], take: Take) -> Finding | None:
    who = _by_name(take).get(origin)
    if not (moment := cue.find(take)) or who is None:
        return None
    spot = take.spot(who, *moment.beats)
    mark = Mark(origin, lambda _, place: math.dist(spot, place))
    return _among(take, options, mark, (moment, Need("place", who, moment.beats)), *moment.beats)


def _by_name(take: Take) -> dict[str, int]:
    return {person(take, who): who for who in range(len(take.actors))}


def _lead(take: Take, place: Point2, pair: tuple[Mark, Mark]) -> float:
    return abs(pair[0].metres(take, place) - pair[1].metres(take, place))


def _among(
    take: Take, options: tuple[str, ...], mark: Mark, crux: tuple[Need, ...], beat: int
) -> Finding | None:
    people = _by_name(take)
    places = {name: Need("place", people[name], (beat,)) for name in options if name in people}
    if len(places) < len(options) or not (found := _nearest(take, mark, places)):
        return None
    winner = places.pop(found[0])
    return Finding(*found, (*crux, winner), tuple(places.values()), beat, mark, whole_clip=True)


def _closer(pair: tuple[Cue, ...], mark: Mark, beat: int, take: Take) -> Finding | None:
    subjects = [need for cue in pair if (need := cue.find(take)) and need.beats != (beat,)]
    if len({subject.who for subject in subjects}) < len(pair):
        return None
    places = {
        cue.person: Need("place", one.who, (beat,)) for cue, one in zip(pair, subjects, strict=True)
    }
    # A camera that sees anyone both named and placed would have half the answer.
    if not (found := _nearest(take, mark, places)) or any(
        might_show(take, view, subject) and might_show(take, view, place)
        for subject, place, view in product(subjects, places.values(), range(len(take.rig)))
    ):
        return None
    return Finding(*found, (*subjects, *places.values()), (), beat, mark)


def _closer_when(cue: Cue, mark: Mark, beats: tuple[int, int], take: Take) -> Finding | None:
    if not (subject := cue.find(take)):
        return None
    places = {at(beat): Need("place", subject.who, (beat,)) for beat in beats}
    if not (found := _nearest(take, mark, places)):
        return None
    return Finding(*found, (subject, *places.values()), (), beats[0], mark)


def _nearest(take: Take, mark: Mark, places: Mapping[str, Need]) -> tuple[str, str] | None:
    gaps = {name: mark.metres(take, take.spot(one.who, *one.beats)) for name, one in places.items()}
    return _least(gaps, mark.name)


def _least(gaps: Mapping[str, float], origin: str) -> tuple[str, str] | None:
    """The option that is clearly the nearest, and the sentence that says so."""
    first, second, *_ = sorted(gaps, key=gaps.__getitem__)
    if gaps[second] < gaps[first] * _MARGIN[0] + _MARGIN[1]:
        return None
    each = listing([f"{gap:.1f} m ({name})" for name, gap in gaps.items()])
    return first, f"The distances to {origin} are about {each}. So the answer is {first}."
