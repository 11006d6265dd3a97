"""What is ranked: one contender's outputs of one modality, and their figures over all tasks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, Decimal
from pathlib import Path
from typing import Final, NamedTuple

from ...core.item import Modality
from ...core.money import ZERO
from ...tasks.table import TASKS, Ability
from ..contender import Contender
from ..judged.judgements import is_judgeable
from ..question_facts import is_question
from ..results import Row, Status
from ..sets import TaskSet
from .answers import Answers, mean_answers
from .interval import Estimate, mean_of
from .sample import Sample
from .task_results import TaskResults, unscored

_PER_PASS_STEP: Final = Decimal("0.000001")


class Cost(NamedTuple):
    total: Decimal
    least_per_pass: Decimal | None
    """If every unscored sample had passed. None if even then there would be no pass."""
    most_per_pass: Decimal | None
    """By the passes that are certain. None if there is none."""


class Summary(NamedTuple):
    """Of one task, or of several that weigh the same. The scores are None if none was measured."""

    tasks: tuple[str, ...]
    """Those with samples, which make up the scores."""
    items: int
    counts: Counter[Status]
    gated: Estimate | None
    outcome_only: Estimate | None
    not_bought: int
    """Samples that were planned, until the budget or the precision ended the task."""
    cost: Cost | None
    answers: Answers | None = None
    """None unless one of the tasks is a question task."""

    @property
    def cost_per_sample(self) -> Decimal | None:
        """Unlike the total, it does not depend on how many samples a model was given."""
        return _each(self.cost.total, self.counts.total()) if self.cost else None


@dataclass(eq=False)
class Entry:
    label: str
    """Its name, with whatever tells it from the report's other entries."""
    run: Path
    contender: Contender
    modality: Modality | None
    """None for a `score` run without a single output."""
    tasks: dict[str, TaskResults]
    sets: Mapping[str, TaskSet] = field(default_factory=dict)
    """By task: the items that it was given, whether or not it has a sample of each."""

    @property
    def judge_only(self) -> bool:
        """A judge's opinion stands in some of its scores where pixels could have decided."""
        judge = self.contender.judge
        return judge is not None and judge.alone and any(map(is_judgeable, self.tasks))

    @property
    def has_questions(self) -> bool:
        return any(map(is_question, self.tasks))

    @property
    def unjudged_tasks(self) -> list[str]:
        """Those that lack their judge. They enter no mean and no comparison."""
        return [task for task, results in self.tasks.items() if results.whole.lacks_judge]

    def summary(self, tasks: Sequence[str] | None = None) -> Summary:
        names = list(self.tasks) if tasks is None else tasks
        groups = {name: self.tasks[name].whole for name in names if self.tasks[name].whole.items}
        counts = sum((group.counts for group in groups.values()), Counter[Status]())
        items = sum(group.items for group in groups.values())
        groups = {name: group for name, group in groups.items() if not group.lacks_judge}
        measured = any(group.measured for group in groups.values())
        asked = [group.answers for group in groups.values() if group.answers]
        in_mean = sum(group.items for group in groups.values())
        return Summary(
            tasks=tuple(groups),
            items=items,
            counts=counts,
            gated=mean_of([g.gated for g in groups.values()]) if measured else None,
            outcome_only=mean_of([g.outcome_only for g in groups.values()]) if measured else None,
            not_bought=sum(map(self._not_bought, names)),
            cost=self._cost(names, counts),
            answers=mean_answers(asked, in_mean) if asked else None,
        )

    def ability(self, ability: Ability) -> Summary:
        # A picture or a text has no order of frames to be judged.
        if ability == "temporal" and self.modality != "video":
            return self.summary([])
        tasks = (task for task in self.tasks if task in TASKS and task not in self.unjudged_tasks)
        return self.summary([task for task in tasks if ability in TASKS[task].abilities])

    def holds(self, row: Row, sample: Sample) -> bool:
        """Whether this sample of its contender counts in its figures."""
        fits = self.contender.modality is not None or sample.modality in (self.modality, None)
        return fits and row.task in self.tasks and row.item in self.tasks[row.task].passes

    def _not_bought(self, task: str) -> int:
        return max(self.contender.planned.get(task, 0) - self.tasks[task].whole.counts.total(), 0)

    def _cost(self, tasks: Sequence[str], counts: Counter[Status]) -> Cost | None:
        if (costs := self.contender.costs) is None:
            return None
        total = sum((costs.get(task, ZERO) for task in tasks), ZERO)
        passes = counts["pass"]
        return Cost(total, _each(total, passes + unscored(counts)), _each(total, passes))


def _each(total: Decimal, count: int) -> Decimal | None:
    return (total / count).quantize(_PER_PASS_STEP, ROUND_CEILING) if count else None
