"""Label a run's outputs, and learn how far its verdicts can be trusted. Or approve drafts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..bench.drafts.decisions import align_items
from ..bench.drafts.record import folder_record
from ..bench.drafts.store import open_drafts
from ..bench.labels.agreement import Agreement, agreement_of
from ..bench.labels.contents import is_tied_to_result
from ..bench.labels.label import Label, reviewer_name
from ..bench.labels.merging import plan_merge
from ..bench.labels.outputs import Population, read_population
from ..bench.labels.store import copy_of_labels, writing_labels
from ..core.errors import UnreadableError, UsageError
from ..report.review.desk import Desk
from ..report.review.drafts import DraftsServer
from ..report.review.server import ReviewServer
from ..report.review.sheet.overwriting import check_nothing_is_lost
from ..report.review.sheet.reading import Read, WrongLinesError, read_labels
from ..report.review.sheet.writing import labels_as_csv
from ..report.text import counted


def open_server(run: Path, *, port: int, reviewer: str | None) -> ReviewServer:
    name = None if reviewer is None else reviewer_name(reviewer)
    desk = Desk(run)
    desk.check()
    return ReviewServer(desk, port, name)


@contextmanager
def open_drafts_server(
    folder: Path, *, port: int, reviewer: str | None, notify: Callable[[str], None]
) -> Iterator[DraftsServer]:
    name = "" if reviewer is None else reviewer_name(reviewer)
    with open_drafts(folder) as store:
        if not store.entries():
            raise UsageError(f"{folder}: holds no draft yet; run `framegate draft` again")
        for trouble in align_items(store):
            notify(f"Warning: {trouble}")
        with DraftsServer(store, port, name) as server:
            yield server


def drafts_record(folder: Path) -> dict[str, Any]:
    with open_drafts(folder) as store:
        return folder_record(store)


def agreement(run: Path) -> Agreement:
    population = read_population(run)
    with copy_of_labels(run) as labels:
        population.record(labels)
        return agreement_of(population, labels.standing())


def export_labels(run: Path, file: Path) -> list[str]:
    population = read_population(run)
    with copy_of_labels(run) as stored:
        population.record(stored)
        check_nothing_is_lost(file, population, stored)
        labels = stored.standing()
    file.write_bytes(labels_as_csv(labels, population).encode())
    return [f"Exported {counted(len(labels), 'label')} to {file}."]


def import_labels(run: Path, file: Path, *, reviewer: str | None, replace: bool) -> list[str]:
    """All or nothing. A label that is replaced stays in the run's file, and no longer counts."""
    population = read_population(run)
    with writing_labels(run) as labels:
        population.record(labels)
        read = read_labels(file, population, reviewer or "", labels)
        merge = plan_merge(labels, read.labels)
        if merge.conflicts and not replace:
            problems = {line: _conflict(*pair) for line, pair in merge.conflicts.items()}
            raise WrongLinesError(file, problems, "--replace lets the file's labels stand.")
        if not read.labels:
            raise UnreadableError(file, "holds no label")
        is_foreign = not any(label.key in population.outputs for label in read.labels.values())
        if is_foreign and not merge.unchanged:
            advice = "The file holds no label of any output that this run has."
            raise WrongLinesError(file, _absences(read, population), advice)
        labels.add([*merge.added, *(label for _, label in merge.conflicts.values())])
    replaced = f", replaced {len(merge.conflicts):,}" if merge.conflicts else ""
    added = counted(len(merge.added), "label")
    summary = f"Imported {added}{replaced}; {merge.unchanged:,} were there already."
    return [summary, *_remarks(read, population)]


def _absences(read: Read, population: Population) -> dict[int, str]:
    items = {key.item for key in population.outputs}
    return {
        line: f"no output of {label.key.item!r} has its `content`; empty that to go by the names"
        if label.key.item in items
        else f"the run has no output with a verdict for item {label.key.item!r}"
        for line, label in read.labels.items()
    }


def _conflict(old: Label, new: Label) -> str:
    if old.outcome != new.outcome:
        return f"{old.reviewer} has labelled this output {old.outcome}, and not {new.outcome}"
    return f"{old.reviewer} has labelled this output with another gate, frame or note"


def _remarks(read: Read, population: Population) -> list[str]:
    keys = [label.key for label in read.labels.values()]
    stale = sum(key not in population.outputs for key in keys)
    tied = sum(key in population.outputs and is_tied_to_result(key.content) for key in keys)
    remarks = [
        (read.blank, f"Skipped {counted(read.blank, 'line')} with no label."),
        (read.ignored, f"Ignored these columns: {', '.join(read.ignored)}."),
        (stale, f"Kept, but not counted: {stale:,} of outputs that the run does not have now."),
        (
            tied,
            f"The run holds no copy of the output of {counted(tied, 'label')}, which another "
            "version of the verifier will make stale. Import the file again then.",
        ),
    ]
    return [remark for applies, remark in remarks if applies]
