"""What rules can hold against a model's false options, before a judge is paid to look."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from ...core.numerals import WORDS
from ...generators.questions.converting.words import NEGATION, listed, plain, stems_of
from ...rubrics.converting import DISTRACTORS
from ...rubrics.drafting.draft import ABOUT_OTHERS, LONGEST_ANSWER
from ...rubrics.drafting.reply import unlettered
from ...verifiers.questions.synonyms import COLOUR_WORDS, NOUN_WORDS

_SAME: Final = COLOUR_WORDS | NOUN_WORDS | {word: str(value) for word, value in WORDS.items()}
_SYNONYM: Final = re.compile(rf"\b(?:{'|'.join(sorted(_SAME, key=len, reverse=True))})\b", re.I)
_SLIGHT: Final = listed("is are was were he she it they his her its their s of")
_TURNING: Final = frozenset(stems_of("front back left right behind upper lower north south"))
"""With one of these more, an answer is another one, and not a finer form of the same."""
_ORDERED: Final = re.compile(r"\b(?:order|sequence|first|then|respectively|rank\w*|sort\w*)\b")
_NO_ANSWER: Final = re.compile(
    r"\b(?:can(?:not|'t) (?:be \w+|tell|say)|not enough information|(?:all|none) of these)\b"
    r"|^(?:unknown|unclear|n/a)$",
    re.I,
)
_ARTICLE: Final = re.compile(
    r"^(?:an?|the) (?!(?:and|or|then|is|few|little|lot|couple|one)\b)", re.I
)
_LONGER: Final = 1.5
_SLACK: Final = 8
"""An option stands out at `_LONGER` times another's length and this many characters more."""


def in_one_style(key: str, distractors: Sequence[str]) -> list[str]:
    """The key first. A letter, an article, a capital or a full stop would mark some out."""
    options = [plain(key).removesuffix("."), *(unlettered(plain(one)) for one in distractors)]
    articles = {found and found[0].lower() == "the " for found in map(_ARTICLE.match, options)}
    if len(articles) > 1:
        options = [_ARTICLE.sub("", option) for option in options]
    return [option[:1].upper() + option[1:] for option in options]


def faults_of(question: str, key: str, distractors: Sequence[str]) -> list[str]:
    if len(distractors) != DISTRACTORS:
        return [f"there are {len(distractors)} distractors, and not {DISTRACTORS}"]
    for one in distractors:
        if not any(map(str.isalnum, one)) or len(one) > LONGEST_ANSWER:
            return [f"a distractor is empty, or has more than {LONGEST_ANSWER} characters"]
    return list(_overlaps(question, key, distractors)) or list(_tells(question, key, distractors))


def says(text: str, answer: str) -> bool:
    """Whether all of the answer's words are in the text."""
    return set(_meaning(answer)) <= set(_meaning(text))


def _overlaps(question: str, key: str, distractors: Sequence[str]) -> Iterator[str]:
    for one in distractors:
        if ABOUT_OTHERS.search(one) or _NO_ANSWER.search(one):
            yield f'"{one}" is no answer of its own'
    is_ordered = bool(_ORDERED.search(f"{question} {key}".lower()))
    for one, other in combinations([key, *distractors], 2):
        named = "the key" if one is key else f'"{one}"'
        if _parts(one, is_ordered) == _parts(other, is_ordered):
            yield f'"{other}" means the same as {named}'
        elif one is key and (_refines(one, other) or _refines(other, one)):
            yield f'"{other}" is the key with more or less detail, so it may be true too'


def _tells(question: str, key: str, distractors: Sequence[str]) -> Iterator[str]:
    lengths = [len(one) for one in distractors]
    if len(key) > _LONGER * max(lengths) + _SLACK:
        yield "the key stands out as by far the longest option"
    if min(lengths) > _LONGER * len(key) + _SLACK:
        yield "the key stands out as by far the shortest option"
    if says(question, key) and not any(says(question, one) for one in distractors):
        yield "only the key is made of the question's own words"
    words = [set(_meaning(one)) for one in (key, *distractors)]
    shared = [sum(len(own & other) for other in words if other is not own) for own in words]
    if shared[0] > max(shared[1:]):
        yield "the key stands out as the option that has most in common with the others"


def _meaning(text: str) -> list[str]:
    words = stems_of(_SYNONYM.sub(lambda word: _SAME.get(word[0].lower(), word[0]), text))
    return [word for word in words if word not in _SLIGHT] or words or [text.lower()]


def _parts(text: str, is_ordered: bool) -> list[list[str]]:
    parts = [_meaning(part) for part in re.split(r",? and |, ", text)]
    return parts if is_ordered else sorted(parts)


def _refines(fine: str, coarse: str) -> bool:
    """As "dark red cup" does "red cup"."""
    words, fewer = _meaning(fine), _meaning(coarse)
    rest = iter(words)
    is_within = all(word in rest for word in fewer)
    is_denied = bool(NEGATION.search(fine)) != bool(NEGATION.search(coarse))
    return is_within and not is_denied and not _TURNING & (set(words) - set(fewer))
