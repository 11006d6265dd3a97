"""Which of the rooms that a sentence names are gone through, and in what order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from .mentions import Mention

_CLAUSE: Final = re.compile(
    r"[,:;()\[\]]|->| - |\b(?:because|since|as|so|but|which|where|while|then)\b", re.I
)
_MOVES: Final = re.compile(
    r"\b(?:go|goes|going|walk(?:ing)?(?! (?:first|visits|enters))|head|enter|pass|cross|exit|leave"
    r"|move|proceed|continue|return|start|begin|end|finish|arrive|reach|visit|take|turn|step"
    r"|(?:route|path|way|stop|next|last) (?:is|would be)|(?:you|i|we)(?: are| am|'re|'m))\b",
    re.I,
)
_DESCRIBES: Final = re.compile(
    r"\b(?:is|are|was|were|isn't|has|have|contains?|holds?|stands?|sits?|connects?|adjoins?)\b",
    re.I,
)
_FILLER: Final = (
    r"(?: (?:to|go|going|walk|walking|pass|passing|enter|entering|use|using|cross|crossing|cut"
    r"|cutting|visit|visiting|step|stepping|ever|back|straight|directly|allowed|through|via|into"
    r"|in|by|from|both|the|an?|blocked|barred|forbidden|direct|door|doorway|way|route))*"
)
_KEPT_OUT: Final = re.compile(
    r"(?:\b(?:avoid\w*|bypass\w*|skip\w*|without|not|never|cannot|nor|instead of|rather than"
    r"|(?:keep|stay)\w* (?:out|clear) of|(?:keep|stay)\w* away|past|next to|beside|near|opposite"
    r"|adjacent to|across from|facing|between|(?:get|route|path|way|trip) from)|n't)"
    rf"{_FILLER} ?$",
    re.I,
)
_PAIRED: Final = re.compile(r"\b(?:between|from)(?: the)? $", re.I)
_ALSO: Final = re.compile(r" (?:and|or|nor) (?:the )?|-|/", re.I)
_OTHER_END: Final = re.compile(r"(?: \([^()]*\))? (?:and|to|into) (?:the )?", re.I)
_TOWARDS: Final = re.compile(r"\btowards? (?:the )?$", re.I)
_ARRIVES: Final = re.compile(r"\b(?:to|into|enter\w*|reach\w*) (?:the )?$", re.I)
_BY_WAY_OF: Final = re.compile(
    r" \(?(?:via|by way of|(?:by (?:going|passing|walking) )?through|from) (?:the )?", re.I
)
_AND: Final = re.compile(r"(?:,|,? and) (?:the )?", re.I)
_ONWARDS: Final = re.compile(r" (?:to|into)\b", re.I)
_NEAR: Final = 80
"""Characters on either side of a room's name that may bear on it."""


def visits_in(sentence: str, mentions: Sequence[Mention]) -> list[Mention]:
    """In the order of the walk, which "to the study via the hall" is not written in."""
    visits: list[Mention] = []
    aside: Mention | None = None
    for mention in mentions:
        if _is_kept_out(sentence, mention, aside):
            aside = mention
        elif not _is_described(sentence, mention):
            visits.append(mention)
    last = {visit.name: visit for visit in visits}
    aims = [v for v in visits if last[v.name] != v and _TOWARDS.search(_before(sentence, v))]
    return _in_order(sentence, [visit for visit in visits if visit not in aims])


def _before(sentence: str, mention: Mention) -> str:
    return sentence[max(mention.start - _NEAR, 0) : mention.start]


def _is_kept_out(sentence: str, mention: Mention, aside: Mention | None) -> bool:
    if aside:
        gap, is_end = sentence[aside.end : mention.start], _PAIRED.search(_before(sentence, aside))
        if (_OTHER_END if is_end else _ALSO).fullmatch(gap):
            return True
    return bool(_KEPT_OUT.search(_before(sentence, mention)))


def _is_described(sentence: str, mention: Mention) -> bool:
    """As in "the vase is in the kitchen". A step between arrows is always a step."""
    before, after = _before(sentence, mention), sentence[mention.end : mention.end + _NEAR]
    if re.search(r"-> (?:the )?$", before, re.I) or after.startswith(" ->"):
        return False
    clause = f"{_CLAUSE.split(before)[-1]} {_CLAUSE.split(after)[0]}"
    starts_there = re.match(r"\W*(?:so )?(?:\w+ )?(?:start|begin) there\b", after, re.I)
    return bool(_DESCRIBES.search(clause)) and not (_MOVES.search(clause) or starts_there)


def _in_order(sentence: str, visits: Sequence[Mention]) -> list[Mention]:
    ordered: list[Mention] = []
    is_on_the_way = False
    for place, visit in enumerate(visits):
        gap = sentence[visits[place - 1].end : visit.start] if place else ""
        if _BY_WAY_OF.fullmatch(gap):
            leads_on = _ONWARDS.match(sentence, visit.end)
            is_on_the_way = bool(_ARRIVES.search(_before(sentence, ordered[-1])) and not leads_on)
        else:
            is_on_the_way = is_on_the_way and bool(_AND.fullmatch(gap))
        ordered.insert(len(ordered) - is_on_the_way, visit)
    return ordered
