"""Plain-text tables. They are never wrapped or cut, so that names can be searched and copied."""

from __future__ import annotations

from collections.abc import Container, Sequence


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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
