"""The samples and results of a `score` run."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from .budget import Budget
from .database import writing
from .factors import Factors, keep_factors
from .judged.judgements import SCORED, Judge, Judgements, appoint
from .origins import keep_origins
from .results import Origin, Result, Row
from .sets import Member, keep_set


class Store:
    """Each recorded result is committed at once, so a kill loses only the jobs in flight."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def plan(
        self,
        items: Iterable[tuple[str, str, str]],
        samples: Iterable[tuple[str, str | None, str | None]],
        origins: Sequence[Origin] = (),
    ) -> None:
        """Set the run's (id, task, level) and (item, sample, output); samples number from 0."""
        with self._database as database:
            database.execute("DELETE FROM origins")
            database.execute("DELETE FROM samples")
            database.execute("DELETE FROM items")
            database.execute("DELETE FROM results WHERE fingerprint IS NULL")
            database.executemany("INSERT INTO items VALUES (?, ?, ?)", items)
            database.executemany(
                "INSERT INTO samples (id, item, sample, output) VALUES (?, ?, ?, ?)",
                ((number, *sample) for number, sample in enumerate(samples)),
            )
            keep_origins(database, origins)

    def describe(self, factors: Iterable[tuple[str, Factors]]) -> None:
        with self._database as database:
            database.execute("DELETE FROM factors")
            keep_factors(database, factors)

    def keep_set(self, members: Iterable[Member]) -> None:
        """The run's items, by which a report tells whether two runs were asked the same."""
        with self._database as database:
            database.execute("DELETE FROM sets")
            keep_set(database, SCORED, members)

    def open_budget(self, limit: Decimal) -> Budget:
        self._database.execute("PRAGMA synchronous = FULL")  # Money waits for the disk.
        return Budget(self._database, limit)

    def appoint(self, judge: Judge | None) -> None:
        with self._database as database:
            appoint(database, [SCORED], judge)

    def verdicts(self) -> list[tuple[int, str, int]]:
        """The number of each sample that has a verdict, its task, and its result's number."""
        query = """
            SELECT samples.id, task, result FROM samples JOIN items ON items.id = samples.item
            JOIN results ON results.id = result WHERE verdict IS NOT NULL ORDER BY samples.id
        """
        return self._database.execute(query).fetchall()

    def known_fingerprints(self) -> dict[str, frozenset[str]]:
        """By item."""
        query = "SELECT item, fingerprint FROM results WHERE fingerprint IS NOT NULL ORDER BY item"
        by_item = groupby(self._database.execute(query), key=lambda row: row[0])
        return {item: frozenset(mark for _, mark in rows) for item, rows in by_item}

    def last_fingerprints(self) -> dict[str, str]:
        """By output name, as of the last plan."""
        query = """
            SELECT output, fingerprint FROM samples JOIN results ON results.id = samples.result
            WHERE fingerprint IS NOT NULL
        """
        return dict(self._database.execute(query))

    def record(self, sample: int, result: Result) -> None:
        with self._database as database:
            added = database.execute(
                "INSERT OR IGNORE INTO results (item, fingerprint, status, reason, verdict)"
                " SELECT item, ?, ?, ?, ? FROM samples WHERE id = ?",
                (result.fingerprint, result.status, result.reason, result.verdict, sample),
            )
            if result.fingerprint is None:
                link = "UPDATE samples SET result = ? WHERE id = ?"
                database.execute(link, (added.lastrowid, sample))
            else:
                self.reuse(sample, result.fingerprint)

    def reuse(self, sample: int, fingerprint: str) -> None:
        with self._database as database:
            database.execute(
                "UPDATE samples SET result = (SELECT id FROM results WHERE fingerprint = ?)"
                " WHERE id = ?",
                (fingerprint, sample),
            )

    def rows(self) -> Iterator[Row]:
        """The samples that have a result, in the order of the plan."""
        query = """
            SELECT items.id, task, level, sample, output, status, reason, verdict, fingerprint
            FROM samples JOIN items ON items.id = samples.item
            JOIN results ON results.id = samples.result
            ORDER BY samples.id
        """
        judgements = Judgements(self._database)
        judge = judgements.appointed(SCORED)
        return (judgements.seen_by(judge, Row(*row)) for row in self._database.execute(query))


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    with writing(folder, "score") as database:
        yield Store(database)
