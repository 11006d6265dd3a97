"""The rooms that a sentence names. It is told their names, and nothing of how they are joined."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from ....core.question import LETTERS
from ....core.route import RouteRoom

_OTHER_WORDS: Final = {
    "hall": ("hallway", "corridor", "entrance hall", "entryway", "foyer", "passageway"),
    "living room": ("lounge", "sitting room", "living area", "family room"),
    "dining room": ("dining area",),
    "study": ("office", "study room"),
    "laundry": ("laundry room", "utility room", "laundry area"),
    "bathroom": ("washroom", "restroom", "bath room"),
    "bedroom": ("bed room",),
    "kitchen": (),
}
_ELSEWHERE: Final = (
    *("garage", "garden", "yard", "balcony", "patio", "porch", "basement", "attic", "landing"),
    *("pantry", "storeroom", "stairs", "staircase", "upstairs", "downstairs", "outdoors"),
)
"""A route by one of these is no route through the listed rooms."""
_NO_DOORWAY: Final = r"(?:(?<=through the )|(?<=through a )|(?<=out of the ))(?:wall|window)"
_SOME_ROOM: Final = r"(?<=-> )(?!the |next |start |goal |target |final )[a-z]+ room"
_NO_ROOM: Final = r"(?!(?:'s)? (?:door(?:way)?|entrance|basket)s?\b)"
_ORDINALS: Final = ("first", "second", "third", "fourth", "fifth")
_TAG: Final = (
    r"(?:[ _-]?[(#\"']?(?P<tag>(?-i:[A-H])(?![\w'])|[a-h](?= ?(?:[^\w\s']|$|then\b|and\b|to\b))"
    r"|[1-9](?![\w.]| ?m\b| metre| meter| time)))?"
)


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    """A listed room's, or else the words used: a kind of which there are several, or none."""


def mentions_in(sentence: str, rooms: Sequence[RouteRoom]) -> Iterator[Mention]:
    kinds, pattern = _vocabulary(frozenset(room.kind for room in rooms))
    matches = list(pattern.finditer(sentence))
    for place, match in enumerate(matches):
        kind = kinds.get(_squeezed(match["word"]), match["word"].lower())
        following = matches[place + 1].start() if place + 1 < len(matches) else len(sentence)
        after = re.split(r"->|,|\b(?:then|and|to)\b", sentence[match.end() : following])[0]
        before = sentence[max(match.start() - 20, 0) : match.start()]
        namesakes = [room for room in rooms if room.kind == kind]
        yield Mention(*match.span(), _which(kind, namesakes, match, before, after))


def _which(
    kind: str, namesakes: Sequence[RouteRoom], match: re.Match[str], before: str, after: str
) -> str:
    tag, ordinal = (match["tag"] or "").upper(), (match["ordinal"] or "").lower()
    if tag or ordinal:
        letter = LETTERS[int(tag) - 1] if tag.isdigit() else tag
        letter = letter or LETTERS[_ORDINALS.index(ordinal)]
        return kind if len(namesakes) == 1 and letter == "A" else f"{kind} {letter}"
    # "The pink bedroom" is the one with the pink bed.
    colour = "".join(before.lower().split()[-1:])
    marked = [
        room.name
        for room in namesakes
        for mark in room.marks
        if re.search(rf"\b{re.escape(mark)}\b", after, re.I) or f"{mark}room" == f"{colour} {kind}"
    ]
    return marked[0] if len(set(marked)) == 1 else kind


@lru_cache(maxsize=64)
def _vocabulary(listed: frozenset[str]) -> tuple[dict[str, str], re.Pattern[str]]:
    words = {word: kind for kind, others in _OTHER_WORDS.items() for word in (kind, *others)}
    words |= {word: word for word in (*_ELSEWHERE, *listed)}
    ordered = sorted(words, key=lambda word: (-len(word), word))
    spelled = "|".join("[ _-]?".join(map(re.escape, word.split())) for word in ordered)
    pattern = (
        rf"\b(?:(?P<ordinal>{'|'.join(_ORDINALS)}) )?"
        rf"(?P<word>(?>{spelled}|{_NO_DOORWAY}|{_SOME_ROOM}))(?>{_TAG})(?!\w){_NO_ROOM}"
    )
    return {_squeezed(word): kind for word, kind in words.items()}, re.compile(pattern, re.I)


def _squeezed(word: str) -> str:
    return re.sub("[ _-]", "", word.lower())
