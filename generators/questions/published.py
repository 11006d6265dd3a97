"""What the loaders of published questions share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Final, TypeVar

from pydantic import ValidationError

from ...core.dice import digest
from ...core.errors import UnreadableError, UsageError
from ...core.item import Item, first_problem
from ...core.media.text import plain_text
from ...core.question import LETTERS, ChoiceKey, Evidence, Medium, NumberKey, Question, TextKey
from ...core.units import UNIT, converted, unit_named
from .items import question_item

Fields = Mapping[str, object]
_SHOWN: Final[tuple[Evidence, ...]] = ("views", "no-bridges", "blind")
"""The other variants need a scene, which a published question lacks."""
_NUMBER: Final = re.compile(rf"(-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?) ?({UNIT})?", re.I)
_ASKED_IN: Final = re.compile(rf"\b(?:in|how many) ({UNIT})", re.I)


@dataclass(frozen=True)
class Entry:
    """A checked row. Its pictures or its clip have not been looked at yet."""

    identity: tuple[object, ...]
    level: str
    question: Question
    settings: dict[str, str]


E = TypeVar("E", bound=Entry)


def selected(entries: Sequence[E], source: object, level: str | None, type: str | None) -> list[E]:
    """In the order of the source."""
    chosen = list(entries)
    for name, wanted, value_of in (
        ("level", level, attrgetter("level")),
        ("type", type, attrgetter("question.type")),
    ):
        if wanted is not None:
            known = sorted(set(map(value_of, chosen)))
            chosen = [entry for entry in chosen if value_of(entry).lower() == wanted.lower()]
            if not chosen:
                at = f" at the level {level}" if level and name == "type" else ""
                raise UsageError(
                    f"{source}: has no {name} {wanted!r}{at}; it has: {', '.join(known)}"
                )
    return chosen


def entry_at(
    entries: Sequence[E],
    source: object,
    index: int,
    evidence: Evidence,
    shown: Sequence[Evidence] = _SHOWN,
) -> E:
    if evidence not in shown:
        raise UsageError(
            f"{source}: published questions have no scene to make {evidence} evidence from; "
            f"choose {', '.join(shown)}"
        )
    if not 0 <= index < len(entries):
        raise UsageError(f"{source}: has {len(entries)} such questions, and none at index {index}")
    return entries[index]


def published_item(
    task: str, entry: Entry, media: Sequence[Medium], seed: int, index: int, evidence: Evidence
) -> Item:
    """Its id does not depend on the seed, on a filter, or on where the source is kept."""
    return question_item(
        entry.question.model_copy(update={"media": tuple(media), "evidence": evidence}),
        task=task,
        id=f"{task}-{digest(task, entry.identity, evidence)[:12]}",
        level=entry.level,
        seed=seed,
        index=index,
        settings={**entry.settings, "evidence": evidence},
    )


@contextmanager
def row_named(file: Path, number: int) -> Iterator[None]:
    """Rows are counted from 1 for the user."""
    try:
        yield
    except ValueError as error:
        cause = first_problem(error) if isinstance(error, ValidationError) else error
        raise UnreadableError(file, f"row {number + 1}: {cause}") from None


def text_in(fields: Fields, *names: str, needed: bool = True) -> str:
    """The first of those fields that has a value. A number is taken as it is written."""
    for name in names:
        value = fields.get(name)
        if not isinstance(value, str | int | float | None):
            raise ValueError(f"{name} should be text, and is a {type(value).__name__}")
        if value is not None and value == value and (text := str(value).strip()):
            return text
    if needed:
        raise ValueError(f"{names[0]} is missing or empty")
    return ""


def tidy(text: str) -> str:
    """So that the way a file spells accents and spaces changes no id."""
    return unicodedata.normalize("NFC", plain_text(text)).strip()


def options_in(fields: Fields) -> tuple[str, ...]:
    """Without the letters that they may all begin with, as in "A. sofa"."""
    listed = fields.get("options") or []
    if not isinstance(listed, list) or not all(isinstance(o, str | int | float) for o in listed):
        raise ValueError("options should be a list of texts")
    options = [" ".join(tidy(str(option)).split()) for option in listed]
    if len(options) == 1 or len(options) > len(LETTERS) or not all(options):
        raise ValueError(f"a choice needs 2 to {len(LETTERS)} options, none of them empty")
    lettered = [
        re.fullmatch(rf"\(?{letter}[.):] ?(.+)", option, re.I)
        for letter, option in zip(LETTERS, options, strict=False)
    ]
    return tuple(found[1] for found in lettered if found) if all(lettered) else tuple(options)


def choice_key(answer: object, options: Sequence[str], *, several: bool | None) -> ChoiceKey:
    """From letters, an option's text, or both. `several` is None if the source does not say."""
    letters = LETTERS[: len(options)]
    parts = [tidy(str(part)) for part in (answer if isinstance(answer, list) else [answer])]
    if len(parts) == 1 and re.fullmatch(r"[A-Za-z](?: ?[,;] ?[A-Za-z])+", parts[0]):
        parts = re.findall(r"\w", parts[0])
    chosen = set()
    for part in parts:
        meant = [letter for letter in letters if part.upper().strip("(.)") == letter] or [
            letter
            for letter, option in zip(letters, options, strict=True)
            if re.fullmatch(rf"(?:\(?{letter}[.):] ?)?{re.escape(option)}", part, re.I)
        ]
        if len(meant) != 1:
            raise ValueError(f"the answer {part!r} is not one of the {len(options)} options")
        chosen.add(meant[0])
    if not chosen:
        raise ValueError("the answer is empty")
    several = len(chosen) > 1 if several is None else several
    return ChoiceKey(letters=tuple(sorted(chosen)), several=several)


def open_key(truth: str, question: str, usual_unit: str = "") -> NumberKey | TextKey:
    """A number is in the unit that the question asks for, or else the usual one, or its own."""
    if not (number := _NUMBER.fullmatch(truth)):
        return TextKey(text=truth)
    asked = _ASKED_IN.findall(question)
    unit = unit_named(asked[-1]) if asked else usual_unit or unit_named(number[2] or "")
    value = converted(float(number[1]), number[2] or unit, unit)
    if value is None:
        raise ValueError(f"the ground_truth {truth!r} cannot be given in {unit}")
    return NumberKey(value=value, unit=unit)


def files_under(source: Path, suffixes: Sequence[str]) -> list[Path]:
    """Those in the folder itself or in its `data`, as a download from Hugging Face has them."""
    if not source.exists():
        raise UsageError(f"{source}: no such file or folder")
    if not source.is_dir():
        return [source]
    return sorted(
        file
        for file in (*source.glob("*"), *source.glob("data/*"))
        if file.suffix.lower() in suffixes and not file.name.startswith(".") and not file.is_dir()
    )
