"""One model's samples of one task, added up item by item."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce

from ...core.verdict import GateKind, Method
from ...tasks.table import TASKS
from ..factors import TYPE, Factors, in_order, with_groups
from ..judged.judgements import Judge, is_judgeable, lacks_judge, needs_judge
from ..question_facts import QuestionFacts, is_question
from ..results import Status
from .answers import Answers, AnswerSums, Chance, chance_of_items
from .grading import GradingSums
from .interval import FAILED, PASSED, UNSCORED, Count, Estimate, Share, count_of
from .sample import Sample
from .strategy import StrategySums


@dataclass(slots=True)
class Group:
    """The samples of a level, or of a whole task."""

    items: int = 0
    counts: Counter[Status] = field(default_factory=Counter)
    lacks_judge: bool = False
    answers: AnswerSums | None = None
    """None unless they are replies to questions."""
    passes: Share = field(default_factory=Share)
    _outcome: Share = field(default_factory=Share)
    _progress: Share = field(default_factory=Share)

    def add(self, samples: Sequence[Sample], gated: Count, outcome: Count, progress: Count) -> None:
        self.items += 1
        self.counts.update(sample.status for sample in samples)
        self.passes.add(gated)
        self._outcome.add(outcome)
        self._progress.add(progress)

    @property
    def measured(self) -> bool:
        return not self.lacks_judge and self.counts.total() > unscored(self.counts)

    @property
    def gated(self) -> Estimate:
        return self.passes.estimate()

    @property
    def outcome_only(self) -> Estimate:
        return self._outcome.estimate()

    @property
    def progress(self) -> Estimate:
        return self._progress.estimate()

    @property
    def answer_figures(self) -> Answers | None:
        return self.answers.figures() if self.answers else None


@dataclass(slots=True)
class GateFailures:
    """Each count is of the samples that the gate applied to, with a failure in place of a pass."""

    kind: GateKind
    methods: set[Method] = field(default_factory=set)
    judges: set[str] = field(default_factory=set)
    """The models that were asked about it."""
    among_all: Count = field(default_factory=Count)
    among_attempts: Count = field(default_factory=Count)


class TaskResults:
    def __init__(self, task: str, judge: Judge | None = None, graders: Iterable[str] = ()) -> None:
        self.task, self._has_judge, self._ruled = task, judge is not None, False
        self.whole = Group()
        self.gates: dict[str, GateFailures] = {}
        self.passes: dict[str, Count] = {}
        """By item, as is `progress`, which stays empty for a task that has no such metric."""
        self.progress: dict[str, Count] = {}
        self.chances: dict[str, float | None] = {}
        """By item, if they are questions."""
        self.grading = GradingSums(graders if is_question(task) else ())
        self.strategy = StrategySums()
        self.has_progress = task in TASKS and TASKS[task].progress is not None
        if judge and judge.alone and is_judgeable(task):
            self.has_progress = False  # Only pixels measure it.
        self.versions: dict[str, set[str]] = defaultdict(set)
        self.has_groups = False
        """Whether a list's columns or a benchmark's folders group its samples."""
        self.verdicts = self.attempts = self.stills = 0
        self._levels: dict[str, Group] = defaultdict(Group)
        self._factors: dict[tuple[str, str], Group] = defaultdict(Group)

    def add(
        self,
        item: str,
        level: str,
        samples: Sequence[Sample],
        factors: Factors = (),
        facts: QuestionFacts | None = None,
    ) -> None:
        """All the samples of one item."""
        self.passes[item] = _sum(count_of(sample.status) for sample in samples)
        if self.has_progress:
            self.progress[item] = _sum(sample.progress for sample in samples)
        if is_question(self.task):
            self.chances[item] = facts.chance if facts else None
        own = (self.whole, self._levels[level], *(self._factors[one] for one in factors))
        self._add_to(own, samples, facts)
        parts: dict[tuple[str, str], list[Sample]] = defaultdict(list)
        for sample in samples:
            for one in with_groups(factors, sample.groups)[len(factors) :]:
                parts[one].append(sample)
        for one, part in parts.items():
            self._add_to([self._factors[one]], part, facts)
            self.has_groups = True
        self.grading.add(samples)
        if is_question(self.task):
            self.strategy.add(facts, samples)
        for sample in samples:
            self._add_verdict(sample)
        if needs_judge(self.task):
            self._ruled = self._ruled or any(sample.is_ruled for sample in samples)
            counts = self.whole.counts
            lacks = lacks_judge(self.task, counts, ruled=self._ruled, has_judge=self._has_judge)
            for group in (self.whole, *self._levels.values(), *self._factors.values()):
                group.lacks_judge = lacks

    @property
    def judges(self) -> list[str]:
        return sorted({judge for gate in self.gates.values() for judge in gate.judges})

    @property
    def factors(self) -> dict[tuple[str, str], Group]:
        """By name and value."""
        return {factor: self._factors[factor] for factor in in_order(self._factors)}

    @property
    def types(self) -> dict[str, Group]:
        return {value: group for (name, value), group in self.factors.items() if name == TYPE}

    def chance_at(self, k: int) -> Chance | None:
        """The pass@k of even guesses, over the same items."""
        chances = [
            chance for item, chance in self.chances.items() if self.passes[item].samples >= k
        ]
        return chance_of_items(chances, k) if chances else None

    @property
    def levels(self) -> dict[str, Group]:
        """From easiest to hardest."""
        known = TASKS[self.task].levels if self.task in TASKS else ()
        names = [*known, *sorted(self._levels.keys() - known)]
        return {name: self._levels[name] for name in names if name in self._levels}

    def _add_to(
        self, groups: Iterable[Group], samples: Sequence[Sample], facts: QuestionFacts | None
    ) -> None:
        passes = _sum(count_of(sample.status) for sample in samples)
        outcome = _sum(sample.outcome for sample in samples)
        progress = _sum(sample.progress for sample in samples)
        for group in groups:
            group.add(samples, passes, outcome, progress)
            if is_question(self.task):
                group.answers = group.answers or AnswerSums()
                group.answers.add(facts, samples, passes)

    def _add_verdict(self, sample: Sample) -> None:
        self.verdicts += bool(sample.gates)
        self.attempts += sample.attempted
        self.stills += sample.is_still
        for part, version in sample.versions:
            self.versions[part].add(version)
        for name, kind, method, passed in sample.gates:
            if (gate := self.gates.get(name)) is None:
                gate = self.gates[name] = GateFailures(kind)
            failure = UNSCORED if passed is None else FAILED if passed else PASSED
            gate.methods.add(method)
            if method == "judge" and sample.judge:
                graders = [grade.model for grade in sample.grades if grade.counts]
                gate.judges.update(graders or [sample.judge])
            gate.among_all = gate.among_all.plus(failure)
            if sample.attempted:
                gate.among_attempts = gate.among_attempts.plus(failure)


def unscored(counts: Counter[Status]) -> int:
    return counts.total() - counts["pass"] - counts["fail"]


def _sum(counts: Iterable[Count]) -> Count:
    return reduce(Count.plus, counts)
