"""The database of a drafts folder. `draft` and `review` may use it at once."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from ...core.errors import UsageError
from ...rubrics.drafting.draft import Draft
from ...rubrics.drafting.reply import Harvest
from ..database import AUTHORED_FILE, DATABASE_FILE, DRAFTS_FILE
from ..shared_store import SharedStore, time_now
from . import schema
from .entry import Action, BlindTest, Entry, KeptClip, Step, tested_as

Placed = tuple[str, int]
"""An order in the store: a digest of what was asked of which model, and its number."""


class DraftStore(SharedStore):
    FILE = DRAFTS_FILE
    HOLDS = "drafts"
    APPLICATION_ID = schema.APPLICATION_ID
    VERSION = schema.VERSION
    TABLES = schema.TABLES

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
        with self.transaction() as database:
            database.execute(
                "INSERT INTO steps (entry, action, reviewer, time, draft) VALUES (?, ?, ?, ?, ?)",
                (id, action, reviewer, time_now(), draft and draft.model_dump_json()),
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
    if (folder / AUTHORED_FILE).exists():
        raise UsageError(f"{folder}: holds authored questions; give the drafts their own folder")


open_drafts: Final = DraftStore.open
