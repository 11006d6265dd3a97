"""Writing items behind the page, since cutting a long clip takes longer than a request may."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Thread

from ...core.errors import FramegateError
from ...core.media.files import describe
from .items import align_item, has_item
from .store import AuthoringStore


class Publisher:
    """One at a time, on a thread that never keeps the process from ending."""

    def __init__(self, store: AuthoringStore, notify: Callable[[str], None]) -> None:
        self._store, self._notify = store, notify
        self._due: SimpleQueue[tuple[int, Future[str | None]] | None] = SimpleQueue()
        self._latest: dict[int, Future[str | None]] = {}
        Thread(target=self._work, daemon=True).start()

    def publish(self, id: int, patience: float = 0) -> None:
        self._latest[id] = done = Future[str | None]()
        self._due.put((id, done))
        wait([done], patience)

    def mend(self) -> None:
        """What a killed process or a deleted file left."""
        scenes = {scene.id: scene for scene in self._store.scenes()}
        for history in self._store.histories():
            is_whole = has_item(self._store.folder, scenes[history.scene], history)
            if history.state == "accepted" and is_whole:
                continue
            if any(step.action == "accept" for step in history.steps):
                self.publish(history.id)

    def is_writing(self, id: int) -> bool:
        return id in self._latest and not self._latest[id].done()

    def trouble(self, id: int) -> str | None:
        return self._latest[id].result() if id in self._latest and not self.is_writing(id) else None

    def close(self) -> None:
        self._due.put(None)
        if wait([*self._latest.values()], timeout=1).not_done:
            self._notify("Writing the last items. Ctrl-C leaves them for the next start.")
            wait([*self._latest.values()])

    def _work(self) -> None:
        for id, done in iter(self._due.get, None):
            try:
                align_item(self._store, id)
            except Exception as error:  # Whatever it is, the others must still be written.
                cause = str(error) if isinstance(error, FramegateError) else describe(error)
                self._notify(f"Warning: the item of question {id} cannot be written: {cause}")
                done.set_result(cause)
            else:
                done.set_result(None)
