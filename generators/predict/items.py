"""An item: a plan is drawn, and houses are searched until one of them meets it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from ...core.dice import Dice, digest
from ...core.errors import UsageError
from ...core.house import House
from ...core.item import Item
from ...scenes.houses import make_house
from ...scenes.sources import scene_for
from ..questions.items import question_item
from .attachments import find_attachment
from .directions import find_direction
from .distances import find_distance
from .evidence import question_from
from .occlusions import find_occlusion
from .options import PredictOptions, Relation
from .plan import Found, Plan, draw_plan
from .site import Site
from .staging import recoloured, restaged

TASK: Final = "spatial-predict"
_SEARCHES: Final[dict[Relation, Callable[[Site, Plan, Dice], Found | None]]] = {
    "direction": find_direction,
    "distance": find_distance,
    "occlusion": find_occlusion,
    "attachment": find_attachment,
}
_ROUNDS: Final = 8
_HOUSES_AT_HAND: Final = 6
"""So many rounds of the types search the same few houses first, and share what was seen there."""
_MOST_HOUSES: Final = 60
_HOUSES_A_PLAN: Final = 12
"""After so many, a plan counts as one that the houses cannot meet, and another is drawn."""


def make_item(seed: int, index: int, options: PredictOptions | None = None) -> Item:
    """Consecutive indices cycle through the types. Evidence changes only what is shown."""
    options = options or PredictOptions()
    if options.source:
        from ..questions import spacecast

        chosen = options.model_dump(include={"level", "type", "evidence"})
        return spacecast.make_item(options.source, seed, index, **chosen)
    types = options.types()
    type = types[index % len(types)]
    dice = Dice(TASK, type.name, seed, index)
    at_hand = dice.shuffled(range(_HOUSES_AT_HAND))
    plan = draw_plan(type, dice)
    for searched, house in enumerate([*at_hand, *range(_HOUSES_AT_HAND, _MOST_HOUSES)]):
        if searched and not searched % _HOUSES_A_PLAN:
            plan = draw_plan(type, dice)
        site = _site_for(options.scenes, seed, index // (_ROUNDS * len(types)), house)
        if found := _SEARCHES[type.relation](site, replace(plan, houses_searched=searched), dice):
            key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
            return question_item(
                question_from(found, type, options.evidence),
                task=TASK,
                id=f"{TASK}-{digest(*key)[:12]}",
                level=type.level,
                seed=seed,
                index=index,
                settings={"evidence": options.evidence},
            )
    raise UsageError(
        f"{options.scenes or 'our houses'}: no room allows a question of the type {type.name}; "
        "add houses with more furniture, or choose another type"
    )


def set_size(options: PredictOptions) -> int | None:
    if not options.source:
        return None
    from ..questions import spacecast

    return spacecast.count(options.source, options.level, options.type)


standard_count = set_size


def _site_for(scenes: str | None, seed: int, block: int, number: int) -> Site:
    house_seed = int(digest(TASK, "house", seed, block, number)[:12], 16)
    if scenes is None:
        return _own_site(house_seed)
    _, record = scene_for(scenes, house_seed, floors=1)
    if not isinstance(record, House):
        raise UsageError(
            f"{record.path}: a mesh names no objects to ask about; give ProcTHOR houses"
        )
    return _given_site(record)


@lru_cache(maxsize=_HOUSES_A_PLAN)
def _own_site(seed: int) -> Site:
    return Site(restaged(make_house(seed, floors=1), Dice(TASK, "staging", seed)))


@lru_cache(maxsize=_HOUSES_A_PLAN)
def _given_site(house: House) -> Site:
    return Site(recoloured(house, Dice(TASK, "staging")))
