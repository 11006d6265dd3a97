"""A row's options and its key, however they are spelled."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from ....core.question import LETTERS, ChoiceKey, NumberKey, TextKey
from ..published import Fields, choice_key, open_key, options_in, text_in, tidy
from .rows import without_point

PLACE_HINT: Final = "a place may count from 0 or 1, so give its letter"
_ANSWERS: Final = ("correct_answer", "correct_option", "answer", "ground_truth")
_LETTERED: Final = re.compile(r"(?:(?:choice|option)_?)?\(?([a-h])[.)]?", re.I)
_FILLER: Final = re.compile(r"n/a|nan|null|none|-+", re.I)
"""No option, when it fills both C and D."""
_NAMES_A_LETTER: Final = re.compile(r"\b(?:[A-H],? (?:and|n?or|&)|(?i:option|choice)s?) [A-H]\b")


def choices_in(fields: Fields) -> tuple[str, ...]:
    """Only the last may be empty, since a gap would move the letters after it."""
    given = _grouped(fields)
    values = given if isinstance(given, list) else _by_letter(given or fields, whole=bool(given))
    texts = [text_in({"a choice": value}, "a choice", needed=False) for value in values]
    if len(texts) == 4 and texts[2] == texts[3] and _FILLER.fullmatch(texts[2]):
        del texts[2:]
    while texts and re.fullmatch(rf"(?:{LETTERS[len(texts) - 1 :][:1]}[.):])?", tidy(texts[-1])):
        texts.pop()
    if "" in texts[: len(LETTERS)]:
        raise ValueError(f"choice {LETTERS[texts.index('')]} is empty, but a later one is not")
    return options_in({"options": texts})


def key_in(fields: Fields, text: str, options: Sequence[str]) -> ChoiceKey | NumberKey | TextKey:
    answer, *others = _answers(fields)
    if not options:
        if fields.get("correct_answer") and re.fullmatch("[A-D]", answer):
            raise ValueError(f"the correct_answer is the letter {answer}, but there are no choices")
        return open_key(answer, text)
    key = _choice(answer, options)
    for other in others:
        # The open answer that a choice was made from may stand beside its letter, in any words.
        with suppress(ValueError):
            if (rival := _choice(other, options)) != key:
                break
    else:
        return key
    raise ValueError(f"its answers disagree: {key.letters[0]} and {rival.letters[0]}")


def with_one_right_option(
    options: Sequence[str], key: ChoiceKey
) -> tuple[tuple[str, ...], ChoiceKey, list[str]]:
    """With warnings. A copy of the right option is dropped, or a right reply could fail."""
    letters: dict[str, list[str]] = {}
    for letter, option in zip(LETTERS, options, strict=False):
        letters.setdefault(alike(option), []).append(letter)
    right = next(same for same in letters.values() if key.letters[0] in same)
    kept = tuple(option for place, option in enumerate(options) if LETTERS[place] not in right[1:])
    twins = f"the options {' and '.join(right)} are the same, and are the key"
    if right[1:] and len(kept) < 2:
        raise ValueError(f"{twins}, so no option is wrong")
    if right[1:] and any(map(_NAMES_A_LETTER.search, kept)):
        raise ValueError(f"{twins}; neither can be dropped, since an option names letters")
    warnings = [
        f"{twins}, so only {right[0]} is kept and the rest are lettered anew"
        if same is right
        else f"the wrong options {' and '.join(same)} are the same"
        for same in letters.values()
        if same[1:]
    ]
    return kept, ChoiceKey(letters=(right[0],)), warnings


def alike(text: str) -> str:
    """Case, spacing and a full stop do not tell texts apart."""
    return without_point(" ".join(text.casefold().split()).removesuffix("."))


def may_be_place(fields: Fields, options: Sequence[str]) -> bool:
    """Whether the answer could count along a list of choices, from 0 or from 1."""
    return isinstance(_grouped(fields), list) and is_small_number(fields, options)


def is_small_number(fields: Fields, options: Sequence[str]) -> bool:
    return without_point(_answers(fields)[0]) in map(str, range(len(options) + 1))


def _choice(answer: str, options: Sequence[str]) -> ChoiceKey:
    """Of options that are the same, the first."""
    texts = list(map(alike, options))
    if texts.count(alike(answer)) > 1 and not _LETTERED.fullmatch(answer):
        text = alike(answer)
    else:
        text, *more = {texts[LETTERS.index(one)] for one in _as_written(answer, options).letters}
        if more:
            raise ValueError(f"the answer {answer!r} names several options")
    return ChoiceKey(letters=(LETTERS[texts.index(text)],))


def _as_written(answer: str, options: Sequence[str]) -> ChoiceKey:
    with suppress(ValueError):
        return choice_key(answer, options, several=False)
    try:
        bare = [without_point(option).removesuffix(".") for option in options]
        return choice_key(without_point(answer).removesuffix("."), bare, several=False)
    except ValueError as error:
        hint = f"; {PLACE_HINT}" if answer.isdigit() else ""
        raise ValueError(f"{error}{hint}") from None


def _answers(fields: Fields) -> list[str]:
    said = [
        ("Yes" if value else "No")
        if isinstance(value := fields.get(name), bool)
        else " ".join(tidy(text_in(fields, name, needed=False)).split())
        for name in _ANSWERS
    ]
    if not any(said):
        raise ValueError("correct_answer, or answer, is missing or empty")
    return [answer for answer in said if answer]


def _grouped(fields: Fields) -> list[object] | Fields | None:
    given = fields.get("choices") or fields.get("options") or None
    if not isinstance(given, list | dict | None):
        raise ValueError("choices should be a list, or an object with the keys A to D")
    return given


def _by_letter(fields: Fields, *, whole: bool) -> list[object]:
    """With `whole`, every field must be a choice."""
    found: dict[str, object] = {}
    for name, value in fields.items():
        if lettered := _LETTERED.fullmatch(name.strip()):
            if found.setdefault(lettered[1].upper(), value) != value:
                raise ValueError(f"choice {lettered[1].upper()} is given twice")
        elif whole:
            raise ValueError(f"the choices should be lettered, but one is called {name!r}")
    return [found.get(letter) for letter in LETTERS[: LETTERS.index(max(found, default="A")) + 1]]
