"""The files of a run. What was paid for is kept even when the run's own disk has no room for it."""

from __future__ import annotations

import io
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from ...core.item import Modality
from ...core.media.files import identify
from ..database import DATABASE_FILE
from .brake import Brake
from .puzzle_files import digest

INPUTS_FOLDER: Final = "inputs"
UNFINISHED_FOLDER: Final = "unfinished"
_BALLAST_FILE: Final = "run.ballast"
_BALLAST_BYTES: Final = 1 << 20
"""Given up when the disk fills, so that the ledger can still record the requests in flight."""
_SUFFIXES: Final = {
    "MP4": ".mp4",
    "Matroska": ".webm",
    "GIF": ".gif",
    "PNG": ".png",
    "JPEG": ".jpg",
    "WebP": ".webp",
}
_MOVED: Final = "it was moved or deleted"
_TEXT: Final = ".txt"
_UNKNOWN: Final = ".bin"


class Shelf:
    def __init__(self, folder: Path, run_id: str, brake: Brake) -> None:
        self.folder, self._brake = folder, brake
        self._refuge_name = f"framegate-{run_id}"
        self._largest = 0

    @contextmanager
    def ballasted(self) -> Iterator[None]:
        try:
            with suppress(OSError):  # Random, since some file systems store zeros for nothing.
                (self.folder / _BALLAST_FILE).write_bytes(os.urandom(_BALLAST_BYTES))
            yield
        finally:
            self._drop_ballast()

    @property
    def is_gone(self) -> bool:
        return not (self.folder / DATABASE_FILE).exists()

    def has_room(self, outputs: int) -> bool:
        """For this many more like the largest so far. If not, the brake is pulled."""
        if self.is_gone:
            self._give_way(_MOVED)
            return False
        disk = shutil.disk_usage(self.folder)
        # Some network file systems report no size at all.
        if disk.total and disk.free < _BALLAST_BYTES // 4 + outputs * self._largest:
            self._give_way("the disk is full")
            return False
        return True

    def attempt(self, write: Callable[[], object]) -> bool:
        """Try a write, and once more in the ballast's room. One failure ends all new spending."""
        for _ in range(2):
            try:
                write()
            except (OSError, sqlite3.OperationalError) as error:
                self._give_way(str(getattr(error, "strerror", None) or error))
            else:
                return True
        return False

    def keep_input(self, content: bytes, suffix: str = ".png") -> str:
        name = f"{INPUTS_FOLDER}/{digest(content)}{suffix}"
        if not (self.folder / name).exists():
            self._put(name, content)
        return name

    def keep_output(self, name: str, content: bytes) -> bool:
        self._largest = max(self._largest, len(content))
        return self.attempt(lambda: self._put(name, content))

    def shelter(self, name: str, content: bytes) -> Path | None:
        """Put an output into the temporary folder, from where the next command takes it."""
        with suppress(OSError):
            self._refuge.mkdir(mode=0o700, exist_ok=True)
            _write(self._refuge / name, content)
            return self._refuge / name
        return None

    def find_output(self, stem: str) -> str | None:
        """An output that was saved, here or in the shelter, but never recorded."""
        for name in (stem + suffix for suffix in (*_SUFFIXES.values(), _TEXT, _UNKNOWN)):
            _partial(self.folder / name).unlink(missing_ok=True)
            if (sheltered := self._refuge / name).is_file():
                self._put(name, sheltered.read_bytes())
                sheltered.unlink()
            if (self.folder / name).is_file():
                return name
        return None

    @property
    def _refuge(self) -> Path:
        try:
            return Path(tempfile.gettempdir(), self._refuge_name)
        except OSError:  # No temporary folder has room, so nothing can be sheltered.
            return self.folder / _BALLAST_FILE / self._refuge_name

    def _put(self, name: str, content: bytes) -> None:
        if self.is_gone:  # A new folder of the old name would part the outputs from their ledger.
            raise FileNotFoundError(_MOVED)
        _write(self.folder / name, content)

    def _give_way(self, cause: str) -> None:
        self._brake.pull(f"{self.folder}: cannot be written to: {cause}")
        self._drop_ballast()

    def _drop_ballast(self) -> None:
        with suppress(OSError):
            (self.folder / _BALLAST_FILE).unlink()


def output_name(stem: str, content: bytes, modality: Modality) -> str:
    """Only a text model's words are an answer: from any other, they are an error page."""
    kind = identify(io.BytesIO(content))
    return stem + (_SUFFIXES[kind] if kind else _TEXT if modality == "text" else _UNKNOWN)


def _partial(file: Path) -> Path:
    return file.with_name(f"{file.name}.part")


def _write(file: Path, content: bytes) -> None:
    """Whole and on the disk, or not at all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = _partial(file)
    try:
        with partial.open("wb") as handle:
            handle.write(content)
            handle.flush()
            os.fsync(handle.fileno())
        partial.replace(file)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise
    with suppress(OSError):  # Windows cannot open a folder, and needs no more than the rename.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
