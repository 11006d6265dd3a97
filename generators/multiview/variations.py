"""Takes that differ from a given one in a single way, mostly where one camera cannot see."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Final

from ...core.camera import Point2
from ...core.cast import Deed
from ..dice import Dice
from .casting import FARTHEST_WALK, SHIRTS, look_of, step_at
from .lens import Lens
from .sightings import Need
from .take import BEATS, GESTURES, LOADS, Actor, Step, Take

_DEEDS: Final[tuple[Deed, ...]] = (*GESTURES, "stand")
_PLACES: Final = 8
"""That are tried for a newcomer."""
_MOUNTS: Final = 24
"""That are tried for one camera. Each costs a picture."""
_CAMERAS_APART: Final = 1.0


def variations(take: Take, view: int, needs: Sequence[Need], dice: Dice) -> Iterator[Take]:
    """Those that change people come first, and those that move another camera last."""
    lens = take.rig[view]
    unseen = [
        (who, beat)
        for who, actor in enumerate(take.actors)
        for beat in BEATS
        if lens.hides(actor.steps[beat].spot)
    ]
    yield from _other_deeds(take, unseen)
    yield from _other_loads(take, unseen)
    yield from _other_people(take, lens, dice)
    asked = {need.beats[0] for need in needs if need.detail == "place"}
    yield from _other_places(take, lens, [stop for stop in unseen if stop[1] in asked], dice)
    yield from _other_cameras(take, lens)


def _other_deeds(take: Take, unseen: list[tuple[int, int]]) -> Iterator[Take]:
    stops = [
        (who, beat, deed)
        for who, beat in unseen
        if (deed := take.actors[who].steps[beat].deed) in _DEEDS
    ]
    for (who, beat, own), deed in product(stops, _DEEDS):
        if deed != own:
            yield take.doing(who, beat, deed)
    for (one, when, first), (other, then, second) in combinations(stops, 2):
        if first != second:
            yield take.doing(one, when, second).doing(other, then, first)


def _other_loads(take: Take, unseen: list[tuple[int, int]]) -> Iterator[Take]:
    for (who, beat), load in product(unseen, LOADS):
        if (actor := take.actors[who]).fetches_at == beat:
            yield take.with_actors({who: actor._replace(load=load)})


def _other_people(take: Take, lens: Lens, dice: Dice) -> Iterator[Take]:
    strangers = [who for who, actor in enumerate(take.actors) if not any(actor.marks_on(lens))]
    for who in strangers:
        actor = take.actors[who]
        look = actor.look.model_copy(update={"hat": not actor.look.hat})
        yield take.with_actors({who: actor._replace(look=look)})
        yield take._replace(actors=take.actors[:who] + take.actors[who + 1 :])
    for one, other in combinations(strangers, 2):
        first, second = take.actors[one], take.actors[other]
        swapped = {one: first._replace(look=second.look), other: second._replace(look=first.look)}
        yield take.with_actors(swapped)
    shirt = next(one for one in SHIRTS if all(one != actor.look.shirt for actor in take.actors))
    for spot in _unseen_spots(take, lens, dice)[:_PLACES]:
        steps = (step_at(take.rig, spot, dice),) * len(BEATS)
        yield take._replace(actors=(*take.actors, Actor(look_of(shirt, dice, hat=True), steps)))


def _other_places(
    take: Take, lens: Lens, unseen: list[tuple[int, int]], dice: Dice
) -> Iterator[Take]:
    free = [stop for stop in unseen if _is_in_reach(take, lens, *stop, take.spot(*stop))]
    for (one, beat), (other, then) in combinations(free, 2):
        if beat == then:
            first, second = take.actors[one].steps[beat], take.actors[other].steps[beat]
            yield _moved(_moved(take, one, beat, second), other, beat, first)
    for (who, beat), spot in product(free, _unseen_spots(take, lens, dice) if free else ()):
        if _is_in_reach(take, lens, who, beat, spot):
            yield _moved(take, who, beat, step_at(take.rig, spot, dice))


def _moved(take: Take, who: int, beat: int, step: Step) -> Take:
    actor = take.actors[who]
    return take.with_actors(
        {who: actor.with_step(beat, step._replace(deed=actor.steps[beat].deed))}
    )


def _is_in_reach(take: Take, lens: Lens, who: int, beat: int, spot: Point2) -> bool:
    """By walks that the camera cannot see, from the stop before and to the one after."""
    beside = (take.spot(who, near) for near in BEATS if abs(near - beat) == 1)
    return all(
        math.dist(one, spot) <= FARTHEST_WALK and lens.hides_walk(one, spot) for one in beside
    )


def _unseen_spots(take: Take, lens: Lens, dice: Dice) -> list[Point2]:
    views = take.rig[: take.designated]
    return dice.shuffled(
        spot
        for spot in take.venue.spots
        if any(view.frames(spot) for view in views) and lens.hides(spot)
    )


def _other_cameras(take: Take, lens: Lens) -> Iterator[Take]:
    for view, mount in product(take.views, take.venue.mounts[:_MOUNTS]):
        others = take.rig[:view] + take.rig[view + 1 :]
        if lens in others and all(
            math.dist(mount.place, o.place) >= _CAMERAS_APART for o in others
        ):
            yield take._replace(rig=(*take.rig[:view], mount, *take.rig[view + 1 :]))
