"""A file's rows as questions. One that cannot be read is noted, and does not stop the rest."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Final

from pydantic import ValidationError

from ....core.errors import UnreadableError, UsageError
from ....core.item import first_problem
from ....core.question import Question, TextKey, chance_among
from ...math.published.records import read_records
from ..published import Entry, Fields, files_under, text_in, tidy
from ..shards import Stamp, stamp_of
from .answers import (
    PLACE_HINT,
    choices_in,
    is_small_number,
    key_in,
    may_be_place,
    with_one_right_option,
)
from .labels import Numberings, views_named
from .rows import SAMPLE, level_in, rows_in, type_named, views_in, window_in

_SUFFIXES: Final = (".json", ".jsonl", ".parquet")
_RELEASED: Final = "all_questions"


@dataclass(frozen=True)
class Row(Entry):
    place: str
    """How a message names it."""
    sample: str
    views: dict[str, str]
    """Each one's name, and its file or else its name again."""
    named: set[str]
    """The numbers or letters of the views that its words name."""
    warnings: tuple[str, ...] = ()
    fault: str = ""
    """Why it is left out."""


@dataclass(frozen=True, eq=False)
class Table:
    path: Path
    rows: list[Row]
    unread: list[str]
    """Each other row's place, and what is wrong with it."""
    numberings: Numberings


def table_at(source: Path) -> Table:
    """A download holds the same questions in several forms, of which one is read."""
    files = [file for file in files_under(source, _SUFFIXES) if "dataset_info" not in file.name]
    released = [f for suffix in _SUFFIXES for f in files if f.name.lower() == _RELEASED + suffix]
    if not files:
        raise UsageError(f"{source}: holds no questions in a .json, .jsonl or .parquet file")
    if not released and len(files) > 1:
        names = ", ".join(file.name for file in files[:3])
        raise UsageError(f"{source}: several files could hold the questions ({names}); name one")
    return _table(stamp_of((released or files)[0]))


def words_of(question: Question) -> str:
    answer = question.key.text if isinstance(question.key, TextKey) else ""
    return "\n".join([question.text, *question.options, answer])


@lru_cache(maxsize=4)
def _table(file: Stamp) -> Table:
    try:
        records = list(rows_in(read_records(file.path)))
    except ValueError as error:
        raise UnreadableError(file.path, f"a row: {error}") from None
    rows, places, numbered = [], [], []
    unread: dict[str, object] = {}
    met: Counter[str] = Counter()
    for number, fields in enumerate(records, start=1):
        place = f"row {number}"
        try:
            if sample := tidy(text_in(fields, *SAMPLE, needed=False)):
                met[sample] += 1
                place = f"sample {sample}, question {met[sample]}"
            if options := choices_in(fields):
                # Noted before the key is read, so that a refused place counts as one.
                places.append((place, may_be_place(fields, options)))
                numbered += [place] * is_small_number(fields, options)
            rows.append(_row(fields, options, sample, place))
        except ValueError as error:
            unread[place] = first_problem(error) if isinstance(error, ValidationError) else error
    faults = [f"{place}: {cause}" for place, cause in unread.items()]
    if not rows:
        raise UnreadableError(file.path, faults[0] if faults else "holds no questions")
    if refused := next((place for place in numbered if PLACE_HINT in str(unread.get(place))), None):
        # If the file's keys are places, one that happens to be an option's text is a wrong key.
        doubt = f"its answer may be a choice or its place, as in {refused}; give its letter"
        rows = [replace(row, fault=doubt) if row.place in numbered else row for row in rows]
    if places and all(is_small for _, is_small in places):
        cause = "every answer is a small number, which may be a choice or its place; give letters"
        raise UnreadableError(file.path, f"{places[0][0]}: {cause}")
    return Table(file.path, rows, faults, Numberings((list(row.views), row.named) for row in rows))


def _row(fields: Fields, options: tuple[str, ...], sample: str, place: str) -> Row:
    text = tidy(text_in(fields, "question"))
    key, views, warnings = key_in(fields, text, options), views_in(fields), list[str]()
    if key.kind == "choice":
        options, key, warnings = with_one_right_option(options, key)
    category = tidy(text_in(fields, "category", "question_type", "type", needed=False))
    question = Question(
        type=type_named(category),
        text=text,
        options=options,
        key=key,
        chance=chance_among(len(options)) if options else None,
        labels="published" if options else "authored",  # The release has no open question.
        window=window_in(fields),
    )
    folders = {str(PurePosixPath(view).parent) for view in views.values()} - {".", "videos"}
    settings = {
        "dataset": text_in(fields, "dataset", needed=False),
        "scene_name": sample or " ".join(sorted(folders or views.values())),
        "category": category,
        "source_id": text_in(fields, "question_id", "id", needed=False),
    }
    asked = question.model_dump_json(include={"text", "options", "key", "window"})
    return Row(
        identity=(sample, tuple(views.items()), asked),
        level=level_in(fields),
        question=question,
        settings={name: value for name, value in settings.items() if value},
        place=place,
        sample=sample,
        views=views,
        named=views_named(words_of(question)),
        warnings=tuple(warnings),
    )
