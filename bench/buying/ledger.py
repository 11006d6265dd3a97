"""Every change to a request's record. Each is one transaction, with the money that it moves."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Final

from ...core.model import Delivery, ProviderError, Request
from ...core.secrets import redact
from ..budget import GENERATION, Budget
from ..database import OUTPUTS_FOLDER, STEPS_FOLDER
from ..factors import keep_factors
from ..jobs import AlreadyScored
from ..judged.judgements import Judge, appoint
from ..results import Result, Status
from ..sets import keep_set
from ..trace import Trace
from .entrant import UNLIKE, Entrant, Likeness
from .lineup import Lineup
from .puzzle_files import digest
from .standing import Sample, Ticket

_LONGEST_FOLDER_NAME: Final = 60
_LONGEST_REASON: Final = 600
"""A proxy's error can be a whole web page."""
_RIVAL: Final = """
SELECT 1 FROM jobs WHERE (contender, item, sample) = (?, ?, ?)
AND state NOT IN ('rejected', 'refused', 'failed')
AND NOT EXISTS (SELECT 1 FROM steps WHERE job = jobs.id AND NOT is_last)
"""
"""An earlier request for the sample, whose output has the plain name or may yet take it."""


@dataclass(frozen=True)
class Order:
    """A request that is ready to be sent."""

    sample: Sample
    request: Request
    worst: Decimal
    picture_file: str
    picture_pixels: str
    input: str | None
    """The stored copy of the picture, from the run folder. None for text to video."""
    fault: ProviderError | None = None
    """Why it is to be recorded, but cannot be sent."""
    trace: Trace | None = None
    basis: str | None = None
    """The question's own prompt, if the request is a step with another."""
    likeness: Likeness = UNLIKE
    copy: Delivery | None = None
    """A twin's reply, which is taken in place of sending."""


class Ledger:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._contenders: dict[Entrant, tuple[int, str]] = {}

    def enter(self, lineup: Lineup, samples: int, judge: Judge | None = None) -> None:
        with self.budget.transaction() as database:
            keep_factors(database, ((one.id, one.factors) for one in lineup.puzzles.values()))
            database.executemany(
                "INSERT OR REPLACE INTO items VALUES (?, ?, ?)",
                ((puzzle.id, puzzle.task, puzzle.level) for puzzle in lineup.puzzles.values()),
            )
            for entrant in lineup.entrants:
                contender, _ = self._contenders[entrant] = self._contender(entrant)
                appoint(database, [contender], judge)
                keep_set(database, contender, lineup.members)
                database.executemany(
                    "INSERT OR REPLACE INTO planned SELECT ?1, ?2, max(?3, coalesce(max(sample)"
                    " + 1, 0)) FROM jobs WHERE contender = ?1 AND item = ?2",
                    ((contender, item, samples) for item in lineup.quotes(entrant)),
                )

    def mark_outdated(self, jobs: Mapping[int, bool]) -> None:
        with self.budget.transaction() as database:
            database.executemany("UPDATE jobs SET outdated = ?2 WHERE id = ?1", jobs.items())

    def claim(self, order: Order) -> Ticket | None:
        """Reserve the worst case and record the request, or do neither. Only then is it sent."""
        sample, request = order.sample, order.request
        contender, folder = self._contenders[sample.entrant]
        key = (contender, sample.item, sample.number)
        with self.budget.transaction() as database:
            job = self.budget.reserve(order.worst, GENERATION)
            if job is None:
                return None
            stem = f"{OUTPUTS_FOLDER}/{folder}/{sample.item}_{sample.number}"
            if (trace := order.trace) and not trace.is_last:
                stem = f"{STEPS_FOLDER}/{folder}/{job}-{trace.step}"
            elif database.execute(_RIVAL, key).fetchone():
                stem += f"-{job}"
            prompt = self._keep_prompt(order.basis or request.prompt)
            seed = request.seed if sample.entrant.profile.takes_seed else None
            sent = (prompt, order.picture_file, order.picture_pixels, order.input, seed)
            database.execute(
                "INSERT INTO jobs (id, contender, item, sample, prompt, picture_file,"
                " picture_pixels, input, seed, stem, state) VALUES (?,?,?,?,?,?,?,?,?,?,'sending')",
                (job, *key, *sent, stem),
            )
            if order.copy:  # Now, so that after a kill it is still known for a copy.
                self._update(job, usage=json.dumps(dict(order.copy.usage)))
            if trace:
                step = (self._keep_prompt(request.prompt), trace.is_last, trace.model_dump_json())
                database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (job, *step))
        return Ticket(job, sample, stem, order.worst, trace=trace)

    def withdraw(self, job: int) -> None:
        """The provider certainly did not take it, so it leaves no trace."""
        with self.budget.transaction() as database:
            database.execute("DELETE FROM steps WHERE job = ?", (job,))
            database.execute("DELETE FROM jobs WHERE id = ?", (job,))
            self.budget.cancel(job)

    def accept(self, job: int, remote: str) -> None:
        self._update(job, state="accepted", remote=remote)

    def deliver(
        self, job: int, output: str, cost: Decimal | None, usage: Mapping[str, Any]
    ) -> None:
        with self.budget.transaction() as database:
            goes_on = database.execute("SELECT 1 FROM steps WHERE job = ? AND NOT is_last", (job,))
            state = "noted" if goes_on.fetchone() else "delivered"
            self._update(job, state=state, output=output, reason="")
            if usage:
                self._update(job, usage=redact(json.dumps(dict(usage), default=str)))
            self.budget.settle(job, cost)

    def end(self, job: int, state: str, reason: str, cost: Decimal | None) -> None:
        """For a request that will never have an output."""
        with self.budget.transaction():
            self._update(job, state=state, reason=storable_reason(reason))
            self.budget.settle(job, cost)

    def suspend(self, job: int, state: str, reason: str) -> None:
        """For a request whose fate is open. Its whole reservation stays charged."""
        self._update(job, state=state, reason=storable_reason(reason))

    def unfinished(self) -> list[tuple[int, str, str, bool]]:
        """The id, state and stem of each request whose fate is open, and whether it is a copy,
        for only a copy has its usage before its output."""
        with self.budget.transaction() as database:
            return database.execute(
                "SELECT id, state, stem, usage IS NOT NULL FROM jobs"
                " WHERE state IN ('sending', 'accepted', 'unknown')"
            ).fetchall()

    def known_fingerprints(self, item: str) -> frozenset[str]:
        with self.budget.transaction() as database:
            query = "SELECT fingerprint FROM results WHERE item = ? AND fingerprint IS NOT NULL"
            return frozenset(mark for (mark,) in database.execute(query, (item,)))

    def result_of(self, job: int) -> int:
        with self.budget.transaction() as database:
            query = "SELECT result FROM jobs WHERE id = ?"
            return int(database.execute(query, (job,)).fetchone()[0])

    def forget_results(self, jobs: Iterable[int]) -> None:
        with self.budget.transaction() as database:
            query = "UPDATE jobs SET result = NULL, checked_under = NULL WHERE id = ?"
            database.executemany(query, ((job,) for job in jobs))

    def record(
        self, job: int, item: str, result: Result | AlreadyScored, checked_under: str
    ) -> Status:
        with self.budget.transaction() as database:
            if isinstance(result, Result):
                added = database.execute(
                    "INSERT OR IGNORE INTO results (item, fingerprint, status, reason, verdict)"
                    " VALUES (?, ?, ?, ?, ?)",
                    (item, result.fingerprint, result.status, result.reason, result.verdict),
                )
                if result.fingerprint is None:
                    self._update(job, result=added.lastrowid, checked_under=None)
                    return result.status
            query = "SELECT id, status FROM results WHERE fingerprint = ?"
            row: tuple[int, Status] = database.execute(query, (result.fingerprint,)).fetchone()
            self._update(job, result=row[0], checked_under=checked_under)
            return row[1]

    def _keep_prompt(self, prompt: str) -> str:
        with self.budget.transaction() as database:
            row = digest(prompt), prompt
            database.execute("INSERT OR IGNORE INTO prompts VALUES (?, ?)", row)
            return row[0]

    def _update(self, job: int, **columns: object) -> None:
        changes = ", ".join(f"{column} = ?" for column in columns)
        with self.budget.transaction() as database:
            database.execute(f"UPDATE jobs SET {changes} WHERE id = ?", (*columns.values(), job))

    def _contender(self, entrant: Entrant) -> tuple[int, str]:
        with self.budget.transaction() as database:
            find = "SELECT id, folder FROM contenders WHERE (name, modality, settings) = (?, ?, ?)"
            if not database.execute(find, entrant.identity).fetchone():
                taken = {name for (name,) in database.execute("SELECT folder FROM contenders")}
                database.execute(
                    "INSERT INTO contenders (name, modality, settings, folder) VALUES (?, ?, ?, ?)",
                    (*entrant.identity, _folder_name(entrant, taken)),
                )
            found: tuple[int, str] = database.execute(find, entrant.identity).fetchone()
            return found


def storable_reason(reason: str) -> str:
    line = " ".join(redact(reason).split()).encode(errors="backslashreplace").decode()
    return line if len(line) <= _LONGEST_REASON else f"{line[:_LONGEST_REASON]}..."


def _folder_name(entrant: Entrant, taken: set[str]) -> str:
    model = re.sub(r"[^a-z0-9.]+", "-", entrant.spec.name.lower())[:_LONGEST_FOLDER_NAME]
    name = plain = "-".join([model.strip("-."), *entrant.variant.settings.values()])
    number = 1
    while name in taken:
        number += 1
        name = f"{plain}-{number}"
    return name
