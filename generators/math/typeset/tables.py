"""`tabular` and ruled `array` environments. ziamath draws no rules, so these are laid out here."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from .dialect import top_level_split
from .shapes import RULE, Shape, TypesetError, bar, placed

TABLE: Final = re.compile(
    r"\s*\\begin\{(?P<kind>tabular|array)\}\s*(?:\[[tbc]\])?\s*\{(?P<columns>[lcr| ]+)\}"
    r"(?P<body>(?:(?!\\end\{(?P=kind)\}).)*)\\end\{(?P=kind)\}\s*",
    re.DOTALL,
)
_SPANNING: Final = re.compile(r"\\multicolumn\{(\d+)\}\{\|?([lcr])\|?\}\{(.*)\}", re.DOTALL)
_SHIFTS: Final = {"l": 0.0, "c": 0.5, "r": 1.0}
_PADDING: Final = 0.4
_ABOVE: Final = 0.95
_BELOW: Final = 0.35
_CLEARANCE: Final = 0.15


@dataclass(frozen=True)
class _Cell:
    shape: Shape
    first: int
    end: int
    shift: float


def table(columns: str, body: str, set_cell: Callable[[str], Shape]) -> Shape:
    shifts = [_SHIFTS[letter] for letter in columns if letter in _SHIFTS]
    ruled = [edge for edge, gap in enumerate(re.split("[lcr]", columns)) if "|" in gap]
    texts = top_level_split(body, r"\\\\")
    rows = [_cells(text.replace(r"\hline", ""), shifts, set_cell) for text in texts]
    widths = [0.0] * len(shifts)
    for cell in sorted((cell for row in rows for cell in row), key=lambda c: c.end - c.first):
        lacking = cell.shape.width + 2 * _PADDING - sum(widths[cell.first : cell.end])
        for column in range(cell.first, cell.end):
            widths[column] += max(lacking, 0) / (cell.end - cell.first)
    edges = [0.0, *accumulate(widths)]
    parts: list[tuple[Shape, float, float]] = []
    y = 0.0
    for text, row in zip(texts, rows, strict=True):
        if r"\hline" in text:
            parts.append((bar(edges[-1] + RULE, RULE), 0, y))
        if not row:
            continue
        above = max(_ABOVE, *(cell.shape.ascent + _CLEARANCE for cell in row))
        height = above + max(_BELOW, *(cell.shape.descent + _CLEARANCE for cell in row))
        for cell in row:
            spare = edges[cell.end] - edges[cell.first] - cell.shape.width - 2 * _PADDING
            parts.append((cell.shape, edges[cell.first] + _PADDING + spare * cell.shift, y + above))
        if not any(cell.end - cell.first == len(shifts) > 1 for cell in row):
            crossed = {edge for cell in row for edge in range(cell.first + 1, cell.end)}
            parts += [(bar(RULE, height), edges[edge], y) for edge in ruled if edge not in crossed]
        y += height
    return placed((shape, x, top - y / 2) for shape, x, top in parts)


def _cells(row: str, shifts: list[float], set_cell: Callable[[str], Shape]) -> list[_Cell]:
    cells: list[_Cell] = []
    for text in top_level_split(row, "&") if row.strip() else []:
        first = cells[-1].end if cells else 0
        spanning = _SPANNING.fullmatch(text.strip())
        end = first + (int(spanning[1]) if spanning else 1)
        if not first < end <= len(shifts):
            raise TypesetError("a table row with more cells than columns")
        shift = _SHIFTS[spanning[2]] if spanning else shifts[first]
        cells.append(_Cell(set_cell(spanning[3] if spanning else text.strip()), first, end, shift))
    return cells
