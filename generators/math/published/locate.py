"""Find a data set's file under a path that the user gave."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Final

from ....core.errors import UsageError
from .catalogue import DataSet
from .download import is_pinned

_SUFFIXES: Final = (".jsonl", ".json", ".parquet")
_OTHER_SPLITS: Final = re.compile("train|socratic|dataset_info")


def data_files(folder: Path) -> list[Path]:
    """Hidden ones are the leavings of editors, archives and download tools."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
        and not file.is_dir()
    )


def file_of(data_set: DataSet, data: Path, *, alone: bool) -> Path:
    """By checksum, or else by name. A set asked for `alone` may also be a folder's only file."""
    if not data.exists():
        raise UsageError(f"{data}: no such file or folder")
    if not data.is_dir():
        if not alone:
            raise UsageError(f"{data}: the mix needs a folder that holds every set, not one file")
        return data
    files = data_files(data)
    if pinned := next((file for file in files if is_pinned(file, data_set)), None):
        return pinned
    named = [file for file in files if _is_named(file.relative_to(data), data_set)]
    only_file = len(files) == 1 and files[0].parent == data
    if not named and alone and (only_file or _is_named(Path(data.resolve().name), data_set)):
        named = files
    found = [f for f in named if not _OTHER_SPLITS.search(str(f.relative_to(data)).lower())]
    if not found:
        raise UsageError(
            f"{data}: holds no test file of {data_set.name}; put it in a folder of that name"
        )
    if len(found) > 1:
        names = ", ".join(str(file.relative_to(data)) for file in found[:3])
        raise UsageError(f"{data}: several files could be {data_set.name} ({names}); name one")
    return found[0]


def _is_named(path: Path, data_set: DataSet) -> bool:
    return bool(re.search(data_set.folder_names, re.sub(r"[\W_]", "", str(path).lower())))
