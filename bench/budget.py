"""A run's money. It covers the folder's whole life, and every purpose alike."""

from __future__ import annotations

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from decimal import Decimal
from typing import Final

from ..core.money import ZERO, digits
from .contender import Spending
from .database import has_rows

GENERATION: Final = "generation"
"""The purpose of a charge that is not a judge's."""


class Budget:
    """The run's `CostMeter`. A sum counts as spent from the moment at which it is reserved."""

    def __init__(self, database: sqlite3.Connection, limit: Decimal) -> None:
        self._database, self._limit = database, limit
        self._lock = threading.RLock()
        self._closed = False
        with self.transaction():
            if not has_rows(database, "account"):
                database.execute("INSERT INTO account VALUES (?, 0, 0)", (secrets.token_hex(8),))
            database.execute("UPDATE account SET budget = ?", (digits(limit),))
            self.run_id: str = database.execute("SELECT run FROM account").fetchone()[0]

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One thread at a time. An inner transaction is part of the outer one."""
        with self._lock:
            if self._closed:
                raise RuntimeError("the run has ended")
            if self._database.in_transaction:
                yield self._database
                return
            with self._database:
                self._database.execute("BEGIN")
                yield self._database

    def close(self) -> None:
        """Keeps the thread of a request that was left behind away from the closing database."""
        with self._lock:
            self._closed = True

    @property
    def charged(self) -> Decimal:
        with self.transaction() as database:
            return Decimal(database.execute("SELECT charged FROM account").fetchone()[0])

    def covers(self, amount: Decimal) -> bool:
        return self.charged + amount <= self._limit

    def reserve(self, worst: Decimal, purpose: str, /) -> int | None:
        with self.transaction() as database:
            if not self.covers(worst):
                return None
            self._add(worst)
            return database.execute(
                "INSERT INTO charges (purpose, time, reserved, amount) VALUES (?1, ?2, ?3, ?3)",
                (purpose, datetime.now(UTC).isoformat(timespec="seconds"), digits(worst)),
            ).lastrowid

    def settle(self, charge: int, cost: Decimal | None, /) -> None:
        with self.transaction() as database:
            query = "SELECT amount FROM charges WHERE id = ?"
            held = Decimal(database.execute(query, (charge,)).fetchone()[0])
            cost = held if cost is None else cost
            self._add(cost - held)
            query = "UPDATE charges SET amount = ?, settled = 1 WHERE id = ?"
            database.execute(query, (digits(cost), charge))

    def cancel(self, charge: int) -> None:
        """For a request that was certainly not accepted."""
        with self.transaction() as database:
            self.settle(charge, ZERO)
            database.execute("DELETE FROM charges WHERE id = ?", (charge,))

    def _add(self, amount: Decimal) -> None:
        self._database.execute("UPDATE account SET charged = ?", (digits(self.charged + amount),))


def read_spending(database: sqlite3.Connection) -> Spending | None:
    if not has_rows(database, "account"):
        return None
    budget, charged = database.execute("SELECT budget, charged FROM account").fetchone()
    unsettled = database.execute("SELECT amount FROM charges WHERE NOT settled")
    unknown = sum((Decimal(amount) for (amount,) in unsettled), ZERO)
    judged = database.execute("SELECT amount FROM charges WHERE purpose != ?", (GENERATION,))
    amounts = [Decimal(amount) for (amount,) in judged]
    judging = sum(amounts, ZERO) if amounts else None
    return Spending(Decimal(budget), Decimal(charged), unknown, judging)
