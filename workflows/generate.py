"""Write a set of items to a folder."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ..core.item import Item, Modality
from ..tasks.generate import generate
from ..tasks.items import save_item
from .progress import Progress, silent


def write_items(
    task: str,
    out: Path,
    *,
    count: int | None,
    seed: int,
    options: Mapping[str, object],
    prompt: Modality = "video",
    solutions: bool = False,
    progress: Progress = silent,
) -> list[Item]:
    items = list(generate(task, count=count, seed=seed, **options))
    for done, item in enumerate(items, start=1):
        save_item(item, out, prompt=prompt, solutions=solutions)
        progress("Writing items", done, len(items))
    return items
