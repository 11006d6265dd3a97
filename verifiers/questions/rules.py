"""Holds what a reply gives against the key. The readers are never shown the key."""

from __future__ import annotations

import re
from typing import Final

from ...core.question import ChoiceKey, NameKey, NumberKey, Question, TextKey
from ...core.verdict import Metric
from . import cues
from .choices import read_choice
from .claims import HEDGES, Claim
from .conclusion import conclusion_of, own_words
from .marking import Marking
from .names import read_name
from .numbers import read_number
from .plain import plain

NO_ANSWER: Final = "the reply holds no answer"
TOLERANCES: Final = tuple(step / 20 for step in range(10, 0, -1))
"""VSI-Bench's thresholds of 0.50 to 0.95, as the relative error that each allows."""
_ROUNDING: Final = 1e-9
"""So that an error of exactly 5% is within 5% in floating point too."""
_ONE_WORD: Final = re.compile(r"(?:final )?answer: (?:the |an? )?(?!none)([a-z]{3,30})\.?", re.I)
"""A word that no reader knows is still an answer, if it is all that stands under the label."""
_QUOTED: Final = 80
"""Characters of an answer in a reason."""


def mark(reply: str, question: Question) -> Marking:
    key = question.key
    if isinstance(key, TextKey):
        return _text(conclusion_of(reply, question.text), key)
    if not isinstance(key, ChoiceKey | NumberKey | NameKey):
        from .routes import mark_route

        return mark_route(reply, key, question.text)
    text = own_words(reply, question.text)
    if isinstance(key, ChoiceKey):
        return _choice(
            read_choice(text, question.options, several=key.several, question=question.text), key
        )
    if isinstance(key, NumberKey):
        return _number(read_number(text, key.unit, question.text), key)
    claim = read_name(text, sorted({key.name, *key.rivals}), key.given, question.text)
    if claim is None and (word := _ONE_WORD.fullmatch(text)) and not cues.REFUSES.search(word[1]):
        return Marking(word[1].lower(), False, "the answer names nothing in the scene")
    return _name(claim, key)


def unanswered(question: Question, reason: str = NO_ANSWER) -> Marking:
    is_number = isinstance(question.key, NumberKey)
    return Marking(None, False, reason, {"relative_accuracy": 0.0} if is_number else {})


def _choice(claim: Claim | None, key: ChoiceKey) -> Marking:
    if claim is None:
        return Marking(None, False, NO_ANSWER)
    chosen = sorted(map(str, claim.values))
    if claim.flaw or (len(chosen) > 1 and not key.several):
        return _flawed(claim)
    answer = chosen if key.several else chosen[0]
    if set(chosen) == set(key.letters):
        return Marking(answer, True)
    return Marking(answer, False, _wrong(", ".join(chosen), ", ".join(sorted(key.letters))))


def _number(claim: Claim | None, key: NumberKey) -> Marking:
    nothing: dict[str, Metric] = {"relative_accuracy": 0.0}
    if claim is None:
        return Marking(None, False, NO_ANSWER, nothing)
    if claim.flaw or len(claim.values) > 1:
        flawed = _flawed(claim)
        return Marking(flawed.answer, False, flawed.reason, nothing)
    (value,) = map(float, claim.values)
    error = abs(value - key.value)
    within = [error <= abs(key.value) * tolerance + _ROUNDING for tolerance in TOLERANCES]
    is_count = not key.unit and key.value.is_integer()
    right = error <= _ROUNDING if is_count else all(within)
    said, wanted = (f"{number:g} {key.unit}".strip() for number in (value, key.value))
    reason = _wrong(said, wanted if is_count else f"within {TOLERANCES[-1]:.0%} of {wanted}")
    metrics: dict[str, Metric] = {"relative_accuracy": sum(within) / len(within)}
    return Marking(value, right, "" if right else reason, metrics)


def _name(claim: Claim | None, key: NameKey) -> Marking:
    if claim is None:
        return Marking(None, False, NO_ANSWER)
    if claim.flaw or len(claim.values) > 1:
        return _flawed(claim)
    (name,) = map(str, claim.values)
    return Marking(name, name == key.name, "" if name == key.name else _wrong(name, key.name))


def _text(conclusion: str, key: TextKey) -> Marking:
    said = _normal(conclusion)
    if said and said in (_normal(plain(key.text)), _normal(conclusion_of(key.text))):
        return Marking(conclusion, True)
    sentences = re.split(r"(?<=[.!?])\s+|\n|,? \b(?:but|however)\b", conclusion)
    if all(
        not _normal(part) or cues.REFUSES.search(part) or _is_apology(part) for part in sentences
    ):
        return Marking(None, False, NO_ANSWER)
    reason = "rules cannot tell whether this free text means the key; use `framegate grade`"
    return Marking(conclusion, None, reason)


def _is_apology(sentence: str) -> bool:
    return bool(re.fullmatch(r"\W*(?:i'm |i am )?sorry\W*", sentence, re.I))


def _normal(text: str) -> list[str]:
    """Without case, punctuation or a leading article. Signs and numbers are kept whole."""
    words = re.findall(r"(?<!\w)-?\d+(?:[.,:/]\d+)*|\w+|[^\w\s.,;:!?'\"()\[\]-]", text.casefold())
    return words[1:] if words[1:] and words[0] in ("a", "an", "the") else words


def _flawed(claim: Claim) -> Marking:
    values = sorted(f"{value:g}" if isinstance(value, float) else value for value in claim.values)
    return Marking(
        values, False, f"the reply {claim.flaw or HEDGES}: {', '.join(values)[:_QUOTED]}"
    )


def _wrong(said: str, wanted: str) -> str:
    return f"the answer is {said[:_QUOTED]}, and should be {wanted}"
