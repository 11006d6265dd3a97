"""What a suite's folder says about itself: its manifest, and a journal until it is whole."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, Literal, TextIO

from pydantic import BaseModel

from ..core.errors import UsageError
from ..core.item import SUITE_FILE, SUITE_JOURNAL, Modality

_VERSION: Final = 1


class TaskRecord(BaseModel):
    items: int
    recipe: str
    """A digest of the seed and the options, which may name paths."""
    fingerprint: str | None = None
    levels: dict[str, int] = {}
    sources: dict[str, int] = {}


class Manifest(BaseModel):
    schema_version: Literal[1] = _VERSION
    framegate: str
    suite: str
    seed: int
    count: int | None
    """The most items of a task, if the suite was cut down."""
    math: Literal["published", "ours"]
    prompt: Modality
    solutions: bool
    complete: bool = False
    items: int
    fingerprint: str | None = None
    tasks: dict[str, TaskRecord]

    @property
    def files(self) -> str:
        """What settles an item's files, besides the item."""
        return f"{self.framegate}/{self.prompt}/{'solutions' if self.solutions else 'puzzles'}"


def read_manifest(out: Path) -> Manifest | None:
    file = out / SUITE_FILE
    if not file.exists():
        return None
    try:
        return Manifest.model_validate(json.loads(file.read_bytes()))
    except (ValueError, RecursionError):
        raise UsageError(
            f"{file}: is not a manifest that this framegate can read; move it away, or use "
            "another folder"
        ) from None


def write_manifest(manifest: Manifest, out: Path) -> None:
    partial = out / f"{SUITE_FILE}.part"
    partial.write_bytes(manifest.model_dump_json(indent=2).encode() + b"\n")
    partial.replace(out / SUITE_FILE)


def journal_ids(out: Path, manifest: Manifest) -> set[str]:
    """The items that an interrupted call finished, with the files that `manifest` asks for."""
    with suppress(FileNotFoundError):
        lines = (out / SUITE_JOURNAL).read_text("utf-8", "replace").splitlines()
        entries = (line.partition(" ") for line in lines)
        return {id for files, _, id in entries if files == manifest.files}
    return set()


class Journal:
    def __init__(self, file: TextIO, manifest: Manifest) -> None:
        self._file, self._files = file, manifest.files

    def add(self, ids: Iterable[str]) -> None:
        self._file.writelines(f"{self._files} {id}\n" for id in ids)
        self._file.flush()


@contextmanager
def journal_of(out: Path, manifest: Manifest) -> Iterator[Journal]:
    """It replaces the last one, and is removed only if the block ends well."""
    with (out / SUITE_JOURNAL).open("w", encoding="utf-8") as file:
        yield Journal(file, manifest)
    (out / SUITE_JOURNAL).unlink()
