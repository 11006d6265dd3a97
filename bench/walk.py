"""Walking a user's folder tree in a fixed order, past the clutter that desktops leave in it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from ..core.errors import UnreadableError

_CLUTTER: Final = frozenset({".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".git"})


@dataclass
class Listing:
    path: Path
    files: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """The walk goes into those that the caller leaves in this list."""
    problem: str = ""
    """Why the folder could not be listed."""


def is_clutter(name: str) -> bool:
    return name.lower() in _CLUTTER or name.startswith("._")


def walk(root: Path) -> Iterator[Listing]:
    """Every folder under `root` once, parents first. Links are followed, but never in a circle."""
    if not root.is_dir():
        raise UnreadableError(root, "not a folder" if root.exists() else "no such folder")
    # Links wait until last, so that `latest -> run7` does not take the place of `run7`.
    plain, linked = [root], list[Path]()
    seen: set[Path] = set()
    while plain or linked:
        folder = plain.pop() if plain else linked.pop(0)
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        listing = list_folder(folder)
        if listing.problem and folder is root:
            raise UnreadableError(root, listing.problem)
        yield listing
        children = [folder / name for name in listing.folders]
        linked += [child for child in children if child.is_symlink()]
        plain += [child for child in reversed(children) if not child.is_symlink()]


def list_folder(folder: Path) -> Listing:
    listing = Listing(folder)
    try:
        with os.scandir(folder) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if not is_clutter(entry.name):
                    (listing.folders if _is_folder(entry) else listing.files).append(entry.name)
    except OSError as error:
        listing.problem = f"cannot be listed: {error.strerror}"
    return listing


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads to itself; reading it will give the cause.
        return False


def storable(name: str) -> str:
    """A file name as valid Unicode, which SQLite and JSON need and a file system does not."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")
