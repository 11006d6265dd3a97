"""Reads houses from JSON and JSON Lines, with or without gzip, and their assets' sizes."""

from __future__ import annotations

import gzip
import io
import json
import os
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, Final, overload

from pydantic import TypeAdapter, ValidationError

from ...core.errors import UnreadableError, UsageError
from ...core.house import House
from ...core.media.files import open_local
from .schema import Asset, HouseEntry, Vector
from .shell import house_of

ASSETS_VARIABLE: Final = "FRAMEGATE_PROCTHOR_ASSETS"
_ASSETS_FILE: Final = "asset-database.json"
_GZIP: Final = b"\x1f\x8b"
_MAX_CHARACTERS: Final = 1 << 28
"""Of one JSON value. A house has some 100,000."""


class NoHousesError(UnreadableError):
    """The file is sound JSON, but of something else."""


class Houses(Sequence[House]):
    """Each is kept compressed until it is asked for: the training set is some 500 MB of text."""

    def __init__(self, path: Path, packed: list[bytes], sizes: Mapping[str, Vector]) -> None:
        self._path, self._packed, self._sizes = path, packed, sizes

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, index: int) -> House: ...
    @overload
    def __getitem__(self, index: slice) -> list[House]: ...
    def __getitem__(self, index: int | slice) -> House | list[House]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        text = zlib.decompress(self._packed[index])
        try:
            return house_of(HouseEntry.model_validate_json(text), self._sizes)
        except (ValidationError, UsageError) as error:
            cause = f"house {index % len(self) + 1} is not a ProcTHOR house: {_fault(error)}"
            raise UnreadableError(self._path, cause) from None


def read_houses(path: str | os.PathLike[str]) -> Houses:
    """A file holds one house, a list of them, or one on each line."""
    path = Path(path)
    with _text_of(path) as text:
        packed = [zlib.compress(house.encode(), 1) for house in _house_texts(text)]
    if not packed or b'"floorPolygon"' not in zlib.decompress(packed[0]):
        raise NoHousesError(path, "holds no ProcTHOR house, which has rooms with a floorPolygon")
    return Houses(path, packed, _sizes_for(path))


def _house_texts(text: IO[str]) -> Iterator[str]:
    # Files that were joined may each have begun with a byte order mark.
    lines = (line.strip().lstrip("\ufeff") for line in iter(lambda: _bounded(text.readline), ""))
    first = next(filter(None, lines), "[]")
    try:
        value = json.loads(first)
    except ValueError:
        value = json.loads(first + _bounded(text.read))
    yield from map(json.dumps, value if isinstance(value, list) else [value])
    yield from filter(None, lines)


def _bounded(read: Any) -> str:
    text: str = read(_MAX_CHARACTERS)
    if len(text) == _MAX_CHARACTERS:
        raise ValueError("one value is too large; put each house on a line of its own")
    return text


@contextmanager
def _text_of(path: Path) -> Iterator[IO[str]]:
    with open_local(path) as file:
        try:
            zipped = file.read(2) == _GZIP
            file.seek(0)
            content: Any = gzip.GzipFile(fileobj=file) if zipped else file
            encoding = json.detect_encoding(content.read(4))
            content.seek(0)
            # Only ASCII names are used, so a note in some other encoding does no harm.
            with io.TextIOWrapper(content, encoding, errors="replace") as text:
                yield text
        except (EOFError, OSError, zlib.error) as error:
            raise UnreadableError(path, f"cut short or damaged: {error}") from None
        except (ValueError, RecursionError) as error:
            raise UnreadableError(path, f"not JSON or JSON Lines: {error}") from None


def _sizes_for(houses: Path) -> dict[str, Vector]:
    path = houses.with_name(_ASSETS_FILE)
    if named := os.environ.get(ASSETS_VARIABLE):
        path = Path(named).expanduser()
        path = path / _ASSETS_FILE if path.is_dir() else path
        if not path.exists():
            raise UsageError(f"{ASSETS_VARIABLE} names {path}, which does not exist")
    elif not path.exists():
        return {}
    with _text_of(path) as text:
        value = json.loads(_bounded(text.read))
    try:
        kinds = TypeAdapter(dict[str, list[Asset]]).validate_python(value)
    except ValidationError as error:
        raise UnreadableError(path, f"not ProcTHOR's asset database: {_fault(error)}") from None
    return {asset.asset_id: asset.bounding_box for asset in chain(*kinds.values())}


def _fault(error: ValidationError | UsageError) -> str:
    if isinstance(error, UsageError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
