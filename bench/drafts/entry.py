"""One draft with all that has happened to it, from which its state follows."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal

from ...core.camera import Record
from ...core.dice import digest
from ...rubrics.drafting.draft import Draft
from ...rubrics.drafting.templates import Level

Action = Literal["approve", "reject", "edit"]
Blind = Literal["passed", "solved", "open"]
State = Literal["waiting", "approved", "rejected", "held", "removed"]

_CONSISTENT: Final = 0.75
"""The share of tries that must be right. Luck gets 3 of 4 for one four-way choice in twenty."""


class BlindTry(Record):
    answer: str | None
    """The option that was chosen, or the words that were given. None if the reply held neither."""
    matches: bool | None = None
    """Whether an open answer means what the key does. None if nobody could tell."""

    def is_right(self, draft: Draft) -> bool | None:
        if self.answer is None or not draft.options:
            return self.matches
        return self.answer == draft.answer


class BlindTest(Record):
    model: str
    wanted: int
    tries: tuple[BlindTry, ...]
    trouble: str = ""
    """Why there are fewer tries than were wanted."""

    @property
    def is_finished(self) -> bool:
        return len(self.tries) == self.wanted

    def result(self, draft: Draft) -> Blind:
        """A try that cannot be marked may have been right, so it never helps a draft to pass."""
        marks = [one.is_right(draft) for one in self.tries]
        enough = math.ceil(_CONSISTENT * self.wanted)
        if marks.count(True) >= enough:
            return "solved"
        could_be_right = len(marks) - marks.count(False)
        return "passed" if self.is_finished and could_be_right < enough else "open"

    def reason(self, draft: Draft) -> str:
        marks = [one.is_right(draft) for one in self.tries]
        if not self.is_finished and self.result(draft) == "open":
            return f"the blind test stopped after {len(marks)} of {self.wanted}: {self.trouble}"
        unclear = f", and {marks.count(None)} could not be marked" if None in marks else ""
        score = f"{marks.count(True)} of {len(marks)} tries"
        return f"without the clip, {self.model} was right in {score}{unclear}"


def tested_as(draft: Draft) -> str:
    """Equal for drafts that share their blind tests.

    Tries at a choice do not depend on its key, so they are marked anew if that is corrected.
    """
    return digest(draft.text, draft.options, None if draft.options else draft.answer)


@dataclass(frozen=True)
class KeptClip:
    sha256: str
    name: str
    media: Mapping[str, Any]
    """The viewer's record. Its `original` and `src` are relative to the folder."""


@dataclass(frozen=True)
class Step:
    id: int
    action: Action
    reviewer: str
    time: str


@dataclass(frozen=True)
class Entry:
    id: int
    clip: KeptClip
    level: Level
    model: str
    first: Draft
    """As the model wrote it."""
    draft: Draft
    """As it stands."""
    steps: tuple[Step, ...]
    """Without those that were undone."""
    tests: tuple[BlindTest, ...]
    """Of the draft as it stands, oldest first."""

    @property
    def test(self) -> BlindTest | None:
        """The one that counts. Once any model has solved a draft, no other can clear it."""
        rank = {"open": 0, "passed": 1, "solved": 2}
        return max(reversed(self.tests), key=lambda one: rank[one.result(self.draft)], default=None)

    @property
    def blind(self) -> Blind:
        return self.test.result(self.draft) if self.test else "open"

    @property
    def reason(self) -> str:
        return self.test.reason(self.draft) if self.test else "this wording has had no blind test"

    @property
    def state(self) -> State:
        """An edit takes back the decision before it, which was about other words."""
        last = self.steps[-1].action if self.steps else None
        if last == "reject":
            return "rejected"
        if (blind := self.blind) != "passed":
            return "removed" if blind == "solved" else "held"
        return "approved" if last == "approve" else "waiting"

    @property
    def stamp(self) -> str:
        """Changes with each step, so that none is taken on a page that is out of date."""
        return digest([step.id for step in self.steps])[:16]
