"""Reference retrieval: follow a chain of landmarks, and name the last."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...core.house import Thing
from ...core.question import NameKey
from ...scenes.catalogue import KINDS, blocks_ground
from ...scenes.doorways import Doorway
from ...scenes.relations.naming import name_of
from ..dice import Dice
from .hops import Hop, Landmark, hops_from
from .options import Level
from .posed import Posed
from .tours import Tour
from .words import FROM_ABOVE, is_placeless, room_words, the

_HOPS: Final[dict[Level, int]] = {"easy": 2, "hard": 4}
_FEWEST_ENDS: Final = 3
"""With fewer answers to draw among, the commonest furniture would too often be the one."""
_FLOOR_OBJECTS: Final = (
    "A floor object is anything that stands on the floor of the room that you are then in, "
    "except a rug."
)


def retrieval(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    ends: dict[Thing, list[tuple[Thing, tuple[Hop, ...]]]] = {}
    for start in tour.landmarks:
        for hops in _chains(tour, (start,), _HOPS[level]):
            crosses = any(isinstance(hop.to, Doorway) for hop in hops)
            # From a bed, a chain that stays in the room could only end at one of a few things.
            hidden = crosses or (level == "easy" and is_placeless(start))
            if isinstance(end := hops[-1].to, Thing) and hidden and _may_be_asked(tour, end):
                ends.setdefault(end, []).append((start, hops))
    if len(ends) < _FEWEST_ENDS:
        return None
    answer = dice.choice(list(ends))
    start, hops = dice.choice(ends[answer])
    text = (
        f"Start at {the(start)}. {' '.join(hop.words for hop in hops)} Which object have you "
        f"reached? {_FLOOR_OBJECTS} {FROM_ABOVE}"
    )
    rivals = sorted({name_of(thing) for thing in tour.things} - {name_of(answer)})
    candidates = {name_of(thing) for thing in tour.things if blocks_ground(thing)}
    return Posed(
        "landmarks",
        text,
        NameKey(name=name_of(answer), rivals=tuple(rivals), given=(name_of(start),)),
        tuple(f"{hop.words[:-1]}: {_reached(tour, hop.to)}." for hop in hops),
        chance=1 / len(candidates - {name_of(start)}),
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


def _may_be_asked(tour: Tour, thing: Thing) -> bool:
    """Not a kind that always has one colour, such as a plant: its name is too easily guessed."""
    varied = thing.name not in KINDS or len(KINDS[thing.name].colours) > 1
    return varied and thing in tour.nameable.get(thing.room, ())


def _reached(tour: Tour, landmark: Landmark) -> str:
    if isinstance(landmark, Doorway):
        return f"it leads into {room_words(tour, landmark.target)}"
    return the(landmark)
