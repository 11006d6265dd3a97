"""What one person may do. An item goes before the step that ends its acceptance is recorded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...core.errors import UsageError
from ..labels.label import note_text
from .history import History
from .items import remove_items
from .store import AuthoringStore
from .wording import Wording, checked_wording


class Steps:
    """Each takes the stamp of the question or the scene as that person saw it."""

    def __init__(self, store: AuthoringStore, typed_name: str) -> None:
        self._store, self._typed_name = store, typed_name

    def write(self, scene: int, typed: Wording) -> int:
        with self._store.transaction():
            wording = self._new(scene, typed)
            id = self._store.add_question(scene)
            self._store.add_step(id, "submit", self._person, wording=wording)
        return id

    def revise(self, id: int, stamp: int, typed: Wording, note: str = "") -> None:
        with self._changing(id, stamp) as history:
            wording, note = self._new(history.scene, typed, but=id), note_text(note)
            if wording == history.wording:
                if history.state in ("waiting", "accepted"):
                    raise UsageError("nothing has been changed")
                if history.state == "sent_back" and not note:
                    raise UsageError("change the question, or reply why it should stand")
            self._store.add_step(id, "submit", self._person, note, wording)

    def accept(self, id: int, stamp: int) -> None:
        with self._changing(id, stamp) as history:
            if history.state != "waiting":
                raise UsageError("only a question that waits can be accepted")
            if self._person in history.writers:
                raise UsageError("you wrote this wording, so someone else must accept it")
            self._store.add_step(id, "accept", self._person)

    def send_back(self, id: int, stamp: int, feedback: str) -> None:
        with self._changing(id, stamp) as history:
            if history.state == "withdrawn":
                raise UsageError("this question has been withdrawn")
            if not any(map(str.isalnum, feedback := note_text(feedback))):
                raise UsageError("say what the author should change")
            self._store.add_step(id, "send_back", self._person, feedback)

    def withdraw(self, id: int, stamp: int) -> None:
        with self._changing(id, stamp) as history:
            if history.state == "withdrawn":
                raise UsageError("this question has been withdrawn")
            if self._person not in history.authors:
                raise UsageError("only its author can withdraw a question; send it back instead")
            self._store.add_step(id, "withdraw", self._person)

    def align(self, id: int, stamp: int, typed: Sequence[float]) -> None:
        """For the scene's new questions."""
        with self._store.transaction():
            scene = self._store.scene(id)
            if (offsets := scene.checked_offsets(typed)) == scene.offsets:
                return
            if scene.stamp != stamp:
                raise UsageError("someone else has lined this scene up meanwhile")
            self._store.add_alignment(id, self._person, offsets)

    @property
    def _person(self) -> str:
        """Asked for within each transaction, so that no one is stored under two spellings."""
        return self._store.person(self._typed_name)

    def _new(self, scene: int, typed: Wording, but: int | None = None) -> Wording:
        """A submission whose reply was lost may be sent again."""
        wording = checked_wording(typed, self._store.scene(scene))
        for other in self._store.histories(scene=scene):
            if other.id != but and other.wording == wording and other.state != "withdrawn":
                raise UsageError(f"it is there already, as question {other.id}")
        return wording

    @contextmanager
    def _changing(self, id: int, stamp: int) -> Iterator[History]:
        with self._store.transaction():
            if (history := self._store.history(id)).stamp != stamp:
                last = history.steps[-1].person
                raise UsageError(f"{last} has changed this question meanwhile; look at it again")
            yield history
            # Before the commit, so that no item outlives its acceptance if the process dies.
            remove_items(self._store.folder, self._store.scene(history.scene), history)
