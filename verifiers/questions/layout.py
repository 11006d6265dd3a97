"""What the shape of a reply tells: whether a line is a heading, and whether it was cut off."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from . import cues
from .claims import Claim, claim_in
from .clauses import Clause


class Layout:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._clauses = clauses
        self._headings = Counter(
            clause.mentions[0].values
            for clause in clauses
            if clause.opens_line and clause.mentions and not clause.mentions[0].negated
            if clause.mentions[0].lettered
            and re.match(rf"\W*(?:Option )?{cues.SLOT}", clause.words)
        )
        """The options that begin a line, as in a walk through them all."""
        self._bare = {
            claim.values
            for clause, following in zip_longest(clauses, clauses[1:])
            if clause.is_bare and (following is None or following.opens_line)
            if (claim := claim_in(clause))
        }
        """What stands on a line with nothing after it."""

    def stands_alone(self, place: int, claim: Claim, *, first: bool) -> bool:
        """Whether a bare answer is the reply's own, and not a heading in a walk through options."""
        before = self._clauses[place - 1].words if place else ""
        if before.endswith(":") and cues.DELIBERATES.search(before):
            return False
        if cues.ASIDE.match(self._clauses[place].words) and not self._clauses[place].opens_line:
            return False
        repeated = self._headings[claim.values] > 1
        if place == 0:
            return repeated or self._bare <= {claim.values}
        if place == len(self._clauses) - 1 and repeated:
            return True
        alone = all(values <= claim.values for values in self._headings)
        return alone and (place == len(self._clauses) - 1 or (claim.lettered and first))

    def is_cut_off(self, answered_at: int) -> bool:
        """`answered_at` is the clause in which the answer was last given or dropped."""
        last = self._clauses[-1]
        if (cue := cues.CORRECTS.search(last.words)) and answered_at < len(self._clauses) - 1:
            return not last.mentions and len(last.words[cue.end() :].split()) < 3
        if re.search(r"[.!?)\]\"]$", last.words) and not last.words.endswith("..."):
            return False
        if cues.DANGLES.search(last.words) or last.words.endswith("..."):
            return True
        # People leave the full stop off a lone sentence and off a conclusion, but not off others.
        ends = sum(clause.opens_line or clause.words.endswith(".") for clause in self._clauses)
        return ends > 1 and answered_at != len(self._clauses) - 1
