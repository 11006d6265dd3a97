"""Questions in the layout of MVVBench: rows by sample, each with its views and its time window."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Final

from pydantic import ValidationError

from ...core.errors import UnreadableError, UsageError
from ...core.item import Item, first_problem
from ...core.question import Evidence, Medium, Question, TextKey, chance_among
from ..math.published.records import read_records
from .multicamera.answers import choices_in, key_in, may_be_place
from .multicamera.clips import MAPPING, Shelf
from .multicamera.labels import Numberings, alias, marks_for, views_named
from .multicamera.rows import SAMPLE, level_in, rows_in, type_named, views_in, window_in
from .origins import origin_of
from .published import Entry, Fields, entry_at, files_under, published_item, selected, text_in, tidy
from .shards import Stamp, stamp_of

TASK: Final = "spatial-multiview"
CREDIT: Final = "MVVBench (2026, arXiv:2609.30952), or a set in its layout"
_SHOWN: Final[tuple[Evidence, ...]] = ("views", "blind", "one-view", "all-views", "window")
_SUFFIXES: Final = (".json", ".jsonl", ".parquet")
_RELEASED: Final = "all_questions"


@dataclass(frozen=True)
class _Row(Entry):
    place: str
    """How an error names it."""
    sample: str
    views: dict[str, str]
    """Each one's name, and its file or else its name again."""
    named: set[str]
    """The numbers or letters of the views that its words name."""


@dataclass(frozen=True)
class _Table:
    path: Path
    rows: list[_Row]
    numberings: Numberings


def count(source: str | os.PathLike[str], level: str | None = None, type: str | None = None) -> int:
    return len(selected(_table_at(source).rows, source, level, type))


def make_item(
    source: str | os.PathLike[str],
    seed: int,
    index: int,
    *,
    level: str | None = None,
    type: str | None = None,
    evidence: Evidence = "views",
) -> Item:
    """`source` is the table, or its folder. A blind question does without its clips."""
    table = _table_at(source)
    row = entry_at(selected(table.rows, source, level, type), source, index, evidence, _SHOWN)
    with _named(table.path, row.place):
        if evidence == "window" and row.question.window is None:
            raise ValueError("has no timestamps to make window evidence from")
        media = _media(table, row, needed=evidence != "blind")
    return published_item(TASK, row, media, seed, index, evidence)


def _media(table: _Table, row: _Row, *, needed: bool) -> list[Medium]:
    shelf = Shelf(table.path)
    shown = {}
    for name, view in row.views.items():
        if file := shelf.find(row.sample, view):
            shown[name] = file
        elif not needed:
            return []
        else:
            usual = f"videos/{row.sample}_view{view}.mp4" if view.isdigit() else view
            where = f"put it at {usual} in {shelf.home}, or list it in {MAPPING}"
            raise ValueError(f"no clip for the view {view}; {where}")
    if len({file.resolve() for file in shown.values()}) < len(shown):
        raise ValueError("two of its views are one clip")
    spares = _spares(table, row, shelf, list(shown.values()))
    numberings = table.numberings.of(list(shown), stated=list(shown) != list(row.views.values()))
    marks = marks_for(list(shown), [name for name, _ in spares], row.named, numberings)
    return [
        Medium(
            file=f"view-{mark}{file.suffix.lower()}",
            role="clip" if place < len(shown) else "spare",
            label=f"View {mark}{alias(name, _words(row.question))}",
            origin=origin_of(file),
        )
        for place, (mark, (name, file)) in enumerate(
            zip(marks, [*shown.items(), *spares], strict=True)
        )
    ]


def _spares(table: _Table, row: _Row, shelf: Shelf, shown: list[Path]) -> list[tuple[str, Path]]:
    """One that was not downloaded is left out, since no question needs it."""
    listed = [(view, view) for view in shelf.others(row.sample, shown)]
    if row.sample:
        listed += [
            one for other in table.rows if other.sample == row.sample for one in other.views.items()
        ]
    spares, taken = [], {file.resolve() for file in shown}
    for name, view in listed:
        with suppress(ValueError):
            if (file := shelf.find(row.sample, view)) and file.resolve() not in taken:
                taken.add(file.resolve())
                spares.append((name, file))
    return spares


def _table_at(source: str | os.PathLike[str]) -> _Table:
    """A download holds the same questions in several forms, of which one is read."""
    files = [f for f in files_under(Path(source), _SUFFIXES) if "dataset_info" not in f.name]
    released = [f for suffix in _SUFFIXES for f in files if f.name.lower() == _RELEASED + suffix]
    if not files:
        raise UsageError(f"{source}: holds no questions in a .json, .jsonl or .parquet file")
    if not released and len(files) > 1:
        names = ", ".join(file.name for file in files[:3])
        raise UsageError(f"{source}: several files could hold the questions ({names}); name one")
    return _table(stamp_of((released or files)[0]))


@lru_cache(maxsize=4)
def _table(file: Stamp) -> _Table:
    with _named(file.path, "a row"):
        records = list(rows_in(read_records(file.path)))
    if not records:
        raise UnreadableError(file.path, "holds no questions")
    rows, places = [], []
    met: Counter[object] = Counter()
    for number, fields in enumerate(records, start=1):
        with _named(file.path, f"row {number}"):
            sample = tidy(text_in(fields, *SAMPLE, needed=False))
        met[sample] += 1
        place = f"sample {sample}, question {met[sample]}" if sample else f"row {number}"
        with _named(file.path, place):
            row = _row(fields, sample, place)
            places += [may_be_place(fields, row.question.options)] * bool(row.question.options)
        rows.append(replace(row, identity=(*row.identity, met[row.identity])))
        met[row.identity] += 1
    if places and all(places):
        first = next(row.place for row in rows if row.question.options)
        cause = "every answer is a small number, which may be a choice or its place; give letters"
        raise UnreadableError(file.path, f"{first}: {cause}")
    return _Table(file.path, rows, Numberings((list(row.views), row.named) for row in rows))


def _row(fields: Fields, sample: str, place: str) -> _Row:
    text, options = tidy(text_in(fields, "question")), choices_in(fields)
    key, views = key_in(fields, text, options), views_in(fields)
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
        "source": CREDIT,
        "dataset": text_in(fields, "dataset", needed=False),
        "scene_name": sample or " ".join(sorted(folders or views.values())),
        "category": category,
        "source_id": text_in(fields, "question_id", "id", needed=False),
    }
    asked = question.model_dump_json(include={"text", "options", "key", "window"})
    return _Row(
        identity=(sample, tuple(views.items()), asked),
        level=level_in(fields),
        question=question,
        settings={name: value for name, value in settings.items() if value},
        place=place,
        sample=sample,
        views=views,
        named=views_named(_words(question)),
    )


def _words(question: Question) -> str:
    answer = question.key.text if isinstance(question.key, TextKey) else ""
    return "\n".join([question.text, *question.options, answer])


@contextmanager
def _named(file: Path, place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        cause = first_problem(error) if isinstance(error, ValidationError) else error
        raise UnreadableError(file, f"{place}: {cause}") from None
