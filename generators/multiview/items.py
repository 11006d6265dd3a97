"""An index's template, scene and question."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import Final

from ...core.item import Item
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
"""In one hall, before the next is tried."""
_HALLS: Final = 300
"""That are tried. The rarest question fits one take in about fifty, so the halls never run out."""
_CAMERAS: Final = (2, 2, 3, 3, 4)


def make_item(seed: int, index: int, options: MultiviewOptions | None = None) -> Item:
    """Consecutive indices cycle through the templates. One round of them shares its takes."""
    options = options or MultiviewOptions()
    if options.source:
        from ..questions import mvvbench

        only = options.model_dump(include={"level", "type", "evidence"})
        return mvvbench.make_item(options.source, seed, index, **only)
    rows = rows_for(options)
    block, place = divmod(index, len(rows))
    row = rows[place]
    name = row.template.__name__
    slot = Dice(TASK, seed, name, block // _SLOTS).shuffled(range(_SLOTS))[block % _SLOTS]
    for hall, number in product(range(_HALLS), range(_TAKES)):
        key = TASK, seed, block, hall
        take = _take(_venue(key), (*key, number))
        if take and (found := find(take, row.template, slot, Dice(*key, number, name))):
            query, proof = found
            chosen = options.model_dump(exclude_defaults=True)
            return question_item(
                question_from(proof, query, row.type, options.evidence),
                task=TASK,
                id=f"{TASK}-{digest(TASK, chosen, seed, index)[:12]}",
                level=row.level,
                seed=seed,
                index=index,
                settings={"template": name, "views": proof.real.take.designated},
            )
    raise RuntimeError(f"no {name} question was found in {_HALLS} halls")


def set_size(options: MultiviewOptions) -> int | None:
    if not options.source:
        return None
    from ..questions import mvvbench

    return mvvbench.count(options.source, options.level, options.type, options.evidence)


standard_count = set_size


def left_out(options: MultiviewOptions) -> list[str]:
    if not options.source:
        return []
    from ..questions import mvvbench

    return mvvbench.left_out(options.source, options.level, options.type, options.evidence)


@lru_cache(maxsize=6)
def _venue(key: tuple[object, ...]) -> Venue:
    from ...scenes.houses.hall import make_hall

    return Venue(make_hall(Dice(*key).integer(0, 2**40)), Dice(*key, "venue"))


@lru_cache(maxsize=4 * _TAKES)
def _take(venue: Venue, key: tuple[object, ...]) -> Take | None:
    dice = Dice(*key, "take")
    setup = set_up(venue, dice.choice(_CAMERAS), dice)
    take = cast_take(venue, setup, dice) if setup else None
    return directed(take, dice) if take else None
