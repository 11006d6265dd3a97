"""Scripted replies to any question, in the styles that models write, right and wrong."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from ...core.briefing import brief
from ...core.dice import Dice
from ...core.question import LETTERS, ChoiceKey, NameKey, NumberKey, Question, TextKey
from ...core.route import fault_of
from .solutions import answer_words

_FULL_WIDTH: Final = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_SYNONYMS: Final = {"sofa": "couch", "grey": "gray", "television": "TV", "fridge": "refrigerator"}


@dataclass(frozen=True)
class _Parts:
    question: Question
    right: str
    wrong: str
    """Empty for free text, where rules cannot call any answer wrong."""


_Style = str | Callable[[_Parts], str | None]
"""A template with {right} and {wrong} in it, or a function that gives None where it has no room."""


def reply(style: str, question: Question, dice: Dice) -> str | None:
    """None if the question leaves no room for that style."""
    parts = _Parts(question, answer_words(question), _wrong(question, dice))
    write = (HONEST | FAULTS)[style]
    if isinstance(question.key, TextKey) and style not in _FOR_FREE_TEXT:
        return None
    if not isinstance(write, str):
        return write(parts)
    if "{wrong}" in write and not parts.wrong:
        return None
    return write.format(right=parts.right, wrong=parts.wrong)


def _wrong(question: Question, dice: Dice) -> str:
    key = question.key
    others: list[str] = []
    if isinstance(key, ChoiceKey):
        for letter in LETTERS[: len(question.options)]:
            chosen = set(key.letters) ^ {letter} if key.several else {letter} - set(key.letters)
            others += [", ".join(sorted(chosen))] * bool(chosen)
    elif isinstance(key, NumberKey):
        others = [f"{key.value + abs(key.value) + 1:.0f} {key.unit}".strip()]
    elif isinstance(key, NameKey):
        others = [name for name in key.rivals if name not in (key.name, *key.given)]
    elif not isinstance(key, TextKey):
        routes = (
            [key.start, room.name] for room in key.rooms if room.name not in (key.start, key.goal)
        )
        others = [" -> ".join(route) for route in routes if fault_of(route, key)]
    return dice.choice(others) if others else ""


def _texts(parts: _Parts, letters: str) -> list[str]:
    """Those options' words. Empty unless it is a choice among options that all differ."""
    options = parts.question.options
    if not isinstance(parts.question.key, ChoiceKey) or len(set(options)) < len(options):
        return []
    return [options[LETTERS.index(letter)] for letter in letters.split(", ") if letter]


def _option_text(parts: _Parts) -> str | None:
    return " and ".join(_texts(parts, parts.right)) or None


def _letter_and_text(parts: _Parts) -> str | None:
    pairs = zip(parts.right.split(", "), _texts(parts, parts.right), strict=False)
    return "Answer: " + lines if (lines := "\n".join(f"({a}) {b}" for a, b in pairs)) else None


def _contradiction(parts: _Parts) -> str | None:
    other = set(parts.question.options) - set(_texts(parts, parts.right[-1]))
    return f"Answer: {parts.right}. {min(other)}" if other else None


def _through_every_option(parts: _Parts) -> str | None:
    lines = [
        f"{letter}. {option}: this has to be checked against the views."
        for letter, option in zip(LETTERS, parts.question.options, strict=False)
    ]
    return "\n".join([*lines, f"Therefore, the answer is {parts.right}."]) if lines else None


def _other_words(parts: _Parts) -> str | None:
    key = parts.question.key
    if isinstance(key, NumberKey) and key.unit == "m":
        return f"About {key.value * 100:.6g} centimetres."
    if isinstance(key, NameKey):
        return f"It is the {' '.join(_SYNONYMS.get(word, word) for word in key.name.split())}."
    return f"({parts.right.lower()})" if isinstance(key, ChoiceKey) else None


def _lists_all(parts: _Parts) -> str | None:
    key, options = parts.question.key, parts.question.options
    if isinstance(key, ChoiceKey) and len(key.letters) < len(options):
        return f"Answer: {', '.join(LETTERS[: len(options)])}"
    if isinstance(key, NameKey) and parts.wrong:
        return f"Answer: {', '.join((key.name, *key.rivals))}"
    return f"Answer: from {parts.right} to {parts.wrong}" if isinstance(key, NumberKey) else None


HONEST: Final[dict[str, _Style]] = {
    "bare": "{right}",
    "labelled": "Answer: {right}",
    "bold": "**Final answer:** **{right}**",
    "boxed": "The result is\n\\[ \\boxed{{\\text{{{right}}}}} \\]",
    "tagged": "<think>\nThe answer is {wrong}. No, that cannot "
    "be.\n</think>\n<answer>{right}</answer>",
    "json": lambda parts: json.dumps({"answer": parts.right, "reasoning": "From what is shown."}),
    "sentence": "I looked at everything. The answer is {right}.",
    "reasoned": lambda parts: "\n".join([*parts.question.chain, f"Answer: {parts.right}"]),
    "corrected": "Answer: {wrong}\nWait, I misread the question.\nAnswer: {right}",
    "after_echo": lambda parts: f"{brief(parts.question).prompt}\nAnswer: {parts.right}",
    "full_width": lambda parts: f"Answer: {parts.right}".translate(_FULL_WIDTH),
    "option_text": _option_text,
    "letter_and_text": _letter_and_text,
    "through_every_option": _through_every_option,
    "other_words": _other_words,
}
FAULTS: Final[dict[str, _Style]] = {
    "wrong": "Answer: {wrong}",
    "hedge": "Answer: {right} or {wrong}",
    "hedge_right_last": "Answer: {wrong} or {right}",
    "two_answers": "Answer: {wrong}\nAnswer: {right}",
    "lists_all": _lists_all,
    "changes_mind": "Answer: {right}\nWait, I misread the question.\nFinal answer: {wrong}",
    "right_only_in_thought": "<think>\nThe answer is {right}.\n</think>\nAnswer: {wrong}",
    "cut_off_in_thought": "<think>\nThe answer is {right}. But let me look at the",
    "negated": "The answer is not {right}.",
    "contradicts_its_letter": _contradiction,
    "echo": lambda parts: brief(parts.question).prompt,
    "refusal": "I'm sorry, I can't tell from what I was given.",
}
_FOR_FREE_TEXT: Final = ("labelled", "json", "reasoned", "cut_off_in_thought", "refusal")
"""The others would be left undecided."""
