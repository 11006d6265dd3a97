"""Finds the grid that a text answer ends on."""

from __future__ import annotations

import re
import unicodedata
from typing import Final

from ...core.sudoku import EMPTY, Rows

_LABEL: Final = re.compile(
    r"^\W*(?:(?:row|r|line)\s*\d+\W*?[:=)|-]|\d+[.):]\s|[^\W\d][^\d:]*:)", re.I
)
_MARKUP: Final = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[^}]*\})?|\\[a-zA-Z]+|</?\w+>")
_ROW_END: Final = re.compile(r"\\\\|\]\s*,?\s*\[|\)\s*,\s*\(|[;/]|</tr>")
_BLANKS: Final = "._?"


def last_grid(text: str, size: int) -> Rows | None:
    """The last `size` rows that stand together, as lines, a table, lists or one run of digits."""
    blocks: list[list[tuple[int, ...]]] = [[]]
    for line in _lines(text):
        cells = _cells(line, size)
        if cells is None:
            blocks.append([])
        elif len(cells) == size * size:
            blocks += [[cells[at : at + size] for at in range(0, len(cells), size)], []]
        elif cells:
            blocks[-1].append(cells)
    for block in reversed(blocks):
        if rows := _grid_in(block, size):
            return rows
    return None


def _lines(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text)
    plain = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return [_MARKUP.sub(" ", line) for line in _ROW_END.sub("\n", plain).splitlines()]


def _cells(line: str, size: int) -> tuple[int, ...] | None:
    """None for prose, and nothing for a rule or an empty line, which do not end a grid."""
    line = _LABEL.sub("", line).strip().removeprefix("```")
    if any(char.isalpha() for char in line):
        return None
    if line.count("|") == size + 1 and any(char.isdecimal() for char in line):
        line = re.sub(r"\|\s+(?=\|)", "|.", line)
    cells = [int(c) if c.isdecimal() else EMPTY for c in line if c.isdecimal() or c in _BLANKS]
    if len(cells) in (size + 1, size * size + 1) and line.endswith("."):
        cells.pop()
    return tuple(cells) if any(cells) or len(cells) == size else ()


def _grid_in(block: list[tuple[int, ...]], size: int) -> Rows | None:
    numbers = tuple(range(1, size + 1))
    if tuple(row[0] for row in block[-size:] if len(row) == size + 1) == numbers:
        return tuple(row[1:] for row in block[-size:])
    rows = block[-size:]
    return tuple(rows) if len(rows) == size and all(len(row) == size for row in rows) else None
