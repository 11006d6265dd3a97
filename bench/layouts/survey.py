"""The files under a folder or a URL, listed once, without those that framegate's runs wrote."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from ...core.errors import FramegateError, UnreadableError
from ..database import DATABASE_FILE, RUN_FILES, RUN_FOLDERS
from ..matching import evidence_in
from ..transfer import DownloadError, on_disk
from ..trees import Tree
from ..walk import Listing, storable
from .names import FIRST_FRAME, is_media, is_picture


class Survey:
    def __init__(self, tree: Tree, run: Path, scratch: Path) -> None:
        self.tree, self.root, self._scratch = tree, tree.root, scratch
        self.folders: dict[Path, Listing] = {}
        real_root, real_run = tree.real(tree.root), run.resolve()
        for listing in tree.walk():
            here = tree.real(listing.path)
            if here == real_run != real_root:
                listing.folders.clear()
                continue
            if here == real_run or DATABASE_FILE in listing.files:
                listing.files = [name for name in listing.files if name not in RUN_FILES]
                listing.folders[:] = [name for name in listing.folders if name not in RUN_FOLDERS]
            self.folders[listing.path] = listing

    @cached_property
    def media(self) -> list[Path]:
        """The clips and pictures that may be outputs."""
        return [file for file, objection in self._files if objection is None]

    def others(self) -> list[tuple[Path, str]]:
        """Every other file, and each folder that cannot be listed, with the reason."""
        unlisted = [(path, one.problem) for path, one in self.folders.items() if one.problem]
        strays = [(self.root, f"{name!r} leads out of the folder") for name in self.tree.strays]
        return [*strays, *unlisted, *((file, why) for file, why in self._files if why)]

    def holds(self, file: Path) -> bool:
        return file in self._all

    def first_frame_in(self, folder: Path) -> Path | None:
        return self._first_frames.get(folder)

    def name(self, path: Path) -> str:
        return storable(path.relative_to(self.root).as_posix())

    def trail(self, path: Path) -> tuple[str, ...]:
        """With the folders above the root, which may name its task, its split or its model."""
        return (*self.above, *map(storable, path.relative_to(self.root).parts))

    @cached_property
    def above(self) -> tuple[str, ...]:
        """The root's own name comes last. A link goes by the name that the user gave it."""
        place = self.root.resolve() if ".." in self.root.parts else self.root.absolute()
        return tuple(map(storable, place.parts[1:]))

    def local(self, file: Path) -> Path:
        """A copy, if it is under a URL. A failed download stops all: it would change a score."""
        if isinstance(source := self.tree.output(file), Path):
            return source
        try:
            with on_disk(source, self._scratch) as copy:
                return copy.replace(Path(mkdtemp(dir=self._scratch)) / copy.name)
        except DownloadError as error:
            raise UnreadableError(self.name(file), str(error)) from None

    def text(self, file: Path) -> str | None:
        """None if there is no such text."""
        if not self.holds(file):
            return None
        from ...core.media.text import read_text

        copy = self.local(file)
        try:
            return read_text(copy)
        except FramegateError:
            return None

    @cached_property
    def _first_frames(self) -> dict[Path, Path]:
        return {f.parent: f for f in self.media if f.stem == FIRST_FRAME and is_picture(f)}

    @cached_property
    def _all(self) -> set[Path]:
        return {file for file, _ in self._files}

    @cached_property
    def _files(self) -> list[tuple[Path, str | None]]:
        return [
            (folder / name, _objection(folder.relative_to(self.root) / name, evidence))
            for folder, listing in self.folders.items()
            for evidence in [evidence_in(listing)]
            for name in listing.files
        ]


def _objection(file: Path, evidence: set[str]) -> str | None:
    if file.name in evidence:
        return "an evidence picture"
    if any(part.startswith(".") for part in file.parts):  # Such as Jupyter's checkpoints.
        return "a hidden file"
    return None if is_media(file) else "not named as a clip or a picture"
