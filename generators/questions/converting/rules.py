"""Telling what type of answer a question has, and writing the options that need no model."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from ....core.dice import Dice
from ....core.errors import UsageError
from ....core.question import LETTERS, ChoiceKey, NumberKey, Question, chance_among
from ..solutions import answer_words
from .binary import Pair, alternatives, chosen, is_polar, yes_or_no
from .counts import Count, asks_count, is_measurement, read_count
from .placing import OPTIONS, drawn_rank
from .words import ASKS_WHAT, DOUBT, only_echoes, plain, words_of

AnswerType = Literal["binary", "counting", "descriptive", "other"]

_ASKS_ROUTE: Final = re.compile(
    r"\b(?:what|which|describe|give|plan)(?: is)?(?: the| an?| your)?(?: \w+)? route\b"
    r"|\bhow (?:do|does|can|could|would|should) (?:\w+ ){1,3}(?:get|go|walk) (?:from|to)\b",
    re.I,
)
_BARE_NUMBERS: Final = re.compile(r"[-\d\s.,/+<>~]+|(?:\w+ ){1,2}\d+")
_NO_OPTIONS: Final = "write its options yourself"
_MEASUREMENT: Final = f"a measurement, beside which a near number may be right too; {_NO_OPTIONS}"
_ROUTE: Final = f"a route, beside which another may be right too; {_NO_OPTIONS}"
_INEXACT: Final = "it asks for a count, but the answer is not one exact number"
_UNREAD: Final = 'its two alternatives are not plain; word it as "Which..., this or that?"'
_NEITHER: Final = "it asks for yes or no, but the answer begins with neither"


@dataclass(frozen=True)
class Reading:
    type: AnswerType
    pair: Pair | None = None
    """Of a binary question: the right option, and the wrong one."""
    count: Count | None = None
    obstacle: str = ""
    """Why rules give it no options."""


def open_answer(question: Question) -> str:
    if isinstance(question.key, ChoiceKey):
        raise UsageError("the question is multiple choice already")
    return answer_words(question)


def read_pair(question: Question) -> Reading:
    """From its words and its answer's. Its category plays no part, unless that is a route's."""
    text, answer = plain(question.text), plain(open_answer(question)).rstrip(".!") or "."
    if question.key.kind == "route" or question.type == "route_planning":
        return Reading("other", obstacle=_ROUTE)
    if pair := yes_or_no(text, answer):
        return Reading("binary", pair)
    named = alternatives(text)
    if named and (pair := chosen(named, text, answer)):
        return Reading("binary", pair)
    if is_measurement(text, answer) or (isinstance(question.key, NumberKey) and question.key.unit):
        return Reading("other", obstacle=_MEASUREMENT)
    if asks_count(text):
        if count := read_count(text, answer):
            return Reading("counting", count=count)
        if DOUBT.search(answer) or _BARE_NUMBERS.fullmatch(answer):
            return Reading("other", obstacle=_INEXACT)
    if _ASKS_ROUTE.search(text):
        return Reading("other", obstacle=_ROUTE)
    is_closed = is_polar(text) and not ASKS_WHAT.search(re.split(r"[,.;:] ", text)[-1])
    if is_closed and " or " not in text:
        return Reading("other", obstacle=_NEITHER)
    names_two = named or (is_closed and "," not in text.partition(" or ")[0].rstrip(","))
    if names_two and only_echoes(words_of(answer), text):
        return Reading("binary", obstacle=_UNREAD)
    return Reading("descriptive", obstacle="a description needs a model to write its options")


def by_rule(question: Question, seed: object = 0, *, rank: int | None = None) -> Question | None:
    """A binary or counting question as a choice. For any other, `read_pair` gives the obstacle.

    `seed` is any JSON value, and should differ from scene to scene, as an id does.
    `rank` is the number of options below a count, if `even_ranks` has chosen it.
    """
    reading = read_pair(question)
    if reading.pair:
        return with_options(question, reading.pair[0], reading.pair[1:], seed)
    if (count := reading.count) is None:
        return None
    if rank is None:
        rank = drawn_rank(count.value, Dice("rank", seed, question.text))
    run = range(count.value - rank, count.value - rank + OPTIONS)
    others = [count.written(number) for number in run if number != count.value]
    return with_options(question, count.written(count.value), others, seed)


def with_options(question: Question, right: str, wrong: Sequence[str], seed: object) -> Question:
    # Sorted first, so that the order cannot depend on which of them is right.
    options = Dice("options", seed, question.text).shuffled(sorted([right, *wrong]))
    key = ChoiceKey(letters=(LETTERS[options.index(right)],))
    return question.model_copy(
        update={"options": tuple(options), "key": key, "chance": chance_among(len(options))}
    )
