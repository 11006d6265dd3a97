"""Reading a run folder. It takes no lock and changes nothing, so the run may still be going."""

from __future__ import annotations

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from ..core.secrets import redact
from .budget import read_spending
from .contender import Contender, Spending
from .database import Command, has_rows, has_table, reading
from .factors import Factors, read_factors, read_questions
from .judged.judgements import SCORED, Judgements
from .origins import has_groups, origin_of, read_columns, read_models
from .question_facts import QuestionFacts
from .results import Row
from .sets import TaskSet, read_set
from .walk import storable

_SCORED_ROWS: Final = """
SELECT items.id, task, level, samples.sample, output, coalesce(status, 'missing'),
    coalesce(reason, 'not verified yet'), verdict, fingerprint{origin}
FROM samples JOIN items ON items.id = samples.item LEFT JOIN results ON results.id = samples.result
{of_model} ORDER BY samples.id
"""
_ALL_SCORED: Final = _SCORED_ROWS.format(origin="", of_model="")
_ONE_MODELS: Final = _SCORED_ROWS.format(
    origin=", model, groups, line, columns",
    of_model="JOIN origins ON origins.sample = samples.id WHERE model IS ?",
)
_MODELS_ITEMS: Final = """
SELECT item FROM samples JOIN origins ON origins.sample = samples.id WHERE model IS ?
"""
_BOUGHT_ROWS: Final = """
SELECT job.item, task, level, CAST(sample AS TEXT), CASE WHEN state != 'noted' THEN output END,
    CASE WHEN state = 'delivered' THEN coalesce(status, 'missing')
        WHEN state IN ('sending', 'accepted', 'noted') THEN 'missing'
        WHEN state = 'refused' THEN 'refused' ELSE 'error' END,
    CASE WHEN state = 'delivered' THEN coalesce(results.reason, 'not verified yet')
        WHEN state = 'noted' THEN 'its next step is not sent yet'
        WHEN job.reason = '' THEN 'not delivered yet' ELSE job.reason END,
    verdict, fingerprint, {trace}
FROM present_jobs AS job JOIN items ON items.id = job.item
LEFT JOIN results ON results.id = job.result
WHERE contender = ? ORDER BY job.item, job.sample
"""
_TRACE: Final = "(SELECT trace FROM steps WHERE steps.job = job.id)"
_STEP: Final = """
SELECT text, json_extract(trace, '$.step') FROM steps JOIN prompts ON digest = prompt WHERE job = ?
"""
_PRESENT_JOB: Final = "SELECT id FROM present_jobs WHERE (contender, item, sample) = (?, ?, ?)"
_REQUESTS: Final = """
SELECT jobs.id, time, name AS model, contender, settings, item, CAST(sample AS TEXT) AS sample,
    text AS prompt, input, seed, remote AS job, state, reason, reserved, amount AS charged, usage,
    output, outdated
FROM jobs JOIN charges USING (id) JOIN contenders ON contenders.id = contender
JOIN prompts ON digest = jobs.prompt ORDER BY jobs.id
"""
_COSTS: Final = """
SELECT task, amount FROM jobs JOIN charges USING (id) JOIN items ON items.id = item
WHERE contender = ? AND NOT outdated
"""
_COSTS_OF_COPIES: Final = """
SELECT task, amount FROM jobs AS copy JOIN items ON items.id = copy.item
JOIN jobs AS original ON (original.item, original.sample) = (copy.item, copy.sample)
JOIN charges ON charges.id = original.id
WHERE copy.contender = ? AND NOT copy.outdated AND original.output = CASE
    WHEN copy.usage LIKE '{"copy_of":%' THEN json_extract(copy.usage, '$.copy_of') END
"""
"""A free copy counts as much as its original, or the entrant that came second would look cheap."""
_OPEN_ENDS: Final = """
SELECT CASE WHEN state = 'accepted' THEN 'waiting' WHEN state = 'noted' THEN 'begun'
    WHEN state != 'unknown' AND amount = '0.00' THEN 'free' ELSE 'lost' END AS kind, count(*)
FROM present_jobs JOIN charges USING (id)
WHERE state IN ('accepted', 'noted', 'unknown', 'rejected', 'failed') GROUP BY kind
"""


class Run:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder, self._database = folder, database
        self._bought = has_rows(database, "contenders")
        self._has_steps = has_rows(database, "steps")
        self._models = read_models(database)
        self.has_groups = has_groups(database)
        self._sent: dict[str, tuple[str, bool]] | None = None
        self.judgements = Judgements(database)

    @property
    def command(self) -> Command:
        return "bench" if self._bought else "score"

    def contenders(self) -> list[Contender]:
        judge_of = self.judgements.appointed
        if not self._bought:
            name = storable(self.folder.resolve().name)
            models = enumerate(self._models or [None], start=SCORED)
            return [Contender(id, model or name, judge=judge_of(SCORED)) for id, model in models]
        query = "SELECT id, name, modality, settings FROM contenders ORDER BY id"
        return [
            Contender(id, name, modality, json.loads(settings), *self._holdings(id), judge_of(id))
            for id, name, modality, settings in self._database.execute(query).fetchall()
        ]

    def spending(self) -> Spending | None:
        """None for a run that was given no budget."""
        return read_spending(self._database)

    def rows(self, contender: Contender) -> Iterator[Row]:
        """Each of its samples, one item's together. One with no result yet is `missing`."""
        rows = self.measured_rows(contender)
        return (self.judgements.seen_by(contender.judge, row) for row in rows)

    def item_set(self, contender: Contender) -> dict[str, TaskSet]:
        """By task: all that it was given, whether or not it has a sample of each."""
        query = "SELECT id, task FROM items WHERE task != 'unknown'"
        if self._bought:
            query += f" AND id IN (SELECT item FROM planned WHERE contender = {contender.id:d})"
        started = has_table(self._database, "items")
        planned = self._database.execute(query).fetchall() if started else []
        whole = read_set(self._database, contender.id if self._bought else SCORED, planned)
        if len(self._models) < 2:
            return whole
        # A list need not give every model the same items.
        own = {id for (id,) in self._database.execute(_MODELS_ITEMS, self._model_of(contender))}
        return {
            task: replace(one, digests=digests)
            for task, one in whole.items()
            if (digests := {id: digest for id, digest in one.digests.items() if id in own})
        }

    def factors(self) -> dict[str, Factors]:
        return read_factors(self._database)

    def listed_columns(self) -> list[str]:
        return read_columns(self._database)

    def questions(self) -> dict[str, QuestionFacts]:
        return read_questions(self._database)

    def measured_rows(self, contender: Contender) -> Iterator[Row]:
        """The same, as they were before any judge."""
        if self._bought:
            query = _BOUGHT_ROWS.format(trace=_TRACE if self._has_steps else "NULL")
            return (Row(*row) for row in self._database.execute(query, (contender.id,)))
        if self._models:
            rows = self._database.execute(_ONE_MODELS, self._model_of(contender))
            return (replace(Row(*row[:9]), origin=origin_of(row[9:])) for row in rows)
        started = has_table(self._database, "samples")
        return (Row(*row) for row in (self._database.execute(_ALL_SCORED) if started else ()))

    def result_of(self, row: Row) -> int:
        """The number of a row's result, if it has a fingerprint."""
        query = "SELECT id FROM results WHERE fingerprint = ?"
        return int(self._database.execute(query, (row.fingerprint,)).fetchone()[0])

    def prompt(self, contender: Contender, item: str) -> str | None:
        """As it was sent. None if the run did not send it."""
        if item not in contender.asked:
            return None
        query = "SELECT text FROM prompts WHERE digest = ?"
        return str(self._database.execute(query, contender.asked[item][:1]).fetchone()[0])

    def step_prompt(self, contender: Contender, row: Row) -> str:
        """Of the latest step of a row that has a trace."""
        sample = (contender.id, row.item, row.sample)
        job = self._database.execute(_PRESENT_JOB, sample).fetchone()
        return str(self._database.execute(_STEP, job).fetchone()[0])

    def sent_picture(self, output: str) -> tuple[str, bool] | None:
        """The file that was sent for a bought output, and whether it was padded."""
        if self._sent is None:
            query = "SELECT output, input, picture_file FROM jobs WHERE input LIKE '%.png'"
            self._sent = {
                bought: (file, digest not in file)
                for bought, file, digest in self._database.execute(query)
            }
        return self._sent.get(output)

    def requests(self) -> Iterator[dict[str, Any]]:
        """Every request of a `bench` run, oldest first, with what it sent and what it cost."""
        cursor = self._database.execute(_REQUESTS)
        names = [column[0] for column in cursor.description]
        for row in cursor:
            request = dict(zip(names, row, strict=True))
            job = request.pop("id")
            if self._has_steps and (step := self._database.execute(_STEP, (job,)).fetchone()):
                request["prompt"], request["step"] = step
                request["state"] = request["state"].replace("noted", "delivered")
            request["settings"] = json.loads(request["settings"])
            request["job"] = request["job"] and redact(request["job"])  # It may be a signed URL.
            request["usage"] = json.loads(request["usage"] or "{}")
            yield {**request, "outdated": bool(request["outdated"])}

    def open_ends(self) -> Counter[str]:
        """The samples that a later command can mend: `waiting`, `begun`, `free` and `lost`."""
        return Counter(dict(self._database.execute(_OPEN_ENDS)))

    def _model_of(self, contender: Contender) -> tuple[str | None]:
        return (self._models[contender.id - SCORED],)

    def _holdings(
        self, contender: int
    ) -> tuple[dict[str, Decimal], dict[str, int], dict[str, tuple[str, str]]]:
        query = "SELECT item, prompt, picture_pixels FROM jobs WHERE contender = ? AND NOT outdated"
        jobs = self._database.execute(query, (contender,))
        asked = {item: (prompt, picture) for item, prompt, picture in jobs}
        return self._costs(contender), self._planned(contender), asked

    def _costs(self, contender: int) -> dict[str, Decimal]:
        costs: dict[str, Decimal] = defaultdict(Decimal)
        for query in (_COSTS, _COSTS_OF_COPIES):
            for task, amount in self._database.execute(query, (contender,)):
                costs[task] += Decimal(amount)
        return dict(costs)

    def _planned(self, contender: int) -> dict[str, int]:
        query = """
            SELECT task, sum(samples) FROM planned JOIN items ON items.id = item
            WHERE contender = ? GROUP BY task
        """
        return dict(self._database.execute(query, (contender,)))


@contextmanager
def read_run(folder: Path) -> Iterator[Run]:
    with reading(folder) as database:
        yield Run(folder, database)
