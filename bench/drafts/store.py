"""The database of a drafts folder. `draft` and `review` may use it at once."""

from __future__ import annotations

import json
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError, UsageError
from ...rubrics.drafting.draft import Draft
from ...rubrics.drafting.reply import Harvest
from ..database import DATABASE_FILE, DRAFTS_FILE, naming
from .entry import Action, BlindTest, Entry, KeptClip, Step, tested_as
from .schema import APPLICATION_ID, TABLES, VERSION

_PATIENCE: Final = 600
"""Seconds to wait for another process, which may be writing the item of a long clip."""

Placed = tuple[str, int]
"""An order in the store: a digest of what was asked of which model, and its number."""


class DraftStore:
    """Threads may share one."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder, self.database = folder, database
        self._lock = threading.RLock()

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
        """An inner transaction is part of the outer one."""
        with self._lock, naming(self.folder / DRAFTS_FILE):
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

    def clip(self, sha256: str) -> KeptClip | None:
        with self.transaction(writes=False) as database:
            query = "SELECT name, media FROM clips WHERE sha256 = ?"
            found = database.execute(query, (sha256,)).fetchone()
        return KeptClip(sha256, found[0], json.loads(found[1])) if found else None

    def keep_clip(self, clip: KeptClip) -> None:
        with self.transaction() as database:
            values = clip.sha256, clip.name, json.dumps(clip.media)
            database.execute("INSERT OR REPLACE INTO clips VALUES (?, ?, ?)", values)

    def orders(self, clip: str) -> set[Placed]:
        """Those that a model has replied to, whatever it made of them."""
        with self.transaction(writes=False) as database:
            query = "SELECT recipe, number FROM orders WHERE clip = ?"
            return set(database.execute(query, (clip,)))

    def keep_harvest(
        self, clip: str, model: str, orders: Iterable[Placed], harvest: Harvest
    ) -> None:
        with self.transaction() as database:
            placed = ((clip, *order) for order in orders)
            database.executemany("INSERT INTO orders VALUES (?, ?, ?)", placed)
            database.executemany(
                "INSERT INTO drafts (clip, level, model, draft) VALUES (?, ?, ?, ?)",
                ((clip, level, model, one.model_dump_json()) for one, level in harvest.drafts),
            )
            dropped = ((clip, model, *one) for one in harvest.dropped)
            database.executemany("INSERT INTO dropped VALUES (?, ?, ?, ?)", dropped)

    def dropped(self) -> list[dict[str, str]]:
        query = "SELECT name, model, reason, said FROM dropped JOIN clips ON sha256 = clip"
        with self.transaction(writes=False) as database:
            rows = database.execute(f"{query} ORDER BY dropped.rowid").fetchall()
        return [dict(zip(("clip", "model", "reason", "said"), row, strict=True)) for row in rows]

    def orders_count(self) -> int:
        with self.transaction(writes=False) as database:
            return int(database.execute("SELECT count(*) FROM orders").fetchone()[0])

    def keep_test(self, draft: Draft, test: BlindTest) -> None:
        with self.transaction() as database:
            values = tested_as(draft), test.model, test.wanted, test.model_dump_json()
            database.execute("INSERT OR REPLACE INTO tests VALUES (?, ?, ?, ?)", values)

    def add_step(self, id: int, action: Action, reviewer: str, draft: Draft | None = None) -> None:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        with self.transaction() as database:
            database.execute(
                "INSERT INTO steps (entry, action, reviewer, time, draft) VALUES (?, ?, ?, ?, ?)",
                (id, action, reviewer, time, draft and draft.model_dump_json()),
            )

    def undo(self, step: Step) -> None:
        with self.transaction() as database:
            database.execute("UPDATE steps SET undone = 1 WHERE id = ?", (step.id,))

    def entry(self, id: int) -> Entry:
        if not (found := self._entries("drafts.id = ?", id)):
            raise UsageError(f"{self.folder}: has no draft {id}; load the page again")
        return found[0]

    def entries(self, clip: str | None = None) -> list[Entry]:
        """In the order in which they were drafted."""
        return self._entries("?1 IS NULL OR clip = ?1", clip)

    def _entries(self, condition: str, value: object) -> list[Entry]:
        chosen = f"FROM drafts WHERE {condition}"
        steps: dict[int, list[Step]] = defaultdict(list)
        edited: dict[int, str] = {}
        clips: dict[str, KeptClip | None] = {}
        entries = []
        with self.transaction(writes=False) as database:
            query = f"""
                SELECT entry, draft, id, action, reviewer, time FROM steps
                WHERE NOT undone AND entry IN (SELECT id {chosen}) ORDER BY id
            """
            for id, words, *step in database.execute(query, (value,)):
                steps[id].append(Step(*step))
                edited |= {id: words} if words else {}
            query = f"SELECT id, clip, level, model, draft {chosen} ORDER BY id"
            for id, sha256, level, model, words in database.execute(query, (value,)).fetchall():
                clip = clips[sha256] = clips.get(sha256) or self.clip(sha256)
                assert clip is not None
                first, draft = map(Draft.model_validate_json, (words, edited.get(id, words)))
                tests = self._tests(draft)
                entries.append(Entry(id, clip, level, model, first, draft, (*steps[id],), tests))
        return entries

    def _tests(self, draft: Draft) -> tuple[BlindTest, ...]:
        query = "SELECT test FROM tests WHERE tested_as = ? ORDER BY rowid"
        rows = self.database.execute(query, (tested_as(draft),))
        return tuple(BlindTest.model_validate_json(test) for (test,) in rows)


def holds_drafts(folder: Path) -> bool:
    return (folder / DRAFTS_FILE).is_file()


def check_drafts_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder}: is a file, but drafts need a folder")
    if (folder / DATABASE_FILE).exists():
        raise UsageError(f"{folder}: is a run; give the drafts a folder of their own")


@contextmanager
def open_drafts(folder: Path | None, *, create: bool = False) -> Iterator[DraftStore]:
    """With no folder, an empty store that is saved nowhere."""
    file = (folder or Path()) / DRAFTS_FILE
    address = f"{file.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    with naming(file):
        database = sqlite3.connect(
            address if folder else ":memory:", _PATIENCE, check_same_thread=False, uri=True
        )
    with closing(DraftStore(file.parent, database)) as store:
        with store.transaction(writes=create):
            _prepare(database, file)
        yield store


def _prepare(database: sqlite3.Connection, file: Path) -> None:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        marks = f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {VERSION}"
        for statement in (*TABLES, *marks):
            database.execute(statement)
    elif application != APPLICATION_ID:
        raise UnreadableError(file, "not framegate's drafts; use another folder")
    elif version > VERSION:
        raise UnreadableError(
            file,
            f"written by a newer framegate (version {version}, and this one reads up to "
            f"{VERSION}); upgrade framegate",
        )
