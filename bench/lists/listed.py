"""A list's rows as a run's samples. Each row counts once, be it sound or not."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from ...core.errors import UsageError
from ..foreign import NO_LEVEL
from ..layouts import names
from ..matching import Output
from ..results import Origin, Result
from ..roster import Gap, Roster, Told
from ..walk import is_clutter
from .answers import Answers
from .columns import grouping_columns, groups_of
from .paths import Finder
from .puzzles import Posed, Poser
from .reading import read_list
from .records import Record

_PATHS: Final = ("output", "input", "answer", "item")


def add_list(roster: Roster, file: Path, told: Told, given: Mapping[str, str] | None) -> None:
    """`given` has the ids of `--items`, which every model owes. Otherwise it owes its rows."""
    records, owed = _worth_reading(roster, file), list(roster.places)
    paths = (record.cells[name] for record in records for name in _PATHS if name in record.cells)
    finder = Finder(file.parent, paths)
    answers = Answers(records)
    poser = Poser(roster, finder, told, given, answers)
    posed = [poser.of(record) for record in records]
    if all(one.fault for one in posed):
        raise UsageError(f"{file}: no row can be scored; line {records[0].line}: {posed[0].fault}")
    _name_items(roster, posed)
    grouping, others = grouping_columns(records)
    samples = _Samples(roster, finder, records, posed)
    for record, one in zip(records, posed, strict=True):
        groups = dict((*roster.groups.get(one.name, ()), *groups_of(record, grouping)))
        columns = json.dumps(record.others, sort_keys=True) if record.others else None
        samples.add(
            record, one, Origin(record.cells.get("model"), (*groups.items(),), record.line, columns)
        )
    models = {record.cells.get("model") for record in records if not record.fault}
    if told.task:
        owed = [id for id in owed if roster.places[id][0] == told.task]
    roster.expect(owed, models)
    used = {output.item for output in roster.matches.outputs} | {gap.item for gap in roster.gaps}
    roster.places = {id: place for id, place in roster.places.items() if id in used}
    roster.reading = f"Read as a list of {len(records):,} row{'s' * (len(records) != 1)}."
    if others:
        roster.notes.append(
            "These columns are in results.jsonl, but have too many or too long values to be "
            f"groups: {', '.join(others)}."
        )
    if answers.decimals:
        roster.notes.append(
            f"Answers whose comma was read as a decimal point: {len(answers.decimals):,}, such as "
            f"on line {answers.decimals[0]}. Write two numbers with a space, as in 1, 5."
        )
    outputs = roster.matches.outputs
    if lines := [str(o.origin.line) for o in outputs if names.is_reference(Path(o.path.name))]:
        roster.notes.append(
            "Warning: some rows name a file that is called like a puzzle or a reference, and "
            f"count: lines {', '.join(lines)}."
        )
    if samples.shared:
        roster.notes.append(
            "Warning: some rows name the file of an earlier row of their model, and count as "
            f"further samples: lines {', '.join(map(str, samples.shared))}."
        )


class _Samples:
    def __init__(
        self, roster: Roster, finder: Finder, records: Sequence[Record], posed: Sequence[Posed]
    ) -> None:
        self._roster, self._finder = roster, finder
        self._taken = {
            (record.cells.get("model"), one.name, record.cells.get("sample"))
            for record, one in zip(records, posed, strict=True)
        }
        self._numbers = Counter[tuple[str | None, str]]()
        self._lines: dict[object, int] = {}
        self._files: set[object] = set()
        self.shared: list[int] = []

    def add(self, record: Record, posed: Posed, origin: Origin) -> None:
        roster, typed, fault, path = self._roster, record.cells.get("output"), posed.fault, None
        try:
            path = self._finder.find(typed) if typed else None
        except UsageError as error:
            fault = fault or str(error)
        name = self._finder.name(path) if path else typed and typed.replace("\\", "/")
        file = (origin.model, path.resolve() if path and path.exists() else name)
        puzzle = posed.puzzle and posed.puzzle.digest
        same = (file, posed.name, puzzle, fault, record.cells.get("sample"), origin.groups)
        if typed and (first := self._lines.setdefault(same, record.line)) != record.line:
            roster.set_aside.append(f"line {record.line}: repeats line {first}, which counts")
            return
        sample = record.cells.get("sample") or self._next(origin.model, posed.name)
        if fault or not (path and name):
            absent = f"{typed}: no such file" if typed else "it names no output"
            result = Result(
                "error" if fault else "missing", f"line {record.line}: {fault or absent}"
            )
            roster.gaps.append(Gap(posed.name, result, origin, sample, name))
            return
        self.shared += [record.line] * (file in self._files)
        self._files.add(file)
        roster.matches.outputs.append(Output(posed.name, sample, path, name, origin, posed.puzzle))

    def _next(self, model: str | None, item: str) -> str:
        while (model, item, sample := str(self._numbers[model, item])) in self._taken:
            self._numbers[model, item] += 1
        self._numbers[model, item] += 1
        return sample


def _worth_reading(roster: Roster, file: Path) -> list[Record]:
    records = []
    for record in read_list(file):
        task = record.cells.get("task", "")
        if any(map(is_clutter, record.cells.get("output", "").replace("\\", "/").split("/"))):
            continue
        if names.is_other_game(task) and not record.fault and not _is_plug_in(task):
            roster.set_aside.append(f"line {record.line}: framegate has no verifier for {task}")
        else:
            records.append(record)
    if not records:
        cause = roster.set_aside[0] if roster.set_aside else "they name only a desktop's own files"
        raise UsageError(f"{file}: no row can be scored; {cause}")
    return records


def _is_plug_in(task: str) -> bool:
    try:
        return bool(names.chosen_task(task))
    except UsageError:
        return False


def _name_items(roster: Roster, posed: Sequence[Posed]) -> None:
    """Rows of one name are one item, unless their tasks, levels or unnamed puzzles differ."""
    namesakes: dict[str, list[Posed]] = defaultdict(list)
    for one in posed:
        if not one.is_known:
            namesakes[one.name].append(one)
        elif one.level:
            roster.places[one.name] = one.task, one.level
    for name, rows in namesakes.items():
        levels: dict[str, set[str]] = defaultdict(set)
        for one in rows:
            levels[one.task] |= {one.level} if one.level else set()
        ids: dict[tuple[str, str, str | None], str] = {}
        for one in sorted(rows, key=lambda one: one.puzzle is None):
            stated = levels[one.task]
            level = one.level or (min(stated) if len(stated) == 1 else NO_LEVEL)
            key = one.task, level, one.puzzle.digest if one.puzzle and not one.is_named else None
            if one.puzzle is None:  # A row at fault stays with its sound namesakes.
                key = next((known for known in ids if known[:2] == key[:2]), key)
            if key not in ids:
                marks = [one.task] * (len(levels) > 1) + [level] * (len(stated) > 1)
                ids[key] = _unused("/".join([*marks, name]), roster)
                roster.places[ids[key]] = one.task, level
            one.name = ids[key]
            if one.puzzle:
                one.puzzle = replace(one.puzzle, id=one.name)
                roster.foreign.setdefault(one.name, one.puzzle)


def _unused(name: str, roster: Roster) -> str:
    id, number = name, 1
    while id in roster.places:
        id = f"{name} ({(number := number + 1)})"
    return id
