"""Counting a run's results by task and level."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from ..tasks.table import TASKS
from .judged.judgements import lacks_judge, needs_judge
from .results import Row, Status
from .stats.sample import sample_of

ALL_LEVELS: Final = "all"


@dataclass(frozen=True)
class Tally:
    task: str
    level: str
    counts: Counter[Status]
    lacks_judge: bool = False
    is_whole: bool = False
    """Its level cannot tell, since a published set may have one that is called `all`."""

    @property
    def score(self) -> tuple[float, float]:
        """The share of passes if none, and if all, of the unscored samples would have passed."""
        total = self.counts.total()
        return self.counts["pass"] / total, (total - self.counts["fail"]) / total


def tally(rows: Iterable[Row], *, has_judge: bool = False) -> list[Tally]:
    """Each task's levels from easiest to hardest, then the task as a whole."""
    counts: dict[str, dict[str, Counter[Status]]] = defaultdict(lambda: defaultdict(Counter))
    ruled: set[str] = set()
    for row in rows:
        counts[row.task][row.level][row.status] += 1
        if needs_judge(row.task) and row.task not in ruled and sample_of(row).is_ruled:
            ruled.add(row.task)
    tallies = []
    for task, by_level in sorted(counts.items()):
        known = TASKS[task].levels if task in TASKS else ()
        levels = [*(name for name in known if name in by_level), *sorted(by_level.keys() - known)]
        whole = sum(by_level.values(), Counter[Status]())
        lacks = lacks_judge(task, whole, ruled=task in ruled, has_judge=has_judge)
        tallies += [Tally(task, level, by_level[level], lacks) for level in levels]
        if len(levels) > 1:
            tallies.append(Tally(task, ALL_LEVELS, whole, lacks, is_whole=True))
    return tallies
