"""A small database that several people, processes and threads use at once."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar, Final, Self

from ..core.errors import UnreadableError
from .database import naming

_PATIENCE: Final = 600
"""Seconds to wait for another process, which may be writing the item of a long clip."""


class SharedStore:
    FILE: ClassVar[str]
    HOLDS: ClassVar[str]
    """What an error calls its contents."""
    APPLICATION_ID: ClassVar[int]
    VERSION: ClassVar[int]
    TABLES: ClassVar[tuple[str, ...]]

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder, self.database = folder, database
        self._lock = threading.RLock()

    @classmethod
    @contextmanager
    def open(cls, folder: Path | None, *, create: bool = False) -> Iterator[Self]:
        """With no folder, an empty store that is saved nowhere."""
        file = (folder or Path()) / cls.FILE
        address = f"{file.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
        with naming(file):
            database = sqlite3.connect(
                address if folder else ":memory:", _PATIENCE, check_same_thread=False, uri=True
            )
        with closing(cls(file.parent, database)) as store:
            with store.transaction(writes=create):
                store._prepare(file)
            yield store

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
        """An inner transaction is part of the outer one."""
        with self._lock, naming(self.folder / self.FILE):
            if self.database.in_transaction:
                yield self.database
                return
            with self.database:
                # A reader that began to write while another process does would fail at once.
                self.database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield self.database

    def close(self) -> None:
        with self._lock:  # The thread of a request that was left behind may be writing.
            self.database.close()

    def _prepare(self, file: Path) -> None:
        (application,) = self.database.execute("PRAGMA application_id").fetchone()
        (version,) = self.database.execute("PRAGMA user_version").fetchone()
        if not self.database.execute("SELECT 1 FROM sqlite_master").fetchone():
            marks = f"application_id = {self.APPLICATION_ID}", f"user_version = {self.VERSION}"
            for statement in (*self.TABLES, *(f"PRAGMA {mark}" for mark in marks)):
                self.database.execute(statement)
        elif application != self.APPLICATION_ID:
            raise UnreadableError(file, f"not framegate's {self.HOLDS}; use another folder")
        elif version > self.VERSION:
            raise UnreadableError(
                file,
                f"written by a newer framegate (version {version}, and this one reads up to "
                f"{self.VERSION}); upgrade framegate",
            )


def time_now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
