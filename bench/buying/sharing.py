"""Where a scene has no spare camera, `all-views` sends what `views` does. One reply serves both."""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final

from ...core.model import Delivery
from ...core.money import ZERO
from .ledger import Order
from .puzzle_files import digest

_REPLIES: Final = """
SELECT output FROM jobs JOIN contenders ON contenders.id = contender
LEFT JOIN steps ON steps.job = jobs.id
WHERE (name, modality, settings) = (?, ?, ?) AND (item, sample, picture_pixels) = (?, ?, ?)
AND coalesce(steps.prompt, jobs.prompt) = ? AND output IS NOT NULL ORDER BY jobs.id DESC
"""


def are_twins(order: Order, other: Order) -> bool:
    return (
        order.is_shared
        and order.sample.entrant.twin == other.sample.entrant.identity
        and order.sample[1:] == other.sample[1:]
        and order.request.prompt == other.request.prompt
        and order.picture_pixels == other.picture_pixels
    )


def copied(order: Order, database: sqlite3.Connection, folder: Path) -> Order:
    """The order itself, unless the run has its twin's reply, which then costs nothing."""
    entrant, item, number = order.sample
    if order.is_shared and entrant.twin and not order.fault:
        asked = (item, number, order.picture_pixels, digest(order.request.prompt))
        for (output,) in database.execute(_REPLIES, (*entrant.twin, *asked)).fetchall():
            with suppress(OSError):
                copy = Delivery((folder / output).read_bytes(), ZERO, {"copy_of": output})
                return replace(order, worst=ZERO, copy=copy)
    return order
