"""A run folder's database. It holds no absolute path, so the folder can be moved."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from ..core.errors import UnreadableError, UsageError
from .results import Result, Row

SCHEMA_VERSION: Final = 1
DATABASE_FILE: Final = "run.sqlite"
RESULTS_FILE: Final = "results.jsonl"
SUMMARY_FILE: Final = "summary.txt"
_LOCK_FILE: Final = "run.lock"
RUN_FILES: Final = frozenset(
    {DATABASE_FILE, _LOCK_FILE, RESULTS_FILE, SUMMARY_FILE, f"{RESULTS_FILE}.part"}
    | {f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm", f"{_LOCK_FILE}-journal"}
)

_APPLICATION_ID: Final = int.from_bytes(b"fgat")
_SCHEMA: Final = f"""
BEGIN;
CREATE TABLE items (id TEXT PRIMARY KEY, task TEXT NOT NULL, level TEXT NOT NULL);
-- A result outlives its sample, so that a file that moves or comes back is not judged again.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    fingerprint TEXT UNIQUE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT
);
CREATE INDEX results_by_item ON results (item);
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Store:
    """Each recorded result is committed at once, so a kill loses only the jobs in flight."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def plan(
        self,
        items: Iterable[tuple[str, str, str]],
        samples: Iterable[tuple[str, str | None, str | None]],
    ) -> None:
        """Set the run's (id, task, level) and (item, sample, output); samples number from 0."""
        with self._database as database:
            database.execute("DELETE FROM samples")
            database.execute("DELETE FROM items")
            database.execute("DELETE FROM results WHERE fingerprint IS NULL")
            database.executemany("INSERT INTO items VALUES (?, ?, ?)", items)
            database.executemany(
                "INSERT INTO samples (id, item, sample, output) VALUES (?, ?, ?, ?)",
                ((number, *sample) for number, sample in enumerate(samples)),
            )

    def known_fingerprints(self, item: str) -> frozenset[str]:
        query = "SELECT fingerprint FROM results WHERE item = ? AND fingerprint IS NOT NULL"
        return frozenset(mark for (mark,) in self._database.execute(query, (item,)))

    def record(self, sample: int, result: Result) -> None:
        with self._database as database:
            added = database.execute(
                "INSERT OR IGNORE INTO results (item, fingerprint, status, reason, verdict)"
                " SELECT item, ?, ?, ?, ? FROM samples WHERE id = ?",
                (result.fingerprint, result.status, result.reason, result.verdict, sample),
            )
            if result.fingerprint is None:
                link = "UPDATE samples SET result = ? WHERE id = ?"
                database.execute(link, (added.lastrowid, sample))
            else:
                self.reuse(sample, result.fingerprint)

    def reuse(self, sample: int, fingerprint: str) -> None:
        with self._database as database:
            database.execute(
                "UPDATE samples SET result = (SELECT id FROM results WHERE fingerprint = ?)"
                " WHERE id = ?",
                (fingerprint, sample),
            )

    def rows(self) -> Iterator[Row]:
        """The samples that have a result, in the order of the plan."""
        query = """
            SELECT items.id, task, level, sample, output, status, reason, verdict FROM samples
            JOIN items ON items.id = samples.item JOIN results ON results.id = samples.result
            ORDER BY samples.id
        """
        return (Row(*row) for row in self._database.execute(query))


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Open a run folder or start one, and keep other processes out of it."""
    file = folder / DATABASE_FILE
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder}: is a file, but a run needs a folder")
    for name in (RESULTS_FILE, SUMMARY_FILE):
        if (folder / name).exists() and not file.exists():
            raise UsageError(f"{folder / name}: is not part of a run; use another folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with _locked(folder), closing(sqlite3.connect(file)) as database:
            _prepare(database, file)
            yield Store(database)
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # Our bug, where the rest are about the file or the disk.
    except sqlite3.DatabaseError as error:
        raise UnreadableError(file, str(error)) from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    with closing(sqlite3.connect(folder / _LOCK_FILE, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise UsageError(f"{folder}: another framegate is working on this run") from None
        yield


def _prepare(database: sqlite3.Connection, file: Path) -> None:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if tables and application != _APPLICATION_ID:
        raise UnreadableError(file, "not a framegate run; use another folder")
    if version > SCHEMA_VERSION:
        raise UnreadableError(
            file,
            f"written by a newer framegate (version {version}, and this one reads up to "
            f"{SCHEMA_VERSION}); upgrade framegate",
        )
    # A commit then costs no wait for the disk, and still survives a killed process.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    if not tables:
        database.executescript(_SCHEMA)
