"""A list's rows, whatever its format. A row that cannot be read is kept, with its fault."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

COLUMNS: Final = (
    *("output", "input", "task", "answer", "agent", "goal", "floor", "prompt"),
    *("item", "sample", "model", "level"),
)
_NAMES: Final = ("item", "sample", "model", "level")
_OPTIONAL: Final = ("input", "task", "agent", "goal", "floor", "item")
_SPELLINGS: Final = {
    **{name: name for name in COLUMNS},
    **{name + ending: name for name in ("output", "input") for ending in ("s", "path", "file")},
    "inputimage": "input",
    "itemid": "item",
    "modelname": "model",
}


@dataclass
class Record:
    line: int
    cells: dict[str, str] = field(default_factory=dict)
    """Those of our columns that are filled, as they were typed."""
    others: dict[str, Any] = field(default_factory=dict)
    fault: str | None = None
    delimiter: str | None = None
    """None in JSON, which no spreadsheet has touched."""

    def tidy(self) -> None:
        """A name is the same however its accents are stored, and R's NA is an empty cell."""
        for column, cell in list(self.cells.items()):
            if column in _OPTIONAL and means_nothing(cell):
                del self.cells[column]
            elif column in _NAMES:
                self.cells[column] = unicodedata.normalize("NFC", cell)


def respell(records: Sequence[Record]) -> None:
    """`Veo` and `veo` are one model, and go by the first row's spelling. So with levels."""
    first: dict[tuple[str, str], str] = {}
    for record in records:
        for column in record.cells.keys() & {"model", "level"}:
            cell = record.cells[column]
            record.cells[column] = first.setdefault((column, cell.casefold()), cell)


def means_nothing(cell: str) -> bool:
    return cell.casefold() in ("na", "n/a", "#n/a", "nan", "null", "none", "-")


def columns_of(headings: Iterable[str]) -> list[str | None]:
    """Our column for each heading. `output path` is the output, unless there is an `output` too."""
    bare = [re.sub(r"[\s_-]+", "", heading.casefold()) for heading in headings]
    return [
        column if name == column or column not in bare else None
        for name in bare
        for column in [_SPELLINGS.get(name)]
    ]
