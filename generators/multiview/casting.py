"""Seeded people, and their walks between stops."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import Final, get_args

from ...core.camera import Point2
from ...core.cast import Look, Shirt
from ..dice import Dice
from .lens import Lens
from .rigging import Setup, Zone
from .sightings import Detail, is_turned_to_show
from .take import BEATS, LAG, Actor, Step, Take
from .venue import Rig, Venue

SHIRTS: Final[tuple[Shirt, ...]] = get_args(Shirt)
_TROUSERS: Final = ((44, 56, 92), (60, 60, 66), (150, 130, 96), (84, 112, 146), (92, 66, 48))
_SKINS: Final = ((240, 196, 166), (222, 170, 130), (186, 132, 94), (140, 94, 66), (102, 68, 50))
_HAIRS: Final = ((30, 26, 24), (78, 50, 30), (196, 160, 92), (140, 66, 30), (168, 168, 170))
_SHORTEST_WALK: Final = 1.3
FARTHEST_WALK: Final = 4.8
"""Metres between two stops."""
_STOPS_APART: Final = 1.25
_PASSING: Final = 0.7
_PAST_A_LOAD: Final = 0.8
"""Metres from a walk to another's stop at which a load still lies."""
_CASTS: Final = (4, 4, 5, 6, 6, 7, 7)
_CROSSERS: Final = 2
_BACKWARD: Final = 0.35
_WALKS: Final = 10
_CHOICES: Final = 5
"""So many walks are tried for one person, and the best of so many places is taken for a stop."""
_HATS: Final = (2, 5)
_SHOULDERS: Final = 0.6


def cast_take(venue: Venue, setup: Setup, dice: Dice) -> Take | None:
    """Some cross from one zone to the other, and some never leave theirs."""
    rig, (left, reached) = setup
    between = Zone(tuple(spot for spot in venue.spots if any(one.frames(spot) for one in rig)), ())
    crossing, staying = (
        (left, between, reached, reached),
        [(zone,) * len(BEATS) for zone in setup.zones],
    )
    roaming = (between, between, between, between)
    more = [dice.choice([crossing, crossing, roaming, *staying]) for _ in range(3)]
    plans = [*[crossing] * _CROSSERS, *staying, *more][: dice.choice(_CASTS)]
    # Those who stay in a zone get the first hats, or one camera would see all the hats.
    wearers = sorted(dice.shuffled(range(len(plans))), key=lambda who: plans[who] not in staying)
    wearers = wearers[: dice.integer(*_HATS)]
    actors: list[Actor] = []
    for who, (shirt, wanted) in enumerate(zip(dice.shuffled(SHIRTS), plans, strict=False)):
        tried = [wanted] * _WALKS + [roaming] * (len(actors) >= _CROSSERS)
        walks = (_walk(venue, rig, plan, actors, dice) for plan in tried)
        if path := next(filter(None, walks), None):
            steps = tuple(step_at(rig, spot, dice) for spot in path)
            look = look_of(shirt, dice, hat=who in wearers)
            actors.append(Actor(look, steps, None, round(dice.uniform(-LAG, LAG), 2)))
        elif len(actors) < _CROSSERS:
            return None
    if len(actors) < min(_CASTS):
        return None
    if dice.chance(_BACKWARD):
        actors = [actor._replace(steps=actor.steps[::-1]) for actor in actors]
    return Take(venue, rig, tuple(dice.shuffled(actors)), len(rig))


def look_of(shirt: Shirt, dice: Dice, *, hat: bool) -> Look:
    return Look(
        shirt=shirt,
        trousers=dice.choice(_TROUSERS),
        skin=dice.choice(_SKINS),
        hair=dice.choice(_HAIRS),
        hat=hat,
        long_sleeves=dice.chance(0.5),
        height=round(dice.uniform(1.6, 1.85), 2),
    )


def step_at(rig: Rig, spot: Point2, dice: Dice) -> Step:
    return Step(spot, dice.choice(_best_headings(rig, spot)))


@lru_cache(maxsize=4096)
def _best_headings(rig: Rig, spot: Point2) -> list[int]:
    """Turned so that as many cameras as can will see a gesture, and a load."""
    details: tuple[Detail, ...] = ("deed", "deed", "load")
    wanted = [(lens, detail) for lens in rig if lens.frames(spot) for detail in details]
    shown = {
        heading: sum(is_turned_to_show(lens, spot, heading, detail) for lens, detail in wanted)
        for heading in range(0, 360, 15)
    }
    most = max(shown.values())
    return [heading for heading, count in shown.items() if count == most]


def keeps_clear(venue: Venue, actor: Actor, others: Sequence[Actor]) -> bool:
    """Of the furniture, of the others, and of loads that lie about."""
    spots = [step.spot for step in actor.steps]
    if not all(math.dist(*leg) <= FARTHEST_WALK and venue.is_open(*leg) for leg in pairwise(spots)):
        return False
    return all(
        all(_can_pass(spots[: beat + 1], other) for beat in BEATS)
        and _spares_the_load(actor, other)
        and _spares_the_load(other, actor)
        for other in others
    )


def _walk(
    venue: Venue, rig: Rig, plan: Sequence[Zone], others: Sequence[Actor], dice: Dice
) -> list[Point2] | None:
    path: list[Point2] = []

    def can_go(spot: Point2) -> bool:
        beat, leg = len(path), (path[-1] if path else spot, spot)
        if 0 < math.dist(*leg) < _SHORTEST_WALK or math.dist(*leg) > FARTHEST_WALK:
            return False
        onward = plan[min(beat + 1, len(plan) - 1)].spots
        unseen_by = plan[beat].unseen_by if plan[beat] is plan[max(beat - 1, 0)] else ()
        return (
            all(_can_pass([*path, spot], other) for other in others)
            and any(math.dist(spot, later) < FARTHEST_WALK - _SHORTEST_WALK for later in onward)
            and venue.is_open(*leg)
            and all(lens.hides_walk(*leg) for lens in unseen_by)
        )

    def views_of(spot: Point2) -> int:
        """The cameras that show it, less those in which it would line up with someone."""
        there = [other.steps[len(path)].spot for other in others]
        return sum(
            lens.frames(spot) and not any(_line_up(lens, spot, o) for o in there) for lens in rig
        )

    for zone in plan:
        if not (found := list(islice(filter(can_go, dice.shuffled(zone.spots)), _CHOICES))):
            return None
        path.append(max(found, key=views_of))
    return path


def _line_up(lens: Lens, one: Point2, other: Point2) -> bool:
    first, second = lens.locates(one), lens.locates(other)
    apart = abs(first.column - second.column)
    return not lens.hides(other) and apart < _SHOULDERS * (first.metre + second.metre)


def _can_pass(path: Sequence[Point2], other: Actor) -> bool:
    """On the way to the path's last stop, and there."""
    beat = len(path) - 1
    if math.dist(path[-1], other.steps[beat].spot) < _STOPS_APART:
        return False
    if not beat:
        return True
    theirs = (step.spot for step in other.steps[beat - 1 : beat + 1])
    start, end = ((x - a, y - b) for (x, y), (a, b) in zip(path[-2:], theirs, strict=True))
    return _nearest((0, 0), start, end) >= _PASSING


def _spares_the_load(walker: Actor, owner: Actor) -> bool:
    beat = owner.fetches_at or 0
    legs = pairwise(step.spot for step in walker.steps[: beat + 1])
    return all(_nearest(owner.steps[beat].spot, *leg) >= _PAST_A_LOAD for leg in legs)


def _nearest(point: Point2, start: Point2, end: Point2) -> float:
    x, y = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * x + (point[1] - start[1]) * y) / max(x * x + y * y, 1e-9)
    along = min(max(along, 0), 1)
    return math.dist(point, (start[0] + along * x, start[1] + along * y))
