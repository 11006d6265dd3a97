"""Writing a report: one pass over the runs for the figures, and one for the samples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...bench.database import PAGE_FILE, TABLES_FOLDER
from ...bench.factors import with_groups
from ...bench.judged.agreement import duels_of
from ...bench.results import Row
from ...bench.runs import Run
from ...bench.stats.entry import Entry
from ...bench.stats.gather import entries_of, read_sample
from ...bench.stats.ranking import Report, rank
from ...bench.stats.sample import Sample
from ..exhibits import open_exhibits
from ..tables.files import SAMPLES_FILE, openings_of, table_files
from ..tables.samples import (
    MOST_LISTED,
    QUESTION_FIELDS,
    SAMPLE_FIELDS,
    listed_fields,
    listed_record,
    question_record,
    sample_record,
)
from ..tables.spreadsheet import csv_line
from ..text import printable
from .folder import Draft, drafting
from .page import render_page
from .places import link_to, short_names
from .questions import reply_filters
from .sample_files import SampleFiles


def write_site(
    runs: Sequence[Run], out: Path, *, on_identical: bool = False, with_paper: bool = False
) -> Path:
    """Each run is read at one moment, so its figures and samples agree even while it goes on."""
    named = dict(zip(short_names([run.folder for run in runs]), runs, strict=True))
    links = {name: link_to(run.folder, out) for name, run in named.items()}
    entries = [
        replace(entry, label=printable(entry.label), run=name)
        for name, run in named.items()
        for entry in entries_of(run)
    ]
    duels = {name: duels_of(run) for name, run in named.items()}
    spent = {name: run.spending() for name, run in named.items()}
    report = Report(spent, rank(entries, on_identical=on_identical), duels, with_paper)
    with drafting(out, openings_of(report)) as draft:
        samples = _write_samples(draft, named, report)
        for name, text in table_files(report):
            draft.write(f"{TABLES_FOLDER}/{name}", text)
        draft.write(PAGE_FILE, render_page(report, links, samples))
    return out / PAGE_FILE


def _write_samples(draft: Draft, runs: dict[Path, Run], report: Report) -> dict[str, object]:
    entries = report.entries
    places = {entry: place for place, entry in enumerate(entries)}
    files = SampleFiles(draft)
    with draft.open(f"{TABLES_FOLDER}/{SAMPLES_FILE}") as table:
        has_questions = report.has_questions
        listed = sorted({one for run in runs.values() for one in run.listed_columns()})[
            :MOST_LISTED
        ]
        table.write(
            csv_line(SAMPLE_FIELDS + QUESTION_FIELDS * has_questions + listed_fields(listed))
        )
        for name, run in runs.items():
            own = [entry for entry in entries if entry.run == name]
            factors, questions = run.factors(), run.questions()
            for holders, row, sample, exhibit in _samples(run, own):
                models, verdict = [places[entry] for entry in holders], exhibit["verdict"]
                cell = with_groups(factors.get(row.item, ()), sample.groups)
                facts = questions.get(row.item)
                files.add(models, row, sample, cell + reply_filters(sample, facts), exhibit)
                more = question_record(sample, cell, facts, verdict) if has_questions else []
                more += listed_record(row, listed)
                for entry in holders:
                    table.write(csv_line(sample_record(entry, row, sample, verdict) + more))
    return files.finish()


def _samples(
    run: Run, entries: Sequence[Entry]
) -> Iterator[tuple[list[Entry], Row, Sample, dict[str, Any]]]:
    """Each with the entries that count it: in a `score` run, a missing one may have several."""
    contenders = {entry.contender.id: entry.contender for entry in entries}
    with open_exhibits(run) as exhibits:
        for id, contender in contenders.items():
            own = [entry for entry in entries if entry.contender.id == id]
            for row in run.rows(contender):
                sample = read_sample(run, row)
                holders = [entry for entry in own if entry.holds(row, sample)]
                yield holders, row, sample, exhibits.of(row, contender)
