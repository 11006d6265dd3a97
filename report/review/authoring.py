"""The routes of the page on which questions are written and checked."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Final, Literal

from pydantic import BaseModel, FiniteFloat

from ...bench.authoring.history import History
from ...bench.authoring.publisher import Publisher
from ...bench.authoring.record import question_record, scene_record
from ...bench.authoring.steps import Steps
from ...bench.authoring.store import AuthoringStore
from ...bench.authoring.wording import Wording, options_by_rule
from ...bench.labels.contents import file_in
from ...core.errors import FramegateError
from ...core.media.files import describe
from .serving import ROW_ID, PageHandler, PageServer, Reply, RowId

_PATIENCE: Final = 5
"""Seconds for which an acceptance waits for its item. After that, the page asks again."""


class _Posted(BaseModel):
    person: str
    id: RowId
    """Of the scene for a new question or for offsets, and otherwise of the question."""


class _PostedQuestion(_Posted):
    wording: Wording


class _PostedRevision(_PostedQuestion):
    stamp: RowId
    note: str = ""


class _PostedDecision(_Posted):
    stamp: RowId
    action: Literal["accept", "send_back", "withdraw"]
    note: str = ""


class _PostedAnswer(BaseModel):
    scene: RowId
    text: str
    answer: str


class _PostedOffsets(_Posted):
    stamp: RowId
    offsets: list[FiniteFloat]


class AuthoringServer(PageServer):
    def __init__(self, store: AuthoringStore, publisher: Publisher, port: int, name: str) -> None:
        self.store, self.publisher = store, publisher
        super().__init__(_Handler, port, "authoring", name)


class _Handler(PageHandler):
    server: AuthoringServer
    # A browser opens six connections, and a clip that is sent whole would keep one for good.
    longest_range = 2 << 20

    def route(self, method: str, parts: list[str], query: Mapping[str, str]) -> Reply | Path | None:
        store = self.server.store
        try:
            match method, parts:
                case "GET", ["api", "people"]:
                    return {"people": store.people()}
                case "GET", ["api", "queue"]:
                    return self._queue(query.get("person", ""), query.get("revision"))
                case "GET", ["api", "scene"]:
                    return self._scene(ROW_ID.validate_python(query.get("id")))
                case "GET", ["api", "question"]:
                    return self._question(ROW_ID.validate_python(query.get("id")))
                case "POST", ["api", "question"]:
                    new = _PostedQuestion.model_validate_json(self.body())
                    return self._question(Steps(store, new.person).write(new.id, new.wording))
                case "POST", ["api", "revision"]:
                    edit = _PostedRevision.model_validate_json(self.body())
                    Steps(store, edit.person).revise(edit.id, edit.stamp, edit.wording, edit.note)
                    return self._question(edit.id)
                case "POST", ["api", "decision"]:
                    return self._decide(_PostedDecision.model_validate_json(self.body()))
                case "POST", ["api", "offsets"]:
                    moved = _PostedOffsets.model_validate_json(self.body())
                    Steps(store, moved.person).align(moved.id, moved.stamp, moved.offsets)
                    return self._scene(moved.id)
                case "POST", ["api", "options"]:
                    asked = _PostedAnswer.model_validate_json(self.body())
                    options, key = options_by_rule(asked.text, asked.answer, asked.scene)
                    return {"options": options, "answer": key}
                case "GET", ["media", scene, source]:
                    cameras = store.scene(ROW_ID.validate_python(scene)).cameras
                    files = (camera.file for camera in cameras if camera.source == source)
                    return file_in(store.folder, next(files, None))
        except (ConnectionError, TimeoutError):
            raise
        except OSError as error:
            raise FramegateError(f"the item cannot be changed: {describe(error)}") from None
        return None

    def _queue(self, typed: str, seen: str | None) -> Reply:
        """Empty if nothing has changed since the revision that the page has seen."""
        store = self.server.store
        with store.transaction(writes=False):
            if (revision := str(store.revision())) == seen:
                return {}
            return {
                "revision": revision,
                "person": store.person(typed),
                "scenes": [{"id": scene.id, "name": scene.name} for scene in store.scenes()],
                "questions": [_row(history) for history in store.histories()],
            }

    def _scene(self, id: int) -> Reply:
        store = self.server.store
        with store.transaction(writes=False):
            scene, times = store.scene(id), store.frame_times(id)
        record = scene_record(scene)
        for shown, camera, starts in zip(record["cameras"], scene.cameras, times, strict=True):
            shown |= {"src": f"media/{id}/{camera.source}", "times": starts}
        return record | {"stamp": scene.stamp}

    def _question(self, id: int) -> Reply:
        store, publisher = self.server.store, self.server.publisher
        writing = {"is_writing": publisher.is_writing(id), "trouble": publisher.trouble(id)}
        history = store.history(id)
        record = question_record(store.folder, store.scene(history.scene), history)
        return record | writing | {"stamp": history.stamp}

    def _decide(self, posted: _PostedDecision) -> Reply:
        steps = Steps(self.server.store, posted.person)
        match posted.action:
            case "accept":
                steps.accept(posted.id, posted.stamp)
                self.server.publisher.publish(posted.id, _PATIENCE)
            case "send_back":
                steps.send_back(posted.id, posted.stamp, posted.note)
            case "withdraw":
                steps.withdraw(posted.id, posted.stamp)
        return self._question(posted.id)


def _row(history: History) -> Reply:
    last = history.steps[-1]
    return {
        "id": history.id,
        "scene": history.scene,
        "state": history.state,
        "authors": history.authors,
        "writers": history.writers,
        "remark": last.note and f"{last.person}: {last.note}",
        **history.wording.model_dump(include={"text", "category", "answer", "options"}),
    }
