"""That the designated views settle a question, and that no single camera does.

The second half is shown by example. For each camera there is a twin: a take that puts the same
pixels in that camera, which the question fits as well, and in which another option is right.
"""

from __future__ import annotations

from typing import NamedTuple

from ..dice import Dice
from .casting import keeps_clear
from .query import Finding, Query
from .sightings import Sighting, might_show, sightings_of
from .take import Take, label_of
from .ties import Link, links
from .variations import variations


class Settled(NamedTuple):
    take: Take
    finding: Finding
    sightings: tuple[Sighting, ...]
    links: tuple[Link, ...]


class Double(NamedTuple):
    take: Take
    finding: Finding


class Proof(NamedTuple):
    real: Settled
    twins: tuple[Double, ...]
    """One for each camera."""


def settle(take: Take, query: Query, finding: Finding | None) -> Settled | None:
    """If the answer is an option, and the designated views show all that it rests on."""
    if not finding or finding.answer not in query.options:
        return None
    seen = [list(sightings_of(take, need)) for need in finding.needs]
    if not all(seen):
        return None
    for view in take.views:
        if finding.mark and finding.mark.is_in(take, view):
            within = [
                [one for one in found if one.view == view or one.need.detail != "place"]
                for found in seen
            ]
            if all(within):
                return Settled(take, finding, tuple(found[0] for found in within), ())
    sightings = (found[0] for found in seen)
    linked = () if finding.tied_at is None else links(take, finding.tied_at)
    return None if linked is None else Settled(take, finding, tuple(sightings), linked)


def has_an_idle_view(real: Settled, query: Query) -> bool:
    """Of three or more, one that the words do not name and the others can do without."""
    take, words = real.take, " ".join((query.text, *query.options))
    unnamed = (view for view in take.views if len(take.views) > 2 and label_of(view) not in words)
    return any(settle(take._replace(left_out=view), query, real.finding) for view in unnamed)


def is_given_away(real: Settled) -> bool:
    """A camera that glimpses all of the crux could have a twin, but would mostly guess right."""
    take, crux = real.take, real.finding.crux
    views = range(len(take.rig) if crux else 0)
    return any(all(might_show(take, view, need) for need in crux) for view in views)


def prove(real: Settled, query: Query, dice: Dice) -> Proof | None:
    twins = []
    for view in range(len(real.take.rig)):
        if not (twin := _twin(real, query, view, dice)):
            return None
        twins.append(twin)
    return Proof(real, tuple(twins))


def _twin(real: Settled, query: Query, view: int, dice: Dice) -> Double | None:
    for other in variations(real.take, view, real.finding.needs, dice):
        finding = query.solve(other)
        if (
            finding
            and finding.answer != real.finding.answer
            and finding.answer in query.options
            and _looks_the_same(real.take, other, view)
            and all(any(sightings_of(other, need)) for need in finding.crux)
            and _can_happen(real.take, other)
        ):
            return Double(other, finding)
    return None


def _looks_the_same(one: Take, other: Take, view: int) -> bool:
    def marks(take: Take, but: Take) -> set[tuple[object, ...]]:
        changed = (actor for actor in take.actors if actor not in but.actors)
        return {mark for actor in changed for mark in actor.marks_on(take.rig[view])}

    return marks(one, other) == marks(other, one)


def _can_happen(real: Take, twin: Take) -> bool:
    return all(
        keeps_clear(twin.venue, actor, twin.actors[:who] + twin.actors[who + 1 :])
        for who, actor in enumerate(twin.actors)
        if actor not in real.actors
    )
