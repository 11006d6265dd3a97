"""Single steps from one landmark to the next: a thing, or a doorway just passed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from ...core.house import Thing
from ...scenes.doorways import Doorway
from ...scenes.relations.boxes import Solid
from .comparing import EXTREMES, SIDES, Extreme, extreme, side_of
from .tours import Tour

Landmark = Thing | Doorway
_GO: Final = "Go to the floor object {} it."
NEAREST: Final = _GO.format("nearest to")


class Hop(NamedTuple):
    words: str
    to: Landmark


@lru_cache(maxsize=512)
def hops_from(tour: Tour, here: Landmark) -> tuple[Hop, ...]:
    hops = _from_doorway(tour, here) if isinstance(here, Doorway) else _from_thing(tour, here)
    return tuple(hops)


def _from_thing(tour: Tour, here: Thing) -> Iterator[Hop]:
    if isinstance(here.rests_on, int):
        beneath = (t for t in tour.things if t.id == here.rests_on and tour.is_plain(t))
        yield from (Hop("Go to the object that it stands on.", thing) for thing in beneath)
        return
    others = [thing for thing in tour.standing_in(here.room) if thing != here]
    for which in EXTREMES:
        if found := _plain_extreme(tour, which, here, others):
            yield Hop(_GO.format(which), found)
    ways = [way for way in tour.ways if way.source == here.room]
    for which in EXTREMES[: len(ways)]:
        ranked = [ways[at] for at in extreme(which, here, [way.box for way in ways])]
        if ranked and ranked[0].target in tour.rooms and all(map(tour.is_shown, ranked)):
            yield Hop(f"Leave the room by the doorway {which} it.", ranked[0])


def _from_doorway(tour: Tour, here: Doorway) -> Iterator[Hop]:
    things = tour.standing_in(here.target)
    for which in EXTREMES:
        if found := _plain_extreme(tour, which, here.box, things):
            yield Hop(f"Go to the floor object {which} that doorway.", found)
    sides = {thing.id: side_of(thing, here.centre, here.ahead) for thing in things}
    for side in SIDES:
        # What stands across the line of sight is a rival on both sides.
        there = [thing for thing in things if sides[thing.id] in (side, None)]
        found = _plain_extreme(tour, "nearest to", here.box, there)
        if found and sides[found.id]:
            facing = "Facing straight in from that doorway"
            yield Hop(f"{facing}, go to the nearest floor object on your {side}.", found)


def _plain_extreme(
    tour: Tour, which: Extreme, origin: Solid, among: Sequence[Thing]
) -> Thing | None:
    ranked = [among[at] for at in extreme(which, origin, among)]
    return ranked[0] if ranked and all(map(tour.is_plain, ranked)) else None
