"""A run in plain text: whatever was not scored, by name, and then the table."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from ..bench.judged.judgements import is_judgeable
from ..bench.matching import Matches, Output
from ..bench.question_facts import is_question
from ..bench.results import STATUSES, Row, Status
from ..bench.stats.task_results import TaskResults
from ..bench.tally import Tally
from ..core.item import Item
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


def describe_run(
    rows: Iterable[Row],
    tallies: Sequence[Tally],
    matches: Matches,
    items: Iterable[Item],
    grouped: Mapping[str, TaskResults],
) -> list[str]:
    """`grouped` has the tasks that are questions, or have types."""
    unscored: dict[Status, list[str]] = defaultdict(list)
    by_task: Counter[str] = Counter()
    for row in rows:
        by_task[row.task] += row.status in _UNSCORED_HEADINGS
        if row.status == "missing":
            unscored[row.status].append(row.item)
        elif row.status in _UNSCORED_HEADINGS:
            unscored[row.status].append(f"{row.output or row.item}: {row.reason}")
    lines = _section("Files not matched", [f"{name}: {why}" for name, why in matches.unmatched])
    for status, heading in _UNSCORED_HEADINGS.items():
        lines += _section(heading, unscored[status])
    lines += _section("Samples claimed twice, and counted once per file", _rivals(matches.outputs))
    lines += _score_table(tallies, grouped)
    lines += ["", *groups_table(list(grouped.values()))] if grouped else []
    notes = [
        f"{note[0].upper()}{note[1:]}" for one in grouped.values() for note in question_notes(one)
    ]
    notes += key_warnings(grouped.values())
    suffix = ".txt" if all(is_question(tally.task) for tally in tallies) else ".mp4"
    notes += [*_notes(matches.outputs, suffix), *_sources(items)]
    lacking = sorted({tally.task for tally in tallies if tally.lacks_judge})
    if lacking:
        notes.insert(0, lacking_note(lacking))
    if unscored_count := sum(count for task, count in by_task.items() if task not in lacking):
        notes.insert(
            0,
            f"{counted(unscored_count, 'sample')} could not be scored, so a score runs from none "
            "of them passing to all of them passing.",
        )
    return [*lines, "", *notes] if notes else lines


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
    claims: dict[tuple[str, str], list[str]] = defaultdict(list)
    for output in outputs:
        claims[output.item, output.sample].append(output.name)
    return [
        f"{item} sample {sample}: {', '.join(names)}"
        for (item, sample), names in claims.items()
        if len(names) > 1
    ]


def _notes(outputs: Sequence[Output], suffix: str) -> list[str]:
    """What was scored as asked, but may not be what the user meant."""
    if not outputs:
        names = f"<id>{suffix}, <id>_<sample>{suffix} or <id>/<sample>{suffix}"
        return [f"No output was found. Name them {names}."]
    notes = []
    if references := sum(output.is_reference for output in outputs):
        notes.append(
            f"{counted(references, 'sample')} named like the items' reference solutions "
            "(solution.*) count in this score."
        )
    samples = Counter(output.item for output in outputs).values()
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
