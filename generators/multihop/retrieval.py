"""Reference retrieval: follow a chain of landmarks, and name the last."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from ...core.house import Thing
from ...core.question import NameKey
from ...scenes.catalogue import KINDS, blocks_ground
from ...scenes.doorways import Doorway
from ...scenes.relations.naming import alike, name_of
from ..dice import Dice
from .hops import NEAREST, Hop, Landmark, hops_from
from .options import Level
from .posed import Posed
from .tours import Tour
from .words import (
    FROM_ABOVE,
    SCOPE,
    belong_together,
    clue,
    entry_words,
    is_placeless,
    room_words,
    the,
)

_HOPS: Final[dict[Level, int]] = {"easy": 2, "hard": 4}
_FEWEST_ENDS: Final = 3
"""With fewer answers to draw among, the commonest furniture would too often be the one."""
_ROOM_FILLING: Final = 1.8
"""Square metres. A bed is the nearest thing to almost all else in its room."""
_FLOOR_OBJECTS: Final = (
    "A floor object is anything that stands on the floor of the room that you are then in, "
    "except a rug."
)


def retrieval(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    ends: dict[Thing, list[tuple[Landmark, tuple[Hop, ...]]]] = {}
    named = dict.fromkeys([*tour.landmarks, *(t for ts in tour.nameable.values() for t in ts)])
    starts: list[Landmark] = [*named, *tour.entries.values()]
    for start in starts:
        # From a bed, a chain that stays in the room could only end at one of a few things.
        anywhere = isinstance(start, Doorway) or (start in tour.landmarks and is_placeless(start))
        may_stay = level == "easy" and anywhere
        for hops in _chains(tour, (start,), _HOPS[level]):
            hidden = may_stay or any(isinstance(hop.to, Doorway) for hop in hops)
            end = hops[-1].to
            if hidden and isinstance(end, Thing) and _may_be_asked(tour, end, start, hops):
                ends.setdefault(end, []).append((start, hops))
    if len(ends) < _FEWEST_ENDS:
        return None
    answer = dice.choice(list(ends))
    start, hops = dice.choice(ends[answer])
    if isinstance(start, Thing):
        where = "" if start in tour.landmarks else f" in {room_words(tour, start.room)}"
        opening = f"Start at {the(start)}{where}."
    else:
        called = clue(tour, start.target, dice, [answer])
        opening = f"Start in {entry_words(tour, start.target, called)}, and step into that room."
    text = (
        f"{opening} {' '.join(hop.words for hop in hops)} Which object have you reached? "
        f"{_FLOOR_OBJECTS} {SCOPE} {FROM_ABOVE}"
    )
    given = tuple(sorted({name_of(thing) for thing in named if the(thing) in opening}))
    rivals = sorted({name_of(thing) for thing in tour.things} - {name_of(answer)})
    candidates = {name_of(thing) for thing in tour.things if blocks_ground(thing)}
    return Posed(
        "landmarks",
        text,
        NameKey(name=name_of(answer), rivals=tuple(rivals), given=given),
        tuple(f"{hop.words[:-1]}: {_reached(tour, hop.to)}." for hop in hops),
        chance=1 / len(candidates - set(given)),
        frame="object" if " on your " in text else None,
    )


def _chains(tour: Tour, trail: tuple[Landmark, ...], hops: int) -> Iterator[tuple[Hop, ...]]:
    """None comes back to where it has been."""
    if not hops:
        yield ()
        return
    for hop in hops_from(tour, trail[-1]):
        if hop.to not in trail and not (isinstance(hop.to, Doorway) and hop.to.back in trail):
            yield from ((hop, *rest) for rest in _chains(tour, (*trail, hop.to), hops - 1))


def _may_be_asked(tour: Tour, end: Thing, start: Landmark, hops: Sequence[Hop]) -> bool:
    """Not what common sense would name, such as a green plant, or the chair at a desk."""
    if end.name in KINDS and len(KINDS[end.name].colours) == 1:
        return False
    if isinstance(start, Thing) and alike(start, end):
        return False
    if isinstance(before := hops[-2].to, Thing) and hops[-1].words == NEAREST:
        fills_room = end.size[0] * end.size[1] > _ROOM_FILLING
        if fills_room or belong_together(before, end):
            return False
    return end in tour.nameable.get(end.room, ())


def _reached(tour: Tour, landmark: Landmark) -> str:
    if isinstance(landmark, Doorway):
        return f"it leads into {room_words(tour, landmark.target)}"
    return the(landmark)
