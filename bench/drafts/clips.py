"""The user's clips: finding them, showing them to a model, and keeping a copy for the drafts."""

from __future__ import annotations

import mimetypes
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError
from ...core.media import read_picture
from ...core.media.clip import DEMUXERS
from ...core.media.files import describe, identify, open_local
from ...rubrics.screening import Rate, Screening, screen
from ..database import AUTHORED_FILE, DATABASE_FILE, DRAFTS_FILE, MEDIA_FOLDER
from ..fingerprint import file_digest
from ..kept.copies import keep_output
from ..walk import storable, walk
from .entry import KeptClip
from .store import DraftStore

_FPS: Final = 2
"""Questions are about where things are, which a walking camera shows twice a second."""
_STEM: Final = 32


@dataclass
class FoundClips:
    paths: dict[str, Path] = field(default_factory=dict)
    """By their names under the folder."""
    unreadable: dict[str, str] = field(default_factory=dict)
    others: int = 0
    """Files that are not clips, and do not claim to be."""
    copies: int = 0
    """Clips with the bytes of an earlier one."""


class UserClip:
    """It is decoded only if a model has to see it."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self._path = name, path
        self._screenings: dict[int, Screening] = {}

    @cached_property
    def sha256(self) -> str:
        try:
            with open_local(self._path):
                return file_digest(self._path)
        except OSError as error:
            raise UnreadableError(self._path, describe(error)) from None

    def screening(self, most_frames: int) -> Screening:
        if most_frames not in self._screenings:
            self._screenings[most_frames] = screen(self._path, Rate(_FPS, most_frames), ())
        return self._screenings[most_frames]

    def keep(self, store: DraftStore, most_frames: int) -> None:
        """Copies it into the folder, unless it is there. The drafts then outlive the original."""
        kept = store.clip(self.sha256)
        if kept and all((store.folder / kept.media[use]).is_file() for use in ("original", "src")):
            return
        frames = kept.media["frames"] if kept else self.screening(most_frames).count
        (store.folder / MEDIA_FOLDER).mkdir(exist_ok=True)
        media, _ = keep_output(store.folder, self.sha256[:_STEM], self._path, frames, inside=False)
        if file_digest(store.folder / media["original"]) != self.sha256:
            (store.folder / media["original"]).unlink()
            raise UnreadableError(self._path, "it changed while it was being read")
        store.keep_clip(KeptClip(self.sha256, kept.name if kept else self.name, media))


def find_clips(videos: Path, also: Callable[[Path], object] | None = None) -> FoundClips:
    """Our own folders, with their copies of clips, are passed over. `also` tells further clips."""
    found = FoundClips()
    if not videos.is_dir():
        read_picture(videos)  # A mistyped name is refused before any folder is made.
        found.paths[storable(videos.name)] = videos
        return found
    for listing in walk(videos):
        if {AUTHORED_FILE, DRAFTS_FILE, DATABASE_FILE} & {*listing.files}:
            listing.folders.clear()
            continue
        if listing.problem:
            found.unreadable[_name(listing.path, videos)] = listing.problem
        for path in (listing.path / name for name in listing.files):
            if _may_be_clip(path) or (also and also(path)):
                found.paths[_name(path, videos)] = path
            else:
                found.others += 1
    return found


def _name(path: Path, videos: Path) -> str:
    return storable(path.relative_to(videos).as_posix())


def _may_be_clip(path: Path) -> bool:
    """By its content, or else by its name, so that a damaged one is reported."""
    with suppress(UnreadableError, OSError), open_local(path) as file:
        if identify(file) in (*DEMUXERS, "GIF"):
            return True
    kind, _ = mimetypes.guess_type(f"clip{path.suffix}")
    return (kind or "").startswith("video/") or path.suffix.lower() in (".mkv", ".m4v")
