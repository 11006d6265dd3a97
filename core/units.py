"""Lengths and areas as people write them."""

from __future__ import annotations

import re
from typing import Final

_LENGTHS: Final = {
    "mm": (0.001, r"millimet(?:er|re)s?|mm|毫米"),
    "cm": (0.01, r"centimet(?:er|re)s?|cms?|厘米"),
    "km": (1000.0, r"kilomet(?:er|re)s?|km"),
    "m": (1.0, r"met(?:er|re)s?|m|米"),
    "in": (0.0254, r"inch(?:es)?|in(?! [a-z])"),
    "ft": (0.3048, r"f(?:oo|ee)t|ft"),
    "yd": (0.9144, r"yards?|yds?"),
}
"""Metres, and the spellings."""
_SQUARE: Final = r"(?:square[ -]|sq\.? ?|平方)"
_SQUARED: Final = r"(?: ?\^ ?\{?2\}?|[2²]| squared)"
_LENGTH: Final = "|".join(spellings for _, spellings in _LENGTHS.values())
UNIT: Final = rf"(?:{_SQUARE}(?:{_LENGTH})|(?:{_LENGTH}){_SQUARED}?)(?![A-Za-z])"
"""A pattern, for use without regard to case."""


def unit_named(words: str) -> str:
    """Such as "cm" or "m2". A unit that is not known here keeps its words."""
    for symbol, (_, spellings) in _LENGTHS.items():
        if found := re.fullmatch(rf"({_SQUARE})?(?:{spellings})({_SQUARED})?", words, re.I):
            return f"{symbol}2" if found[1] or found[2] else symbol
    return words


def converted(value: float, unit: str, wanted: str) -> float | None:
    """None if the two do not measure the same thing."""
    unit, wanted = unit_named(unit), unit_named(wanted)
    one, other = (_LENGTHS.get(name.removesuffix("2")) for name in (unit, wanted))
    if one is None or other is None or unit.endswith("2") != wanted.endswith("2"):
        return value if unit == wanted else None
    return value * (one[0] / other[0]) ** (2 if unit.endswith("2") else 1)
