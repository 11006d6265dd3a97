"""Tells a name that no reader knows, such as "ironing board", from the words around an answer."""

from __future__ import annotations

import re
from typing import Final

_GRAMMAR: Final = (
    "a an the this that these those it its i you your we my me they them their there here one "
    "is are was were be been being am has have had do does did will would can could may might "
    "must should seem seems appear appears look looks and or nor but so because since as if then "
    "than though although while which who what where when not no yes of in on at to from by with "
    "without for near next beside behind under over above below around about across along between "
    "through via into onto out up down off per plus too also just very more most less all both "
    "each any some such other another again itself now still well however therefore thus hence "
    "overall altogether instead maybe perhaps approx first second third last given based due "
    "stands sits lies remains"
)
_REMARKS: Final = (
    "answer option choice correct right final done sure certain confident confidence guess "
    "estimate best true ok okay thanks hope good easy wait sorry hmm note explanation reason "
    "reasoning total visible present shown seen nearest closest farthest furthest nearer closer "
    "farther"
)
COMMON: Final = frozenset(f"{_GRAMMAR} {_REMARKS}".split())
"""Words that are never part of a thing's name."""
MEDIA: Final = r"(?:image|photo|video|clip|frame|view|attachment|file|footage|screenshot)"
_ABSTRACT: Final = re.compile(
    rf"(?:{MEDIA}|picture|object|thing|item|result|question|destination|target|goal|end|start|step"
    r"|point|side|left|front|back|north|south|east|west|middle|cent(?:er|re)|corner|edge|same|way"
    r"|route|path|direction|distance|colou?r(?:ed)?|name|scene|camera|walk|house|floor|match"
    r"|candidate|position|location|place|spot|rest|door|doorway|entrance)s?"
)
_PHRASE: Final = re.compile(r"[a-z][a-z-]*(?: [a-z][a-z-]*){0,3}", re.I)


def name_at(text: str, place: int) -> list[str]:
    """The words from there up to the first that can be no part of a name, in lower case."""
    phrase = _PHRASE.match(text, place)
    words: list[str] = []
    for word in phrase[0].lower().split() if phrase else ():
        if is_common(word) or text.startswith("'", place + len(" ".join([*words, word]))):
            break
        words.append(word)
    return words


def is_common(word: str) -> bool:
    return word in COMMON or (word.endswith("ly") and word not in ("family", "assembly"))


def is_abstract(word: str) -> bool:
    """Such as "object" or "corner", which is no answer of its own."""
    return bool(_ABSTRACT.fullmatch(word))


def is_inflected(word: str) -> bool:
    """After a name, such a word is more likely its verb than the rest of it."""
    return word.endswith(("s", "ed", "ing", "ly"))


def clause_before(text: str, place: int) -> str:
    """What leads up to that place, since the last stop or the last word that begins a clause."""
    return re.split(
        r"[\n;:]|[.!?] |\b(?:so|therefore|thus|hence|but|because|while|whereas|answer)\b",
        text[max(place - 160, 0) : place],
        flags=re.I,
    )[-1]
