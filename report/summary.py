"""A run in plain text: whatever was not scored, by name, and then the table."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from ..bench.foreign import Foreign
from ..bench.jobs import needs_engine
from ..bench.judged.judgements import is_judgeable
from ..bench.matching import Output
from ..bench.question_facts import is_question
from ..bench.results import STATUSES, Row, Status
from ..bench.roster import Roster
from ..bench.runs import Run
from ..bench.stats.gather import grouped_results
from ..bench.stats.task_results import TaskResults
from ..bench.tally import Tally, tally
from ..core.item import Item
from ..tasks.table import TASKS
from .figures import NOT_MEASURED
from .questions import answer_cells, groups_table, key_warnings, question_notes
from .scores import lacking_note
from .text import counted, printable, table

_UNSCORED_HEADINGS: Final[dict[Status, str]] = {
    "missing": "Items with no output",
    "unreadable": "Unreadable outputs",
    "error": "Errors, which the next run tries again",
    "undecided": "Undecided outputs",
}
_COLUMNS: Final = tuple(status for status in STATUSES if status != "refused")
"""Only a provider refuses, and `score` calls none."""
_SUSPICIOUSLY_MANY_PICTURES: Final = 16
"""More samples of one item than people draw, and fewer frames than any clip has."""


def describe_run(run: Run, roster: Roster) -> list[str]:
    contenders, outputs = run.contenders(), roster.matches.outputs
    unscored: dict[Status, list[str]] = defaultdict(list)
    tables: list[str] = []
    notes: list[str] = []
    tasks, lacking, by_task = set[str](), set[str](), Counter[str]()
    for contender in contenders:
        whose = f"{contender.name}: " if len(contenders) > 1 else ""
        is_named = bool(whose)
        for row in run.rows(contender):
            is_named = is_named or row.origin.model is not None
            if row.status in _UNSCORED_HEADINGS:
                by_task[row.task] += 1
                unscored[row.status].append(whose + _unscored(row))
        tallies = tally(run.rows(contender), has_judge=contender.judge is not None)
        grouped = grouped_results(run, contender)
        tasks |= {one.task for one in tallies}
        lacking |= {one.task for one in tallies if one.lacks_judge}
        tables += [""] * bool(tables) + [printable(f"Model: {contender.name}")] * is_named
        tables += _score_table(tallies, grouped)
        tables += ["", *groups_table(list(grouped.values()))] if grouped else []
        asked = (note for one in grouped.values() for note in question_notes(one))
        notes += [printable(whose) + note[0].upper() + note[1:] for note in asked]
        notes += [printable(whose + note) for note in _failed_alike(run.rows(contender), roster)]
        notes += [one for one in key_warnings(grouped.values()) if one not in notes]
    lines = [roster.reading, ""] if roster.reading else []
    lines += _section("Not scored", roster.set_aside)
    unmatched = [f"{name}: {why}" for name, why in roster.matches.unmatched]
    lines += _section("Files not matched", unmatched)
    for status, heading in _UNSCORED_HEADINGS.items():
        lines += _section(heading, unscored[status])
    lines += _section("Samples claimed twice, and counted once per file", _rivals(outputs))
    notes += map(printable, roster.notes)
    notes += _notes(roster, ".txt" if all(map(is_question, tasks)) else ".mp4")
    notes += _sources(item for id, item in roster.own.items.items() if id in roster.places)
    if lacking:
        notes.insert(0, lacking_note(sorted(lacking)))
    if unscored_count := sum(count for task, count in by_task.items() if task not in lacking):
        notes.insert(
            0,
            f"{counted(unscored_count, 'sample')} could not be scored, so a score runs from none "
            "of them passing to all of them passing.",
        )
    return [*lines, *tables, "", *notes] if notes else [*lines, *tables]


def _unscored(row: Row) -> str:
    if row.origin.line is None:
        return row.item if row.status == "missing" else f"{row.output or row.item}: {row.reason}"
    line = f"line {row.origin.line}: "
    name, reason = row.output or row.item, row.reason.removeprefix(line)
    return line + (reason if name in reason or name in line else f"{name}: {reason}")


def _section(heading: str, entries: Sequence[str]) -> list[str]:
    if not entries:
        return []
    return [f"{heading} ({len(entries):,}):", *(f"  {printable(entry)}" for entry in entries), ""]


def _score_table(tallies: Sequence[Tally], grouped: Mapping[str, TaskResults]) -> list[str]:
    rows = [
        {
            "task": tally.task,
            "level": tally.level,
            "samples": str(tally.counts.total()),
            **{status: str(tally.counts[status]) for status in _COLUMNS},
            "score": _score(*tally.score) if _is_measured(tally) else NOT_MEASURED,
            "chance": _chance(tally, grouped.get(tally.task)),
        }
        for tally in tallies
    ]
    header = [name for name in rows[0] if name != "chance" or any(map(is_question, grouped))]
    cells = [[row[name] for name in header] for row in rows]
    return table([header, *cells], right=range(2, len(header)))


def _chance(tally: Tally, results: TaskResults | None) -> str:
    group = results and (results.whole if tally.is_whole else results.levels[tally.level])
    return answer_cells(group.answer_figures if group else None)["chance"]


def _is_measured(tally: Tally) -> bool:
    all_open = is_judgeable(tally.task) and not tally.counts["pass"] + tally.counts["fail"]
    return not (tally.lacks_judge or all_open)


def _score(low: float, high: float) -> str:
    return f"{low:.1%}" if math.isclose(low, high) else f"{low:.1%} to {high:.1%}"


def _sources(items: Iterable[Item]) -> list[str]:
    """So that a score on our own problems is not taken for one on a published set."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        if source := item.settings.get("source"):
            counts[item.task][printable(source)] += 1
    return [
        f"Sources of the {task} items: "
        + ", ".join(f"{source} ({count:,})" for source, count in sorted(sources.items()))
        for task, sources in sorted(counts.items())
    ]


def _rivals(outputs: Iterable[Output]) -> list[str]:
    claims: dict[tuple[str | None, str, str], list[str]] = defaultdict(list)
    for output in outputs:
        claims[output.origin.model, output.item, output.sample].append(output.name)
    return [
        f"{item} sample {sample}: {', '.join(names)}"
        for (_, item, sample), names in claims.items()
        if len(names) > 1
    ]


def _notes(roster: Roster, suffix: str) -> list[str]:
    """What was scored as asked, but may not be what the user meant."""
    outputs = roster.matches.outputs
    if not outputs and roster.reading:
        return [
            "No output was verified. Name the folder that holds them, and the puzzles with --items."
        ]
    if not outputs:
        names = f"<id>{suffix}, <id>_<sample>{suffix} or <id>/<sample>{suffix}"
        return [f"No output was found. Name them {names}."]
    notes = []
    if references := sum(output.is_reference for output in outputs):
        notes.append(
            f"{counted(references, 'sample')} named like the items' reference solutions "
            "(solution.*) count in this score."
        )
    puzzles = (o.puzzle or roster.foreign.get(o.item) for o in outputs if needs_engine(o.path))
    if blind := sum(map(_is_frame0, puzzles)):
        notes.append(
            f"For {counted(blind, 'sample')} the puzzle was read from frame 0, which the model may "
            "have redrawn. Give the input pictures, with --items or in a list, to rule that out."
        )
    samples = Counter((output.origin.model, output.item) for output in outputs).values()
    if min(samples) != max(samples):
        notes.append(
            f"Items have {min(samples)} to {max(samples)} samples, and each sample weighs the same."
        )
    stills = Counter(o.item for o in outputs if o.is_picture and o.path.parent.name == o.item)
    for item, count in stills.most_common(1):
        if count >= _SUSPICIOUSLY_MANY_PICTURES:
            notes.append(
                f"The {count:,} pictures in {printable(item)}/ were scored one by one. "
                "If they are the frames of a clip, move them into <id>/<sample>/."
            )
    return notes


def _failed_alike(rows: Iterable[Row], roster: Roster) -> Iterator[str]:
    """One reason, to the letter, for several puzzles is what the wrong task looks like."""
    reasons: dict[str, set[str]] = defaultdict(set)
    items: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.item in roster.foreign and row.status in ("pass", "fail"):
            reasons[row.task].add(row.reason if row.status == "fail" else "")
            items[row.task].add(row.item)
    for task, (reason, *others) in reasons.items():
        if reason and not others and len(items[task]) > 1:
            yield (
                f"Warning: every decided {task} output failed for one reason: {reason}. If these "
                f"are not of the task {task}, change it; `framegate verify --evidence` shows one."
            )


def _is_frame0(puzzle: Foreign | None) -> bool:
    return puzzle is not None and puzzle.input is None and not TASKS[puzzle.task].text_only_input
