"""ARC task files in their native JSON: `train` and `test`, each a list of input and output."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, Final

from .arc import MAX_SIDE, PALETTE, ArcPair, ArcPuzzle, Grid
from .errors import UnreadableError
from .media.files import identify, open_local

_MAX_FILE_BYTES: Final = 64 << 20  # All public tasks together are under 10 MB.
_EXPECTED: Final = 'expected a JSON object with "train" and "test"'


def read_task_file(path: str | os.PathLike[str]) -> ArcPuzzle:
    """The file's one task. Its first test is `test`, and any others are `other_tests`."""
    tasks = read_named_tasks(path)
    if len(tasks) > 1:
        raise UnreadableError(path, f"holds {len(tasks)} ARC tasks; give a file with only one")
    return next(iter(tasks.values()))


def one_per_test(task: ArcPuzzle) -> list[ArcPuzzle]:
    return [ArcPuzzle(examples=task.examples, test=test) for test in (task.test, *task.other_tests)]


def read_named_tasks(path: str | os.PathLike[str]) -> dict[str, ArcPuzzle]:
    """One task under the file's name, or those of an object that maps names to tasks."""
    file = Path(path)
    record = _read_json(file)
    if not isinstance(record, dict) or not record:
        raise UnreadableError(file, f"not an ARC task: {_EXPECTED}")
    is_collection = all(isinstance(task, dict) and "train" in task for task in record.values())
    tasks = {}
    for name, task in record.items() if is_collection else [(file.stem, record)]:
        try:
            tasks[name] = _task(task)
        except ValueError as error:
            cause = f"task {name!r}: {error}" if is_collection else str(error)
            raise UnreadableError(file, cause) from None
    return tasks


def task_file_text(task: ArcPuzzle) -> str:
    """The task as native JSON."""
    parts = {"train": task.examples, "test": (task.test, *task.other_tests)}
    return json.dumps({key: [pair.model_dump() for pair in pairs] for key, pairs in parts.items()})


def _read_json(path: Path) -> object:
    with open_local(path) as file:
        if kind := identify(file):
            raise UnreadableError(path, f"{kind} media, not an ARC task file")
        content = file.read(_MAX_FILE_BYTES + 1)
    if len(content) > _MAX_FILE_BYTES:
        raise UnreadableError(path, f"over {_MAX_FILE_BYTES >> 20} MB, so not an ARC task file")
    try:
        # Only digits and ASCII keys matter, so a note in a legacy code page does no harm.
        text = content.decode(json.detect_encoding(content), "replace")
        return json.loads(text.strip("\ufeff\x1a"), object_pairs_hook=_without_repeated_keys)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(path, f"not valid JSON: {error}") from None


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if record.setdefault(key, value) != value:
            raise ValueError(f"the key {key!r} has two different values")
    return record


def _task(record: dict[str, Any]) -> ArcPuzzle:
    examples, tests = _pairs(record, "train", "example"), _pairs(record, "test", "test")
    return ArcPuzzle(examples=examples, test=tests[0], other_tests=tests[1:])


def _pairs(record: dict[str, Any], key: str, noun: str) -> tuple[ArcPair, ...]:
    if key not in record:
        raise ValueError(f'not an ARC task, as it has no "{key}": {_EXPECTED}')
    pairs = [record[key]] if isinstance(record[key], dict) else record[key]
    if not isinstance(pairs, list) or not pairs:
        raise ValueError(f'"{key}" must list at least one pair of "input" and "output"')
    return tuple(_pair(pair, f"{noun} {number}") for number, pair in enumerate(pairs, 1))


def _pair(pair: object, name: str) -> ArcPair:
    if not isinstance(pair, dict):
        raise ValueError(f'{name} is not an object with "input" and "output"')
    for key in ("input", "output"):
        if pair.get(key) in (None, []):
            is_key = name.startswith("test") and key == "output"
            advice = ", so there is no answer to check against" if is_key else ""
            raise ValueError(f'{name} has no "{key}"{advice}')
    return ArcPair(
        input=_grid(pair["input"], f"{name}'s input"),
        output=_grid(pair["output"], f"{name}'s output"),
    )


def _grid(rows: object, name: str) -> Grid:
    if not isinstance(rows, list) or not all(isinstance(row, list) and row for row in rows):
        raise ValueError(f"{name} is not a list of rows, each a list of colours")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name} has {len(rows[0])} cells in row 1 but {len(row)} in row {number}"
            )
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise ValueError(f"{name} is {len(rows)} by {len(rows[0])}, past {MAX_SIDE} cells a side")
    return tuple(
        tuple(_colour(cell, name, number) for cell in row) for number, row in enumerate(rows, 1)
    )


def _colour(cell: object, name: str, row: int) -> int:
    """Exporters also write 3 as 3.0 or "3"."""
    spelled = str(cell).removesuffix(".0")
    if len(spelled) != 1 or not "0" <= spelled <= "9":
        shown = json.dumps(cell)[:20]
        raise ValueError(f"{name} has {shown} in row {row}; a colour is 0 to {len(PALETTE) - 1}")
    return int(spelled)
