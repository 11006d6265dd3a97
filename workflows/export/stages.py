"""The curriculum: the basic questions first, and then the rest with some of those replayed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Final

from ...core.dice import Dice
from ...core.errors import UsageError
from .order import ExportOrder
from .rows import Row

BASIC: Final = {"spatial-predict": "L1", "spatial-multihop": "easy", "spatial-multiview": "static"}
"""Each task's level in the first stage. Any other, or none, is not known to be basic."""


def in_stages(rows: Sequence[Row], order: ExportOrder, is_training: bool) -> list[Row]:
    """Validation rows are only told their stage."""
    first, second = ([row for row in rows if _is_basic(row) == basic] for basic in (True, False))
    if not is_training:
        return _staged(first, 1) + _staged(second, 2)
    if not first or not second:
        raise UsageError(
            f"a curriculum needs basic questions ({', '.join(BASIC.values())}) and others, and "
            f"{'all' if first else 'none'} of those left to train on are basic; use --format chat"
        )
    wanted = len(second) * order.replay / (1 - order.replay)
    replayed = _spread(first, Dice("replay", order.seed))[: max(round(wanted), wanted > 0)]
    later = _staged(second, 2) + _staged(replayed, 2, replayed=True)
    dice = Dice("stages", order.seed)
    return dice.shuffled(_staged(first, 1)) + dice.shuffled(later)


def _is_basic(row: Row) -> bool:
    return row.entry.level.casefold() == BASIC.get(row.entry.task, "").casefold()


def _staged(rows: Sequence[Row], stage: int, *, replayed: bool = False) -> list[Row]:
    return [
        replace(row, columns={**row.columns, "stage": stage, "replayed": replayed}) for row in rows
    ]


def _spread(rows: Sequence[Row], dice: Dice) -> list[Row]:
    """The types take turns, so that a small replay forgets none of them."""
    by_type: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in dice.shuffled(rows):
        by_type[row.entry.task, row.entry.type].append(row)
    return [row for turn in zip_longest(*by_type.values()) for row in turn if row]
