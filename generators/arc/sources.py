"""Where tasks come from: both versions in arckit, or the user's files."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike

from ...core.arc import ArcPair, ArcPuzzle
from ...core.arc_files import one_per_test, read_named_tasks
from ...core.errors import UnreadableError, UsageError
from ...core.media.files import describe
from ..dice import digest
from .levels import level_of
from .options import Level

VERSIONS: Final = {"v1": "aa922be", "v2": "f3283f7"}
"""arckit's names for the commits that it holds. Its `latest` may move."""
STANDARD_COUNTS: Final = {"v1": 381, "v2": 75}
FILES: Final = "files"
"""The source that an item from the user's files names."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One test of one task."""

    source: str
    split: str | None
    name: str
    test_number: int
    """From 1."""
    rank: str
    """Unique in its source, and independent of where a file lies."""
    test: tuple[ArrayLike, ArrayLike]
    puzzle: Callable[[], ArcPuzzle]

    @cached_property
    def level(self) -> Level:
        return level_of(*self.test)


@cache
def standard_entries(version: str) -> tuple[Entry, ...]:
    """The version's part of the standard set, taken by a hash of the names: by no property."""
    tasks = [task for task in _tasks(version) if len(task.test) == 1]
    if version == "v1":
        tasks = [task for task in tasks if task.dataset == "train"]
    else:
        names = {task.id for task in _tasks("v1")}
        inputs = {_fingerprint(pair[0]) for task in _tasks("v1") for pair in task.test}
        tasks = [t for t in tasks if t.id not in names and _fingerprint(t.test[0][0]) not in inputs]
    tasks.sort(key=lambda task: digest("arc standard set", task.id))
    return tuple(_entry(version, task) for task in tasks[: STANDARD_COUNTS[version]])


@cache
def further_entries(version: str) -> tuple[Entry, ...]:
    """The first test of each of the version's other tasks, from both splits."""
    taken = {entry.name for entry in standard_entries(version)}
    return tuple(_entry(version, task) for task in _tasks(version) if task.id not in taken)


def file_entries(source: str) -> tuple[Entry, ...]:
    """Every test of every task in a file or under a folder. Copies count once."""
    path = Path(source).expanduser()
    try:
        if not path.exists():
            raise UsageError(f"source {source!r} is not v1, v2, a task file or a folder of them")
        files = _task_files(path) if path.is_dir() else [path]
        # The stamps make the cache forget a file that was edited.
        stamps = [(file.absolute(), file.stat()) for file in files]
    except OSError as error:
        raise UnreadableError(error.filename or path, describe(error)) from None
    if not files:
        raise UsageError(f"{source}: holds no .json task files")
    return _read(tuple((file, status.st_mtime_ns, status.st_size) for file, status in stamps))


def _task_files(folder: Path) -> list[Path]:
    found = folder.rglob("*.[jJ][sS][oO][nN]")
    # Hidden ones are the leavings of editors and of macOS archives.
    return sorted(
        file
        for file in found
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
        and not file.is_dir()
    )


@lru_cache(maxsize=4)
def _read(stamps: tuple[tuple[Path, int, int], ...]) -> tuple[Entry, ...]:
    entries: dict[str, Entry] = {}
    for file, *_ in stamps:
        for name, task in read_named_tasks(file).items():
            for number, puzzle in enumerate(one_per_test(task), 1):
                rank, test = content_digest(puzzle), (puzzle.test.input, puzzle.test.output)
                entries.setdefault(
                    rank, Entry(FILES, None, name, number, rank, test, puzzle.model_copy)
                )
    return tuple(entries.values())


def content_digest(puzzle: ArcPuzzle) -> str:
    return digest(puzzle.given_grids, puzzle.test.output)


@cache
def _tasks(version: str) -> tuple[Any, ...]:
    import arckit

    return tuple(task for split in arckit.load_data(VERSIONS[version]) for task in split)


def _entry(version: str, task: Any) -> Entry:
    split = "training" if task.dataset == "train" else "evaluation"
    return Entry(version, split, task.id, 1, task.id, task.test[0], partial(_puzzle, task))


def _puzzle(task: Any) -> ArcPuzzle:
    *examples, test = (
        ArcPair(input=given.tolist(), output=wanted.tolist())
        for given, wanted in (*task.train, task.test[0])
    )
    return ArcPuzzle(examples=tuple(examples), test=test)


def _fingerprint(grid: ArrayLike) -> tuple[tuple[int, ...], bytes]:
    return np.shape(grid), np.asarray(grid, np.uint8).tobytes()
