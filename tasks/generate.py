"""Making items: check the options, then hand over to the task's generator."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from ..core.errors import UsageError
from ..core.item import Item, first_problem
from .table import Task, find_task


@dataclass(frozen=True)
class Order:
    """A checked call."""

    task: Task
    count: int
    item_at: Callable[[int], Item]
    set_size: int | None
    """None if every index has an item."""
    left_out: tuple[str, ...] = ()
    """The rows of a user's source that have no item, each with the reason."""

    def items(self) -> Iterator[Item]:
        return (self.item_at(index) for index in range(self.count))


def generate(
    task: str, *, count: int | None = None, seed: int = 0, **options: Any
) -> Iterator[Item]:
    return check_order(task, count, seed, options).items()


def check_order(task: str, count: int | None, seed: int, options: Mapping[str, Any]) -> Order:
    """With no count, it is for the task's standard set."""
    row = find_task(task)
    seed = _whole_number("seed", seed)
    if count is not None and (count := _whole_number("count", count)) < 0:
        raise UsageError(f"count cannot be negative, and is {count}")
    chosen = parse_options(row, options)
    generator = row.generator()
    if count is None:
        count = _asked(generator, "standard_count", chosen) or row.default_count
    most = _asked(generator, "set_size", chosen)
    left_out = tuple(getattr(generator, "left_out", lambda _: ())(chosen))
    if most is not None and count > most:
        why = f"; {len(left_out)} left out, such as {left_out[0]}" if left_out else ""
        raise UsageError(f"count is {count}, but there are only {most} such {row.name} items{why}")
    return Order(row, count, lambda index: generator.make_item(seed, index, chosen), most, left_out)


def _asked(generator: object, question: str, options: object) -> int | None:
    """Only a generator that draws on a finite set has these functions."""
    size: int | None = getattr(generator, question, lambda _: None)(options)
    return size


def _whole_number(name: str, value: int) -> int:
    try:
        return operator.index(value)  # Also turns NumPy's integers into ones that JSON can hold.
    except TypeError:
        raise UsageError(f"{name} must be a whole number, not {value!r}") from None


def parse_options(task: Task, options: Mapping[str, Any]) -> object:
    record = task.options()
    known = inspect.signature(record).parameters
    for name in options:
        if name not in known:
            raise UsageError(
                f"{task.name} has no option {name!r}; its options are: {', '.join(known)}"
            )
    try:
        return record(**options)
    except ValidationError as error:
        raise UsageError(f"bad {task.name} option: {first_problem(error)}") from None
