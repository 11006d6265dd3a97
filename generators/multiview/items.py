"""An index's template, scene and question."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ...core.errors import UsageError
from ...core.house import House
from ...core.item import Item
from ...scenes.sources import scene_for
from ..dice import Dice, digest
from ..questions.items import question_item
from .casting import cast_take
from .directing import directed
from .options import MultiviewOptions
from .records import question_from
from .rigging import set_up
from .search import find
from .take import Take
from .templates import rows_for
from .venue import Venue

TASK: Final = "spatial-multiview"
_SLOTS: Final = 12
"""A round of places for the right option, which two, three or four options share evenly."""
_TAKES: Final = 40
"""In one room, before the next is tried."""
_HOUSES: Final = 30
_HALLS: Final = 300
"""That are tried. The rarest question fits one take in about fifty, so the halls never run out."""
_CAMERAS: Final = (2, 2, 3, 3, 4)


def make_item(seed: int, index: int, options: MultiviewOptions | None = None) -> Item:
    """Consecutive indices cycle through the templates. One round of them shares its takes."""
    options = options or MultiviewOptions()
    if options.source:
        from ..questions import mvvbench

        return mvvbench.make_item(
            options.source,
            seed,
            index,
            level=options.level,
            type=options.type,
            evidence=options.evidence,
        )
    rows = rows_for(options)
    block, place = divmod(index, len(rows))
    row = rows[place]
    name = row.template.__name__
    slot = Dice(TASK, seed, name, block // _SLOTS).shuffled(range(_SLOTS))[block % _SLOTS]
    rooms = _HOUSES if options.scenes else _HALLS
    for room in range(rooms):
        key = TASK, seed, block, room
        venue = _venue(_house(options.scenes, Dice(*key).integer(0, 2**40)), key)
        for number in range(_TAKES):
            take = _take(venue, (*key, number))
            if take and (found := find(take, row.template, slot, Dice(*key, number, name))):
                query, proof = found
                question = question_from(proof, query, row.type, options.evidence)
                # A source's path is left out, so that moving it changes no id.
                chosen = options.model_dump(exclude_defaults=True, exclude={"scenes"})
                content = [question.metadata] if options.scenes else []
                return question_item(
                    question,
                    task=TASK,
                    id=f"{TASK}-{digest(TASK, chosen, seed, index, *content)[:12]}",
                    level=row.level,
                    seed=seed,
                    index=index,
                    settings={"template": name, "views": proof.real.take.designated}
                    | options.model_dump(include={"scenes"}, exclude_none=True),
                )
    raise UsageError(
        f"{options.scenes or 'the embedded halls'}: no {row.type} question was found in {rooms} "
        "rooms; a house needs one room with some 50 square metres of open floor"
    )


def set_size(options: MultiviewOptions) -> int | None:
    if not options.source:
        return None
    from ..questions import mvvbench

    return mvvbench.count(options.source, options.level, options.type)


standard_count = set_size


def _house(scenes: str | None, seed: int) -> House:
    """A user's is read each time, since the file may have changed."""
    house = scene_for(scenes, seed, floors=1)[1] if scenes else _hall(seed)
    if not isinstance(house, House):
        raise UsageError(f"{house.path}: a mesh names no rooms or things; {TASK} needs ProcTHOR")
    return house


@lru_cache(maxsize=8)
def _hall(seed: int) -> House:
    from ...scenes.houses.hall import make_hall

    return make_hall(seed)


@lru_cache(maxsize=6)
def _venue(house: House, key: tuple[object, ...]) -> Venue:
    return Venue(house, Dice(*key, "venue"))


@lru_cache(maxsize=4 * _TAKES)
def _take(venue: Venue, key: tuple[object, ...]) -> Take | None:
    dice = Dice(*key, "take")
    setup = set_up(venue, dice.choice(_CAMERAS), dice)
    take = cast_take(venue, setup, dice) if setup else None
    return directed(take, dice) if take else None
