"""The settings of an item by which a report groups its scores, besides the level."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from ..core.item import Item
from ..tasks.table import TASKS
from .database import has_rows

Factors = tuple[tuple[str, str], ...]
"""Each one's name and value."""
FACTORS: Final = {
    "floors": ("one", "several"),
    "quality": ("low", "medium", "high"),
    "distance": ("short", "long"),
    "goal": ("marked", "words"),
}
"""Those that make navigation's 24 cells, with their values in order."""


def factors_of(item: Item) -> Factors:
    if item.task not in TASKS or TASKS[item.task].rubric != "navigation":
        return ()
    given = ((name, item.settings.get(name)) for name in FACTORS)
    return tuple((name, str(value)) for name, value in given if value in FACTORS[name])


def keep_factors(database: sqlite3.Connection, items: Iterable[tuple[str, Factors]]) -> None:
    rows = ((item, *factor) for item, factors in items for factor in factors)
    database.executemany("INSERT OR REPLACE INTO factors VALUES (?, ?, ?)", rows)


def read_factors(database: sqlite3.Connection) -> dict[str, Factors]:
    """By item."""
    found: dict[str, Factors] = defaultdict(tuple)
    if has_rows(database, "factors"):
        for item, name, value in database.execute("SELECT item, name, value FROM factors"):
            found[item] += ((name, value),)
    return dict(found)
