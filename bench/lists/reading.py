"""Reading a list's file, whose format is told by its content."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError
from ...core.media.text import read_text
from .delimited import delimited_records
from .json_rows import json_records
from .records import Record, respell

_MAX_BYTES: Final = 256 << 20
"""A million rows with their prompts."""
_JSON: Final = re.compile(r'(\s|(#|//|```).*)*+(\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_ADVICE: Final = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "a workbook; save its sheet as CSV"),
    ".zip": "an archive; unpack it, or name it as zip://::ARCHIVE",
}


def read_list(file: Path) -> list[Record]:
    """At least one of them is sound. Raises UnreadableError."""
    try:
        text = read_text(file, limit=_MAX_BYTES)
    except UnreadableError as error:
        raise UnreadableError(file, _ADVICE.get(file.suffix.lower(), error.cause)) from None
    if text is None:
        raise UnreadableError(file, "is one output; give its folder, or use `framegate verify`")
    is_json = _JSON.match(text) or (
        file.suffix.lower() in (".json", ".jsonl", ".ndjson") and "{" in text
    )
    records = list(json_records(text) if is_json else delimited_records(file, text))
    if not records:
        raise UnreadableError(file, "has no rows; add one for each output")
    if all(record.fault for record in records):
        raise UnreadableError(file, f"line {records[0].line}: {records[0].fault}")
    if not any("output" in record.cells for record in records):
        raise UnreadableError(file, "no row has an output; give each one's path under that name")
    for record in records:
        record.tidy()
    respell(records)
    return records
