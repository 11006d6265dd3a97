"""Events from a CSV file: VideoPhy's, VideoPhy-2's, or a user's own with the same headings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final

from ...core.csv_rows import DELIMITERS, TITLE_LINES, Rows, rows_of
from ...core.errors import UnreadableError
from ...core.media.text import read_text
from ...core.physics import PhysicsPuzzle
from .events import Event

_FIELDS: Final = {
    "caption": "prompt",
    "prompt": "prompt",
    "states_of_matter": "matter",
    "complexity": "level",
    "is_hard": "level",
    "level": "level",
    "focus": "focus",
    "motion": "motion",
}
_LEVELS: Final = {
    "0": "easy",
    "false": "easy",
    "1": "hard",
    "true": "hard",
    "": "unrated",
    "nan": "unrated",
}
_MAX_BYTES: Final = 64 << 20  # VideoPhy-2's file with its labels has a few megabytes.


def read_events(path: Path) -> list[Event]:
    """Each caption once, although VideoPhy lists it again for every model's clip."""
    text = read_text(path, limit=_MAX_BYTES) or ""
    if text.startswith("version https://git-lfs"):
        raise UnreadableError(path, "a Git LFS pointer and not the data; run `git lfs pull`")
    header, rows = _under_headings(path, text)
    fields = [_field(heading) for heading in header]
    for field in filter(None, fields):
        if fields.count(field) > 1:
            raise UnreadableError(path, f"two columns give the {field}; rename or remove one")
    events: dict[str, Event] = {}
    for line, row in rows:
        if not any(row) or row == header:
            continue
        if len(row) < len(header) or any(row[len(header) :]):
            cause = f"{len(row)} cells under {len(header)} headings; check its quotes"
            raise UnreadableError(path, f"line {line}: {cause}")
        cells = {field: _tidied(cell) for field, cell in zip(fields, row, strict=False) if field}
        try:
            events.setdefault(cells["prompt"], _event(cells))
        except ValueError as error:
            raise UnreadableError(path, f"line {line}: {error}") from None
    if not events:
        raise UnreadableError(path, "holds headings but no captions")
    return list(events.values())


def _under_headings(path: Path, text: str) -> tuple[list[str], Rows]:
    for delimiter in DELIMITERS:
        rows = rows_of(path, text, delimiter)
        try:
            for _, row in islice(rows, TITLE_LINES):
                if "prompt" in map(_field, row):
                    while not row[-1]:
                        row.pop()
                    return row, rows
        except UnreadableError:  # Quotes look misplaced under the wrong delimiter.
            continue
    raise UnreadableError(path, "not a CSV file with a column `caption` or `prompt`")


def _field(heading: str) -> str | None:
    return _FIELDS.get("_".join(re.findall(r"[a-z]+", heading.lower())))


def _tidied(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _event(cells: Mapping[str, str]) -> Event:
    if not cells["prompt"]:
        raise ValueError("the caption is empty")
    matter = "-".join(re.findall(r"[a-z]+", cells.get("matter", "").lower()))
    focus = cells.get("focus") or (matter and f"{matter} interaction")
    puzzle = PhysicsPuzzle(prompt=cells["prompt"], focus=focus, motion=cells.get("motion", ""))
    return Event(puzzle, _level(cells.get("level", "").lower()), matter)


def _level(cell: str) -> str:
    with suppress(ValueError):
        cell = f"{float(cell.replace(',', '.')):g}"
    level = _LEVELS.get(cell, cell)
    if not level.isalpha() or level == "inf":
        raise ValueError(f"the level is {cell!r}, and must be 0, 1 or a word")
    return level
