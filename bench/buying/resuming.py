"""Setting a run's requests against a command's lineup. It only reads, as dry runs must."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby, product
from typing import Final, NamedTuple

from ..database import has_rows
from ..results import Status
from ..trace import Trace
from .entrant import Entrant, Identity
from .lineup import Lineup, Puzzle, Quote
from .standing import Held, Noted, Sample, Standing, Ticket

_JOBS: Final = """
SELECT jobs.id, jobs.item, sample, prompt, picture_file, picture_pixels, outdated, stem, state,
    remote, output, checked_under, status, reserved, amount
FROM jobs JOIN charges USING (id) JOIN contenders ON contenders.id = contender
LEFT JOIN results ON results.id = jobs.result
WHERE (name, modality, settings) = (?, ?, ?) ORDER BY jobs.item, sample, jobs.id
"""
_CONTENDERS: Final = """
SELECT name, modality, settings, sum(state = 'accepted')
FROM contenders JOIN jobs ON contender = contenders.id GROUP BY contender ORDER BY contender
"""
_TRACE: Final = "SELECT trace FROM steps WHERE job = ?"
_JUDGED: Final = """
SELECT jobs.id FROM jobs JOIN judgements USING (result) JOIN judges ON judges.id = judge
WHERE final AND model = ? AND alone = ?
"""


class _Job(NamedTuple):
    id: int
    item: str
    sample: int
    prompt: str
    picture_file: str
    picture_pixels: str
    outdated: bool
    stem: str
    state: str
    remote: str | None
    output: str | None
    checked_under: str | None
    status: Status | None
    reserved: str
    amount: str
    trace: Trace | None = None


def read_standing(database: sqlite3.Connection, lineup: Lineup, *, resend: bool) -> Standing:
    standing = Standing()
    if has_rows(database, "jobs"):
        for entrant in lineup.entrants:
            for sample, jobs in _jobs_by_sample(database, entrant):
                _add_sample(standing, lineup, sample, jobs, resend)
        present = {entrant.identity for entrant in lineup.entrants}
        for name, modality, settings, waiting in database.execute(_CONTENDERS):
            standing.earlier.append((name, modality, settings))
            standing.stranded += 0 if standing.earlier[-1] in present else waiting
        for entrant, other in product(lineup.entrants, standing.earlier):
            standing.answered.update(_answered(database, lineup, entrant, other))
        standing.settled = _settled(database, standing, lineup)
    return standing


def _settled(database: sqlite3.Connection, standing: Standing, lineup: Lineup) -> set[int]:
    """A dry run knows its judge by name alone, so other settings of it are not told apart."""
    if lineup.judge is None:
        return set()
    choice = lineup.judge.choice
    still_open = (None, "pass", "fail", "undecided") if choice.only else (None, "undecided")
    settled = {held.job for held in standing.outputs if held.status not in still_open}
    if has_rows(database, "judgements"):
        settled.update(job for (job,) in database.execute(_JUDGED, (choice.model, choice.only)))
    return settled


def _answered(
    database: sqlite3.Connection, lineup: Lineup, entrant: Entrant, other: Identity
) -> Iterator[Sample]:
    quotes = lineup.quotes(entrant).items()
    shared = {item: quote for item, quote in quotes if entrant.is_twin(other, quote.likeness)}
    has_steps = has_rows(database, "steps")
    for row in database.execute(_JOBS, other) if shared else ():
        job = _traced(database, _Job(*row)) if has_steps else _Job(*row)
        quote = shared.get(job.item) if job.state == "delivered" else None
        if quote is None or (quote.likeness.is_guided and job.trace and not job.trace.fallback):
            continue
        if _is_same(job, quote, entrant, lineup.puzzles[job.item]):
            yield Sample(entrant, job.item, job.sample)


def _traced(database: sqlite3.Connection, job: _Job) -> _Job:
    row = database.execute(_TRACE, (job.id,)).fetchone()
    return job._replace(trace=row and Trace.model_validate_json(row[0]))


def _jobs_by_sample(
    database: sqlite3.Connection, entrant: Entrant
) -> Iterator[tuple[Sample, list[_Job]]]:
    jobs = (_Job(*row) for row in database.execute(_JOBS, entrant.identity))
    if entrant.variant.finders:
        jobs = (_traced(database, job) for job in jobs)
    for (item, number), tries in groupby(jobs, lambda job: (job.item, job.sample)):
        yield Sample(entrant, item, number), list(tries)


def _add_sample(
    standing: Standing, lineup: Lineup, sample: Sample, jobs: list[_Job], resend: bool
) -> None:
    puzzle = lineup.puzzles.get(sample.item)
    present = None
    for job in jobs:
        if Decimal(job.amount) > max(Decimal(job.reserved), standing.floors[sample.entrant]):
            standing.floors[sample.entrant] = Decimal(job.amount)
        if puzzle is not None and (quote := lineup.quote(sample.entrant, puzzle)):
            outdated = not _is_same(job, quote, sample.entrant, puzzle)
            if outdated != job.outdated:
                standing.outdated[job.id] = outdated
            present = present if outdated else job
            if not outdated and job.state == "noted" and job.trace and job.output:
                standing.noted[sample] = Noted(job.trace, job.output)
    for job in jobs:
        if job.state == "accepted" or (job is present and job.state == "unknown" and job.remote):
            reserved = Decimal(job.reserved)
            ticket = Ticket(job.id, sample, job.stem, reserved, job.remote, job is present)
            standing.open_jobs.append(ticket._replace(trace=job.trace))
    if present is not None and present.state != "noted":
        _add_present(standing, sample, present, resend)


def _add_present(standing: Standing, sample: Sample, job: _Job, resend: bool) -> None:
    free = job.state in ("rejected", "failed") and not Decimal(job.amount)
    lost = job.state == "failed" or (job.state in ("unknown", "sending") and not job.remote)
    if free or (lost and resend):
        standing.tried.add(sample)
        standing.resent += not free
        return
    standing.bought.add(sample)
    if job.output is not None:
        standing.outputs.append(Held(job.id, sample, job.output, job.checked_under, job.status))
    elif lost or job.state == "refused":
        standing.unscored.append((sample, "error" if lost else "refused"))


def _is_same(job: _Job, quote: Quote, entrant: Entrant, puzzle: Puzzle) -> bool:
    return job.prompt == quote.prompt_digest and (
        job.picture_file == quote.picture_digest or job.picture_pixels == _pixels(entrant, puzzle)
    )


@lru_cache(maxsize=1)
def _pixels(entrant: Entrant, puzzle: Puzzle) -> str:
    return entrant.view(puzzle.files()).pixels_digest
