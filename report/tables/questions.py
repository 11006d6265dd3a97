"""The columns that only a report of questions has, and the table of groups."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from ...bench.stats.answers import Answers
from ...bench.stats.entry import Entry
from ...bench.stats.groups import GroupScore, group_scores
from ...bench.stats.ranking import Ranking
from .. import figures
from . import columns
from .table import Column, Line, Value

_Cell = tuple[str, list[Value]]


class Grouped(NamedTuple):
    entry: Entry
    task: str
    group: GroupScore


def groups(ranking: Ranking) -> Iterator[Grouped]:
    for entry in ranking.entries:
        for task, results in entry.tasks.items():
            yield from (Grouped(entry, task, group) for group in group_scores(results))


def answer_columns(pick: Callable[[Line], Answers | None]) -> list[Column[Line]]:
    """The first is chance."""

    def column(title: str | None, *fields: str, read: Callable[[Answers], _Cell]) -> Column[Line]:
        blank: _Cell = figures.NOTHING, [None] * len(fields)
        return Column(title, fields, lambda line: read(its) if (its := pick(line)) else blank)

    return [
        column("Chance", "chance", "chance_items", read=_chance),
        column("Wrong", "wrong", read=lambda answers: _count(answers.wrong)),
        column("No answer", "no_answer", read=lambda answers: _count(answers.no_answer)),
        column(
            "Relative accuracy",
            *("relative_accuracy_low", "relative_accuracy_high", "numeric_items"),
            read=_accuracy,
        ),
        column(None, "model_labelled_items", read=lambda answers: _count(answers.model_labelled)),
    ]


def _chance(answers: Answers) -> _Cell:
    return figures.chance(answers.chance), [answers.chance.value, answers.chance.items]


def _count(count: int) -> _Cell:
    return f"{count:,}", [count]


def _accuracy(answers: Answers) -> _Cell:
    ends = answers.relative_accuracy.score if answers.relative_accuracy else (None, None)
    return figures.accuracy(answers), [*ends, answers.numeric_items]


_COUNTS: Final[list[Column[Grouped]]] = columns.counts(lambda line: line.group.counts)
GROUP: Final[list[Column[Grouped]]] = [
    Column("Group", ("by", "group"), lambda line: (line.group.label, [*line.group[:2]]), False),
    columns.score("Score", "score", lambda line: line.group.score),
    columns.interval(lambda line: line.group.score),
    columns.number("Items", "items", lambda line: line.group.items),
    *_COUNTS,
]
