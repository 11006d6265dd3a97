"""Every two models of one modality, compared on the tasks whose set they share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Final, Literal

from .answers import Chance, chance_of_items, mean_chance
from .entry import Entry
from .interval import ALPHA, Count, Span
from .likeness import Unlike, is_identical, unlike_sets
from .paired import Difference, Pairing, Question, difference, holm, mean_span, pair

Measure = Literal["passes", "progress"]
MEASURES: Final[tuple[Measure, ...]] = ("passes", "progress")


@dataclass(frozen=True)
class Finding:
    measure: Measure
    tasks: tuple[str, ...]
    overall: bool
    """It covers every task that the two share and that has this measure."""
    items: int
    samples: int
    """Of both models, on those items."""
    first: Span
    second: Span
    ahead: int
    behind: int
    difference: Difference
    adjusted_p: float = 1

    @property
    def question(self) -> Question:
        if self.measure == "progress":
            return "progress"
        return "passes overall" if self.overall else "passes by task"


@dataclass(frozen=True)
class Comparison:
    first: Entry
    second: Entry
    common_items: int
    only_first: int
    only_second: int
    findings: tuple[Finding, ...]
    unlike: tuple[Unlike, ...] = ()
    on_identical: bool = False
    """Those tasks are paired too, on the items that both hold unchanged."""

    @property
    def refused(self) -> list[str]:
        """The tasks that are not paired because their sets differ."""
        return [one.task for one in self.unlike if not (self.on_identical and one.identical)]

    def winner(self, finding: Finding) -> Entry | None:
        """None if they cannot be told apart."""
        if finding.adjusted_p >= ALPHA:
            return None
        return self.first if finding.difference.span.low > 0 else self.second

    def chance(self, finding: Finding) -> Chance | None:
        """On the common items. None unless some are questions."""
        parts = [
            chance_of_items(
                [
                    c
                    for item, c in ours.items()
                    if item in self.second.tasks[task].passes
                    if is_identical(self.first, self.second, task, item)
                ]
            )
            for task in finding.tasks
            if (ours := self.first.tasks[task].chances)
        ]
        return mean_chance(parts, finding.items) if parts else None


def compare(entries: Sequence[Entry], *, on_identical: bool = False) -> list[Comparison]:
    """The chance that any of the findings names a winner falsely is at most `ALPHA`."""
    comparisons = [
        _compare(first, second, on_identical)
        for first, second in combinations(entries, 2)
        if first.modality and first.modality == second.modality
        if first.judge_only == second.judge_only
    ]
    findings = [finding for comparison in comparisons for finding in comparison.findings]
    asked = Counter(finding.question for finding in findings)
    weights = [1 / asked[finding.question] for finding in findings]
    adjusted = iter(holm([finding.difference.p_value for finding in findings], weights))
    return [
        replace(c, findings=tuple(replace(f, adjusted_p=next(adjusted)) for f in c.findings))
        for c in comparisons
    ]


def _compare(first: Entry, second: Entry, on_identical: bool) -> Comparison:
    unlike = unlike_sets(first, second)
    refused = set() if on_identical else {one.task for one in unlike}
    findings: list[Finding] = []
    for measure in MEASURES:
        common = _common(first, second, measure)
        pairings = {task: pair(items) for task, items in common.items() if task not in refused}
        findings += _findings(measure, pairings)
    shared = sum(map(len, _common(first, second, "passes").values()))
    only_first, only_second = (_item_count(entry) - shared for entry in (first, second))
    return Comparison(
        first, second, shared, only_first, only_second, tuple(findings), unlike, on_identical
    )


def _items(entry: Entry, measure: Measure) -> dict[str, dict[str, Count]]:
    return {
        task: results.passes if measure == "passes" else results.progress
        for task, results in entry.tasks.items()
        if not results.whole.lacks_judge
    }


def _item_count(entry: Entry) -> int:
    return sum(map(len, _items(entry, "passes").values()))


def _common(first: Entry, second: Entry, measure: Measure) -> dict[str, list[tuple[Count, Count]]]:
    """By task, for those that have any identical item."""
    theirs = _items(second, measure)
    common = {
        task: [
            (count, theirs[task][item])
            for item, count in ours.items()
            if item in theirs.get(task, ()) and is_identical(first, second, task, item)
        ]
        for task, ours in _items(first, measure).items()
    }
    return {task: items for task, items in common.items() if items}


def _findings(measure: Measure, pairings: Mapping[str, Pairing]) -> Iterator[Finding]:
    scopes = [(task,) for task in pairings] + ([tuple(pairings)] if len(pairings) > 1 else [])
    for tasks in scopes:
        parts = [pairings[task] for task in tasks]
        yield Finding(
            measure=measure,
            tasks=tasks,
            overall=len(tasks) == len(pairings),
            items=sum(part.worst.items for part in parts),
            samples=sum(part.samples for part in parts),
            first=mean_span([part.first for part in parts]),
            second=mean_span([part.second for part in parts]),
            ahead=sum(part.ahead for part in parts),
            behind=sum(part.behind for part in parts),
            difference=difference(parts),
        )
