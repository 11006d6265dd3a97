"""What `generate` says about a set that it wrote."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from ..bench.sets import TaskSet
from ..core.item import ITEM_FILE
from .text import counted, printable, table


def sources_text(sources: Mapping[str, int]) -> str:
    return ", ".join(f"{source} ({count:,})" for source, count in sources.items())


def tasks_table(sets: Mapping[str, TaskSet]) -> list[str]:
    rows = [
        (task, f"{len(one.digests):,}", one.fingerprint or "", sources_text(one.sources))
        for task, one in sets.items()
    ]
    return table([("task", "items", "fingerprint", "sources"), *rows], right=[1])


def stray_warnings(out: Path, sets: Mapping[str, TaskSet]) -> Iterator[str]:
    for task, one in sets.items():
        held = {file.parent.name for file in (out / task).glob(f"*/{ITEM_FILE}")}
        if others := held - one.digests.keys():
            yield printable(
                f"Note: {out / task} also holds {counted(len(others), 'other item')}. `score` and "
                "`bench` take them all, which makes a set with another fingerprint."
            )
