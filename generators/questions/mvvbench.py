"""Questions in the layout of MVVBench: rows by sample, each with its views and its time window.

Nobody can mend a published file, so a row that is of no use is left out and named.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError
from ...core.item import Item
from ...core.question import Evidence, Medium
from .multicamera.clips import MAPPING, Shelf
from .multicamera.flaws import compared, timed
from .multicamera.labels import alias, marks_for
from .multicamera.table import Row, Table, table_at, words_of
from .origins import origin_of
from .published import entry_at, published_item, selected
from .shards import stamp_of

TASK: Final = "spatial-multiview"
CREDIT: Final = "MVVBench (2026, arXiv:2609.30952), or a set in its layout"
_SHOWN: Final[tuple[Evidence, ...]] = ("views", "blind", "one-view", "all-views", "window")
_Source = str | os.PathLike[str]


def count(
    source: _Source, level: str | None = None, type: str | None = None, evidence: Evidence = "views"
) -> int:
    _checked.cache_clear()  # Every set starts here, and a clip may have arrived since the last.
    return len(_sorted(source, level, type, evidence)[0])


def left_out(
    source: _Source, level: str | None = None, type: str | None = None, evidence: Evidence = "views"
) -> list[str]:
    """Each row that `count` does not count: its place, and why."""
    return _sorted(source, level, type, evidence)[1]


def make_item(
    source: _Source,
    seed: int,
    index: int,
    *,
    level: str | None = None,
    type: str | None = None,
    evidence: Evidence = "views",
) -> Item:
    """`source` is the table, or its folder. A blind question does without its clips."""
    row = entry_at(_sorted(source, level, type, evidence)[0], source, index, evidence, _SHOWN)
    return _item(table_at(Path(source)), row, seed, index, evidence)


def to_convert(source: _Source) -> Iterator[Item | UnreadableError]:
    """One for each row. Options are judged within the window, so a late one is a fault here."""
    table = table_at(Path(source))
    yield from (UnreadableError(table.path, problem) for problem in table.unread)
    shelf = Shelf(table.path)
    for index, row in enumerate(compared(table.rows)):
        if fault := _fault(table, row, shelf, "window" if row.question.window else "views"):
            yield UnreadableError(table.path, f"{row.place}: {fault}")
            continue
        try:
            yield _item(table, row, 0, index, "views")
        except UnreadableError as error:
            yield error


def _sorted(
    source: _Source, level: str | None, type: str | None, evidence: Evidence
) -> tuple[list[Row], list[str]]:
    """Into the rows that become items, and what is wrong with the others."""
    table = table_at(Path(source))
    rows = selected(_checked(table, evidence), source, level, type)
    faults = [f"{row.place}: {row.fault}" for row in rows if row.fault]
    if not (usable := [row for row in rows if not row.fault]):
        more = f" (none of the {len(rows):,} questions can be used)" if len(rows) > 1 else ""
        raise UnreadableError(table.path, faults[0] + more)
    return usable, [*table.unread, *faults]


@lru_cache(maxsize=4)
def _checked(table: Table, evidence: Evidence) -> list[Row]:
    shelf = Shelf(table.path)
    return [replace(row, fault=_fault(table, row, shelf, evidence)) for row in compared(table.rows)]


def _fault(table: Table, row: Row, shelf: Shelf, evidence: Evidence) -> str:
    """Only window evidence has a clip read, so that a few items of a large set come quickly."""
    if row.fault:
        return row.fault
    try:
        if shown := _shown(row, shelf, needed=evidence != "blind"):
            _marks(table, row, [])
    except ValueError as error:
        return str(error)
    if evidence != "window":
        return ""
    if row.question.window is None:
        return "has no timestamps to make window evidence from"
    fitted = timed(row, shown)
    return "" if fitted.question.window else fitted.warnings[-1]


def _item(table: Table, row: Row, seed: int, index: int, evidence: Evidence) -> Item:
    shelf = Shelf(table.path)
    try:
        shown = _shown(row, shelf, needed=evidence != "blind")
    except ValueError as error:  # It has gone since it was counted.
        raise UnreadableError(table.path, f"{row.place}: {error}") from None
    row = timed(row, shown)
    settings = {"source": CREDIT, **row.settings}
    if row.warnings:
        settings["warning"] = f"{row.place}: {'; '.join(row.warnings)}"
    media = _media(table, row, shelf, shown) if shown else []
    return published_item(TASK, replace(row, settings=settings), media, seed, index, evidence)


def _shown(row: Row, shelf: Shelf, *, needed: bool) -> dict[str, Path]:
    shown = {}
    for name, view in row.views.items():
        if file := _clip(shelf, row, view):
            shown[name] = file
        elif not needed:
            return {}
        else:
            usual = f"videos/{row.sample}_view{view}.mp4" if view.isdigit() else view
            where = f"put it at {usual} in {shelf.home}, or list it in {MAPPING}"
            raise ValueError(f"no clip for the view {view}; {where}")
    if len({file.resolve() for file in shown.values()}) < len(shown):
        raise ValueError("two of its views are one clip")
    return shown


def _clip(shelf: Shelf, row: Row, view: str) -> Path | None:
    """A download that failed may leave an empty file."""
    file = shelf.find(row.sample, view)
    return file if file and stamp_of(file).size else None


def _marks(table: Table, row: Row, spares: list[str]) -> list[str]:
    names = list(row.views)
    numberings = table.numberings.of(names, stated=names != list(row.views.values()))
    return marks_for(names, spares, row.named, numberings)


def _media(table: Table, row: Row, shelf: Shelf, shown: dict[str, Path]) -> list[Medium]:
    spares = _spares(table, row, shelf, list(shown.values()))
    marks = _marks(table, row, [name for name, _ in spares])
    return [
        Medium(
            file=f"view-{mark}{file.suffix.lower()}",
            role="clip" if place < len(shown) else "spare",
            label=f"View {mark}{alias(name, words_of(row.question))}",
            origin=origin_of(file),
        )
        for place, (mark, (name, file)) in enumerate(
            zip(marks, [*shown.items(), *spares], strict=True)
        )
    ]


def _spares(table: Table, row: Row, shelf: Shelf, shown: list[Path]) -> list[tuple[str, Path]]:
    """One that was not downloaded is left out, since no question needs it."""
    listed = [(view, view) for view in shelf.others(row.sample, shown)]
    if row.sample:
        listed += [
            one for other in table.rows if other.sample == row.sample for one in other.views.items()
        ]
    spares, taken = [], {file.resolve() for file in shown}
    for name, view in dict.fromkeys(listed):
        with suppress(ValueError):
            if (file := _clip(shelf, row, view)) and file.resolve() not in taken:
                taken.add(file.resolve())
                spares.append((name, file))
    return spares
