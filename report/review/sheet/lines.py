"""From a CSV file, however it was saved, to its lines by column."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from ....core.csv_rows import DELIMITERS, TITLE_LINES, Rows, rows_of
from ....core.errors import UnreadableError
from ....core.media.text import read_text
from ...tables.csv_text import from_text
from .columns import Column, column_of

_NAMES: Final = frozenset({"item", "output"})

Cells = dict[Column, str]


class Sheet(NamedTuple):
    lines: dict[int, Cells]
    """By the number of the line on which each begins."""
    ignored: list[str]
    """Headings that mean nothing here."""


def read_sheet(file: Path, gates: Collection[str]) -> Sheet:
    text = read_text(file) or ""
    for delimiter in DELIMITERS:
        rows = _rows(file, text, delimiter)
        if header := _header(rows, gates):
            return _sheet(file, header, rows, gates)
    raise UnreadableError(
        file, "no line of headings with `item` or `output`, and with `label` or a gate's name"
    )


def _rows(file: Path, text: str, delimiter: str) -> Rows:
    rows = rows_of(file, text, delimiter)
    return ((line, [from_text(cell) for cell in row]) for line, row in rows)


def _header(rows: Rows, gates: Collection[str]) -> list[str] | None:
    with suppress(UnreadableError):  # Quotes look misplaced under the wrong delimiter.
        for _, row in islice(rows, TITLE_LINES):
            fields = {column.field for cell in row if (column := column_of(cell, gates))}
            if "label" in fields and fields & _NAMES:
                return row
    return None


def _sheet(file: Path, header: Sequence[str], rows: Rows, gates: Collection[str]) -> Sheet:
    columns = [column_of(heading, gates) for heading in header]
    for place, column in enumerate(columns):
        if column and (first := columns.index(column)) < place:
            both = f"{header[first]!r} and {header[place]!r}"
            raise UnreadableError(file, f"the columns {both} mean the same; rename or remove one")
    lines = {}
    for line, row in rows:
        if any(row[len(header) :]):
            cause = "more cells than headings; put quotes round a cell that holds the delimiter"
            raise UnreadableError(file, f"line {line}: {cause}")
        if any(row) and row != header:
            pairs = zip(columns, row, strict=False)
            lines[line] = {column: cell for column, cell in pairs if column and cell}
    unknown = zip(header, columns, strict=True)
    return Sheet(lines, [heading for heading, column in unknown if heading and not column])
