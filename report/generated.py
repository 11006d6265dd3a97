"""What a folder of generated items holds besides a whole set."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..bench.sets import TaskSet
from ..core.item import ITEM_FILE, SUITE_JOURNAL
from .text import counted, printable


def stray_warnings(out: Path, sets: Mapping[str, TaskSet]) -> Iterator[str]:
    for task, one in sets.items():
        held = {file.parent.name for file in (out / task).glob(f"*/{ITEM_FILE}")}
        if others := held - one.digests.keys():
            yield printable(
                f"Note: {out / task} also holds {counted(len(others), 'other item')}. `score` and "
                "`bench` take them all, which makes a set with another fingerprint."
            )


def unfinished_warnings(items: Path | str | None) -> Iterator[str]:
    """For a suite's folder, or one task's folder in it."""
    folders = (items, items.absolute().parent) if isinstance(items, Path) else ()
    for folder in folders:
        if os.path.isfile(folder / SUITE_JOURNAL):  # noqa: PTH113 (Path's may raise.)
            yield printable(
                f"Warning: {folder} is a suite that is only partly written. Repeat its `framegate "
                "generate` command to finish it."
            )
