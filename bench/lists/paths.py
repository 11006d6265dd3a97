"""Finding the file that a list names, though the list was written on another system."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from ...core.errors import UsageError
from ...core.urls import is_url, local_path
from ..walk import list_folder, storable

_ROOTED: Final = re.compile(r"[a-z]:|/", re.I)


class Finder:
    def __init__(self, base: Path, typed: Iterable[str]) -> None:
        """`typed` are all the list's paths, since two of them must not be taken for one file."""
        self._base = base
        self._listed: dict[Path, dict[str, list[str]]] = {}
        self._found: dict[str, list[Path]] = {}
        self._moved: dict[Path, set[str]] = defaultdict(set)
        """By file: the other machine's paths that would lead to it."""
        for path in typed:
            self._candidates(path)

    def find(self, typed: str) -> Path | None:
        """None if there is no such file. Raises UsageError rather than guess."""
        if "://" in typed and is_url(typed) and not local_path(typed):
            raise UsageError("a list names files on this machine, and no URLs; download it first")
        found = self._candidates(typed)
        if len(found) > 1:
            either = " or ".join(map(self.name, found[:2]))
            raise UsageError(f"{typed} may be {either}; spell it exactly")
        if found and len(rivals := self._moved[found[0]]) > 1 and _key(typed) in rivals:
            raise UsageError(
                f"{typed} is not here, and {self.name(found[0])} may as well be another row's "
                "file; make the paths relative to the list"
            )
        return found[0] if found else None

    def name(self, path: Path) -> str:
        """Relative to the list, so that a run holds no path of this machine."""
        with suppress(ValueError):  # On another drive.
            path = Path(os.path.relpath(path, self._base))
        return storable(path.as_posix())

    def _candidates(self, typed: str) -> list[Path]:
        if typed not in self._found:
            self._found[typed] = self._search(typed)
        return self._found[typed]

    def _search(self, typed: str) -> list[Path]:
        if typed.startswith("file://") and (local := local_path(typed)):
            typed = str(local)
        slashed = typed.strip('"').replace("\\", "/")  # Explorer's "Copy as path" adds quotes.
        for spelling in (typed, slashed, os.path.expanduser(slashed.replace("\0", ""))):  # noqa: PTH111
            if spelling and "\0" not in slashed and os.path.lexists(self._base / spelling):
                return [self._base / spelling]
        parts = [part for part in slashed.split("/") if part not in ("", ".")]
        if not _ROOTED.match(slashed):
            return self._below(parts) if parts else []
        found = self._by_tail(parts)
        for file in found:
            self._moved[file].add(_key(typed))
        return found

    def _by_tail(self, parts: Sequence[str]) -> list[Path]:
        """Another machine's path: its longest end that begins beside the list."""
        starts = [at for at in range(len(parts)) if self._below(parts[at : at + 1])]
        own = _folded(self._base.resolve().name)
        likely = [*starts[:1], *(at for at in starts[1:] if _folded(parts[at - 1]) == own)]
        return list(dict.fromkeys(file for at in likely for file in self._below(parts[at:])))

    def _below(self, parts: Sequence[str]) -> list[Path]:
        found = [self._base]
        for part in parts:
            found = [folder / name for folder in found for name in self._like(folder, part)]
        return found

    def _like(self, folder: Path, part: str) -> list[str]:
        if part == "..":
            return [part] if folder.is_dir() else []
        if folder not in self._listed:
            listing, self._listed[folder] = list_folder(folder), {}
            for name in (*listing.files, *listing.folders):
                self._listed[folder].setdefault(_folded(name), []).append(name)
        alike = self._listed[folder].get(_folded(part), [])
        same = [name for name in alike if _composed(name) == _composed(part)]
        return [part] if part in alike else same or alike


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _folded(name: str) -> str:
    return _composed(name).casefold()


def _key(typed: str) -> str:
    return _folded(re.sub(r"[\\/]+", "/", typed.strip('"')))
