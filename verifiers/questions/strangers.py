"""Things that a reply names and the scene lacks. Unheard, they would leave the key alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Final

from .clauses import Mention
from .phrases import is_abstract, is_inflected, name_at
from .synonyms import COLOUR_WORDS

_INTRODUCED: Final = re.compile(
    rf"\b(?=(?:{'|'.join(COLOUR_WORDS)}) [a-z])"
    r"|(?:\b(?:is|be|to|at|reach\w*|touch\w*|hits?|strikes?|then|finally)|'s) (?:the|an?) ",
    re.I,
)
_JOINT: Final = r"(?:,? (?:and|plus|then|as well as) |[,;] | ?[/+&] ?| -> )(?:(?:the|an?) )?"
_LIST_START: Final = re.compile(r"(?:^|: |\bis )(?:(?:the|an?) )?", re.I | re.M)
_LIST_GOES_ON: Final = re.compile(rf"{_JOINT}| \((?:and|plus) (?:(?:the|an?) )?", re.I)
_ITEM_END: Final = re.compile(r" ?(?:[.,;)/]|$|and\b|too\b)", re.M)
_ROOM: Final = re.compile(r"\w*room|hall\w*|corridor|kitchen|study|laundry|office|lounge|area")


def strangers_in(text: str, known: Sequence[Mention]) -> list[Mention]:
    """Each keeps its own words as its value."""
    taken = {place for mention in known for place in range(mention.start, mention.end)}
    found = []
    for start, words in sorted(_candidates(text, known)):
        span = range(start, start + len(" ".join(words)))
        is_thing = len(span) > 1 and not (is_abstract(words[-1]) or _ROOM.fullmatch(words[-1]))
        if is_thing and words[-1] not in COLOUR_WORDS and taken.isdisjoint(span):
            taken.update(span)
            found.append(Mention(span.start, span.stop, frozenset([" ".join(words)])))
    return found


def _candidates(text: str, known: Sequence[Mention]) -> Iterator[tuple[int, list[str]]]:
    for opening in _INTRODUCED.finditer(text):
        yield opening.end(), name_at(text, opening.end())
    starts = {mention.start for mention in known}
    for opening in _LIST_START.finditer(text):
        words = name_at(text, opening.end())
        joint = _LIST_GOES_ON.match(text, opening.end() + len(" ".join(words)))
        if joint and joint.end() in starts:
            yield opening.end(), words
    for mention in known:
        joint = _LIST_GOES_ON.match(text, mention.end)
        start = joint.end() if joint else mention.end + 1
        words = name_at(text, start)
        # Without a joint it is a compound: a sink faucet is no sink.
        compound = text.startswith(" ", mention.end) and not any(map(is_inflected, words))
        if (joint or compound) and _ITEM_END.match(text, start + len(" ".join(words))):
            yield start, words
