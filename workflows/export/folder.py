"""The exported folder, in the layout that `datasets` calls an image folder."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from ...core.errors import UsageError
from .rows import Row

ROWS_FILE: Final = "metadata.jsonl"


def check_free(out: Path) -> None:
    if out.is_dir() and not any(out.iterdir()):
        return
    if out.exists() or out.is_symlink():
        raise UsageError(f"{out}: is already there, and is no empty folder; choose a new --out")


@contextmanager
def whole(out: Path) -> Iterator[Path]:
    """A hidden folder whose content appears at `out` once all is written."""
    # A folder that is there already stays, since it may be a mount or someone's working directory.
    home = next(folder for folder in (out, *out.absolute().parents) if folder.is_dir())
    partial = home / f".framegate-{os.urandom(8).hex()}.partial"
    partial.mkdir()
    try:
        yield partial
        if home != out:
            check_free(out)
            out.parent.mkdir(parents=True, exist_ok=True)
            partial.rename(out)
        elif list(out.iterdir()) != [partial]:
            raise UsageError(f"{out}: something else was written there meanwhile")
        else:
            for part in sorted(partial.iterdir(), reverse=True):
                part.rename(out / part.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def write_split(folder: Path, rows: Sequence[Row], album: Path, scenes: Mapping[str, str]) -> None:
    """`datasets` follows no path out of a split's folder, so its pictures go into it."""
    for file in {picture.file for row in rows for picture in row.pictures}:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(album / file, folder / file)
        except OSError:  # A disk without hard links.
            shutil.copyfile(album / file, folder / file)
    with (folder / ROWS_FILE).open("w", encoding="ascii", newline="\n") as lines:
        for row in rows:
            entry = row.entry
            record = {
                **{
                    name: getattr(entry, name) for name in ("id", "task", "level", "type", "labels")
                },
                "scene": scenes[entry.id],
                "file_names": [picture.file for picture in row.pictures],
                **row.columns,
            }
            lines.write(json.dumps(record) + "\n")
