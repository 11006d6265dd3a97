"""A report's content: models in order and compared, apart for each modality and way of scoring."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from ...core.item import Modality
from ..contender import Spending
from ..judged.agreement import Duel
from .comparison import Comparison, compare
from .entry import Entry
from .frontier import frontier
from .gather import MODALITIES
from .labels import label_apart
from .likeness import unlike_sets
from .mismatches import Mismatch, mismatches


@dataclass(frozen=True)
class Ranking:
    modality: Modality | None
    entries: Sequence[Entry]
    """Highest score first. Only a comparison tells whether the order is more than luck.
    As they were named, unless `is_ranked`."""
    comparisons: Sequence[Comparison]
    mismatches: Sequence[Mismatch]
    judge_only: bool = False

    @property
    def is_ranked(self) -> bool:
        """Scores on different sets have no order."""
        return not any(comparison.unlike for comparison in self.comparisons)

    @property
    def frontier(self) -> list[Entry]:
        return frontier(self.entries) if self.is_ranked else []

    @property
    def has_questions(self) -> bool:
        return any(entry.has_questions for entry in self.entries)


@dataclass(frozen=True)
class Report:
    runs: Mapping[Path, Spending | None]
    rankings: Sequence[Ranking]
    duels: Mapping[Path, Sequence[Duel]] = field(default_factory=dict)
    """By run: how its judges agree."""
    with_paper: bool = False
    """The MMGR paper's table is shown beside it."""

    @property
    def entries(self) -> list[Entry]:
        return [entry for ranking in self.rankings for entry in ranking.entries]

    @property
    def has_questions(self) -> bool:
        return any(ranking.has_questions for ranking in self.rankings)


def rank(entries: Sequence[Entry], *, on_identical: bool = False) -> list[Ranking]:
    """`on_identical` pairs runs on different sets too, by the items that both hold unchanged."""
    label_apart(entries)
    groups = {
        (modality, alone): _in_order(group)
        for alone in (False, True)
        for modality in MODALITIES
        if (group := [e for e in entries if (e.modality, e.judge_only) == (modality, alone)])
    }
    ordered = [entry for group in groups.values() for entry in group]
    comparisons = compare(ordered, on_identical=on_identical)
    return [
        Ranking(
            modality,
            group,
            [comparison for comparison in comparisons if comparison.first in group],
            mismatches(group),
            alone,
        )
        for (modality, alone), group in groups.items()
    ]


def _in_order(entries: list[Entry]) -> list[Entry]:
    if any(unlike_sets(*pair) for pair in combinations(entries, 2)):
        return entries
    return sorted(entries, key=_certain_score, reverse=True)


def _certain_score(entry: Entry) -> float:
    gated = entry.summary().gated
    return gated.score.low if gated else -1
