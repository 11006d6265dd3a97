"""A draft as JSON, for the review page and for `review --json`."""

from __future__ import annotations

from typing import Any

from .entry import Entry
from .items import item_id
from .schema import VERSION
from .store import DraftStore


def entry_record(entry: Entry) -> dict[str, Any]:
    draft, test = entry.draft, entry.test
    tries = test.tries if test else ()
    return {
        "id": entry.id,
        "state": entry.state,
        "clip": entry.clip.name,
        "level": entry.level,
        "labels": "model-labelled",
        "drafted_by": entry.model,
        **draft.model_dump(mode="json"),
        "as_drafted": None if entry.first == draft else entry.first.model_dump(mode="json"),
        "blind": {
            "result": entry.blind,
            "reason": entry.reason,
            "tries": [{"answer": one.answer, "right": one.is_right(draft)} for one in tries],
        },
        "steps": [
            {"action": s.action, "reviewer": s.reviewer, "time": s.time} for s in entry.steps
        ],
        "item": item_id(entry) if entry.state == "approved" else None,
    }


def folder_record(store: DraftStore) -> dict[str, Any]:
    with store.transaction(writes=False):
        drafts = [entry_record(entry) for entry in store.entries()]
        return {"schema_version": VERSION, "drafts": drafts, "dropped": store.dropped()}
