"""The rows of a CSV file, with the line on which each begins."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from .errors import UnreadableError

DELIMITERS: Final = ",;\t|"
TITLE_LINES: Final = 20
"""How far down the headings are looked for."""

Rows = Iterator[tuple[int, list[str]]]


def rows_of(file: Path, text: str, delimiter: str) -> Rows:
    # Strict, or a stray quote would swallow the lines after it.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(file, f"line {line}: {error}; check its quotes") from error
