"""A drafted question, and what it must satisfy whether a model wrote it or a person changed it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Final

from ...core.camera import Record
from ...core.errors import UsageError
from ...core.question import LETTERS, ChoiceKey, Medium, Question, TextKey, chance_among
from .templates import CHOICE_KINDS, Kind

LONGEST_QUESTION: Final = 1200
LONGEST_ANSWER: Final = 300
_OPTIONS: Final = range(3, 9)
"""Between two, luck alone would pass for knowledge in the blind test."""
_STEPS: Final = range(2, 13)
"""One step is no chain."""
_SAME_WORDS: Final = 0.85
"""The share of words in common above which two questions with one answer are one question."""
_UNFILLED: Final = re.compile(r"\{[^{}]*\}")
ABOUT_OTHERS: Final = re.compile(
    r"\b(?i:(all|none|both|neither|any) of the (above|below|options))\b"
    r"|\b(?i:option|choice) [A-H]\b|^(?i:both )?[A-H]( (and|or) [A-H])?\.?$"
)
_LISTS_OPTIONS: Final = re.compile(r"(^|[\s(])A[.)] .+[\s(]B[.)] .+[\s(]C[.)] ")
_UNSHOWN: Final = ("Cc", "Cs")
_REORDERING: Final = re.compile("[\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
"""With these, a reviewer would read other words than a model is sent."""
_ARTICLES: Final = frozenset({"a", "an", "the"})


class MalformedDraftError(UsageError):
    """Its message holds none of the draft's words, so that equal faults can be counted."""


class Draft(Record):
    kind: Kind
    text: str
    options: tuple[str, ...]
    """Empty for an open question."""
    answer: str
    """The key. Of a choice, one of the options."""
    chain: tuple[str, ...]

    def as_question(self, *media: Medium) -> Question:
        return Question(
            type=self.kind,
            text=self.text,
            options=self.options,
            key=ChoiceKey(letters=(LETTERS[self.options.index(self.answer)],))
            if self.options
            else TextKey(text=self.answer),
            chance=chance_among(len(self.options)) if self.options else None,
            labels="model-labelled",
            chain=self.chain,
            media=media,
        )

    def repeats(self, other: Draft) -> bool:
        """One word, such as "left", can make another question, but then the answer differs too."""
        mine, theirs = _words(self.text), _words(other.text)
        if _words(self.answer) != _words(other.answer):
            return mine == theirs
        return SequenceMatcher(None, mine, theirs, autojunk=False).ratio() >= _SAME_WORDS


def checked_draft(
    kind: Kind, text: str, options: Sequence[str], answer: str, chain: Sequence[str]
) -> Draft:
    draft = Draft(
        kind=kind,
        text=one_line(text),
        options=tuple(map(one_line, options)),
        answer=one_line(answer),
        chain=tuple(filter(None, map(one_line, chain))),
    )
    if fault := _fault(draft) or _fault_in_options(draft):
        raise MalformedDraftError(fault)
    return draft


def one_line(text: str) -> str:
    shown = (" " if unicodedata.category(char) in _UNSHOWN else char for char in text)
    return " ".join(unicodedata.normalize("NFC", _REORDERING.sub("", "".join(shown))).split())


def _fault(draft: Draft) -> str | None:
    answers = (draft.answer, *draft.options)
    if not _words(draft.text):
        return "the question is empty"
    if not all(any(map(str.isalnum, answer)) for answer in answers):
        return "an answer is empty"
    if max(map(len, (draft.text, *draft.chain))) > LONGEST_QUESTION:
        return f"the question or a step has more than {LONGEST_QUESTION:,} characters"
    if max(map(len, answers)) > LONGEST_ANSWER:
        return f"an answer has more than {LONGEST_ANSWER} characters"
    if len(draft.chain) not in _STEPS:
        return f"the chain of reasoning needs {_STEPS[0]} to {_STEPS[-1]} steps"
    if any(map(_UNFILLED.search, (draft.text, *answers))):
        return "a template's braces are not filled in"
    if _LISTS_OPTIONS.search(draft.text):
        return "the question lists options of its own"
    if any(map(ABOUT_OTHERS.search, answers)):
        return "an answer points to other options"
    return None


def _fault_in_options(draft: Draft) -> str | None:
    if draft.kind not in CHOICE_KINDS:
        return "an open question has options" if draft.options else None
    if len(draft.options) not in _OPTIONS:
        return f"a choice needs {_OPTIONS[0]} to {_OPTIONS[-1]} options"
    if len(set(map(_words, draft.options))) < len(draft.options):
        return "two options are the same"
    return None if draft.answer in draft.options else "the key is not among the options"


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"\w+", text.casefold()) if word not in _ARTICLES)
