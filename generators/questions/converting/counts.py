"""Reading a count with its surface form, so that its neighbours can be written alike."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final

from ....core.numerals import UNDER_100, spelled, value_of
from ....core.units import UNIT
from .nouns import plural_of, singular_of
from .words import (
    ARTICLES,
    ASKS_WHAT,
    AUXILIARY,
    DOUBT,
    NEGATION,
    listed,
    only_echoes,
    stems_of,
    words_of,
)

_MEASURE: Final = (
    rf"(?:{UNIT}|%|°|(?:per ?cent|degrees?|(?:milli)?seconds?|secs?|s|ms|minutes?|mins?|hours?|h"
    r"|days?|years?|miles?|(?:kilo)?grams?|kg|g|pounds?|lbs?|lit(?:er|re)s?|ml|pixels?|px|mph|fps"
    r"|times (?:as|\w+er|more|the))\b)"
)
_ASKS_COUNT: Final = re.compile(
    r"\bhow (?:many|often)\b|(?:^|[.,:] |please )count\b|\b(?:total|head) ?count\b", re.I
)
_NUMBER_OF: Final = re.compile(
    r"(?:^|\b(?:the|what|in|total|combined|exact|overall|maximum|minimum) )(?:number|count) of "
    r"(?!(?:the|his|her|that|this) (?!(?:\w+ ){0,2}?(?:\w+[^su\W]s|people|\w*men)\b))",
    re.I,
)
"""Of several things, unlike "the number of the bus"."""
_ASKS_MEASURE: Final = re.compile(
    rf"\bhow (?:far|long|tall|high|wide|deep|big|large|fast|heavy|old|much)\b"
    rf"|\b(?:how many|number of)(?: more| fewer)? {_MEASURE}(?!-)|(?:\(|, )in {_MEASURE}[,)?.]",
    re.I,
)
_NUMBER: Final = re.compile(
    rf"(?<![\w.,:/+-])(?:(?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}})(?:\.0+)?"
    rf"|(?P<none>none|nobody|no[ -]one|no(?= \w))|(?P<times>never|once|twice|thrice)"
    rf"|(?P<words>{UNDER_100}))(?![\w/+-]|[.,:]\d)",
    re.I,
)
_QUANTITY: Final = re.compile(rf"(?:\d|\b{UNDER_100}|\bhalf an?)[ -]?{_MEASURE}", re.I)
_NAMES_A_VIEW: Final = re.compile(r"\b(?:view|camera|cam) ?\d+\b", re.I)
_EXPLAINED: Final = re.compile(r" ?\((?=[^()]*\)$)|: | - (?!\d)|\. ")
_AMENDS: Final = re.compile(r"\b(?:but|plus|actually|rather|more|another)\b", re.I)
_NOT_EXACT: Final = re.compile(
    r"\b(?:than|least|most|over|under|up to|between|but|except|plus|minus|and|each|per|all"
    r"|dozen|hundred|thousand|million|half|first|last)\b|[<>\u2264\u2265\u00b1+]",
    re.I,
)
_TIMES: Final = ("never", "once", "twice", "thrice")
_UNCHANGING: Final = re.compile(r"(?:more|fewer|less|of them|(?:in )?total)\b", re.I)
_ENDS_A_NAME: Final = ARTICLES | listed("of in on at to with who that which")
_LONGEST_NAME: Final = 3
"""Words, as in "red coffee cups"."""


@dataclass(frozen=True)
class Count:
    value: int
    in_words: bool = False
    capital: bool = False
    one: str = ""
    many: str = ""
    """What follows the number 1, and any other."""

    def written(self, number: int) -> str:
        if self.in_words and self.many == "times" and number in (1, 2):
            text = _TIMES[number]
        else:
            numeral = spelled(number) if self.in_words else str(number)
            text = f"{numeral} {self.one if number == 1 else self.many}".strip()
        return text[0].upper() + text[1:] if self.capital else text


def asks_count(question: str) -> bool:
    if number_of := _NUMBER_OF.search(question):
        # "In which view is the number of people highest?" asks for a view.
        asking = ["what", *ASKS_WHAT.findall(question[: number_of.end()])]
        if asking[-1].lower() in ("what", "how"):
            return True
    return bool(_ASKS_COUNT.search(question))


def is_measurement(question: str, answer: str) -> bool:
    """A time in passing, as in "the man, at 3 s", does not make one."""
    is_numeric = re.search(rf"\d|\b{UNDER_100}", _NAMES_A_VIEW.sub("", answer), re.I)
    if is_numeric and _ASKS_MEASURE.search(question):
        return True
    stated = re.sub(r"^(?:\w+ ){0,2}?(?=\d)|^(?:about|around|roughly) ", "", answer, flags=re.I)
    if found := _QUANTITY.match(re.sub(r"^[-~\d.,]+(?=\d)", "", stated)):
        return len(words_of(found.string[found.end() :])) <= 1
    return bool(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*|\d+:\d\d", answer)) and not _is_whole(answer)


def read_count(question: str, answer: str) -> Count | None:
    """None unless the answer is one exact number, and all that is left out of it adds nothing."""
    said, *why = _EXPLAINED.split(answer, maxsplit=1)
    said = _NAMES_A_VIEW.sub("", said)
    found = list(_NUMBER.finditer(said))
    if len(found) != 1 or DOUBT.search(answer):
        return None
    number = found[0]
    before, after = said[: number.start()], said[number.end() :].strip()
    if any(sign.search(f"{before} {after}") for sign in (_NOT_EXACT, NEGATION, re.compile(r"\d"))):
        return None
    value = _value(number)
    one, many, rest = ("time", "times", after) if number["times"] else _noun(after, value, question)
    is_unnamed = (
        number[0].lower() == "no"
        and not many
        and not set(stems_of(after)) & set(stems_of(question))
    )
    if is_unnamed or not only_echoes(words_of(f"{before} {rest}"), question):
        return None
    if why and not _only_explains(why[0], value):
        return None
    return Count(value, not number["digits"], answer[0].isupper(), one, many)


def _only_explains(why: str, value: int) -> bool:
    """Its numbers are parts of the count, as in "3 (2 men and a woman)"."""
    parts = sum(map(_value, _NUMBER.finditer(_NAMES_A_VIEW.sub("", why))))
    return parts <= value and not _AMENDS.search(why)


def _is_whole(answer: str) -> bool:
    return bool(_NUMBER.fullmatch(answer))


def _value(number: re.Match[str]) -> int:
    if number["digits"]:
        return int(number["digits"].replace(",", ""))
    if number["times"]:
        return _TIMES.index(number["times"].lower())
    return value_of(number["words"]) if number["words"] else 0


def _noun(after: str, value: int, question: str) -> tuple[str, str, str]:
    """The name of what is counted in both numbers, if that is sure, and the words after it."""
    words = after.replace(",", " ,").split()
    for place, word in enumerate(words[:_LONGEST_NAME]):
        if word.lower() in _ENDS_A_NAME or re.fullmatch(rf"{AUXILIARY}|\W", word, re.I):
            break
        rest = words[place + 1 :]
        other = plural_of(word, question) if value == 1 else singular_of(word)
        if other and not (value != 1 and rest and _is_plural(rest[0])):
            kept = 2 if len(rest) == 2 and rest[0] == "of" else 0
            forms = (word, other) if value == 1 else (other, word)
            one, many = (" ".join([*words[:place], form, *rest[:kept]]) for form in forms)
            return one, many, " ".join(rest[kept:])
    if same := _UNCHANGING.match(after):
        return same[0], same[0], after[same.end() :]
    return "", "", after


def _is_plural(word: str) -> bool:
    return singular_of(word) is not None and not re.fullmatch(AUXILIARY, word, re.I)
