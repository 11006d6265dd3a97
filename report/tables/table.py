"""A table whose columns each give plain values for CSV, and rounded text for a reader."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Final, Generic, NamedTuple, TypeVar

from ...bench.stats.ranking import Ranking, Report
from ..comparisons import warnings
from ..scores import sample_notes
from ..statistics import ranking_title
from ..text import printable

Value = str | int | float | Decimal | None
"""None is a figure that was not measured, or a cost that is not known."""
Line = TypeVar("Line")
INTERVAL: Final = "95% interval"


class Column(NamedTuple, Generic[Line]):
    title: str | None
    """None leaves it out of Markdown and LaTeX."""
    fields: tuple[str, ...]
    """Its columns in CSV."""
    read: Callable[[Line], tuple[str, Sequence[Value]]]
    is_number: bool = True


class Block(NamedTuple):
    """One modality's part of a table, for a reader. No text holds a line break."""

    title: str
    header: Sequence[str]
    is_number: Sequence[bool]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


@dataclass(frozen=True)
class Table(Generic[Line]):
    name: str
    lines: Callable[[Ranking], Iterable[Line]]
    columns: Sequence[Column[Line]]
    further: Callable[[Ranking], Sequence[Column[Line]]] = lambda ranking: ()
    """Columns that depend on the runs. CSV has none, so that its header is always the same."""
    of_questions: Sequence[Column[Line]] = ()
    """Only in a report of questions. In CSV they come last, and for a reader after the interval."""

    @property
    def fields(self) -> list[str]:
        return [field for column in self.columns for field in column.fields]

    def records(self, report: Report) -> Iterator[list[Value]]:
        """The header first."""
        columns = [*self.columns, *(self.of_questions if report.has_questions else ())]
        yield [field for column in columns for field in column.fields]
        for ranking in report.rankings:
            for line in self.lines(ranking):
                yield [value for column in columns for value in column.read(line)[1]]

    def blocks(self, report: Report) -> Iterator[Block]:
        for ranking in report.rankings:
            shown = [
                c for c in (*self._arranged(ranking), *self.further(ranking)) if c.title is not None
            ]
            rows = [[printable(c.read(line)[0]) for c in shown] for line in self.lines(ranking)]
            header = [printable(column.title) for column in shown]
            numbers = [column.is_number for column in shown]
            yield Block(ranking_title(ranking), header, numbers, rows, _notes(ranking))

    def _arranged(self, ranking: Ranking) -> Sequence[Column[Line]]:
        if not (self.of_questions and ranking.has_questions):
            return self.columns
        after = 1 + [column.title for column in self.columns].index(INTERVAL)
        return [*self.columns[:after], *self.of_questions, *self.columns[after:]]


AnyTable = Table[Any]


def _notes(ranking: Ranking) -> list[str]:
    notes = [note for entry in ranking.entries for note in sample_notes(entry)]
    return [" ".join(line.split()) for line in (*notes, *warnings(ranking))]
