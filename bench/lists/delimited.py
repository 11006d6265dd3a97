"""A list as CSV or TSV, as spreadsheets and scripts write it."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final

from ...core.csv_rows import DELIMITERS, TITLE_LINES
from ...core.errors import UnreadableError
from .records import COLUMNS, Record, columns_of

_DECLARED: Final = re.compile(r'"?sep=(.)', re.I)
_AS_TEXT: Final = re.compile(r'="([^"]*)"')
"""How Excel is told to keep the zeros of 007."""


def delimited_records(file: Path, text: str) -> Iterator[Record]:
    lines = [f"{line}\n" for line in text.split("\n")]
    at, delimiter, headings = _header(file, lines)
    columns = columns_of(headings)
    for column, count in Counter(filter(None, columns)).items():
        if count > 1:
            raise UnreadableError(file, f"line {at + 1}: two columns are {column}; rename one")
    names, at = _told_apart(headings), at + 1
    while at < len(lines):
        cells, height = _row(lines, at, delimiter)
        if height > 1 and _has_swallowed(cells or [], columns, delimiter):
            cells, height = None, 1
        if cells is None:
            record = _record(at + 1, _split(lines[at], delimiter), names, columns)
            record.fault = "a quote is not closed"
            yield record
        elif any(cells) and _trimmed(cells) != headings and not _is_comment(cells, headings):
            yield replace(_record(at + 1, cells, names, columns), delimiter=delimiter)
        at += height


def _header(file: Path, lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """The line and the delimiter that give the most of our columns, since a title may have one."""
    declared = _DECLARED.match(lines[0].lstrip(" "))
    delimiters = (declared[1] if declared and declared[1] not in '" ' else "") + DELIMITERS
    filled = (at for at, line in enumerate(lines) if line.strip(f'{DELIMITERS} "\n'))
    best, found = 0, None
    for at, _ in zip(filled, range(TITLE_LINES), strict=False):
        for delimiter in delimiters:
            headings = _trimmed(_row([lines[at]], 0, delimiter)[0] or [])
            headings[:1] = [heading.lstrip("# ") for heading in headings[:1]]
            known = set(columns_of(headings)) - {None}
            if "output" in known and (fit := 2 * len(known) + (len(headings) > 1)) > best:
                best, found = fit, (at, delimiter, headings)
    if found is None:
        raise UnreadableError(
            file,
            "has no column named output; a list needs a line of headings, with output and any of "
            + ", ".join(COLUMNS[1:]),
        )
    return found


def _row(lines: Sequence[str], at: int, delimiter: str) -> tuple[list[str] | None, int]:
    """Its cells, or None if its quotes are broken, and how many lines it takes."""
    rest = (lines[number] for number in range(at, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return [cell.strip() for cell in next(reader)], reader.line_num
    if lines[at].count('"') % 2 == 0:  # Such as a space between a quote and the delimiter.
        with suppress(csv.Error):
            cells = next(csv.reader([lines[at]], delimiter=delimiter, skipinitialspace=True))
            return [cell.strip() for cell in cells], 1
    return None, 1


def _has_swallowed(cells: Sequence[str], columns: Sequence[str | None], delimiter: str) -> bool:
    """Two stray quotes make one cell of the rows between them."""
    for cell, column in zip(cells, columns, strict=False):
        if "\n" in cell and column in ("output", "input", "task"):
            return True
        for line in cell.split("\n")[1:]:
            inner = _split(line, delimiter)
            if len(inner) == len(columns) and re.search(
                r"\.\w{2,4}$", inner[columns.index("output")]
            ):
                return True
    return False


def _record(
    line: int, cells: Sequence[str], names: Sequence[str], columns: Sequence[str | None]
) -> Record:
    record = Record(line)
    for cell, name, column in zip(cells, names, columns, strict=False):
        cell = found[1].strip() if (found := _AS_TEXT.fullmatch(cell)) else cell
        if cell and column:
            record.cells[column] = cell
        elif cell and name:  # A column with no heading is a data frame's index.
            record.others[name] = cell
    if any(cells[len(names) :]):
        record.fault = (
            f"it has {len(_trimmed(cells))} cells under {len(names)} headings; put quotes round "
            'a cell such as "120,45"'
        )
    return record


def _told_apart(headings: Sequence[str]) -> list[str]:
    seen, names = Counter[str](), []
    for heading in headings:
        seen[heading] += 1
        names.append(f"{heading} ({seen[heading]})" if heading and seen[heading] > 1 else heading)
    return names


def _is_comment(cells: Sequence[str], headings: Sequence[str]) -> bool:
    return len(headings) > 1 and cells[0].startswith(("# ", "```")) and not any(cells[1:])


def _split(line: str, delimiter: str) -> list[str]:
    return [cell.strip().strip('"') for cell in line.split(delimiter)]


def _trimmed(cells: Sequence[str]) -> list[str]:
    filled = [at for at, cell in enumerate(cells) if cell]
    return list(cells[: filled[-1] + 1]) if filled else []
