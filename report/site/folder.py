"""The folder of a report: which files in it are ours, and how they are replaced."""

from __future__ import annotations

import hashlib
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Final, TextIO

from ...bench.database import PAGE_FILE, SIDE_FOLDER, TABLES_FOLDER
from ...core.errors import UsageError
from ..tables.files import OCCASIONAL_OPENINGS

_PAGE_OPENING: Final = "<!doctype html><!-- A report of framegate. -->"
_OURS: Final = re.compile(r"framegate-[0-9a-f]{16}\.(js|part)")


def _check_folder(out: Path, tables: Mapping[str, str]) -> None:
    """Raises if a report in `out` would overwrite anything but an earlier one."""
    for folder in (out, out / SIDE_FOLDER, out / TABLES_FOLDER):
        if (folder.exists() or folder.is_symlink()) and not folder.is_dir():
            raise UsageError(f"{folder}: is a file, but a report needs a folder there")
    openings = {f"{TABLES_FOLDER}/{name}": opening for name, opening in tables.items()}
    for name, opening in {PAGE_FILE: _PAGE_OPENING, **openings}.items():
        file = out / name
        if file.is_symlink() or (file.exists() and not _starts_with(file, opening)):
            raise UsageError(
                f"{file}: is not framegate's, and the report would replace it; "
                "move it, or use another folder"
            )


class Draft:
    """A report's new files. Until all are written, the earlier report stays as it was."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._parts: dict[Path, Path] = {}
        """By the file that each will become."""

    @contextmanager
    def open(self, name: str) -> Iterator[TextIO]:
        part = self._out / SIDE_FOLDER / f"framegate-{secrets.token_hex(8)}.part"
        self._parts[self._out / name] = part
        with part.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file

    def write(self, name: str, text: str) -> None:
        with self.open(name) as file:
            file.write(text)

    def add_script(self, text: str) -> str:
        """Named by its content, so that a page left open never reads another report's samples."""
        name = f"{SIDE_FOLDER}/framegate-{hashlib.sha256(text.encode()).hexdigest()[:16]}.js"
        if self._out / name not in self._parts:
            self.write(name, text)
        return name

    def publish(self) -> None:
        for file, part in self._parts.items():
            part.replace(file)
        for file in (self._out / SIDE_FOLDER).iterdir():
            if _OURS.fullmatch(file.name) and file not in self._parts:
                file.unlink(missing_ok=True)
        # An earlier report's would pass for this one's.
        for name, opening in OCCASIONAL_OPENINGS.items():
            file = self._out / TABLES_FOLDER / name
            if file not in self._parts and not file.is_symlink() and _starts_with(file, opening):
                file.unlink()

    def discard(self) -> None:
        for part in self._parts.values():
            part.unlink(missing_ok=True)


@contextmanager
def drafting(out: Path, tables: Mapping[str, str]) -> Iterator[Draft]:
    """Files appear in the order in which they were begun, so the page should be the last.

    `tables` has the name of each table that will be written, and how it starts.
    """
    _check_folder(out, tables)
    for name in (SIDE_FOLDER, TABLES_FOLDER):
        (out / name).mkdir(parents=True, exist_ok=True)
    draft = Draft(out)
    try:
        yield draft
        draft.publish()
    finally:
        draft.discard()


def _starts_with(file: Path, opening: str) -> bool:
    if not file.is_file():
        return False
    expected = opening.strip().encode()  # Git may have changed the ends of its lines.
    with file.open("rb") as content:
        return content.read(len(expected)) == expected
