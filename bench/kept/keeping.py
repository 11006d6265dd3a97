"""Bringing a run's kept media up to date with its results."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from ...core.errors import FramegateError
from ...core.item import Item
from ...core.media.files import describe
from ...tasks.items import INPUT_FILE
from ..cores import available_cores
from ..database import MEDIA_FOLDER
from ..foreign import Foreign
from ..results import Row
from ..transfer import DownloadError, on_disk
from .copies import Kept, keep_foreign, keep_output, keep_puzzle
from .index import GrowingIndex, given_name, output_name, puzzle_name, write_index
from .sources import Sources

_BATCH: Final = 64
"""Copies between two saves of the index, which is the most that an interruption loses."""
_OUR_FILE: Final = re.compile(r"[0-9a-f]{24}\.\w+|\.[0-9a-f]{16}\.partial")


class _Chore(NamedTuple):
    name: str
    stamp: str
    copy: Callable[[], Kept]


def keep_media(run: Path, rows: Iterable[Row], sources: Sources) -> Counter[str]:
    """Returns how many files could not be kept, by cause. The next command tries them again."""
    causes = Counter[str]()
    with write_index(run) as index, ThreadPoolExecutor(available_cores()) as threads:
        chores = _chores(run, rows, sources, index)
        while batch := list(islice(chores, _BATCH)):
            for chore, kept in zip(batch, threads.map(_attempt, batch), strict=True):
                if isinstance(kept, str):
                    causes[kept] += 1
                else:
                    index.put(chore.name, chore.stamp, *kept)
            index.save()
        in_use = index.drop_unwanted()
    for file in (run / MEDIA_FOLDER).iterdir():
        if _OUR_FILE.fullmatch(file.name) and f"{MEDIA_FOLDER}/{file.name}" not in in_use:
            file.unlink()
    return causes


def _chores(
    run: Path, rows: Iterable[Row], sources: Sources, index: GrowingIndex
) -> Iterator[_Chore]:
    last_item = None
    for row in rows:
        if puzzle := sources.foreign(row):
            name, stamp = given_name(row.fingerprint, row.item), f"{puzzle.digest} {puzzle.prompt}"
            if index.lacks(name, stamp):
                yield _Chore(name, stamp, partial(_keep_foreign, run, puzzle, row, sources))
        elif row.item != last_item:
            last_item, name = row.item, puzzle_name(row.item)
            if (found := sources.item(row.item)) is None:
                index.confirm(name)
            elif index.lacks(name, stamp := _puzzle_stamp(*found)):
                yield _Chore(name, stamp, partial(keep_puzzle, run, _stem(stamp), *found))
        if row.verdict and row.fingerprint:
            name = output_name(row.fingerprint)
            if index.lacks(name, ""):
                yield _Chore(name, "", partial(_keep_output, run, _stem(name), row, sources))


def _keep_output(run: Path, stem: str, row: Row, sources: Sources) -> Kept:
    frames = json.loads(row.verdict or "")["frames_checked"]
    with on_disk(sources.output(row)) as output:
        return keep_output(run, stem, output, frames, inside=sources.inside)


def _keep_foreign(run: Path, puzzle: Foreign, row: Row, sources: Sources) -> Kept:
    """Samples that were given one picture share its file."""
    if puzzle.input is not None:
        with on_disk(puzzle.input) as picture:
            return keep_foreign(run, _stem(puzzle.digest), puzzle, picture)
    if not (row.verdict and json.loads(row.verdict)["puzzle_source"] == "frame0"):
        return keep_foreign(run, "", puzzle, None)
    with on_disk(sources.output(row)) as output:
        return keep_foreign(run, _stem(f"frame 0 of {row.fingerprint}"), puzzle, output)


def _attempt(chore: _Chore) -> Kept | str:
    try:
        return chore.copy()
    except (OSError, FramegateError, DownloadError) as error:
        return getattr(error, "cause", None) or describe(error)


def _puzzle_stamp(item: Item, folder: Path) -> str:
    stamp = hashlib.sha256(item.model_dump_json().encode())
    with suppress(OSError):
        stamp.update((folder / INPUT_FILE).read_bytes())
    return stamp.hexdigest()


def _stem(text: str) -> str:
    """Says nothing of the output, since a reviewer's browser sees it."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]
