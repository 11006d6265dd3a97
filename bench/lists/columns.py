"""Which of a list's other columns make groups in the report. All are kept in the results."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Final

from ..factors import Factors
from .records import Record

_MOST_VALUES: Final = 32
"""More rows than a reader compares in one table."""
_FEW_ROWS: Final = 6
"""In a list this short, values that all differ may still be settings."""
_LONGEST_VALUE: Final = 48
_MOST_WORDS: Final = 4
"""A value with more is a remark."""


def grouping_columns(records: Sequence[Record]) -> tuple[list[str], list[str]]:
    """Those that do, and those that do not."""
    values: dict[str, list[str | None]] = {}
    for record in records:
        for name, value in record.others.items():
            values.setdefault(name, []).append(_text(value))
    grouping = sorted(name for name, held in values.items() if _groups(name, held))
    return grouping, sorted(values.keys() - grouping)


def groups_of(record: Record, columns: Sequence[str]) -> Factors:
    held = ((name, _text(record.others.get(name, ""))) for name in columns)
    return tuple((name, value) for name, value in held if value)


def _groups(name: str, values: Sequence[str | None]) -> bool:
    distinct = set(values) - {""}
    return (
        0 < len(distinct) <= _MOST_VALUES
        and 0 < len(name) <= _LONGEST_VALUE
        and (len(distinct) < len(values) or len(values) <= _FEW_ROWS)
        and all(
            value is not None and len(value) <= _LONGEST_VALUE and len(value.split()) <= _MOST_WORDS
            for value in distinct
        )
    )


def _text(value: Any) -> str | None:
    """None for a nested value."""
    if isinstance(value, str):
        return " ".join(value.encode(errors="backslashreplace").decode().split())
    return None if isinstance(value, dict | list) else json.dumps(value)
