"""What `run-media/` holds. All of it can be made again from the items and the outputs."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from ..database import MEDIA_FOLDER

Record = Mapping[str, Any]

_INDEX_FILE: Final = "index-1.sqlite"
_TABLE: Final = """
CREATE TABLE IF NOT EXISTS kept (
    name TEXT PRIMARY KEY, stamp TEXT NOT NULL, record TEXT NOT NULL, files TEXT NOT NULL
)
"""


def puzzle_name(item: str) -> str:
    return f"puzzle {item}"


def given_name(fingerprint: str | None, item: str) -> str:
    """Of a foreign puzzle, which may differ among an item's samples."""
    return f"given {fingerprint}" if fingerprint else puzzle_name(item)


def output_name(fingerprint: str) -> str:
    """By its result and not its path, so that no verdict is shown beside a later output."""
    return f"output {fingerprint}"


class Index:
    def __init__(self, database: sqlite3.Connection | None) -> None:
        self._database = database

    def record(self, name: str) -> Record | None:
        found = self._one("SELECT record FROM kept WHERE name = ?", name)
        return None if found is None else dict(json.loads(found[0]))

    def _one(self, query: str, *values: str) -> tuple[str] | None:
        if self._database is None:
            return None
        rows: list[tuple[str]] = self._database.execute(query, values).fetchall()
        return rows[0] if rows else None


class GrowingIndex(Index):
    """Whatever is not confirmed while it is open is no longer part of the run."""

    _database: sqlite3.Connection

    def __init__(self, database: sqlite3.Connection, run: Path) -> None:
        super().__init__(database)
        self._run = run
        database.execute("CREATE TEMP TABLE wanted (name TEXT PRIMARY KEY)")

    def confirm(self, name: str) -> bool:
        """Whether this is the first time."""
        added = self._database.execute("INSERT OR IGNORE INTO wanted VALUES (?)", (name,))
        return added.rowcount > 0

    def lacks(self, name: str, stamp: str) -> bool:
        """Confirms the name. False if it was confirmed before, or is kept whole with that stamp."""
        if not self.confirm(name):
            return False
        found = self._one("SELECT files FROM kept WHERE name = ? AND stamp = ?", name, stamp)
        if found and all((self._run / file).exists() for file in json.loads(found[0])):
            return False
        self._database.execute("DELETE FROM kept WHERE name = ?", (name,))
        return True

    def put(self, name: str, stamp: str, record: Record, files: list[str]) -> None:
        values = name, stamp, json.dumps(record), json.dumps(files)
        self._database.execute("INSERT INTO kept VALUES (?, ?, ?, ?)", values)

    def save(self) -> None:
        self._database.commit()

    def drop_unwanted(self) -> set[str]:
        """Returns the files that are still in use."""
        with self._database as database:
            database.execute("DELETE FROM kept WHERE name NOT IN (SELECT name FROM wanted)")
        rows = database.execute("SELECT files FROM kept")
        return {file for (files,) in rows for file in json.loads(files)}


@contextmanager
def read_index(run: Path) -> Iterator[Index]:
    """Empty for a run that has kept nothing, or whose index is damaged."""
    address = f"{(run / MEDIA_FOLDER / _INDEX_FILE).resolve().as_uri()}?mode=ro"
    database = None
    with suppress(sqlite3.DatabaseError):
        database = _tried(sqlite3.connect(address, uri=True), "SELECT 1 FROM kept LIMIT 1")
    try:
        yield Index(database)
    finally:
        if database is not None:
            database.close()


@contextmanager
def write_index(run: Path) -> Iterator[GrowingIndex]:
    """For the holder of the run's lock. A damaged index is begun again."""
    file = run / MEDIA_FOLDER / _INDEX_FILE
    file.parent.mkdir(exist_ok=True)
    try:
        database = _tried(sqlite3.connect(file), _TABLE)
    except sqlite3.DatabaseError:
        file.unlink(missing_ok=True)
        database = _tried(sqlite3.connect(file), _TABLE)
    with closing(database):
        yield GrowingIndex(database, run)


def _tried(database: sqlite3.Connection, statement: str) -> sqlite3.Connection:
    try:
        database.execute(statement).fetchall()
    except sqlite3.DatabaseError:
        database.close()
        raise
    return database
