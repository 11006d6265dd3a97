"""Parquet files with embedded pictures, which are too large to read whole."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from ...core.errors import UnreadableError, UsageError
from ...core.media.files import describe, open_local

PICTURES: Final = "images"
_BATCH: Final = 16
"""Rows held at a time."""
_BUFFER: Final = 1 << 20
_TURN: Final = threading.Lock()


@dataclass(frozen=True)
class Stamp:
    """A file as it is now, so that nothing remembered about it outlives a change."""

    path: Path
    size: int
    modified: int


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise UnreadableError(path, describe(error)) from None
    return Stamp(path.absolute(), status.st_size, status.st_mtime_ns)


def read_columns(path: Path, wanted: Collection[str]) -> tuple[list[str], list[dict[str, Any]]]:
    """The names of all its columns, and its rows with those of the wanted ones that it has."""
    with _errors_named(path):
        table = _open(path)
        names = list(table.schema_arrow.names)
        chosen = [name for name in names if name in wanted]
        return names, table.read(columns=chosen, use_threads=False).to_pylist()


def embedded_pictures(path: Path, row: int) -> list[bytes]:
    """Empty bytes stand for a picture that the row only names."""
    with _TURN, _errors_named(path):
        try:
            pictures = _cursor(stamp_of(path)).at(row)
        except BaseException:
            _cursor.cache_clear()
            raise
    return [
        (each.get("bytes") if isinstance(each, dict) else each) or b"" for each in pictures or ()
    ]


class _Cursor:
    """Reads on from where it was, so rows in order cost one pass however the file is grouped."""

    def __init__(self, path: Path) -> None:
        self._path, self._table = path, _open(path)
        self._batches: Iterator[Any] = iter(())
        self._batch: Any = ()
        self._start = self._group_end = 0

    def at(self, row: int) -> Any:
        if not self._start <= row < self._group_end:
            self._enter_group_of(row)
        while row >= self._start + len(self._batch):
            self._start += len(self._batch)
            self._batch = next(self._batches).column(0)
        return self._batch[row - self._start].as_py()

    def _enter_group_of(self, row: int) -> None:
        end = 0
        for group in range(self._table.num_row_groups):
            start, end = end, end + self._table.metadata.row_group(group).num_rows
            if start <= row < end and PICTURES in self._table.schema_arrow.names:
                self._batches = self._table.iter_batches(
                    _BATCH, row_groups=[group], columns=[PICTURES], use_threads=False
                )
                self._batch, self._start, self._group_end = (), start, end
                return
        raise UnreadableError(self._path, f"has no pictures in row {row}")


@lru_cache(maxsize=2)
def _cursor(stamp: Stamp) -> _Cursor:
    return _Cursor(stamp.path)


def _open(path: Path) -> Any:
    from pyarrow.parquet import ParquetFile

    with open_local(path) as file:
        opening = file.read(24)
    if opening.startswith(b"version https://git-lfs"):
        raise UnreadableError(path, "a Git LFS pointer and not the data; run `git lfs pull`")
    if not opening.startswith(b"PAR1"):
        raise UnreadableError(path, "not a Parquet file")
    return ParquetFile(path, buffer_size=_BUFFER, pre_buffer=False)


@contextmanager
def _errors_named(path: Path) -> Iterator[None]:
    try:
        import pyarrow
    except ImportError:
        raise UsageError(f"{path}: Parquet needs `pip install 'framegate[parquet]'`") from None
    try:
        yield
    except (pyarrow.ArrowException, OSError) as error:
        raise UnreadableError(path, f"damaged Parquet: {describe(error)}") from None
