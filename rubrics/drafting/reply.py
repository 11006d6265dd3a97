"""Reading a model's drafts. A fault in one costs only that one."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from ...core.dice import Dice
from ...core.replies import without_thoughts
from .draft import Draft, MalformedDraftError, checked_draft, one_line
from .request import Order
from .templates import CHOICE_KINDS, LEVELS, Level, kind_named

DUPLICATE: Final = "it repeats another question about the clip"
_NOT_ORDERED: Final = "no more of its kind and level were asked for"
_OPENING: Final = re.compile(r'\{\s*"questions"\s*:\s*\[|\[(?=\s*\{)')
_BETWEEN: Final = re.compile(r"[\s,]*")
_LETTERED: Final = re.compile(r"\(?[A-H][.):]\s+")
_LONGEST_KEPT: Final = 4000
"""Characters of a dropped draft that stay on record."""


class Dropped(NamedTuple):
    reason: str
    said: str


@dataclass
class Harvest:
    drafts: list[tuple[Draft, Level]] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)


class _Written(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    kind: str
    level: str
    question: str
    chain: list[str]
    answer: str
    wrong_answers: list[str] | None = None


def read_drafts(reply: str, orders: Sequence[Order], taken: Sequence[Draft], clip: str) -> Harvest:
    """`taken` are the clip's earlier drafts, and `clip` is its digest, which seeds the shuffle."""
    harvest, (entries, rest) = Harvest(), _entries(reply)
    owed = Counter((order.kind, order.level) for order in orders)
    for entry in entries:
        try:
            draft, level = _draft(entry, clip)
            if any(map(draft.repeats, [*taken, *(other for other, _ in harvest.drafts)])):
                raise MalformedDraftError(DUPLICATE)
            if not owed[draft.kind, level]:
                raise MalformedDraftError(_NOT_ORDERED)
        except MalformedDraftError as error:
            harvest.dropped.append(_dropped(str(error), json.dumps(entry, ensure_ascii=False)))
        else:
            owed[draft.kind, level] -= 1
            harvest.drafts.append((draft, level))
    if rest is not None:
        harvest.dropped.append(_dropped("the reply is not the JSON that was asked for", rest))
    return harvest


def _entries(reply: str) -> tuple[list[object], str | None]:
    """The list's entries, as far as they can be read, and the text that could not be.

    A server may ignore the schema, so there may be prose or a fence around the list.
    """
    text = without_thoughts(reply)
    if (opening := _OPENING.search(text)) is None:
        return [], text
    entries: list[object] = []
    place, decoder = opening.end(), json.JSONDecoder(strict=False)
    with suppress(ValueError, RecursionError):
        while gap := _BETWEEN.match(text, place):
            if text.startswith("]", gap.end()):
                return entries, None
            entry, place = decoder.raw_decode(text, gap.end())
            entries.append(entry)
    return entries, text[place:]


def _draft(entry: object, clip: str) -> tuple[Draft, Level]:
    try:
        written = _Written.model_validate(entry)
    except ValidationError as error:
        name = next(iter(error.errors()[0]["loc"]), "question")
        raise MalformedDraftError(f"its {name} is absent or of the wrong type") from None
    kind = kind_named(written.kind)
    level = next((level for level in LEVELS if level == written.level.strip().lower()), None)
    if kind is None or level is None:
        raise MalformedDraftError("its kind or level is unknown")
    answers = [one_line(answer) for answer in (written.answer, *(written.wrong_answers or ()))]
    options = []
    if kind in CHOICE_KINDS:
        answers = [unlettered(answer) for answer in answers]
        # Sorted first, so that the order cannot depend on which of them is right.
        options = Dice("draft", clip, one_line(written.question)).shuffled(sorted(answers))
    return checked_draft(kind, written.question, options, answers[0], written.chain), level


def unlettered(answer: str) -> str:
    """A letter or a full stop on one option alone would mark it out."""
    letter = _LETTERED.match(answer)
    return answer[letter.end() if letter else 0 :].removesuffix(".")


def _dropped(reason: str, said: str) -> Dropped:
    return Dropped(reason, one_line(said[:_LONGEST_KEPT]))
