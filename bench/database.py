"""Opening a run folder's database. It holds no absolute path, so the folder can be moved."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final, Literal

from ..core.errors import UnreadableError, UsageError
from .schema import SCHEMA_VERSION, STEPS

DATABASE_FILE: Final = "run.sqlite"
RESULTS_FILE: Final = "results.jsonl"
REQUESTS_FILE: Final = "requests.jsonl"
SUMMARY_FILE: Final = "summary.txt"
OUTPUTS_FOLDER: Final = "outputs"
STEPS_FOLDER: Final = "steps"
LABELS_FILE: Final = "labels.sqlite"
DRAFTS_FILE: Final = "drafts.sqlite"
AUTHORED_FILE: Final = "authored.sqlite"
PAGE_FILE: Final = "report.html"
MEDIA_FOLDER: Final = "run-media"
SIDE_FOLDER: Final = "report-files"
TABLES_FOLDER: Final = "tables"
RUN_FOLDERS: Final = (MEDIA_FOLDER, SIDE_FOLDER, TABLES_FOLDER)
_LOCK_FILE: Final = "run.lock"
RUN_FILES: Final = frozenset(
    {DATABASE_FILE, _LOCK_FILE, RESULTS_FILE, SUMMARY_FILE, f"{RESULTS_FILE}.part"}
    | {f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm", f"{_LOCK_FILE}-journal"}
    | {PAGE_FILE, LABELS_FILE, f"{LABELS_FILE}-journal"}
)

Command = Literal["score", "bench"]

_APPLICATION_ID: Final = int.from_bytes(b"fgat")
_OVERWRITTEN: Final[dict[Command, tuple[str, ...]]] = {
    "score": (RESULTS_FILE, SUMMARY_FILE),
    "bench": (RESULTS_FILE, SUMMARY_FILE, REQUESTS_FILE, OUTPUTS_FOLDER),
}


@contextmanager
def writing(folder: Path, command: Command) -> Iterator[sqlite3.Connection]:
    """Open a run or start one, bring it to this version, and keep other processes out of it."""
    file = folder / DATABASE_FILE
    check_folder(folder, command)
    folder.mkdir(parents=True, exist_ok=True)
    with (
        naming(file),
        locked(folder),
        closing(sqlite3.connect(file, check_same_thread=False)) as database,
    ):
        version = _version(database, file)
        check_command(database, folder, command)
        database.execute("PRAGMA journal_mode = WAL")
        # Either survives a killed process. Only money is worth a wait for the disk at each commit.
        database.execute(f"PRAGMA synchronous = {'FULL' if command == 'bench' else 'NORMAL'}")
        if version < SCHEMA_VERSION:
            database.executescript(
                f"BEGIN; {''.join(STEPS[version:])} PRAGMA application_id = {_APPLICATION_ID};"
                f" PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
            )
        yield database


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One moment of a run of any released version, which may still be going, or be read-only."""
    file = folder / DATABASE_FILE
    if not file.is_file():
        cause = f"holds no {DATABASE_FILE}; name the --out folder of `score` or `bench`"
        raise UnreadableError(folder, cause if folder.exists() else "no such folder")
    if os.access(folder, os.W_OK) and os.access(file, os.W_OK):
        mode = "mode=rw"  # Unlike `ro`, it takes its two working files away again.
    else:
        mode = "mode=ro" if (folder / f"{DATABASE_FILE}-wal").exists() else "immutable=1"
    address = f"{file.resolve().as_uri()}?{mode}"
    with naming(file), closing(sqlite3.connect(address, uri=True)) as database:
        database.execute("PRAGMA query_only = ON")
        database.execute("BEGIN")
        _version(database, file)
        yield database


def has_table(database: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name = ?"
    return database.execute(query, (name,)).fetchone() is not None


def has_rows(database: sqlite3.Connection, table: str) -> bool:
    query = f"SELECT 1 FROM {table} LIMIT 1"
    return has_table(database, table) and database.execute(query).fetchone() is not None


def check_folder(folder: Path, command: Command) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder}: is a file, but a run needs a folder")
    if (folder / DRAFTS_FILE).exists():
        raise UsageError(f"{folder}: holds drafts; give the run a folder of its own")
    if (folder / AUTHORED_FILE).exists():
        raise UsageError(f"{folder}: holds authored questions; give the run a folder of its own")
    for name in _OVERWRITTEN[command]:
        if (folder / name).exists() and not (folder / DATABASE_FILE).exists():
            raise UsageError(f"{folder / name}: is not part of a run; use another folder")


def check_command(database: sqlite3.Connection, folder: Path, command: Command) -> None:
    other, table = ("bench", "contenders") if command == "score" else ("score", "samples")
    if has_rows(database, table):
        raise UsageError(f"{folder}: is a run of `framegate {other}`; use another folder")


@contextmanager
def naming(file: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # Our bug, where the rest are about the file or the disk.
    except sqlite3.DatabaseError as error:
        raise UnreadableError(file, str(error)) from error


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    with closing(sqlite3.connect(folder / _LOCK_FILE, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise UsageError(f"{folder}: another framegate is working on this run") from None
        yield


def _version(database: sqlite3.Connection, file: Path) -> int:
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
    return int(version) if tables else 0
