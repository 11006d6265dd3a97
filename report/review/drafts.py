"""The routes of the page on which drafts are approved."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Final, Literal

from pydantic import BaseModel

from ...bench.drafts.decisions import Decisions
from ...bench.drafts.entry import State
from ...bench.drafts.items import ITEMS_FOLDER
from ...bench.drafts.record import entry_record
from ...bench.drafts.store import DraftStore
from ...bench.labels.contents import file_in
from ...bench.walk import storable
from ...core.errors import FramegateError
from ...core.media.files import describe
from ...rubrics.drafting.draft import checked_draft
from .serving import ROW_ID, PageHandler, PageServer, Reply, RowId

_LAST: Final[dict[State, int]] = {"held": 1, "removed": 2}
"""What cannot be approved comes after the rest. A decision moves no draft."""
_SHOWN_MEDIA: Final = ("frames", "fps", "times", "note")


class _Posted(BaseModel):
    id: RowId
    stamp: str


class _PostedDecision(_Posted):
    action: Literal["approve", "reject", "undo"]


class _PostedEdit(_Posted):
    text: str
    options: list[str]
    answer: str
    chain: list[str]


class DraftsServer(PageServer):
    def __init__(self, store: DraftStore, port: int, reviewer: str) -> None:
        self.store, self.decisions = store, Decisions(store, reviewer)
        super().__init__(_Handler, port, "drafts", reviewer)


class _Handler(PageHandler):
    server: DraftsServer

    def route(self, method: str, parts: list[str], query: Mapping[str, str]) -> Reply | Path | None:
        store = self.server.store
        try:
            match method, parts:
                case "GET", ["api", "drafts"]:
                    return self._queue()
                case "GET", ["api", "draft"]:
                    return self._draft(ROW_ID.validate_python(query.get("id")))
                case "POST", ["api", "decision"]:
                    return self._decide(_PostedDecision.model_validate_json(self.body()))
                case "POST", ["api", "edit"]:
                    return self._edit(_PostedEdit.model_validate_json(self.body()))
                case "GET", ["media", sha256] if clip := store.clip(sha256):
                    return file_in(store.folder, clip.media["src"])
        except (ConnectionError, TimeoutError):
            raise
        except OSError as error:
            raise FramegateError(f"the item cannot be changed: {describe(error)}") from None
        return None

    def _queue(self) -> Reply:
        store = self.server.store
        entries = sorted(store.entries(), key=lambda entry: _LAST.get(entry.state, 0))
        return {
            "drafts": [{"id": entry.id, "state": entry.state} for entry in entries],
            "items": storable(str(store.folder / ITEMS_FOLDER)),
        }

    def _draft(self, id: int) -> Reply:
        entry = self.server.store.entry(id)
        media = {name: entry.clip.media.get(name) for name in _SHOWN_MEDIA}
        media["src"] = f"media/{entry.clip.sha256}"
        return entry_record(entry) | {"stamp": entry.stamp, "media": media}

    def _decide(self, posted: _PostedDecision) -> Reply:
        decisions = self.server.decisions
        decide = {"approve": decisions.approve, "reject": decisions.reject, "undo": decisions.undo}
        decide[posted.action](posted.id, posted.stamp)
        return self._draft(posted.id)

    def _edit(self, posted: _PostedEdit) -> Reply:
        kind = self.server.store.entry(posted.id).draft.kind
        draft = checked_draft(kind, posted.text, posted.options, posted.answer, posted.chain)
        self.server.decisions.edit(posted.id, posted.stamp, draft)
        return self._draft(posted.id)
