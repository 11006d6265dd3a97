"""Directions however they are spelled, so that "front-left" is never taken for "left"."""

from __future__ import annotations

import re
from typing import Final

_SPELLINGS: Final = {
    "front": r"front|ahead|forwards?",
    "back": r"back(?:wards?)?|behind|rear",
    "north": "north",
    "south": "south",
    "left": "left",
    "right": r"right(?! (?:next|beside|by|now|away|there|here|after|before|behind|in front)\b)",
    "east": "east",
    "west": "west",
}
_ALONG, _ACROSS = ("|".join(list(_SPELLINGS.values())[half]) for half in (slice(4), slice(4, None)))
_JOINT: Final = (
    r"(?:[-_ ]| - |(?: of)?(?: (?:it|you|me|the \w+(?: \w+)?))?,?(?: and)?(?: (?:slightly|a bit))?"
    r"(?: (?:to|on) (?:the|your|my|its)| in) | and )?"
)
DIRECTION: Final = re.compile(
    rf"\b(?:(?:{_ALONG}){_JOINT}(?:{_ACROSS})|(?:{_ACROSS}){_JOINT}(?:{_ALONG})"
    rf"|{_ALONG}|{_ACROSS})\b",
    re.I,
)
IDIOMS: Final = re.compile(
    r"\b(?:(?:all|you(?:'re| are)|(?:get|got) (?:it|this|that)) right(?![- ]\w)|right one\b"
    r"|(?:^|(?<=[.!?] ))right(?=, (?:so|it|the|i|let)\b)|(?:go\w*|get|com\w+|look\w*|think\w*) back"
    r"(?= (?:to|at|over)\b)|(?:nothing|options?|choices?|are|am|we're) left(?! of)|left (?:out"
    r"|with)\b"
    r"|(?<!in )(?<!to )(?<!at )(?:the|its) front (?:of|faces)|go ahead)",
    re.I | re.M,
)
"""In which a direction's word is no direction."""
_AROUND: Final = re.compile(r"^(?:(?:to|on|in|at|the|directly|straight) )+| (?:side|of it)$", re.I)


def direction_in(words: str) -> str:
    """Of a match of DIRECTION: "front-left" for "to the left and ahead"."""
    return "-".join(name for name, ways in _SPELLINGS.items() if re.search(ways, words, re.I))


def as_direction(option: str) -> str | None:
    """None for an option that is more than a direction."""
    words = _AROUND.sub("", option.strip(" ."))
    return direction_in(words) if DIRECTION.fullmatch(words) else None
