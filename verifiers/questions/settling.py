"""Follows a reply from clause to clause, to the answer that it ends up standing by."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Final

from . import cues
from .claims import ADDS, CONTRADICTS, Claim, claim_in
from .clauses import Clause, Mention, clauses_of
from .layout import Layout
from .plain import LABEL


class _Force(IntEnum):
    """How an answer was given. A weaker statement does not replace a stronger one."""

    NONE = 0
    CONCLUDED = 1
    """After "so": it may be only a step, so it stands if the reasoning stops there."""
    OFFERED = 2
    """As a sentence under a label."""
    DECLARED = 3
    LABELLED = 4


_LONGEST_ANSWER: Final = 3
"""Words. More under a label, with no answer among them, may be the start of the reasoning."""


def settle(text: str, mentions: Sequence[Mention], *, several: bool = False) -> Claim | None:
    """None if the reply has no answer in it."""
    clauses = clauses_of(text, mentions)
    follower = _Follower(clauses, several)
    for place, clause in enumerate(clauses):
        follower.hear(place, clause)
    return follower.answer()


class _Follower:
    _held: Claim | None
    _force: _Force
    _place: int
    """Of the clause that last gave or dropped an answer."""
    _reopened: bool
    """The reply has since begun to correct itself."""

    def __init__(self, clauses: Sequence[Clause], several: bool) -> None:
        self._clauses, self._several = clauses, several
        self._layout = Layout(clauses)
        self._least = _Force.NONE
        """What it takes to give an answer, after a slot for one has held none."""
        self._hold(None, _Force.NONE, -1)

    def hear(self, place: int, clause: Clause) -> None:
        words = clause.words
        if label := LABEL.match(words):
            return self._labelled(place, clause.after(label.end()), final=bool(label[1]))
        if cues.RETRACTS.search(words) or self._rejects_held(clause):
            self._hold(None, _Force.NONE, place)
            self._reopened = True
        if cues.CORRECTS.search(words):
            self._reopened, self._least = True, min(self._least, _Force.CONCLUDED)
        claim = claim_in(clause)
        self._note_doubt(place, clause, claim)
        if self._held and claim and self._differs(claim) and cues.OFFERS_ANOTHER.search(words):
            self._held = self._held.beside(claim)
        elif (cue := cues.DECLARES.search(words)) and cues.DENIES.search(words[: cue.start()]):
            return None
        elif cue := self._declaration(clause):
            rest = clause.after(cue.end())
            self._declared(place, clause, claim_in(rest))
            self._close_if_empty(rest)
        elif (cue := cues.DECLARES.search(words)) and self._names_no_answer(clause, cue):
            self._hold(None, _Force.NONE, place)
            self._least = max(self._least, _Force.CONCLUDED)
        elif cues.REFUSES.search(words) or cues.DELIBERATES.search(words):
            self._set_aside(place, refuses=bool(cues.REFUSES.search(words)))
        elif claim and (clause.is_bare or not words.endswith("?")):
            self._mentioned(place, clause, claim)
        return None

    def answer(self) -> Claim | None:
        if self._force < self._least or self._doubted:
            return None
        if self._held and self._force >= _Force.OFFERED and not self._reopened:
            return self._held
        if not self._clauses or self._layout.is_cut_off(self._place):
            return None
        if self._held:
            return self._held
        said = [claim for claim in self._passing if claim.lettered] or self._passing
        agreed = len({claim.values for claim in said}) == 1
        return max(said, key=lambda claim: claim.flaw) if agreed else None

    def _hold(self, claim: Claim | None, force: _Force, place: int) -> None:
        self._held, self._force, self._place = claim, force if claim else _Force.NONE, place
        self._reopened = self._doubted = False
        self._passing: list[Claim] = []
        """Said in passing since then. They count only if they all agree."""

    def _note_doubt(self, place: int, clause: Clause, claim: Claim | None) -> None:
        if claim or re.match(r"\W*yes\b", clause.words, re.I):
            self._doubted = False
        elif self._held and place <= self._place + 2 and cues.TURNS.match(clause.words):
            follows = place == self._place + 1 or len(self._clauses[place - 1].words.split()) == 1
            self._doubted = follows and not cues.DELIBERATES.search(clause.words)

    def _close_if_empty(self, slot: Clause) -> None:
        """A slot with no answer in it is final, unless it only begins a train of thought."""
        if self._held:
            self._least = _Force.NONE
        elif cues.NONE.match(slot.words) or self._least == _Force.LABELLED:
            self._least = _Force.LABELLED
        elif cues.REFUSES.search(slot.words):
            self._least = _Force.DECLARED
        elif len(slot.words.split()) > _LONGEST_ANSWER or slot.words.endswith(",") or slot.mentions:
            self._least = _Force.CONCLUDED
        else:
            self._least = _Force.LABELLED

    def _names_no_answer(self, clause: Clause, cue: re.Match[str]) -> bool:
        """As in "the answer is upstairs", unless a firmer answer stands."""
        rest = clause.after(cue.end())
        is_open = self._force < _Force.DECLARED or self._reopened
        is_meant = "answer" in cue[0].lower() and not clause.supposed
        return is_open and is_meant and not rest.mentions and not rest.words.endswith("?")

    def _is_rival(self, claim: Claim) -> bool:
        return self._held is not None and not claim.values <= self._held.values

    def _differs(self, claim: Claim) -> bool:
        """A part of a set is no rival in an explanation, but as an answer it is another one."""
        return self._held is not None and claim.values != self._held.values

    def _labelled(self, place: int, answer: Clause, *, final: bool) -> None:
        self._least = _Force.NONE
        claim = None if cues.REFUSES.search(answer.words) else claim_in(answer)
        previous = self._clauses[place - 1].words if place else ""
        listed = self._force == _Force.LABELLED and self._place == place - 1
        listed &= not final or previous.startswith("Final")
        offered = cues.OFFERS_ANOTHER.search(previous) and self._place == place - 2
        if self._held and claim and self._differs(claim) and (listed or offered):
            self._held, self._place = self._held.beside(claim), place
        elif cues.LEADS_WITH_ANSWER.match(answer.words):
            self._hold(claim, _Force.LABELLED, place)
        else:
            self._hold(
                None if cues.DELIBERATES.search(answer.words) else claim, _Force.OFFERED, place
            )
        self._close_if_empty(answer)

    def _declaration(self, clause: Clause) -> re.Match[str] | None:
        cue = cues.DECLARES.search(clause.words)
        if not cue or clause.supposed or clause.words.endswith("?"):
            return None
        rest = clause.after(cue.end())
        return cue if claim_in(rest) or cues.REFUSES.search(rest.words) else None

    def _declared(self, place: int, clause: Clause, claim: Claim | None) -> None:
        if self._least == _Force.LABELLED:
            return
        revises = (
            self._reopened or cues.CONCLUDES.search(clause.words) or "final" in clause.words.lower()
        )
        follows = self._force >= _Force.DECLARED and self._place == place - 1
        if self._held and claim and follows and not revises:
            if self._differs(claim):
                self._held = self._held.beside(claim)
            self._place = place
        elif revises or claim != self._held or self._force < _Force.DECLARED:
            self._hold(claim, _Force.DECLARED, place)

    def _set_aside(self, place: int, *, refuses: bool) -> None:
        """What was only said on the way does not outlast a refusal or more thinking."""
        if self._force <= _Force.CONCLUDED or (refuses and self._reopened):
            self._hold(None, _Force.NONE, place)
        elif not refuses and re.search(r"\b(?:check|verify)\b", self._clauses[place].words):
            self._reopened |= self._force == _Force.DECLARED

    def _mentioned(self, place: int, clause: Clause, claim: Claim) -> None:
        words = clause.words
        concludes = bool(cues.CONCLUDES.search(words))
        if cues.ENDORSES.search(words) and not clause.supposed:
            weighed = re.match(r"(?:between|of|among)\b.*,", words, re.I)
            chosen = claim_in(clause.after(weighed.end())) if weighed else None
            self._endorsed(place, chosen or claim, concludes=concludes)
        elif self._reopened and (concludes or claim.lettered or _is_short(clause)):
            self._hold(claim, _Force.DECLARED if _is_short(clause) else _Force.CONCLUDED, place)
        elif clause.is_bare and self._layout.stands_alone(place, claim, first=not self._held):
            self._declared(place, clause, claim)
        elif self._held and self._force >= _Force.OFFERED:
            self._explained(place, clause, claim, self._held)
        elif concludes and not clause.supposed:
            self._hold(claim, _Force.CONCLUDED, place)
        elif claim.flaw == ADDS and len(clause.mentions) == 1:
            self._passing.append(claim)
        elif cues.ASIDE.match(words) and (self._held or self._passing or not claim.lettered):
            return
        elif self._held and self._is_rival(claim):
            step = self._held
            self._hold(None, _Force.NONE, place)
            self._passing += [step, claim]
        elif any(m.worded for m in clause.mentions) or cues.POINTS_AT.search(words):
            self._passing.append(claim)

    def _endorsed(self, place: int, claim: Claim, *, concludes: bool) -> None:
        """As in "C is correct", which may be said of each option in turn."""
        held = self._held
        if held is None or self._force < _Force.DECLARED or self._reopened:
            self._hold(claim, _Force.DECLARED, place)
        elif self._several and self._force == _Force.DECLARED:
            self._held = Claim(held.values | claim.values, held.flaw or claim.flaw, held.lettered)
        elif concludes and not self._several:
            self._hold(claim, _Force.DECLARED, place)
        elif self._is_rival(claim):
            self._held = held.beside(claim)

    def _explained(self, place: int, clause: Clause, claim: Claim, held: Claim) -> None:
        """An explanation may speak of anything, but must not end on another answer."""
        if not self._is_rival(claim):
            return
        is_last = place == len(self._clauses) - 1
        concludes = cues.CONCLUDES.search(clause.words) and not clause.supposed
        if concludes and self._force == _Force.OFFERED:
            self._hold(claim, _Force.OFFERED, place)
        elif claim.values & held.values:
            return
        elif self._reopened or (is_last and concludes):
            self._held = held.beside(claim)
        elif is_last and place == self._place + 1 and held.lettered and not claim.lettered:
            confirmed = any(m.worded for m in self._clauses[self._place].mentions)
            if not (confirmed or self._several or cues.GIVES_REASON.search(clause.words)):
                self._held = held.beside(claim, CONTRADICTS)

    def _rejects_held(self, clause: Clause) -> bool:
        if self._held is None or clause.supposed:
            return False
        return any(
            mention.negated and mention.values <= self._held.values
            for mention in clause.mentions
            if mention.lettered or self._reopened or cues.CORRECTS.search(clause.words)
        )


def _is_short(clause: Clause) -> bool:
    """Little more than the answer: "Actually, it is B"."""
    cue = cues.CORRECTS.search(clause.words)
    rest = clause.after(cue.end()) if cue else clause
    return rest.is_bare
