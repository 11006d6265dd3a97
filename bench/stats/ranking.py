"""A report's content: models in order and compared, apart for each modality and way of scoring."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...core.item import Modality
from ..contender import Spending
from ..judged.agreement import Duel
from .comparison import Comparison, compare
from .entry import Entry
from .gather import MODALITIES
from .labels import label_apart
from .mismatches import Mismatch, mismatches


@dataclass(frozen=True)
class Ranking:
    modality: Modality | None
    entries: Sequence[Entry]
    """Highest score first. Only a comparison tells whether the order is more than luck."""
    comparisons: Sequence[Comparison]
    mismatches: Sequence[Mismatch]
    judge_only: bool = False

    @property
    def has_questions(self) -> bool:
        return any(entry.has_questions for entry in self.entries)


@dataclass(frozen=True)
class Report:
    runs: Mapping[Path, Spending | None]
    rankings: Sequence[Ranking]
    duels: Mapping[Path, Sequence[Duel]] = field(default_factory=dict)
    """By run: how its judges agree."""

    @property
    def entries(self) -> list[Entry]:
        return [entry for ranking in self.rankings for entry in ranking.entries]

    @property
    def has_questions(self) -> bool:
        return any(ranking.has_questions for ranking in self.rankings)


def rank(entries: Sequence[Entry]) -> list[Ranking]:
    label_apart(entries)
    ordered = sorted(entries, key=_certain_score, reverse=True)
    comparisons = compare(ordered)
    return [
        Ranking(
            modality,
            group,
            [comparison for comparison in comparisons if comparison.first in group],
            mismatches(group),
            alone,
        )
        for alone in (False, True)
        for modality in MODALITIES
        if (group := [e for e in ordered if (e.modality, e.judge_only) == (modality, alone)])
    ]


def _certain_score(entry: Entry) -> float:
    gated = entry.summary().gated
    return gated.score.low if gated else -1
