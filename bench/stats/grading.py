"""What graders made of one model's free-text answers to one task."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final

from .interval import FAILED, PASSED, UNSCORED, Count, Share, count_of
from .sample import Sample

_COUNTS: Final = {True: PASSED, False: FAILED, None: UNSCORED}


@dataclass(slots=True)
class GraderSums:
    score: Share = field(default_factory=Share)
    """The task's, if this grader were the only one."""
    said: Counter[bool | None] = field(default_factory=Counter)
    """Of the samples that any grader saw."""


class GradingSums:
    def __init__(self, graders: Iterable[str]) -> None:
        self.decided = self.disputed = 0
        self._sums = {grader: GraderSums() for grader in graders}
        self._heard: set[str] = set()

    @property
    def by_grader(self) -> dict[str, GraderSums]:
        return {grader: sums for grader, sums in self._sums.items() if grader in self._heard}

    def add(self, samples: Sequence[Sample]) -> None:
        """All the samples of one item."""
        for grader, sums in self._sums.items():
            item = Count()
            for sample in samples:
                said = next(
                    (grade.passed for grade in sample.grades if grade.model == grader), None
                )
                sums.said[said] += bool(sample.grades)
                item = item.plus(_COUNTS[said] if sample.grades else count_of(sample.status))
            sums.score.add(item)
        for sample in (sample for sample in samples if sample.grades):
            self._heard.update(grade.model for grade in sample.grades)
            self.decided += sample.status != "undecided"
            self.disputed += {True, False} <= {g.passed for g in sample.grades if g.counts}
