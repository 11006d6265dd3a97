"""Where a count stands among its neighbours, so that its rank does not point to it.

The options are always a run of consecutive numbers. A key in the middle of its run would be
guessed half the time, and no run can put 0, 1 or 2 at its top.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from ....core.dice import Dice

OPTIONS: Final = 4
_RANK_WEIGHT: Final = 4
"""Even ranks over the whole set matter this much more than even ranks within one run."""


def drawn_rank(count: int, dice: Dice) -> int:
    """For a question on its own. A run that would begin below zero begins at it."""
    return min(dice.integer(0, OPTIONS - 1), count)


def even_ranks(
    counts: Sequence[int], dice: Dice, placed: Iterable[tuple[int, int]] = ()
) -> list[int]:
    """For a set, in which larger counts can make up for the ranks that small ones cannot take.

    `placed` holds the count and the rank of each question that has its options already.
    """
    by_rank: Counter[int] = Counter()
    by_run: Counter[tuple[int, int]] = Counter()

    def take(count: int, rank: int) -> None:
        by_rank[rank] += 1
        by_run[count - rank, rank] += 1

    def excess(count: int, rank: int) -> float:
        usual = sum(by_run[count - rank, other] for other in range(OPTIONS)) / OPTIONS
        return _RANK_WEIGHT * by_rank[rank] + by_run[count - rank, rank] - usual

    for count, rank in placed:
        take(count, rank)
    ranks = {}
    for place, count in dice.shuffled(enumerate(counts)):
        possible = dice.shuffled(range(min(count + 1, OPTIONS)))
        ranks[place] = min((excess(count, rank), at, rank) for at, rank in enumerate(possible))[2]
        take(count, ranks[place])
    return [ranks[place] for place in range(len(counts))]
