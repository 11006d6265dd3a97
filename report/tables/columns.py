"""The kinds of column. Each takes a function that picks its figure from a line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Final

from ...bench.results import STATUSES, Status
from ...bench.stats.entry import Summary
from ...bench.stats.interval import Count, Estimate
from ...bench.stats.task_results import unscored
from .. import figures
from .table import INTERVAL, Column, Line, Value

UNKNOWN: Final = "unknown"
_Cell = tuple[str, list[Value]]


def words(title: str | None, field: str, pick: Callable[[Line], str | None]) -> Column[Line]:
    return Column(title, (field,), lambda line: (pick(line) or "none", [pick(line)]), False)


def number(title: str | None, field: str, pick: Callable[[Line], int]) -> Column[Line]:
    return Column(title, (field,), lambda line: (f"{pick(line):,}", [pick(line)]))


def counts(pick: Callable[[Line], Counter[Status]]) -> list[Column[Line]]:
    def of(status: Status) -> Column[Line]:
        return number(None, status, lambda line: pick(line)[status])

    return [
        number("Samples", "samples", lambda line: pick(line).total()),
        number("Unscored", "unscored", lambda line: unscored(pick(line))),
        *map(of, STATUSES),
    ]


def score(title: str | None, field: str, pick: Callable[[Line], Estimate | None]) -> Column[Line]:
    def read(line: Line) -> _Cell:
        estimate = pick(line)
        return figures.score(estimate), [*(estimate.score if estimate else (None, None))]

    return Column(title, _ends(field), read)


def interval(pick: Callable[[Line], Estimate | None]) -> Column[Line]:
    def read(line: Line) -> _Cell:
        estimate = pick(line)
        return figures.interval(estimate), [*(estimate.interval if estimate else (None, None))]

    return Column(INTERVAL, _ends("interval"), read)


def failures(title: str, prefix: str, pick: Callable[[Line], Count]) -> Column[Line]:
    def read(line: Line) -> _Cell:
        count = pick(line)
        numbers: list[Value] = [round(count.sure), round(count.possible - count.sure)]
        if not count.samples:
            return figures.NOTHING, [*numbers, None, None]
        return figures.percent(count.share), [*numbers, *count.share]

    return Column(title, (f"{prefix}failed", f"{prefix}undecided", *_ends(f"{prefix}rate")), read)


def money(
    title: str, field: str, pick: Callable[[Line], Decimal | None], spell: Callable[[Decimal], str]
) -> Column[Line]:
    def read(line: Line) -> _Cell:
        amount = pick(line)
        return UNKNOWN if amount is None else spell(amount), [amount]

    return Column(title, (field,), read)


def per_pass(pick: Callable[[Line], Summary]) -> Column[Line]:
    def read(line: Line) -> _Cell:
        summary = pick(line)
        cost = summary.cost if summary.tasks else None
        ends: list[Value] = [cost.least_per_pass, cost.most_per_pass] if cost else [None, None]
        return cost_per_pass(summary), ends

    return Column("Cost per pass", _ends("cost_per_pass"), read)


def cost_per_pass(summary: Summary) -> str:
    if summary.cost is None:
        return UNKNOWN
    return figures.per_pass(summary.cost if summary.tasks else None)


def _ends(field: str) -> tuple[str, str]:
    return f"{field}_low", f"{field}_high"
