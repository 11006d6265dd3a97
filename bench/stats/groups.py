"""A task's scores as a whole, as the mean over its types, and by level, type and frame."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from ..factors import FRAME, TYPE
from ..results import Status
from .answers import Answers, mean_answers
from .interval import Estimate, mean_of_strata
from .task_results import Group, TaskResults

ALL: Final = "all"
OVER_TYPES: Final = "mean over types"
BY_ACCURACY: Final = "mean over types, numbers by relative accuracy"
LEVEL: Final = "level"
KINDS: Final = (ALL, OVER_TYPES, BY_ACCURACY, LEVEL, TYPE, FRAME)


class GroupScore(NamedTuple):
    by: str
    name: str | None
    """None for a figure of the whole task."""
    items: int
    counts: Counter[Status]
    score: Estimate | None
    answers: Answers | None

    @property
    def label(self) -> str:
        return self.by if self.name is None else f"{self.by}: {self.name}"


def is_grouped(results: TaskResults) -> bool:
    return bool(results.whole.answers or results.types or results.has_groups)


def group_scores(results: TaskResults) -> Iterator[GroupScore]:
    """Nothing for a task that has no questions, no types and no groups of the user's."""
    if not is_grouped(results):
        return
    yield _of(ALL, None, results.whole)
    yield from filter(None, (mean_over_types(results), mean_by_accuracy(results)))
    if results.whole.answers or results.types or len(results.levels) > 1:
        yield from (_of(LEVEL, *level) for level in results.levels.items())
    yield from (_of(*factor, group) for factor, group in results.factors.items())


def kind_order(group: GroupScore) -> tuple[int, str]:
    """Ours first, and then the user's."""
    return KINDS.index(group.by) if group.by in KINDS else len(KINDS), group.by


def mean_over_types(results: TaskResults) -> GroupScore | None:
    """Of a question task. Each type weighs the same, and one with nothing scored is 0% to 100%."""
    types = list(results.types.values())
    if not (sums := [group.answers for group in types if group.answers]):
        return None
    items = sum(group.items for group in types)
    return GroupScore(
        OVER_TYPES,
        None,
        items,
        sum((group.counts for group in types), Counter[Status]()),
        mean_of_strata([group.passes for group in types]) if results.whole.measured else None,
        mean_answers(sums, items),
    )


def mean_by_accuracy(results: TaskResults) -> GroupScore | None:
    """None unless a question is numeric."""
    mean = mean_over_types(results)
    if not (mean and mean.answers and mean.answers.numeric_items):
        return None
    credits = [group.answers.credit for group in results.types.values() if group.answers]
    return mean._replace(by=BY_ACCURACY, score=mean.score and mean_of_strata(credits))


def _of(by: str, name: str | None, group: Group) -> GroupScore:
    score = group.gated if group.measured else None
    return GroupScore(by, name, group.items, group.counts, score, group.answer_figures)
