"""Whether a thing is put forward as the answer, or only seen, passed or described."""

from __future__ import annotations

import re
from typing import Final

from .clauses import Mention
from .phrases import clause_before, is_common, is_inflected

_SOFTENED: Final = r"(?:\W|\b(?:the|an?|\w+ly|just|both|also|first|maybe|perhaps|on|to|be)\b)*$"
_PUT_FORWARD: Final = re.compile(
    r"(?:(?<!there )\b(?:is|are|be)|(?<!there)'s|\b(?:reach\w*|(?:arriv|end|finish|stop)\w*(?: up)?"
    r" (?:at|on|by)|(?:am|are|be|'m|'re) (?:now )?at"
    r"|touch\w*|hits?|strikes?|(?:collid|run|bump)\w* (?:with|into)"
    r"|(?:from there|then|finally),? (?:\w+ )?(?:go|continue|move|walk|head)\w*(?: on)? to|choose"
    r"|pick|select|say|guess|go(?:ing)? with|leaves|leaving|means|(?:rests?|stands?|lands?) on))"
    + _SOFTENED,
    re.I,
)
_OPENS: Final = re.compile(
    r"(?:^|[,(]|\b(?:and|or|think|believe|that|[A-Z][.)])|\"[^\w\s]?)" + _SOFTENED, re.I
)
_STATES: Final = re.compile(
    r" (?:is|are|was|has|stands?|sits?|lies|looks?|appears?|faces|can|stays?|remains?)\b([^.\n]*)",
    re.I,
)
_SINGLES_OUT: Final = re.compile(
    r"\b(?:near(?:est|er)|clos(?:est|er)|f[au]rth(?:est|er)|\w+most|first|last|final|answer|correct"
    r"|right|best|one|object|reached|hit|touched|carried|moved|end|likely|possible|also|too)\b",
    re.I,
)
_NOT_QUITE: Final = re.compile(
    r"\b(?:nearly|almost) \w+ (?:\w+ )?(?:the )?$|\b(?:i|we) (?:can )?(?:see|saw|recogni[sz]e"
    r"|notice|remember)d? (?:is|are)\b",
    re.I,
)
_NOT_FIRST: Final = re.compile(r" (?:second|later|afterwards|after (?:the|an?|hit|touch))", re.I)
_EXTREME: Final = re.compile(r"\b(?:(nearest|closest)|f[au]rthest)\b(?! edges)", re.I)


def is_aside(text: str, mention: Mention, question: str) -> bool:
    before = clause_before(text, mention.start)
    stated = _STATES.match(text, mention.end)
    asked, said = _extremes(question.rpartition("?")[0])[-1:], _extremes(before)[-1:]
    if stated and not said:
        said = _extremes(stated[1])[:1]
    if _NOT_QUITE.search(before) or _NOT_FIRST.match(text, mention.end):
        return True
    if asked and said and asked != said:
        return True  # The farthest is an earlier step, where the last one asks for the nearest.
    if _PUT_FORWARD.search(before) or _PUT_FORWARD.search(before := _without_adjectives(before)):
        return False
    if not _OPENS.search(before):
        return True
    is_labelled = re.search(r"(?:nswer:|\b[A-Z][.)]) (?:[Tt]he )?$", text[: mention.start][-12:])
    return bool(stated and not is_labelled and not _SINGLES_OUT.search(stated[1]))


def _without_adjectives(before: str) -> str:
    """As in "the large" or "light", before "grey sofa"."""
    for _ in range(2):
        last = re.search(r"([a-z][a-z-]*) $", before, re.I)
        if not last or is_common(last[1].lower()) or is_inflected(last[1].lower()):
            break
        before = before[: last.start()]
    return before


def _extremes(words: str) -> list[bool]:
    """True for each "nearest", and False for each "farthest"."""
    return [bool(near) for near in _EXTREME.findall(words)]
