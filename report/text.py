"""Plain-text tables. They are never wrapped or cut, so that names can be searched and copied."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Final

NOTHING: Final = "-"


def printable(text: object) -> str:
    """One line in which a file's name can neither break the line nor steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def table(rows: Sequence[Sequence[object]], *, right: Container[int] = ()) -> list[str]:
    """Aligned lines. `right` holds the columns of numbers."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(widths[column]) if column in right else cell.ljust(widths[column])
            for column, cell in enumerate(row)
        ).rstrip()
        for row in cells
    ]


def filled_table(rows: Sequence[dict[str, str]], *, words: int) -> list[str]:
    """Leaves out the columns with nothing in them. All but the first `words` hold numbers."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    header = [n for n in names if any(row.get(n, NOTHING) != NOTHING for row in rows)]
    cells = [[row.get(name, NOTHING) for name in header] for row in rows]
    return table([header, *cells], right=range(words, len(header)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
