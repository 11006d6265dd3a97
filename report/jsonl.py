"""A run as JSON Lines, one sample a line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

from ..bench.results import Row
from ..core.item import Item

SCHEMA_VERSION: Final = 1


def write_results(rows: Iterable[Row], items: Mapping[str, Item], file: Path) -> None:
    """The file appears only once it is whole, so no reader takes part of a run for all of it."""
    partial = file.with_name(f"{file.name}.part")
    with partial.open("w", encoding="utf-8", newline="\n") as lines:
        lines.writelines(json.dumps(_record(row, items.get(row.item))) + "\n" for row in rows)
    partial.replace(file)


def _record(row: Row, item: Item | None) -> dict[str, object]:
    verdict = None if row.verdict is None else json.loads(row.verdict)
    return {
        "schema_version": SCHEMA_VERSION,
        "item": row.item,
        "task": row.task,
        "level": row.level,
        "source": item and item.settings.get("source"),
        "sample": row.sample,
        "output": row.output,
        "outcome": row.status,
        "score": verdict and verdict["score"],
        "reason": row.reason,
        "verdict": verdict,
    }
