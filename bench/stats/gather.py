"""Turning a run's rows into entries, in one pass that holds one item's verdicts at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Final, get_args

from ...core.errors import UnreadableError
from ...core.item import Modality
from ..contender import Contender
from ..factors import TYPE, Factors
from ..question_facts import QuestionFacts
from ..results import Row
from ..runs import Run
from .entry import Entry
from .groups import is_grouped
from .sample import Sample, sample_of
from .task_results import TaskResults

MODALITIES: Final[tuple[Modality | None, ...]] = (*get_args(Modality), None)

_Item = tuple[str, str, str]
"""Task, id and level."""


def entries_of(run: Run) -> list[Entry]:
    known = run.factors(), run.questions()
    return [entry for contender in run.contenders() for entry in _entries(run, contender, *known)]


def grouped_results(run: Run, contender: Contender) -> dict[str, TaskResults]:
    """Of a `score` run's tasks with questions, types or groups, whatever the modality."""
    factors, questions = run.factors(), run.questions()
    found: dict[str, TaskResults] = {}
    has_types = any(name == TYPE for own in factors.values() for name, _ in own)
    if questions or has_types or run.has_groups:
        for (task, id, level), samples in _items(run, contender):
            if task not in found:
                found[task] = TaskResults(task, contender.judge, _graders(run))
            found[task].add(id, level, samples, factors.get(id, ()), questions.get(id))
    return {task: found[task] for task in sorted(found) if is_grouped(found[task])}


def _entries(
    run: Run,
    contender: Contender,
    factors: Mapping[str, Factors],
    questions: Mapping[str, QuestionFacts],
) -> list[Entry]:
    """A `score` run gives one for each modality. A sample that shows none counts in each."""
    found: dict[Modality | None, dict[str, TaskResults]] = defaultdict(dict)

    def add(modality: Modality | None, item: _Item, samples: list[Sample]) -> None:
        task, id, level = item
        if task not in found[modality]:
            found[modality][task] = TaskResults(task, contender.judge, _graders(run))
        found[modality][task].add(id, level, samples, factors.get(id, ()), questions.get(id))

    unplaced = []
    for item, samples in _items(run, contender):
        if contender.modality:
            add(contender.modality, item, samples)
        elif shown := {sample.modality for sample in samples} - {None}:
            for kind in shown:
                add(kind, item, [sample for sample in samples if sample.modality in (kind, None)])
        else:
            unplaced.append((item, samples))
    kinds = [kind for kind in MODALITIES if kind in found] or [contender.modality]
    for item, samples in unplaced:
        for kind in [kind for kind in kinds if item[0] in found[kind]] or kinds:
            add(kind, item, samples)

    def all_tasks(tasks: dict[str, TaskResults]) -> dict[str, TaskResults]:
        names = sorted({*tasks, *contender.planned, *(contender.costs or ())})
        return {name: tasks.get(name) or TaskResults(name) for name in names}

    entries = [
        Entry(contender.name, run.folder, contender, kind, all_tasks(found[kind])) for kind in kinds
    ]
    sets = run.item_set(contender)
    for entry in entries:
        entry.sets = sets
        entry.label += " (judge only)" * entry.judge_only
    return entries


def _graders(run: Run) -> list[str]:
    return [grader.model for grader in run.judgements.graders]


def _items(run: Run, contender: Contender) -> Iterator[tuple[_Item, list[Sample]]]:
    for item, rows in groupby(run.rows(contender), lambda row: (row.task, row.item, row.level)):
        yield item, [read_sample(run, row) for row in rows]


def read_sample(run: Run, row: Row) -> Sample:
    try:
        return sample_of(row)
    except (ValueError, KeyError, TypeError) as error:
        cause = f"the stored verdict of {row.output or row.item} cannot be read: {error!r}"
        raise UnreadableError(run.folder, cause) from error
