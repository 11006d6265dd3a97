"""A reply as clauses, each with the possible answers that it mentions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Final

from . import cues
from .cues import SLOT
from .plain import LABEL

Value = str | float


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    values: frozenset[Value]
    lettered: bool = False
    """It is an option's letter, which a reply does not use by chance."""
    worded: bool = True
    flaw: str = ""
    """Why it cannot be one answer, such as a letter beside another option's text."""
    negated: bool = False
    aside: bool = False
    """It is said in passing, or of something that the question does not ask about."""


@dataclass(frozen=True)
class Clause:
    words: str
    """With a slot in the place of each mention."""
    mentions: tuple[Mention, ...]
    opens_line: bool = False
    supposed: bool = False
    """Its sentence has an "if" up to here."""

    def after(self, place: int) -> Clause:
        skipped = self.words.count(SLOT, 0, place)
        return replace(self, words=self.words[place:], mentions=self.mentions[skipped:])

    @property
    def is_bare(self) -> bool:
        return len(self.words) < _LONGEST_BARE and bool(cues.BARE.fullmatch(self.words))


_LONGEST_BARE: Final = 400
_REACH: Final = 70
"""Characters around a mention in which a word can negate it."""
_SENTENCE_END: Final = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!approx\.)(?: +|(?=[A-Z][a-z])|(?<=[a-z]\.)(?=\ue000))"
)
_CLAUSE_START: Final = re.compile(
    r"(?=\b(?-i:Final answer|Answer):)|(?<=;)"
    r"|(?<!\bis )(?<!\bare )(?<!\bor )(?=\b(?:because|since|so|therefore|thus|hence|but|however"
    r"|(?:al)?though"
    r"|while|whereas|which|given that|due to|wait|actually|sorry|i meant?|making|giving"
    r"|for a total|including)\b)"
    rf"|(?<=[,{SLOT}])(?= (?:as(?! well)|where|with|no(?=[,.]| wait))\b)"
    rf"|(?<=,)(?= {SLOT} (?:\w+ )?(?:in total|in all|altogether))"
    rf"|(?<=[{SLOT}a-z)])(?=(?: \(|: | - )(?!(?:yes|no|correct|true)\b"
    rf"(?! \w))[^)\n]{{0,80}}?[a-z]{{2}})",
    re.I,
)
_FRONTED_REASON: Final = re.compile(
    r"(?:since|because|as(?! a result)|given|based on|while|with)\b[^,]*,", re.I
)


def clauses_of(text: str, mentions: Sequence[Mention]) -> list[Clause]:
    """`mentions` are in order, and do not overlap."""
    ends = [0, *(mention.end for mention in mentions)]
    starts = [*(mention.start for mention in mentions), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    waiting = iter(_with_negations(mentions, gaps))
    clauses: list[Clause] = []
    for line in SLOT.join(gaps).split("\n"):
        opens = True
        for sentence in _SENTENCE_END.split(line):
            supposed = False
            for words in _parts(sentence):
                supposed = bool(cues.SUPPOSES.search(words)) or (
                    supposed and not cues.CONCLUDES.search(words)
                )
                held = tuple(islice(waiting, words.count(SLOT)))
                clauses.append(Clause(words, held, opens, supposed))
                opens = False
    return _with_continuations(clauses)


def _parts(sentence: str) -> Iterator[str]:
    if reason := _FRONTED_REASON.match(sentence):
        yield reason[0]
        sentence = sentence[reason.end() :]
    starts = [cut.start() for cut in _CLAUSE_START.finditer(sentence) if _is_cut(cut)]
    for start, end in zip([0, *starts], [*starts, len(sentence)], strict=True):
        if words := sentence[start:end].strip():
            yield words


def _is_cut(cut: re.Match[str]) -> bool:
    """A colon, dash or bracket begins an aside only after an answer."""
    place = cut.start()
    if not cut.string.startswith((":", " (", " -"), place):
        return True
    before = cut.string[max(place - _REACH, 0) : place]
    return SLOT in before and not re.search(r"(?:answer|\bis|\bare)$", before, re.I)


def _with_negations(mentions: Sequence[Mention], gaps: Sequence[str]) -> list[Mention]:
    """A negation runs along "A and B" or "A, B or C", but not from "not A, B" to B."""
    before = [bool(cues.NEGATED_BEFORE.search(gap[-_REACH:])) for gap in gaps[:-1]]
    after = [bool(cues.NEGATED_AFTER.match(gap[:_REACH])) for gap in gaps[1:]]
    joined = [False] * (len(mentions) + 1)
    for place in reversed(range(1, len(mentions))):
        gap = gaps[place]
        if len(gap) < _REACH and not re.search(r"[\n.;]", gap) and cues.LIST_GAP.fullmatch(gap):
            joined[place] = bool(re.search(r"and|or|/", gap)) or joined[place + 1]
        after[place - 1] |= joined[place] and after[place]
    for place in range(1, len(mentions)):
        before[place] |= joined[place] and before[place - 1]
    return [
        replace(mention, negated=one or other)
        for mention, one, other in zip(mentions, before, after, strict=True)
    ]


def _with_continuations(clauses: Sequence[Clause]) -> list[Clause]:
    """A label takes its answer from the next line, and a list of bare answers is one clause."""
    runs: list[list[Clause]] = []
    lists = False
    for clause in clauses:
        bare = clause.is_bare
        continues = runs and (_awaits_answer(runs[-1][-1]) or (lists and bare))
        if continues and not LABEL.match(clause.words):
            runs[-1].append(clause)
            lists = bare
        else:
            runs.append([clause])
            cue = LABEL.match(clause.words) or cues.DECLARES.search(clause.words)
            lists = clause.after(cue.end()).is_bare if cue else bare
    return [
        replace(
            run[0],
            words=" ".join(clause.words for clause in run),
            mentions=tuple(mention for clause in run for mention in clause.mentions),
        )
        for run in runs
    ]


def _awaits_answer(clause: Clause) -> bool:
    if clause.mentions:
        return False
    cue = LABEL.match(clause.words) or cues.DECLARES.search(clause.words)
    return cue is not None and not clause.words[cue.end() :].strip(" :,")
