"""Which tables there are, and what each holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from ...bench.stats.entry import Entry, Summary
from ...bench.stats.interval import Estimate
from ...bench.stats.ranking import Ranking
from ...bench.stats.task_results import GateFailures, Group
from ...core.money import dollars
from ...tasks.table import ABILITIES
from .. import figures
from . import columns
from .questions import GROUP, answer_columns, groups
from .table import AnyTable, Column, Table, Value


class _Scored(NamedTuple):
    entry: Entry
    summary: Summary
    name: str = ""
    """Of its task or ability."""


class _Priced(NamedTuple):
    entry: Entry
    summary: Summary
    on_frontier: bool | None


class _Level(NamedTuple):
    entry: Entry
    task: str
    name: str
    group: Group


class _Gate(NamedTuple):
    entry: Entry
    task: str
    name: str
    gate: GateFailures


def _models(ranking: Ranking) -> Iterator[_Scored]:
    return (_Scored(entry, entry.summary()) for entry in ranking.entries)


def _tasks(ranking: Ranking) -> Iterator[_Scored]:
    return (_Scored(e, e.summary([task]), task) for e in ranking.entries for task in e.tasks)


def _abilities(ranking: Ranking) -> Iterator[_Scored]:
    return (_Scored(e, e.ability(name), name) for e in ranking.entries for name in ABILITIES)


def _costs(ranking: Ranking) -> Iterator[_Priced]:
    unbeaten = ranking.frontier
    for entry, summary, _ in _models(ranking):
        is_placed = summary.gated and summary.cost and ranking.is_ranked
        yield _Priced(entry, summary, entry in unbeaten if is_placed else None)


def _levels(ranking: Ranking) -> Iterator[_Level]:
    for entry in ranking.entries:
        for task, results in entry.tasks.items():
            yield from (_Level(entry, task, *level) for level in results.levels.items())


def _gates(ranking: Ranking) -> Iterator[_Gate]:
    for entry in ranking.entries:
        for task, results in entry.tasks.items():
            yield from (_Gate(entry, task, *gate) for gate in results.gates.items())


def _by_task(ranking: Ranking) -> list[Column[_Scored]]:
    def column(task: str) -> Column[_Scored]:
        def pick(line: _Scored) -> Estimate | None:
            return line.entry.summary([task]).gated if task in line.entry.tasks else None

        def read(line: _Scored) -> tuple[str, list[Value]]:
            results = line.entry.tasks.get(task)
            answers = results and results.whole.answer_figures
            beside = f", chance {figures.chance(answers.chance)}" if answers else ""
            return figures.score(pick(line)) + beside, []

        return Column(task, (), read)

    tasks = sorted({task for entry in ranking.entries for task in entry.tasks})
    return [column(task) for task in tasks if len(tasks) > 1]


def _methods(gate: GateFailures) -> str:
    judge = f"judge ({', '.join(sorted(gate.judges))})" if gate.judges else "judge"
    return ", ".join(judge if method == "judge" else method for method in sorted(gate.methods))


def _if_measured(group: Group, estimate: Estimate) -> Estimate | None:
    return estimate if group.measured else None


_MODEL: Final[list[Column[Any]]] = [
    columns.words("Model", "model", lambda line: line.entry.label),
    columns.words(None, "modality", lambda line: line.entry.modality),
]
_TASK: Final[Column[Any]] = columns.words("Task", "task", lambda line: line.task)
_SCORE: Final[list[Column[Any]]] = [
    columns.score("Score", "score", lambda line: line.summary.gated),
    columns.interval(lambda line: line.summary.gated),
]
_PER_PASS: Final[Column[Any]] = columns.per_pass(lambda line: line.summary)
_SUMMARY: Final[list[Column[_Scored]]] = [
    *_SCORE,
    columns.score("Outcome only", "outcome_only", lambda line: line.summary.outcome_only),
    columns.number("Items", "items", lambda line: line.summary.items),
    *columns.counts(lambda line: line.summary.counts),
    columns.number(None, "not_bought", lambda line: line.summary.not_bought),
    _PER_PASS,
]
_ABILITY: Final[list[Column[_Scored]]] = [
    columns.words("Ability", "ability", lambda line: line.name),
    columns.words("Tasks", "tasks", lambda line: ", ".join(line.summary.tasks) or None),
    *_SCORE,
    *columns.counts(lambda line: line.summary.counts),
]
_LEVEL_COUNTS: Final[list[Column[_Level]]] = columns.counts(lambda line: line.group.counts)
_LEVEL: Final[list[Column[_Level]]] = [
    columns.words("Level", "level", lambda line: line.name),
    columns.score("Score", "score", lambda line: _if_measured(line.group, line.group.gated)),
    columns.interval(lambda line: _if_measured(line.group, line.group.gated)),
    columns.number("Items", "items", lambda line: line.group.items),
    *_LEVEL_COUNTS,
]
_GATE: Final[list[Column[_Gate]]] = [
    Column(
        "Gate",
        ("gate",),
        lambda line: (figures.gate_name(line.name, line.gate), [line.name]),
        False,
    ),
    columns.words("Kind", "kind", lambda line: line.gate.kind),
    columns.words(None, "methods", lambda line: _methods(line.gate)),
    columns.number("Verdicts", "verdicts", lambda line: line.gate.among_all.samples),
    columns.failures("Failed", "", lambda line: line.gate.among_all),
    columns.number("Attempts", "attempts", lambda line: line.gate.among_attempts.samples),
    columns.failures("Attempts failed", "attempts_", lambda line: line.gate.among_attempts),
]
_YES_OR_NO: Final = {True: "yes", False: "no", None: figures.NOTHING}
_COST: Final[list[Column[_Priced]]] = [
    *_SCORE,
    columns.number("Samples", "samples", lambda line: line.summary.counts.total()),
    columns.money(
        "Cost", "cost", lambda line: line.summary.cost.total if line.summary.cost else None, dollars
    ),
    columns.money(
        "Cost per sample",
        "cost_per_sample",
        lambda line: line.summary.cost_per_sample,
        figures.rounded,
    ),
    _PER_PASS,
    Column(
        "On the frontier",
        ("on_frontier",),
        lambda line: (_YES_OR_NO[line.on_frontier], [line.on_frontier]),
        False,
    ),
]

_ANSWERS: Final[list[Column[Any]]] = answer_columns(lambda line: line.summary.answers)
_TASK_NAME: Final[Column[_Scored]] = columns.words("Task", "task", lambda line: line.name)

TABLES: Final[tuple[AnyTable, ...]] = (
    Table("leaderboard", _models, [*_MODEL, *_SUMMARY], _by_task, _ANSWERS),
    Table("tasks", _tasks, [*_MODEL, _TASK_NAME, *_SUMMARY], of_questions=_ANSWERS),
    Table(
        "levels",
        _levels,
        [*_MODEL, _TASK, *_LEVEL],
        of_questions=answer_columns(lambda line: line.group.answer_figures),
    ),
    Table("abilities", _abilities, [*_MODEL, *_ABILITY], of_questions=_ANSWERS[:1]),
    Table("gates", _gates, [*_MODEL, _TASK, *_GATE]),
    Table("costs", _costs, [*_MODEL, *_COST], of_questions=_ANSWERS[:1]),
)
GROUPS: Final[AnyTable] = Table(
    "groups",
    groups,
    [*_MODEL, _TASK, *GROUP],
    of_questions=answer_columns(lambda line: line.group.answers),
)
"""Only in a report of questions, or of another task with types."""
