"""Fetch a published set once, and keep it only if it is the pinned file."""

from __future__ import annotations

import hashlib
import os
import uuid
from pathlib import Path
from typing import Final

from ....core.errors import UnreadableError
from ....core.media.files import describe
from .catalogue import DataSet

CACHE_VARIABLE: Final = "FRAMEGATE_CACHE"
_PATIENCE_SECONDS: Final = 20
_WAY_OUT: Final = "get the file another way and name it with --data"


def cache_folder() -> Path:
    if named := os.environ.get(CACHE_VARIABLE):
        return Path(named).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "framegate"


def is_pinned(file: Path, data_set: DataSet) -> bool:
    return (
        file.is_file()
        and file.stat().st_size == data_set.size
        and hashlib.sha256(file.read_bytes()).hexdigest() == data_set.sha256
    )


def cached_file(data_set: DataSet) -> Path:
    return cache_folder() / "math" / f"{data_set.name}-{data_set.sha256[:12]}.jsonl"


def downloaded(data_set: DataSet) -> Path:
    """The cached file, fetched first if it is missing or damaged."""
    file = cached_file(data_set)
    try:
        if not is_pinned(file, data_set):
            file.parent.mkdir(parents=True, exist_ok=True)
            _write_whole(file, _fetch(data_set))
    except OSError as error:
        cause = f"{describe(error)}; set {CACHE_VARIABLE} to a folder that can be written"
        raise UnreadableError(file.parent, cause) from None
    return file


def _fetch(data_set: DataSet) -> bytes:
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    try:
        with urlopen(data_set.address, timeout=_PATIENCE_SECONDS) as response:
            content: bytes = response.read(data_set.size + 1)
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError):
            why = f"HTTP {error.code}"
            error.close()
        else:
            inner = error.reason if isinstance(error, URLError) else error
            why = describe(inner) if isinstance(inner, Exception) else str(inner)
        cause = f"{data_set.name} could not be downloaded ({why}); {_WAY_OUT}"
        raise UnreadableError(data_set.address, cause) from None
    if (found := hashlib.sha256(content).hexdigest()) != data_set.sha256:
        raise UnreadableError(
            data_set.address,
            f"wrong checksum (SHA-256 {found[:12]}, expected {data_set.sha256[:12]}), so nothing "
            f"was kept; try again, or {_WAY_OUT}",
        )
    return content


def _write_whole(file: Path, content: bytes) -> None:
    """Several processes may do this at once."""
    partial = file.with_name(f"{file.name}.{uuid.uuid4().hex}.part")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
