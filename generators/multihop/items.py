"""An index's level, type, house and question."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Final, NamedTuple, get_args

from ...core.errors import UsageError
from ...core.house import House
from ...core.item import Item
from ...core.question import Question
from ...scenes.sources import scene_for
from ..dice import Dice, digest
from ..questions.items import question_item
from .counterfactuals import counterfactual
from .localization import localization
from .metadata import tour_text
from .options import TYPES, Level, MultihopOptions
from .posed import Posed
from .retrieval import retrieval
from .routes import route_planning
from .tours import Tour, tour_of

TASK: Final = "spatial-multihop"
_POSERS: Final[dict[str, Callable[[Tour, Level, Dice], Posed | None]]] = dict(
    zip(TYPES, (localization, retrieval, route_planning, counterfactual), strict=True)
)
_SHARING: Final = 4
"""Questions of each type that are asked of one walk."""
_ROOMS: Final[dict[Level, range]] = {"easy": range(4, 6), "hard": range(6, 10)}
_FEWEST_ROOMS: Final = 2
_HOUSES: Final = 24
"""That are tried for one question. The later half may have fewer rooms than the level asks."""
_DRAWS: Final = 3
"""For a question that the walk has not been asked yet."""


class _Block(NamedTuple):
    """The indices that share their walks."""

    scenes: str | None
    seed: int
    number: int
    level: Level


def make_item(seed: int, index: int, options: MultihopOptions | None = None) -> Item:
    """Consecutive indices cycle through the levels and types."""
    options = options or MultihopOptions()
    if options.source:
        from ..questions import vsi

        only = options.model_dump(include={"level", "type", "evidence"})
        return vsi.make_item(options.source, seed, index, **only)
    levels = [options.level] if options.level else get_args(Level)
    cells = list(product([options.type] if options.type else TYPES, levels))
    turn, first = divmod(index, len(cells))
    number, slot = divmod(turn, _SHARING)
    # A user's few houses may have no question of one cell. The next then takes its place.
    for spare, (type, level) in enumerate(cells[first:] + cells[:first]):
        for attempt in range(_HOUSES):
            block = _Block(options.scenes, seed, number, level)
            if (tour := _tour(block, attempt)) and (
                posed := _posed(tour, (seed, number, attempt, spare), type, level, slot)
            ):
                return _item(tour, posed, type, level, seed, index, options)
    wanted = " ".join(filter(None, (options.level, options.type, "question")))
    raise UsageError(
        f"{options.scenes or 'the embedded houses'}: no {wanted} was found in {_HOUSES} walks; "
        "a house needs several furnished rooms that are joined by open doorways"
    )


def set_size(options: MultihopOptions) -> int | None:
    if not options.source:
        return None
    from ..questions import vsi

    return vsi.count(options.source, options.level, options.type)


standard_count = set_size


def _tour(block: _Block, attempt: int) -> Tour | None:
    key = (TASK, block.seed, block.number, block.level, attempt)
    house = _house(block.scenes, Dice(*key).integer(0, 2**40))
    rooms = _ROOMS[block.level]
    return _walked(
        house, rooms if attempt < _HOUSES // 2 else range(_FEWEST_ROOMS, rooms.stop), key
    )


def _house(scenes: str | None, seed: int) -> House:
    """A user's is read each time, since the file may have changed."""
    house = scene_for(scenes, seed, floors=1)[1] if scenes else _embedded(seed)
    if not isinstance(house, House):
        raise UsageError(f"{house.path}: a mesh names no rooms or things; {TASK} needs ProcTHOR")
    return house


@lru_cache(maxsize=2 * _HOUSES)
def _embedded(seed: int) -> House:
    from ...scenes.houses import make_house

    return make_house(seed, floors=1)


@lru_cache(maxsize=2 * _HOUSES)
def _walked(house: House, rooms: range, key: tuple[object, ...]) -> Tour | None:
    return tour_of(house, rooms, Dice(*key, "walk"))


@lru_cache(maxsize=1024)
def _posed(tour: Tour, key: tuple[int, ...], type: str, level: Level, slot: int) -> Posed | None:
    """It differs from those of the earlier slots. A walk that has run dry is asked no more."""
    earlier = [_posed(tour, key, type, level, before) for before in range(slot)]
    asked = [posed.text for posed in earlier if posed]
    for draw in range(_DRAWS if len(asked) == slot else 0):
        posed = _POSERS[type](tour, level, Dice(TASK, *key, type, level, slot, draw))
        if posed is None or posed.text not in asked:
            return posed
    return None


def _item(
    tour: Tour,
    posed: Posed,
    type: str,
    level: Level,
    seed: int,
    index: int,
    options: MultihopOptions,
) -> Item:
    question = Question(
        type=type,
        frame=posed.frame,
        text=posed.text,
        options=posed.options,
        key=posed.key,
        chance=posed.chance,
        labels=posed.labels,
        chain=posed.chain,
        media=(tour.clip,),
        metadata=tour_text(tour),
        evidence=options.evidence,
        house=tour.house,
    )
    # A source's path is left out, so that moving it changes no id.
    chosen = options.model_dump(exclude_defaults=True, exclude={"scenes"})
    content = [question.metadata] if options.scenes else []
    return question_item(
        question,
        task=TASK,
        id=f"{TASK}-{digest(TASK, chosen, seed, index, *content)[:12]}",
        level=level,
        seed=seed,
        index=index,
        settings={"template": posed.template}
        | options.model_dump(include={"scenes"}, exclude_none=True),
    )
