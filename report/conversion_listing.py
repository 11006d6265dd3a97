"""Every converted and unconverted question: as text for a person to check, and as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from ..bench.converting.conversion import Conversion
from ..bench.converting.folder import LISTING_FILE, MODEL_WRITTEN, RECORD_FILE, home_of
from ..bench.converting.outcome import ConversionOutcome
from ..core.item import Item
from ..core.question import LETTERS
from ..generators.questions.converting import open_answer
from ..generators.questions.items import question_of
from ..generators.questions.solutions import answer_words
from .text import printable

_CHECKS: Final = (
    "Check each question against the clips in its folder:",
    "  Is the starred option right, and every other false?",
    "  Is every false option plausible?",
    "  Does it still take all its views to answer?",
    "  Is the wording natural, with only one meaning?",
    "To reject one, delete its folder. Converting again with another --seed gives it new options.",
)


def write_listing(outcome: ConversionOutcome, out: Path) -> None:
    record = {
        "schema_version": 1,
        "questions": [_record(one) for one in outcome.conversions],
        "already_choices": [source.item.id for source in outcome.choices],
        "unreadable": outcome.sources.unreadable,
        "from_other_questions": [item.id for item in outcome.strangers],
    }
    lines = map(printable, _lines(outcome))
    (out / LISTING_FILE).write_bytes("\n".join([*lines, ""]).encode())
    (out / RECORD_FILE).write_bytes(json.dumps(record, indent=2).encode() + b"\n")


def reasons_of(conversion: Conversion) -> list[str]:
    """Why it has no item. The last is the one that ended it."""
    obstacle = conversion.reading.obstacle
    if conversion.reading.type == "descriptive":
        return conversion.notes or [obstacle]
    return [*conversion.notes, *filter(None, [obstacle])]


def _lines(outcome: ConversionOutcome) -> Iterator[str]:
    yield from _CHECKS
    left = [one for one in outcome.conversions if not one.item]
    done = [(one, one.item) for one in outcome.conversions if one.item]
    by_model = [(one, item) for one, item in done if "converted_by" in item.settings]
    by_rules = [(one, item) for one, item in done if "converted_by" not in item.settings]
    sections = {
        "Not converted": [list(_unconverted(one)) for one in left],
        "Unreadable": [[problem] for problem in outcome.sources.unreadable],
        "Written by a model": [list(_converted(*one)) for one in by_model],
        "Written by rules": [list(_converted(*one)) for one in by_rules],
        "In this folder, but from other questions": [[_home(item)] for item in outcome.strangers],
    }
    for title, entries in sections.items():
        if entries:
            yield from ("", f"== {title}: {len(entries):,} ==")
        for entry in entries:
            yield from ("", *entry)


def _unconverted(conversion: Conversion) -> Iterator[str]:
    source = conversion.source
    yield source.item.id
    yield f"  {_about(conversion, source.item)}"
    yield f"  {_flat(source.question.text)}"
    yield f"  Answer: {_flat(open_answer(source.question))}"
    yield from (f"  Why: {reason}" for reason in reasons_of(conversion))


def _converted(conversion: Conversion, item: Item) -> Iterator[str]:
    question, settings = question_of(item), item.settings
    yield _home(item)
    yield f"  {_about(conversion, item)}"
    yield f"  {_flat(question.text)}"
    for letter, option in zip(LETTERS, question.options, strict=False):
        yield f"  {'*' if letter in answer_words(question) else ' '} {letter}. {option}"
    if settings.get("rewritten"):
        yield f"  Rewritten, with a model's key, from: {_flat(settings['open_question'])}"
    yield f"  Open answer: {_flat(settings['open_answer'])}"
    if model := settings.get("converted_by"):
        written = "Distractors" if settings.get("distractors") == MODEL_WRITTEN else "Rewritten"
        yield f"  {written} by {model}, and accepted by {settings.get('judged_by')}"
    yield from (f"  Note: {note}" for note in conversion.notes)


def _about(conversion: Conversion, item: Item) -> str:
    question = conversion.source.question
    window = question.window
    facts = [
        f"{conversion.reading.type} answer",
        question.type,
        item.settings.get("scene_name") or item.settings.get("clip"),
        ", ".join(one.label for one in question.media if one.role in ("clip", "anchor")),
        window and f"{window.start:g} to {window.end:g} s",
    ]
    return "; ".join(map(str, filter(None, facts)))


def _record(conversion: Conversion) -> dict[str, Any]:
    source, item = conversion.source, conversion.item
    question = question_of(item) if item else None
    return {
        "source": source.item.id,
        "open_question": source.question.text,
        "open_answer": open_answer(source.question),
        "answer_type": conversion.reading.type,
        "item": item and item.id,
        "question": question and question.text,
        "options": question and question.options,
        "key": question and answer_words(question),
        "distractors": item and item.settings.get("distractors"),
        "notes": conversion.notes if item else reasons_of(conversion),
    }


def _home(item: Item) -> str:
    return home_of(Path(), item).as_posix()


def _flat(text: str) -> str:
    return " ".join(text.split())
