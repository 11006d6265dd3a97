"""What one clause gives as the answer."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final

from . import cues
from .clauses import Clause, Value
from .cues import SLOT

HEDGES: Final = "offers more than one answer"
CONTRADICTS: Final = "gives a letter with the text of another option"
ADDS: Final = "adds more to its count"

_OR_BEFORE: Final = re.compile(
    r"(?:\bor|\beither|\bvs\.?|或者?)(?: (?:the|an?|option|\w+ly))*\W*$", re.I
)
_OR_AFTER: Final = re.compile(r"\W*(?:\w+\W+)?or\b(?! so\b| thereabouts)", re.I)
_DOUBT: Final = re.compile(r"\b(?:or|maybe|perhaps|possibly)\b|[?/或]", re.I)


@dataclass(frozen=True)
class Claim:
    values: frozenset[Value]
    flaw: str = ""
    """Why it cannot pass whatever the key is."""
    lettered: bool = False

    def beside(self, other: Claim, flaw: str = HEDGES) -> Claim:
        return Claim(self.values | other.values, self.flaw or flaw, self.lettered)


def claim_in(clause: Clause) -> Claim | None:
    """None if it mentions no answer, or only to reject it or in passing."""
    gaps = clause.words.split(SLOT)
    places = [place for place, mention in enumerate(clause.mentions) if not mention.negated]
    if all(clause.mentions[place].aside for place in places):
        return None
    while clause.mentions[places[0]].aside and _moves_on(gaps[places[0] + 1]):
        places.pop(0)
    places = _without_explanation(clause, places, gaps)
    kept = [clause.mentions[place] for place in places]
    values = frozenset(value for mention in kept for value in mention.values)
    lettered = any(mention.lettered for mention in kept)
    flaw = next((mention.flaw for mention in kept if mention.flaw), "")
    if any(mention.values != values for mention in kept):
        between = gaps[places[0] + 1 : places[-1] + 1]
        if any(_DOUBT.search(gap) or not cues.LIST_GAP.fullmatch(gap) for gap in between):
            mixed = lettered and not all(mention.lettered for mention in kept)
            flaw = flaw or (CONTRADICTS if mixed else HEDGES)
    # The other side of an "or" may be nothing that the reader knows.
    if _OR_BEFORE.search(gaps[places[0]][-40:]) or _OR_AFTER.match(gaps[places[-1] + 1][:40]):
        flaw = flaw or HEDGES
    return Claim(values, flaw, lettered)


def _moves_on(gap: str) -> bool:
    """From a step on the way to what follows it, as in "..., and then reach the"."""
    return not (_DOUBT.search(gap) or cues.LIST_GAP.fullmatch(gap))


def _without_explanation(clause: Clause, places: list[int], gaps: list[str]) -> list[int]:
    """Once a letter has its own text beside it, other options' words in passing are no answer."""
    mentions = clause.mentions
    lettered = {v for place in places if mentions[place].lettered for v in mentions[place].values}
    worded = {v for place in places if mentions[place].worded for v in mentions[place].values}
    if not lettered or not lettered <= worded:
        return places
    return [
        place
        for place in places
        if mentions[place].lettered
        or _DOUBT.search(gaps[place])
        or (place > 0 and cues.LIST_GAP.fullmatch(gaps[place]))
    ]
