"""A list as JSON Lines, or as one JSON array."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from typing import Any, Final

from .records import Record, columns_of

_BETWEEN: Final = re.compile(r"([\s,\]]|(#|//|```).*)*+(\[(?=\s*[{\]])[\s\]]*)?")
"""What may stand between two rows, be they lines or an array's. Comments may too."""
_HINTS: Final = ("agent", "goal", "floor")
# An answer of 1.50 must reach the verifier as it was typed, and so must the id 1e5.
_AS_TYPED: Final = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda name: None, strict=False
)
_AS_VALUES: Final = json.JSONDecoder(
    parse_float=lambda text: value if math.isfinite(value := float(text)) else text,
    parse_constant=lambda name: None,
    strict=False,
)


def json_records(text: str) -> Iterator[Record]:
    at, line, counted = 0, 1, 0
    while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            typed, end = _AS_TYPED.raw_decode(text, at)
            record = _record(line, typed, _AS_VALUES.raw_decode(text, at)[0])
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is too large"
            record = Record(line, fault=f"not valid JSON: {cause.removesuffix(' at').lower()}")
            end = _next_row(text, at)
        if record.cells or record.others or record.fault:
            yield record
        at = end


def _next_row(text: str, at: int) -> int:
    """The next line, or past an object that was spread over several."""
    end = text.find("\n", at) + 1 or len(text)
    if text[at:end].strip() != "{":
        return end
    indent = re.escape(text[text.rfind("\n", 0, at) + 1 : at])
    following = re.compile(rf"^{indent}{{", re.M).search(text, end)
    return following.start() if following else len(text)


def _record(line: int, typed: object, values: Any) -> Record:
    if not isinstance(typed, dict):
        return Record(line, fault=None if typed is None else "not a JSON object")
    record = Record(line)
    for (name, value), column in zip(typed.items(), columns_of(typed), strict=True):
        if value is None:
            continue
        if column is None:
            record.others[_sound(name.strip())] = values[name]
        elif (cell := _cell(column, value)) is None:
            record.fault = f"its {column} is neither text nor a number"
        elif cell and record.cells.setdefault(column, cell) != cell:
            record.fault = f"it has two values for {column}"
    return record


def _cell(column: str, value: object) -> str | None:
    if column in _HINTS and isinstance(value, list) and all(isinstance(one, str) for one in value):
        value = ",".join(value)
    if isinstance(value, bool):
        value = json.dumps(value)
    return _sound(value.strip()) if isinstance(value, str) else None


def _sound(text: str) -> str:
    """JSON can spell half a character, which SQLite cannot store."""
    return text.encode(errors="backslashreplace").decode()
