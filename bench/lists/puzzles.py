"""The puzzle that a row of a list names: one of our items, or what `verify` would be given."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Final

from ...core.errors import FramegateError, UnreadableError, UsageError
from ...core.item import ITEM_FILE
from ...tasks.items import load_item
from ...tasks.table import TASKS, find_task
from ..foreign import Foreign, foreign_puzzle
from ..layouts import names
from ..matching import claim_by_name
from ..roster import UNKNOWN, Roster, Told
from ..walk import storable
from .answers import Answers
from .paths import Finder
from .records import Record, means_nothing

_HINTS: Final = ("agent", "goal", "floor")


@dataclass
class Posed:
    name: str
    task: str
    level: str | None
    is_known: bool = False
    """`name` is the id of an item that the roster holds."""
    is_named: bool = False
    """By the item column. Otherwise only rows with the very same puzzle share an item."""
    puzzle: Foreign | None = None
    fault: str | None = None


class Poser:
    def __init__(
        self,
        roster: Roster,
        finder: Finder,
        told: Told,
        given: Mapping[str, str] | None,
        answers: Answers,
    ) -> None:
        """`given` has the ids of `--items`, by each name that can mean only one."""
        self._roster, self._finder, self._told, self._given = roster, finder, told, given
        self._answers = answers
        self._loaded: dict[Path, str] = {}
        self._holds_items = cache(lambda folder: any(folder.glob(f"*/{ITEM_FILE}")))

    def of(self, record: Record) -> Posed:
        cells = record.cells
        name = cells.get("item") or self._own_name(cells) or f"line {record.line}"
        posed = Posed(name, UNKNOWN, cells.get("level"), is_named="item" in cells)
        try:
            typed = cells.get("task")
            posed.task = names.chosen_task(typed) if typed else self._told.task or UNKNOWN
            if id := self._known(cells):
                self._check_beside(cells, posed, id)
            elif not record.fault:
                posed.puzzle = self._foreign(record, posed)
        except FramegateError as error:
            posed.fault = storable(str(error))
        posed.fault = record.fault or posed.fault
        if posed.level and posed.task in TASKS and posed.level.lower() in TASKS[posed.task].levels:
            posed.level = posed.level.lower()
        return posed

    def _own_name(self, cells: Mapping[str, str]) -> str | None:
        task_file = cells["answer"] if cells.get("answer", "").lower().endswith(".json") else None
        typed = cells.get("input") or task_file or cells.get("output")
        try:
            path = self._finder.find(typed) if typed else None
        except UsageError:
            path = None
        return self._finder.name(path) if path else typed and typed.replace("\\", "/")

    def _known(self, cells: Mapping[str, str]) -> str | None:
        typed, given = cells.get("item"), self._given or {}
        if typed is None:
            stem = PurePosixPath(cells.get("output", "").replace("\\", "/")).stem
            claim = None if "input" in cells else claim_by_name(stem, None, given)
            return given[claim[0]] if claim else None
        if typed in given:
            return given[typed]
        path = self._finder.find(typed)
        if path and (path.name == ITEM_FILE or (path / ITEM_FILE).is_file()):
            return self._load(path.parent if path.name == ITEM_FILE else path)
        # A misspelt item must not pass for a mere name, and be judged by its frame 0.
        if not cells.keys() & {"input", "answer"}:
            folder = typed.replace("\\", "/").rstrip("/").rpartition("/")[0]
            beside = self._finder.find(folder) if folder else None
            if self._given is not None or (beside and self._holds_items(beside)):
                raise UsageError(f"its item {typed} is no item's folder, and no one id of --items")
        return None

    def _load(self, folder: Path) -> str:
        roster = self._roster
        if folder not in self._loaded:
            try:
                item = load_item(folder)
            except UnreadableError as error:
                raise UsageError(f"its item cannot be read: {ITEM_FILE}: {error.cause}") from None
            if item.id not in roster.own.items:
                roster.own.add(item, folder)
            elif roster.own.items[item.id] != item:
                raise UsageError(f"its item has the id {item.id}, as has another item")
            roster.places[item.id] = item.task, item.level
            self._loaded[folder] = item.id
        return self._loaded[folder]

    def _check_beside(self, cells: Mapping[str, str], posed: Posed, id: str) -> None:
        stated, posed.name, posed.is_known = posed.task, id, True
        posed.task = self._roster.places[id][0]
        if "task" in cells and posed.task not in (stated, UNKNOWN):
            raise UsageError(f"its task is given as {stated}, but item {id} is a {posed.task}")
        for name in ("answer", *_HINTS):
            if name in cells and not means_nothing(cells[name]):
                raise UsageError(f"give either item or {name}: an item holds its whole puzzle")

    def _foreign(self, record: Record, posed: Posed) -> Foreign:
        cells = record.cells
        if posed.task == UNKNOWN:
            raise UsageError("it has no task; fill in the task column, or give --task")
        row, typed = find_task(posed.task), cells.get("answer")
        if typed and means_nothing(typed) and row.name != "math":  # There it may be the answer.
            typed = None
        if typed and row.name == "math":
            typed = self._answers.of(record, typed)
        if row.key and typed is None:
            raise UsageError(f"{row.name} cannot be judged without its answer; fill that column in")
        input = self._file("input", cells["input"]) if "input" in cells else None
        if input is None and "item" in cells and (folder := self._finder.find(cells["item"])):
            first = folder / f"{names.FIRST_FRAME}.png"
            input = first if first.is_file() else None
        answer = self._file("answer", typed) if typed and row.name == "arc" else typed
        hints = self._told.hints_for(row.name) | {n: cells[n] for n in _HINTS if n in cells}
        prompt = cells.get("prompt") or self._told.prompt
        return foreign_puzzle(
            posed.name, row.name, input=input, answer=answer, hints=hints, prompt=prompt
        )

    def _file(self, column: str, typed: str) -> Path:
        if (path := self._finder.find(typed)) is None:
            raise UsageError(f"its {column} {typed}: no such file")
        return path
