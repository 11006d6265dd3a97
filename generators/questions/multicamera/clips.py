"""Finding a scene's clips beside its table. Nothing outside the table's folder is ever named."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Final

from ....core.csv_rows import DELIMITERS, TITLE_LINES, rows_of
from ....core.errors import UnreadableError
from ....core.media.text import read_text
from ..published import tidy
from ..shards import Stamp, stamp_of
from .labels import own_mark, stem_of
from .rows import without_point

MAPPING: Final = "video_mapping.csv"
_COLUMNS: Final = ("sample_name", "view", "target")
_SUFFIXES: Final = (".mp4", ".mov", ".mkv", ".webm", ".m4v", ".gif")


class Shelf:
    """The clips of one table."""

    def __init__(self, table: Path) -> None:
        self.home = table.parent.parent if table.parent.name == "data" else table.parent
        self._roots = list(dict.fromkeys([table.parent, self.home, self.home / "videos"]))
        mapping = self.home / MAPPING
        self._mapped = _mapping(stamp_of(mapping)) if mapping.is_file() else {}

    def find(self, sample: str, view: str) -> Path | None:
        """A bare number is never taken for a place among the files, or for `cam01`."""
        name = self._mapped.get(sample, {}).get(own_mark(view) or view) if _is_bare(view) else None
        if name or not _is_bare(view):
            name = self._inside(name or view)
            folders = [*self._folders_of(sample), *self._roots]
            found = [file for folder in folders for file in _called(folder / name)]
        else:
            found = [file for own, file in self._cameras(sample) if _is_same(own, view)]
            if not found and not view.isdigit():
                found = [file for root in self._roots for file in _called(root / view)]
        if len({file.resolve() for file in found}) > 1:
            names = " or ".join(str(file.relative_to(self.home)) for file in found[:2])
            raise ValueError(f"the view {view} could be {names}")
        return found[0] if found and found[0].is_file() else None

    def others(self, sample: str, shown: list[Path]) -> list[str]:
        """The views that the mapping lists, and the clips that are named as the shown ones are."""
        forms = {(file.parent, _form(file)) for file in shown}
        alike = (own for own, file in self._cameras(sample) if (file.parent, _form(file)) in forms)
        return [*self._mapped.get(sample, ()), *alike]

    def _cameras(self, sample: str) -> Iterator[tuple[str, Path]]:
        """Each file that bears the sample's name or lies in its folder, by the rest of its name."""
        for root in self._roots:
            for file in _clips_in(root, f"{sample}_"):
                # `take_1_2` is no view of `take_1`, but may be another sample.
                if re.fullmatch(r"[A-Za-z]+[_-]?\d*", own := tidy(file.stem)[len(sample) + 1 :]):
                    yield own, file
        for folder in self._folders_of(sample):
            for file in _clips_in(folder):
                yield tidy(file.stem).removeprefix(f"{sample}_"), file

    def _folders_of(self, sample: str) -> list[Path]:
        return [root / sample for root in self._roots if sample and _stays_inside(sample)]

    def _inside(self, name: str) -> str:
        """A table must not be able to have a clip from elsewhere on the machine sent to a model."""
        if Path(name).is_absolute() and Path(name).is_relative_to(self.home):
            name = Path(name).relative_to(self.home).as_posix()
        if not _stays_inside(name):
            raise ValueError(f"the view {name!r} should lie in the folder of the questions")
        return name


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not (path.is_absolute() or ".." in path.parts or re.search(r"[\\:\x00]", name))


def _is_bare(view: str) -> bool:
    return stem_of(view) == view and _stays_inside(view)


def _is_same(own: str, view: str) -> bool:
    return own.lower() == view.lower() or (own_mark(own) or "") == own_mark(view)


def _form(file: Path) -> str:
    return re.sub(r"\d+", "0", file.name.lower())


def _called(path: Path) -> list[Path]:
    """That file, or the clips that have its name before their extension."""
    if path.is_file():
        return [path]
    return [file for file in _clips_in(path.parent, path.name) if tidy(file.stem) == path.name]


def _clips_in(folder: Path, prefix: str = "") -> list[Path]:
    """A link is followed, since the release's own script links its clips."""
    if not folder.is_dir():
        return []
    return [
        folder / name for name, tidied in _listed(stamp_of(folder)) if tidied.startswith(prefix)
    ]


@lru_cache(maxsize=16)
def _listed(folder: Stamp) -> list[tuple[str, str]]:
    names = (file.name for file in folder.path.iterdir() if file.suffix.lower() in _SUFFIXES)
    return sorted((name, tidy(name)) for name in names if not name.startswith("."))


@lru_cache(maxsize=2)
def _mapping(file: Stamp) -> dict[str, dict[str, str]]:
    """By sample and view."""
    text = read_text(file.path) or ""
    delimiter = max(DELIMITERS, key=text.count)
    rows = rows_of(file.path, text, delimiter)
    for _, cells in islice(rows, TITLE_LINES):
        headings = [cell.lower().replace(" ", "_") for cell in cells]
        if set(_COLUMNS) <= set(headings):
            break
    else:
        raise UnreadableError(file.path, f"should have the columns {', '.join(_COLUMNS)}")
    mapped: dict[str, dict[str, str]] = defaultdict(dict)
    for line, cells in rows:
        named = dict(zip(headings, cells, strict=False))
        sample, view, target = (tidy(named.get(column, "")) for column in _COLUMNS)
        view = own_mark(without_point(view)) or view
        # A row that lacks a cell maps nothing, and a question that needs it names its clip.
        if sample and view and target and mapped[sample].setdefault(view, target) != target:
            raise UnreadableError(file.path, f"line {line}: a second clip for {sample}, {view}")
    return dict(mapped)
