"""What a person may do with a draft. Its item exists only while it stands approved.

An item is removed before a step is recorded, and written afterwards. Wherever the process dies,
no item is left without an approval.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ...core.errors import FramegateError, UsageError
from ...rubrics.drafting.draft import Draft
from .entry import Entry
from .items import publish, withdraw
from .store import DraftStore


class Decisions:
    """Each takes the stamp of the entry as that person saw it."""

    def __init__(self, store: DraftStore, reviewer: str) -> None:
        self._store, self._reviewer = store, reviewer

    def approve(self, id: int, stamp: str) -> None:
        if self._as_seen(id, stamp).state == "approved":
            return
        with self._changing(id, stamp) as entry:
            if entry.blind != "passed":
                raise UsageError(f"this draft cannot be approved: {entry.reason}")
            self._store.add_step(id, "approve", self._reviewer)
            step = self._store.entry(id).steps[-1]
        try:
            align_item(self._store, id)
        except (FramegateError, OSError):
            self._store.undo(step)
            align_item(self._store, id)
            raise

    def reject(self, id: int, stamp: str) -> None:
        with self._changing(id, stamp) as entry:
            if entry.state != "rejected":
                self._store.add_step(id, "reject", self._reviewer)

    def edit(self, id: int, stamp: str, draft: Draft) -> None:
        if self._as_seen(id, stamp).draft != draft:
            with self._changing(id, stamp):
                self._store.add_step(id, "edit", self._reviewer, draft)

    def undo(self, id: int, stamp: str) -> None:
        """The last step that still stands."""
        with self._changing(id, stamp) as entry:
            if not entry.steps:
                raise UsageError("nothing has been done to this draft that could be undone")
            self._store.undo(entry.steps[-1])
        align_item(self._store, id)

    def _as_seen(self, id: int, stamp: str) -> Entry:
        if (entry := self._store.entry(id)).stamp != stamp:
            raise UsageError("this draft has changed meanwhile; look at it again")
        return entry

    @contextmanager
    def _changing(self, id: int, stamp: str) -> Iterator[Entry]:
        with self._store.transaction():
            entry = self._as_seen(id, stamp)
            withdraw(self._store.folder, entry)
            yield entry


def align_item(store: DraftStore, id: int) -> None:
    with store.transaction():
        entry = store.entry(id)
        (publish if entry.state == "approved" else withdraw)(store.folder, entry)


def align_items(store: DraftStore) -> list[str]:
    """Mends what a killed process or a deleted file left. Returns what could not be mended."""
    troubles = []
    for entry in store.entries():
        if entry.steps:
            try:
                align_item(store, entry.id)
            except (FramegateError, OSError) as error:
                troubles.append(f"the item of draft {entry.id} cannot be written: {error}")
    return troubles
