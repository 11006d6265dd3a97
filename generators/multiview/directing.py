"""Gives a cast its loads and gestures, where the cameras will see them."""

from __future__ import annotations

from functools import partial
from typing import Final

from ...core.cast import Gesture
from ..dice import Dice
from .casting import keeps_clear
from .sightings import Detail, is_split, shows
from .take import BEATS, GESTURES, LOADS, Take

_FETCHING: Final = 0.7
_CARRYING: Final = 0.3
_GESTURING: Final = 0.9


def directed(take: Take, dice: Dice) -> Take:
    return _with_gestures(_with_loads(take, dice), dice)


def _with_loads(take: Take, dice: Dice) -> Take:
    """A load is picked up late, and out of sight of the cameras that saw its bearer earlier."""
    for (who, actor), load in zip(enumerate(take.actors), dice.shuffled(LOADS), strict=False):
        others = take.actors[:who] + take.actors[who + 1 :]
        beats = [beat for beat in reversed(BEATS) if _is_shown(take, "load", who, beat)]
        beats.sort(key=lambda beat: not is_split(take.rig, take.spot(who, 0), take.spot(who, beat)))
        fetching = (actor._replace(load=load).doing(beat, "pick up") for beat in beats)
        fetcher = next((one for one in fetching if keeps_clear(take.venue, one, others)), None)
        if fetcher and dice.chance(_FETCHING):
            take = take.with_actors({who: fetcher})
        elif dice.chance(_CARRYING):
            take = take.with_actors({who: actor._replace(load=load)})
    return take


def _with_gestures(take: Take, dice: Dice) -> Take:
    """Three are made only once, by different people: two to point to a person, one to a moment."""
    gestures = dice.shuffled(GESTURES)
    free = dice.shuffled(
        (who, beat)
        for who, actor in enumerate(take.actors)
        for beat in BEATS
        if actor.steps[beat].deed == "stand" and _is_shown(take, "deed", who, beat)
    )
    cues: dict[int, int] = {}
    for worth in (_marks_a_person, _marks_a_person, _marks_a_moment):
        if open_to_it := [stop for stop in free if stop[0] not in cues]:
            who, beat = max(open_to_it, key=partial(worth, take))
            cues[who] = beat
            gestures.remove(gesture := _legible(gestures, take, who, beat)[0])
            take = take.doing(who, beat, gesture)
    for who, beat in free:
        if cues.get(who) != beat and dice.chance(_GESTURING):
            take = take.doing(who, beat, dice.choice(_legible(gestures, take, who, beat)))
    return take


def _legible(gestures: list[Gesture], take: Take, who: int, beat: int) -> list[Gesture]:
    """A bow with a load in hand would look like picking it up."""
    return [one for one in gestures if one != "bow" or not take.actors[who].load_at(beat)]


def _is_shown(take: Take, detail: Detail, who: int, beat: int) -> bool:
    return any(shows(take, view, detail, who, beat) for view in range(len(take.rig)))


def _marks_a_person(take: Take, stop: tuple[int, int]) -> int:
    """How much of what else they do is seen only by other cameras."""
    spot, steps = take.spot(*stop), take.actors[stop[0]].steps
    apart = [step for step in steps if is_split(take.rig, spot, step.spot)]
    return 2 * len(apart) + any(step.deed == "pick up" for step in apart)


def _marks_a_moment(take: Take, stop: tuple[int, int]) -> int:
    """How many people only other cameras see just then."""
    places = (actor.steps[stop[1]].spot for actor in take.actors)
    return sum(is_split(take.rig, take.spot(*stop), place) for place in places)
