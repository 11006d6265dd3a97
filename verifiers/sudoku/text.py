"""Finds the grid that a text answer ends on."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Final

from ...core.replies import without_thoughts
from ...core.sudoku import EMPTY, Rows
from ...core.sudoku_grid import Box, units
from ..prose import RETRACTION, TAKEN_BACK

_LIST: Final = re.compile(r"[\[(](\s*[\"']?\d[\"']?(?:[\s,]+[\"']?\d[\"']?){2,}[\s,]*)[\])]")
_LABEL: Final = re.compile(
    r"^\W*(?:(?:row|r|line)\s*\d+\W*?[:=)|-]|\d+[.):]\s|[^\W\d][^\d:]*:)", re.I
)
_MARKUP: Final = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[^}]*\})?|\\[a-zA-Z]+|</?\w+>")
_ROW_END: Final = re.compile(r"\\\\|</tr>|[;/](?!\w+>)")
_BLANKS: Final = "._?"


@dataclass
class _Block:
    """Rows that stand together, and the prose up to the next ones."""

    rows: list[tuple[int, ...]] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)


def last_grid(text: str, clues: Rows, box: Box) -> Rows | str:
    """The answer, or else why there is none. The puzzle, quoted again, is passed over."""
    size = len(clues)
    blocks = _blocks(text, size)
    quoted = None
    for at in reversed(range(len(blocks))):
        grid = _grid_in(blocks[at].rows, size)
        if grid == clues:
            quoted = grid
        elif grid is not None:
            return _objection(grid, blocks, at, box) or grid
        elif sum(abs(len(row) - size) <= 1 for row in blocks[at].rows) > size // 2:
            return f"the last grid does not have {size} rows of {size} digits"
    return quoted or f"the text states no grid of {size} rows of {size} digits"


def _objection(grid: Rows, blocks: list[_Block], at: int, box: Box) -> str | None:
    if at > 1 and re.fullmatch(r"\W*or\W*", " ".join(blocks[at - 1].prose), re.I):
        return "the text offers several grids"
    size, later = len(grid), [block for block in blocks[at + 1 :] if len(block.rows) < len(grid)]
    checks = {tuple(grid[row][column] for row, column in unit) for unit in units(box)}
    checks.add(tuple(range(1, size + 1)))
    amends = any(len(row) == size and row not in checks for block in later for row in block.rows)
    if amends or any(RETRACTION.search(line) for block in blocks[at:] for line in block.prose):
        return TAKEN_BACK
    return None


def _blocks(text: str, size: int) -> list[_Block]:
    blocks = [_Block()]
    for line in _lines(text):
        cells = _cells(line, size)
        if cells is None:
            blocks[-1].prose.append(line)
        elif cells:
            if blocks[-1].prose or len(blocks) == 1:
                blocks.append(_Block())
            step = size if len(cells) == size * size else len(cells)
            blocks[-1].rows += [cells[at : at + step] for at in range(0, len(cells), step)]
    return blocks


def _lines(text: str) -> list[str]:
    plain = without_thoughts(unicodedata.normalize("NFKC", text))
    plain = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    plain = _LIST.sub(lambda found: "\n" + " ".join(found[1].split()) + "\n", plain)
    return [_MARKUP.sub(" ", line) for line in _ROW_END.sub("\n", plain).splitlines()]


def _cells(line: str, size: int) -> tuple[int, ...] | None:
    """None for prose, and nothing for a rule or an empty line, which do not end a grid."""
    label = _LABEL.match(line)
    rest = line[label.end() if label else 0 :].strip().removeprefix("```")
    if any(char.isalpha() for char in rest):
        return None
    if rest.count("|") == size + 1 and any(char.isdecimal() for char in rest):
        rest = re.sub(r"\|\s+(?=\|)", "|.", rest)
    cells = [int(c) if c.isdecimal() else EMPTY for c in rest if c.isdecimal() or c in _BLANKS]
    if len(cells) in (size + 1, size * size + 1) and rest.endswith("."):
        cells.pop()
    is_figure = len(cells) < size - 1 or re.fullmatch(r"\d+\.\d+\W*", rest)
    if label and is_figure and not any(map(str.isdecimal, label[0])):
        return None
    return tuple(cells) if any(cells) or len(cells) == size else ()


def _grid_in(rows: list[tuple[int, ...]], size: int) -> Rows | None:
    numbers = tuple(range(1, size + 1))
    if tuple(row[0] for row in rows[-size:] if len(row) == size + 1) == numbers:
        return tuple(row[1:] for row in rows[-size:])
    if len(rows) == size + 1 and rows[0] == numbers != rows[1]:  # The columns' headings.
        rows = rows[1:]
    is_whole = rows and not len(rows) % size and all(len(row) == size for row in rows[-size:])
    return tuple(rows[-size:]) if is_whole else None
