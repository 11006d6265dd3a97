"""Whether a direction, a measure or an option's words are said of what the question asks about."""

from __future__ import annotations

import re
from typing import Final

from .clauses import Mention
from .names import things_in
from .phrases import MEDIA, clause_before

_THING: Final = r"the ([a-z]+(?: [a-z]+){0,3}?)"
_ASKS: Final = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:direction|where) (?:is|would|will) {_THING}(?: now| be)?,? (?:(?:as )?seen )?"
        rf"(?:from|relative to|with respect to) {_THING}[?,]",
        rf"\bhow much of {_THING} can\b()",
        rf"\bis {_THING} to (?:my|the)\b[^.?]*\?()",
        rf"\b(?:length|width|height|dimension)\b[^.?]* of {_THING}[?,]()",
    )
)
_NO_SUBJECT: Final = re.compile(
    r"\b(?:from|to|of|at|on|in|by|near|beside|behind|facing|with|without) (?:the |an? )?$", re.I
)
_SHOWN: Final = re.compile(
    rf"\b(?:{MEDIA}|picture|content|upload)s?(?: you \w+| \w+ed| [A-H])?"
    r" (?:is|are|was|were)(?: \w+ly)? ?$",
    re.I,
)
_SUBJECT: Final = re.compile(
    r"(?:^ ?|, |\band )(?:the|its|your) ((?:[a-z]+ ){1,3})(?:is|are)\b[^,]*$", re.I
)
_STANDS_FOR_IT: Final = re.compile(
    r"\b(?:direction|position|option|choice|result|object|target|one|guess|estimate|match|side"
    r"|length|width|height|size|dimension|edge|measure\w*)\b",
    re.I,
)
_A_PART: Final = re.compile(
    r"\b(?:half|part|most|some|much|rest|top|bottom|(?<!left )(?<!right )side|corner|edge|portion"
    r"|third|quarter) of (?:it|the(?: [a-z]+){1,3}) (?:is|are)(?: \w+ly)? $",
    re.I,
)
_TO_THE_MODEL: Final = re.compile(r" (?:to|for) me\b| in (?:this|our|the) (?:chat|conv)", re.I)
_LANDMARK: Final = re.compile(r"(?:(?:[- ]hand)?(?: side)? of|(?<=behind)) (?:the|an?) ", re.I)
_FROM: Final = re.compile(r"\b(?:from|relative to) the $", re.I)
_OWNER: Final = re.compile(r"'s $")


class Topic:
    """The thing asked about, and the one that it is seen from, where the question's form tells."""

    def __init__(self, question: str) -> None:
        asked = next(filter(None, (pattern.search(question) for pattern in _ASKS)), None)
        self._target, self._origin = (asked[1].lower(), asked[2].lower()) if asked else ("", "")
        self._names = list(filter(None, (self._target, self._origin)))
        self.is_size = asked is not None and asked.re is _ASKS[-1]

    def is_missed_by(self, text: str, mention: Mention) -> bool:
        """As in "the images are not visible", or in a sentence about another thing."""
        before = clause_before(text, mention.start)
        if _TO_THE_MODEL.match(text, mention.end):
            return True
        things = things_in(before, self._names) if self._target else []
        subjects = [
            thing
            for thing in things
            if not (_NO_SUBJECT.search(before[: thing.start]) or before[thing.end :][:2] == "'s")
        ]
        if self._target and not self.is_size and _A_PART.search(before):
            return True
        if subjects:
            return self._target not in subjects[-1].values
        unknown = _SUBJECT.search(before) if self._target else None
        return bool(_SHOWN.search(before) or (unknown and not _STANDS_FOR_IT.search(unknown[1])))

    def is_turned_round_by(self, text: str, direction: Mention) -> bool:
        """The direction is taken from something else than the question's own starting point."""
        if not self._origin:
            return False
        before = clause_before(text, direction.start)
        if _OWNER.search(before):
            owners = [t for t in things_in(before, self._names) if before[t.end :] == "'s "]
            return any(self._origin not in owner.values for owner in owners)
        viewpoints = (t for t in things_in(before, self._names) if _FROM.search(before[: t.start]))
        if any(self._target in thing.values for thing in viewpoints):
            return True
        if not (landmark := _LANDMARK.match(text, direction.end)):
            return False
        named = things_in(text[landmark.end() : landmark.end() + 60], self._names)
        return not (named and named[0].start == 0 and self._origin in named[0].values)
