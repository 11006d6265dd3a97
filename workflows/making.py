"""Making and saving one task's items in the workers."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Final

from ..bench.cores import available_cores
from ..core.item import Item, Modality
from ..tasks.generate import Order, check_order
from ..tasks.items import save_item
from .progress import Progress
from .spreading import Spreader

_SLOW: Final = ("nav-", "spatial-")
"""These take about a second an item, and the others a hundredth or a tenth."""
_SLOW_ITEMS_A_WORKER: Final = 8
_QUICK_ITEMS_A_WORKER: Final = 200
"""Fewer do not repay a worker's start."""
_SHARING_SCENES: Final = {"spatial-predict": 16, "spatial-multihop": 32, "spatial-multiview": 18}
"""So many indices in a row use the same houses, which a process builds once."""


def workers_for(order: Order, *, solutions: bool) -> int:
    is_slow = solutions or order.task.name.startswith(_SLOW)
    each = _SLOW_ITEMS_A_WORKER if is_slow else _QUICK_ITEMS_A_WORKER
    return min(available_cores(), math.ceil(order.count / max(each, _stretch(order))))


class Maker:
    """Makes an order's items ahead of a caller who asks for them by rising index."""

    def __init__(
        self, order: Order, seed: int, options: Mapping[str, Any], spreader: Spreader
    ) -> None:
        self._order, self._spreader = order, spreader
        self._make = partial(_make, order.task.name, seed, options)
        self._ready: dict[int, Item] = {}

    def ahead(self, progress: Progress) -> Order:
        """The same order. A finite set is read and screened here, so its items are made here."""
        if self._order.set_size is not None or not self._order.task.name.startswith(_SLOW):
            return self._order
        return replace(self._order, item_at=partial(self._item_at, progress=progress))

    def save(
        self,
        items: Sequence[Item],
        out: Path,
        prompt: Modality,
        solutions: bool,
        progress: Progress,
    ) -> None:
        step = _stretch(self._order)
        stretches = (items[start : start + step] for start in range(0, len(items), step))
        counts = self._spreader.map(partial(_save, out, prompt, solutions), stretches)
        for done, _ in enumerate((one for count in counts for one in range(count)), start=1):
            progress("Writing items", done, len(items))

    def _item_at(self, index: int, progress: Progress) -> Item:
        if index not in self._ready:
            # An exclusion goes on past the count, by a number that nobody knows beforehand.
            count, step = self._order.count, _stretch(self._order)
            size = count if index == 0 else min(count, step * self._spreader.workers)
            indices = range(index, index + size)
            stretches = (indices[start : start + step] for start in range(0, size, step))
            for made in self._spreader.map(self._make, stretches):
                for number, item in made.items():
                    self._ready[number] = item
                    if index == 0:
                        progress("Making items", len(self._ready), size)
        return self._ready.pop(index)


def _stretch(order: Order) -> int:
    return _SHARING_SCENES.get(order.task.name, 1)


def _make(task: str, seed: int, options: Mapping[str, Any], indices: range) -> dict[int, Item]:
    order = check_order(task, None, seed, options)
    return {index: order.item_at(index) for index in indices}


def _save(out: Path, prompt: Modality, solutions: bool, items: Sequence[Item]) -> int:
    for item in items:
        save_item(item, out, prompt=prompt, solutions=solutions)
    return len(items)
