"""One question with every step that was taken, from which its state follows."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from typing import Final, Literal

from .wording import Wording

Action = Literal["submit", "accept", "send_back", "withdraw"]
State = Literal["waiting", "accepted", "sent_back", "withdrawn"]

_STATE_AFTER: Final[dict[Action, State]] = {
    "submit": "waiting",
    "accept": "accepted",
    "send_back": "sent_back",
    "withdraw": "withdrawn",
}


@dataclass(frozen=True)
class Step:
    id: int
    action: Action
    person: str
    time: str
    note: str
    wording: Wording | None
    """The whole of it, for each submission."""


@dataclass(frozen=True)
class History:
    id: int
    scene: int
    steps: tuple[Step, ...]
    """The first is a submission."""

    @property
    def versions(self) -> list[tuple[str, Wording]]:
        """Each with the person who submitted it."""
        return [(step.person, step.wording) for step in self.steps if step.wording]

    @property
    def wording(self) -> Wording:
        return self.versions[-1][1]

    @property
    def authors(self) -> list[str]:
        return list(dict.fromkeys(person for person, _ in self.versions))

    @property
    def writers(self) -> list[str]:
        """Who may not accept it: who submitted it last, and who first asked it in these words.

        So another's change to a comma or the window does not let its author accept it.
        """
        words = self.wording.words
        first = next(person for person, wording in self.versions if wording.words == words)
        return list(dict.fromkeys((first, self.versions[-1][0])))

    @property
    def state(self) -> State:
        return _STATE_AFTER[self.steps[-1].action]

    @property
    def stamp(self) -> int:
        """Changes with each step, so that none is taken on a page that is out of date."""
        return self.steps[-1].id


def person_key(name: str) -> str:
    """Equal for `Ann Lee`, `ann.lee` and their full-width forms."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LMNS")
