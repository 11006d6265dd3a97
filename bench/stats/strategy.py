"""How often the scene-graph strategy's gates opened, and how it scored each way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Final, NamedTuple

from ..question_facts import QuestionFacts
from ..results import Status
from ..trace import Check, Fallback, Step, Trace
from .answers import AnswerSums, Chance
from .interval import Count, Estimate, Share, count_of
from .sample import Sample

WAYS: Final[dict[Step, str]] = {"answer": "with the graph", "guided": "on fallback"}
GATES: Final = ("coverage", "similarity")


class Opened(NamedTuple):
    """Samples. The second gate is reached only by those that had a target."""

    opened: int = 0
    reached: int = 0


@dataclass(slots=True)
class Way:
    """The samples that were answered in one way."""

    counts: Counter[Status] = field(default_factory=Counter)
    _passes: Share = field(default_factory=Share)
    _answers: AnswerSums = field(default_factory=AnswerSums)

    def add(self, facts: QuestionFacts | None, samples: Sequence[Sample]) -> None:
        passes = reduce(Count.plus, (count_of(sample.status) for sample in samples))
        self.counts.update(sample.status for sample in samples)
        self._passes.add(passes)
        self._answers.add(facts, samples, passes)

    @property
    def score(self) -> Estimate | None:
        return self._passes.estimate() if self.counts["pass"] or self.counts["fail"] else None

    @property
    def chance(self) -> Chance | None:
        return self._answers.figures().chance if self.counts else None


class StrategySums:
    def __init__(self) -> None:
        self.samples = 0
        self.gates = dict.fromkeys(GATES, Opened())
        self.fallbacks: Counter[Fallback] = Counter()
        self.ways = {step: Way() for step in WAYS}

    @property
    def unfinished(self) -> int:
        """Those that stopped before the step that answers."""
        return self.samples - sum(way.counts.total() for way in self.ways.values())

    def add(self, facts: QuestionFacts | None, samples: Sequence[Sample]) -> None:
        """All the samples of one item."""
        for trace in (sample.trace for sample in samples if sample.trace):
            self.samples += 1
            if trace.fallback:
                self.fallbacks[trace.fallback] += 1
            for name, check in checks_of(trace).items():
                opened, reached = self.gates[name]
                self.gates[name] = Opened(opened + check.is_open, reached + 1)
        for step, way in self.ways.items():
            if own := [one for one in samples if one.trace and one.trace.step == step]:
                way.add(facts, own)


def checks_of(trace: Trace) -> dict[str, Check]:
    """The gates that it reached."""
    both = zip(GATES, (trace.coverage, trace.similarity), strict=True)
    return {name: check for name, check in both if check}
