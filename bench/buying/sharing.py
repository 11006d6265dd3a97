"""One reply serves all the entrants that would send the same request, which are called twins."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final, NamedTuple

from ...core.model import Delivery
from ...core.money import ZERO
from .ledger import Order
from .puzzle_files import digest

_ALIKE: Final = """
SELECT name, modality, settings, jobs.id, output,
    CASE WHEN usage LIKE '{"copy_of":%' THEN json_extract(usage, '$.copy_of') ELSE output END
FROM contenders CROSS JOIN jobs ON contenders.id = contender LEFT JOIN steps ON steps.job = jobs.id
WHERE (item, sample, picture_pixels) = (?, ?, ?) AND coalesce(steps.prompt, jobs.prompt) = ?
ORDER BY jobs.id DESC
"""


class TwinJob(NamedTuple):
    id: int
    output: str | None
    original: str | None
    """The output that was paid for. A copy of a copy names it too, and so counts its cost."""


def twin_jobs(order: Order, database: sqlite3.Connection) -> list[TwinJob]:
    """The run's requests that are the same as this order, whatever became of them."""
    entrant, item, number = order.sample
    if not any(order.likeness):
        return []
    rows = database.execute(
        _ALIKE, (item, number, order.picture_pixels, digest(order.request.prompt))
    )
    return [TwinJob(*row[3:]) for row in rows if entrant.is_twin(row[:3], order.likeness)]


def copied(order: Order, jobs: Iterable[TwinJob], folder: Path) -> Order:
    """The order itself, unless one of those jobs has its reply, which then costs nothing."""
    for job in jobs:
        if job.output is not None:
            with suppress(OSError):
                content = (folder / job.output).read_bytes()
                copy = Delivery(content, ZERO, {"copy_of": job.original})
                return replace(order, worst=ZERO, copy=copy)
    return order


def without_repeats(orders: Sequence[Order]) -> list[Order]:
    """Of twins among the orders for one sample of one item, the first."""
    return [
        order
        for place, order in enumerate(orders)
        if not any(_are_twins(order, earlier) for earlier in orders[:place])
    ]


def _are_twins(order: Order, other: Order) -> bool:
    return (
        order.sample.entrant.is_twin(other.sample.entrant.identity, order.likeness)
        and other.fault is None
        and order.request.prompt == other.request.prompt
        and order.picture_pixels == other.picture_pixels
    )
