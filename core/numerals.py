"""Whole numbers as English words."""

from __future__ import annotations

import re
from typing import Final

SMALL: Final = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS: Final = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS: Final = {word: value for value, word in enumerate(SMALL.split())} | {
    word: 10 * value for value, word in enumerate(TENS.split(), start=2)
}
DIGIT: Final = "|".join(SMALL.split()[:10])
UNDER_100: Final = (
    rf"(?:(?:{TENS.replace(' ', '|')})(?:[ -](?:{DIGIT}))?|{SMALL.replace(' ', '|')})\b"
)
"""A pattern, for use without regard to case."""
_NAMES: Final = {value: word for word, value in WORDS.items()}


def value_of(words: str) -> int:
    """Of a match of `UNDER_100`."""
    return sum(WORDS[word] for word in re.split("[ -]", words.lower()))


def spelled(number: int) -> str:
    """From 0 to 999."""
    hundreds, rest = divmod(number, 100)
    if hundreds:
        return f"{_NAMES[hundreds]} hundred" + (f" and {spelled(rest)}" if rest else "")
    return _NAMES.get(number) or f"{_NAMES[number - number % 10]}-{_NAMES[number % 10]}"
