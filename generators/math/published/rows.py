"""Each set's native fields, as one kind of row."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Final, get_args

from ....core.errors import UnreadableError
from ...dice import digest
from ..problems import Level
from .mending import last_boxed
from .records import read_records

_GSM8K_MARK: Final = "####"
_MATH_EASY_UP_TO: Final = 2
_OMNI_EASY_BELOW: Final = 2
_OMNI_HARD_ABOVE: Final = 4
"""Omni-MATH rates from 1 to 10. Its 1 is middle school, and AIME problems are 3 to 7."""


@dataclass(frozen=True)
class Row:
    number: int
    """In its file, from 1."""
    text: str
    answer: str
    level: Level | None
    working: str | None = None
    """GSM8K's worked solution. A row that has one is plain text and not LaTeX."""

    @property
    def identity(self) -> str:
        """The same wherever the row stands, and however its file breaks lines."""
        return digest(self.text.split(), self.answer.split())


def read_rows(path: Path) -> list[Row]:
    rows = []
    for number, record in enumerate(read_records(path), 1):
        try:
            rows.append(_row(number, record))
        except ValueError as error:
            raise UnreadableError(path, f"row {number}: {error}") from None
    return rows


def contents_of(rows: Iterable[Row]) -> str:
    return digest(sorted({row.identity for row in rows}))[:16]


def _row(number: int, record: object) -> Row:
    if not isinstance(record, dict):
        raise ValueError('expected an object with "problem" and "answer"')
    fields = {str(name).strip().lower(): value for name, value in record.items()}
    text = _text(fields, "problem") or _text(fields, "question")
    answer = _text(fields, "answer") or last_boxed(_text(fields, "solution"))
    if not text:
        raise ValueError('has no "problem" or "question"')
    working, mark, answer = answer.rpartition(_GSM8K_MARK)
    # Omni-MATH has rows whose answer is there but empty. They are left out later.
    if not answer and not isinstance(fields.get("answer"), str):
        raise ValueError(r'has no "answer", nor a "solution" with one in \boxed{}')
    if mark:
        return Row(number, text, answer.strip(), "easy", working)
    return Row(number, text, answer, _level(fields))


def _text(fields: Mapping[str, object], name: str) -> str:
    value = fields.get(name)
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f'"{name}" must be text or a number, not {value!r:.40}')
    # Not every kind of white space: a form feed may be what is left of `\frac`.
    return unicodedata.normalize("NFC", str(value)).replace("\r\n", "\n").strip(" \n")


def _level(fields: Mapping[str, object]) -> Level | None:
    stated = str(fields.get("level")).strip().lower()
    levels: tuple[Level, ...] = get_args(Level)
    if stated in levels:
        return levels[levels.index(stated)]
    if match := re.fullmatch(r"(?:level )?([1-5])(?:\.0)?", stated):
        return "easy" if int(match[1]) <= _MATH_EASY_UP_TO else "medium"
    if match := re.fullmatch(r"\d+(?:\.\d+)?", str(fields.get("difficulty")).strip()):
        rating = float(match[0])
        return levels[(rating >= _OMNI_EASY_BELOW) + (rating > _OMNI_HARD_ABOVE)]
    return None
