"""The steps from what each view shows to the answer."""

from __future__ import annotations

from ..questions.phrasing import listing
from .proof import Settled
from .sightings import Sighting
from .take import Take, label_of
from .ties import Link
from .words import VERBS, article, at, person


def chain_of(settled: Settled) -> tuple[str, ...]:
    take, finding, sightings, links = settled
    seen = dict.fromkeys(_seen(take, sighting) for sighting in sightings)
    return (*seen, *map(_tied, links), finding.conclusion)


def _seen(take: Take, sighting: Sighting) -> str:
    need, view, beat = sighting
    actor = take.actors[need.who]
    if need.detail == "load" and actor.load:
        what = f" picking up {article(actor.load)}"
    elif need.detail == "deed":
        what = f" {VERBS[actor.steps[beat].deed].doing}"
    elif need.detail == "presence":
        what = ", in a hat," if actor.look.hat else ""
    elif need.outermost:
        what = f" farther to the {need.outermost} than anyone else"
    else:
        column = take.rig[view].locates(take.spot(need.who, beat)).column
        what = (" on the left", " in the middle", " on the right")[int(3 * column)]
    return f"{label_of(view)} shows {person(take, need.who)}{what} {at(beat)}."


def _tied(link: Link) -> str:
    views, shared = (
        listing(list(map(label_of, link.views))),
        listing([tie.name for tie in link.ties]),
    )
    return f"{views} both show {shared}, which fixes one camera against the other."
