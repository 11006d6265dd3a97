"""The suites: which items of which tasks each one holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final

from ..core.errors import UsageError
from ..core.item import Item
from .generate import Order, check_order
from .suite_math import choose_math

_ABSTRACT: Final = ("maze", "sudoku", "arc", "math")
_NAVIGATION: Final = ("nav-last-mile", "nav-top-down", "nav-3d", "nav-slag")
_PHYSICS: Final = ("physics-concepts", "physics-sports")
PAPER_TASKS: Final = (*_ABSTRACT, *_NAVIGATION, *_PHYSICS)

SUITES: Final[Mapping[str, Mapping[str, int | None]]] = {
    "mmgr": dict.fromkeys(PAPER_TASKS),
    "mini": {
        **dict.fromkeys(_ABSTRACT, 2),
        **dict.fromkeys(_NAVIGATION, 1),
        "physics-concepts": 2,
        "physics-sports": 1,
    },
}
"""By task: how many items of each level, or None for the whole standard set. So `mini` is a part
of `mmgr`."""
_OPTIONS: Final = {"aspect": _ABSTRACT, "scenes": _NAVIGATION, "source": (), "data": ()}
"""Each with the tasks that take it as it is. The last two choose the math problems."""


@dataclass(frozen=True)
class Part:
    order: Order
    options: Mapping[str, Any]
    indices: tuple[int, ...]

    @property
    def task(self) -> str:
        return self.order.task.name


@dataclass(frozen=True)
class Suite:
    parts: tuple[Part, ...]
    fallback: str = ""
    """Why math is our own word problems, if nobody asked for them."""

    def items(self) -> Iterator[Item]:
        return (part.order.item_at(index) for part in self.parts for index in part.indices)


def check_suite(name: str, count: int | None, seed: int, options: Mapping[str, Any]) -> Suite:
    """`count` is the most items of each task."""
    for option in options.keys() - _OPTIONS.keys():
        raise UsageError(
            f"the suite {name} has no option {option!r}, which is for a single task; its options "
            f"are: {', '.join(_OPTIONS)}"
        )
    chosen = {
        task: {option: options[option] for option in options if task in _OPTIONS[option]}
        for task in SUITES[name]
    }
    check_order("maze", count, seed, chosen["maze"])  # A slip is named before any download.
    math, fallback = choose_math(options.get("source"), options.get("data"))
    chosen["math"] |= math
    parts = []
    for task, per_level in SUITES[name].items():
        order = check_order(task, None, seed, chosen[task])
        if order.count != order.task.default_count:
            raise UsageError(
                f"{task} has only {order.count} of the suite's {order.task.default_count} items, "
                "so a file of it is cut short; name a whole copy with --data"
            )
        parts.append(Part(order, chosen[task], _indices(order, per_level)[:count]))
    return Suite(tuple(parts), fallback)


def refuse_exclusion(name: str) -> UsageError:
    return UsageError(
        f"the suite {name} is a fixed set, so nothing can be excluded from it; keep it out of your "
        "other items instead: framegate generate TASK --exclude SUITE_FOLDER"
    )


def _indices(order: Order, per_level: int | None) -> tuple[int, ...]:
    if per_level is None:
        return tuple(range(order.count))
    wanted = per_level * len(order.task.levels)
    if order.set_size is None:  # The levels of a set with no end take turns.
        return tuple(range(wanted))
    taken: Counter[str] = Counter()
    indices = []
    for index, item in enumerate(order.items()):
        if taken[item.level] < per_level:
            taken[item.level] += 1
            indices.append(index)
        if len(indices) == wanted:
            break
    return tuple(indices)
