"""A data file's records: JSON Lines, a JSON list, or Parquet."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Final

from ....core.errors import UnreadableError, UsageError
from ....core.media.files import describe, open_local

_MAX_FILE_BYTES: Final = 256 << 20  # The largest of the sets is under 10 MB.
_BETWEEN_RECORDS: Final = re.compile(r"[\s\ufeff\x1a]*")


def read_records(path: Path) -> list[object]:
    """The format is told by content."""
    with open_local(path) as file:
        content = file.read(_MAX_FILE_BYTES + 1)
    if len(content) > _MAX_FILE_BYTES:
        raise UnreadableError(path, f"past the limit of {_MAX_FILE_BYTES >> 20} MB")
    if content.startswith(b"version https://git-lfs"):
        raise UnreadableError(path, "a Git LFS pointer and not the data; run `git lfs pull`")
    records = _parquet(path, content) if content.startswith(b"PAR1") else _json(path, content)
    if not records:
        raise UnreadableError(path, "holds no problems")
    return records


def _json(path: Path, content: bytes) -> list[object]:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        cause = f"neither Parquet nor JSON text in UTF-8 (at byte {error.start})"
        raise UnreadableError(path, cause) from None
    # Numbers stay as they were spelled, so that an answer is never rounded.
    decoder = json.JSONDecoder(
        parse_float=str,
        parse_int=str,
        parse_constant=lambda _: None,
        object_pairs_hook=_without_repeated_keys,
    )
    records: list[object] = []
    place = 0
    while (gap := _BETWEEN_RECORDS.match(text, place)) and gap.end() < len(text):
        try:
            value, place = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise UnreadableError(path, f"not JSON Lines, JSON or Parquet: {error}") from None
        records += value if isinstance(value, list) else [value]
    return records


def _without_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record: dict[str, object] = {}
    for key, value in pairs:
        if record.setdefault(key, value) != value:
            raise ValueError(f"the key {key!r} has two different values")
    return record


def _parquet(path: Path, content: bytes) -> list[object]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise UsageError(f"{path}: Parquet needs `pip install 'framegate[parquet]'`") from None
    try:
        return list(ParquetFile(pyarrow.BufferReader(content)).read(use_threads=False).to_pylist())
    except (pyarrow.ArrowException, OSError) as error:
        raise UnreadableError(path, f"damaged Parquet: {describe(error)}") from None
