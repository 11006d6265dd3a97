"""The routes of the page on which a run's outputs are labelled."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from ...core.media.limits import MAX_FRAMES
from ...core.verdict import Outcome
from .desk import Desk
from .serving import PageHandler, PageServer, Reply


class _Posted(BaseModel):
    reviewer: str
    id: str


class _PostedLabel(_Posted):
    gates: dict[str, Outcome]
    frames: dict[str, Annotated[int, Field(ge=0, le=MAX_FRAMES)]] = {}


class _PostedNote(_Posted):
    note: str


class ReviewServer(PageServer):
    def __init__(self, desk: Desk, port: int, reviewer: str | None) -> None:
        self.desk = desk
        super().__init__(_Handler, port, "review", reviewer or "")


class _Handler(PageHandler):
    server: ReviewServer

    def route(self, method: str, parts: list[str], query: Mapping[str, str]) -> Reply | Path | None:
        desk, reviewer = self.server.desk, query.get("reviewer", "")
        match method, parts:
            case "GET", ["api", "reviewers"]:
                return desk.reviewers()
            case "GET", ["api", "queue"]:
                return desk.queue(reviewer)
            case "GET", ["api", "sample"]:
                return desk.sample(reviewer, query.get("id", ""))
            case "GET", ["api", "agreement"]:
                return desk.agreement(reviewer)
            case "POST", ["api", "label"]:
                label = _PostedLabel.model_validate_json(self.body())
                return desk.label(label.reviewer, label.id, label.gates, label.frames)
            case "POST", ["api", "note"]:
                note = _PostedNote.model_validate_json(self.body())
                return desk.note(note.reviewer, note.id, note.note)
            case "GET", ["media", id, part]:
                return desk.file(id, part)
        return None
