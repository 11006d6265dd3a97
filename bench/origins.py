"""Storing each sample's model, groups and line, in a `score` run that knows any of them."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from .database import has_rows
from .factors import Factors
from .results import NO_ORIGIN, Origin


def keep_origins(database: sqlite3.Connection, origins: Sequence[Origin]) -> None:
    """One for each sample, in their order."""
    if any(origin != NO_ORIGIN for origin in origins):
        rows = (
            (number, model, json.dumps(groups), line, columns)
            for number, (model, groups, line, columns) in enumerate(origins)
        )
        database.executemany("INSERT INTO origins VALUES (?, ?, ?, ?, ?)", rows)


def read_models(database: sqlite3.Connection) -> list[str | None]:
    """None stands for the samples that name no model. Empty if the run holds no origins."""
    if not has_rows(database, "origins"):
        return []
    query = "SELECT DISTINCT model FROM origins ORDER BY model"
    return [model for (model,) in database.execute(query)]


def has_groups(database: sqlite3.Connection) -> bool:
    return has_rows(database, "origins") and bool(
        database.execute("SELECT 1 FROM origins WHERE groups != '[]' LIMIT 1").fetchone()
    )


def read_columns(database: sqlite3.Connection) -> list[str]:
    """The names of a list's other columns."""
    if not has_rows(database, "origins"):
        return []
    query = "SELECT DISTINCT columns FROM origins WHERE columns IS NOT NULL"
    return sorted({name for (held,) in database.execute(query) for name in json.loads(held)})


def origin_of(stored: Iterable[Any]) -> Origin:
    model, groups, line, columns = stored
    return Origin(model, _groups(groups), line, columns)


@lru_cache(maxsize=1024)
def _groups(stored: str) -> Factors:
    return tuple((name, value) for name, value in json.loads(stored))
