"""A run as JSON Lines: one sample a line, or one request a line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Final

from ..bench.results import Origin, Row
from ..bench.runs import Run

SCHEMA_VERSION: Final = 1

Sources = Mapping[str, str | None]
"""By item: the published set that it comes from, if any."""


def write_results(run: Run, sources: Sources, file: Path) -> None:
    """Of a `score` run."""
    rows = (row for contender in run.contenders() for row in run.rows(contender))
    _write_lines((_result(row, sources) | _origin(row.origin) for row in rows), file)


def write_bought_results(run: Run, sources: Sources, file: Path) -> None:
    records = (
        {**_result(row, sources), "model": contender.name, "contender": contender.id}
        for contender in run.contenders()
        for row in run.rows(contender)
    )
    _write_lines(records, file)


def rewrite_results(run: Run, file: Path) -> None:
    """After grading. Only the file knows the sources, and a run that was cut short has none."""
    try:
        with file.open(encoding="utf-8") as lines:
            sources = {record["item"]: record["source"] for record in map(json.loads, lines)}
    except FileNotFoundError:
        return
    except (ValueError, KeyError, TypeError):  # Someone's edit. It must still not go stale.
        sources = {}
    if run.command == "bench":
        write_bought_results(run, sources, file)
    else:
        write_results(run, sources, file)


def write_requests(run: Run, file: Path) -> None:
    _write_lines(run.requests(), file)


def _write_lines(records: Iterable[Mapping[str, Any]], file: Path) -> None:
    """The file appears only once it is whole, so no reader takes part of a run for all of it."""
    partial = file.with_name(f"{file.name}.part")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as lines:
            for record in records:
                lines.write(json.dumps({"schema_version": SCHEMA_VERSION, **record}) + "\n")
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def _result(row: Row, sources: Sources) -> dict[str, object]:
    verdict = None if row.verdict is None else json.loads(row.verdict)
    return {
        "item": row.item,
        "task": row.task,
        "level": row.level,
        "source": sources.get(row.item),
        "sample": row.sample,
        "output": row.output,
        "outcome": row.status,
        "score": verdict and verdict["score"],
        "reason": row.reason,
        "verdict": verdict,
        **({"trace": json.loads(row.trace)} if row.trace else {}),
    }


def _origin(origin: Origin) -> dict[str, object]:
    """Only what is known, so that a run on our own items has none of these."""
    known = {
        "model": origin.model,
        "line": origin.line,
        "groups": dict(origin.groups),
        "columns": origin.columns and json.loads(origin.columns),
    }
    return {name: value for name, value in known.items() if value}
