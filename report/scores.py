"""The table of scores, and the samples that it could not count."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from ..bench.question_facts import is_question
from ..bench.results import STATUSES
from ..bench.stats.entry import Entry, Summary
from ..bench.stats.groups import mean_over_types
from ..bench.stats.task_results import unscored
from ..core.money import dollars
from . import figures
from .questions import answer_cells, question_notes
from .text import counted, filled_table, printable

MEAN: Final = "mean"


def score_table(entries: Sequence[Entry]) -> list[str]:
    rows = [
        {"model": entry.label, "task": task, **_cells(summary)}
        for entry in entries
        for task, summary in summaries(entry)
    ]
    return filled_table(rows, words=2)


def summaries(entry: Entry) -> Iterator[tuple[str, Summary]]:
    for task in entry.tasks:
        yield task, (summary := entry.summary([task]))
        if mean := mean_over_types(entry.tasks[task]):
            types = counted(len(entry.tasks[task].types), "type")
            whole = summary._replace(gated=mean.score, answers=mean.answers, cost=None)
            yield f"{task}, mean over {types}", whole
    if len(entry.tasks) != 1:
        yield MEAN, entry.summary()


def sample_notes(entry: Entry) -> Iterator[str]:
    label, summary = printable(entry.label), entry.summary()
    counts = entry.summary(summary.tasks).counts
    if lacking := entry.unjudged_tasks:
        yield f"{label}: {lacking_note(lacking)}"
    yield from _judge_notes(entry)
    for results in entry.tasks.values():
        yield from (f"{label}: {note}" for note in question_notes(results))
    if count := unscored(counts):
        causes = ", ".join(
            f"{counts[status]:,} {status}"
            for status in STATUSES
            if counts[status] and status not in ("pass", "fail")
        )
        yield (
            f"{label}: {counted(count, 'sample')} could not be scored ({causes}), so a score runs "
            "from none of them passing to all of them passing."
        )
    if summary.not_bought:
        yield (
            f"{label}: {counted(summary.not_bought, 'planned sample')} "
            f"{'was' if summary.not_bought == 1 else 'were'} not bought. "
            "Such samples count in no score."
        )
    absent = [task for task, results in entry.tasks.items() if not results.whole.items]
    if summary.tasks and absent:
        yield f"{label}: the mean leaves out {printable(', '.join(absent))}, with no sample yet."
    stills = sum(results.stills for results in entry.tasks.values())
    if stills and entry.modality == "video":
        yield f"{label}: {counted(stills, 'clip')} had one frame, so a picture's rules applied."


def lacking_note(tasks: Sequence[str]) -> str:
    verb = "is" if len(tasks) == 1 else "are"
    return (
        f"{', '.join(tasks)} {verb} not measured, and in no mean or comparison: pixels can fail "
        "such a clip, but only a judge can pass one, and none has ruled."
    )


def _judge_notes(entry: Entry) -> Iterator[str]:
    judge = entry.contender.judge
    judged = (task for task, results in entry.tasks.items() if results.judges)
    tasks = ", ".join(task for task in judged if not is_question(task))
    if judge and tasks:
        which = "every gate" if judge.alone else "each gate that pixels left open"
        yield printable(
            f"{entry.label}: in {tasks}, {which} is the opinion of {judge.model}, "
            "and not a measurement."
        )


def _cells(summary: Summary) -> dict[str, str]:
    count = unscored(summary.counts)
    return {
        "items": f"{summary.items:,}",
        "samples": f"{summary.counts.total():,}",
        "passes": f"{summary.counts['pass']:,}",
        "unscored": f"{count:,}" if count else figures.NOTHING,
        "score": figures.score(summary.gated),
        "95% interval": figures.interval(summary.gated),
        **answer_cells(summary.answers),
        "cost": dollars(summary.cost.total) if summary.cost else figures.NOTHING,
        "cost per pass": figures.per_pass(summary.cost if summary.tasks else None),
    }
