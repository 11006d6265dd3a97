"""The loop of a run: it starts requests while the money lasts, and passes their outputs on."""

from __future__ import annotations

import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from queue import Empty, SimpleQueue
from typing import Final

from ...core.money import ZERO
from ..pool import Failure
from ..trace import Trace
from .agenda import Agenda
from .brake import Brake
from .checking import Checker
from .ledger import Ledger, Order, storable_reason
from .lineup import Lineup
from .ordering import Ordering
from .purchase import Ending, Purchase
from .sharing import TwinJob, copied, twin_jobs, without_repeats
from .shelf import Shelf
from .standing import Held, Noted, Sample, Standing, Ticket
from .steps.finding import Finder
from .watch import Watch

_TICK: Final = 0.02
"""Seconds between two looks at the verifiers and the brake."""


@dataclass
class _Flight:
    ticket: Ticket
    purchase: Purchase
    order: Order | None
    """None for a job that an earlier command paid for."""
    sent_at: float = field(default_factory=time.monotonic)
    twins: list[Order] = field(default_factory=list)
    """They would send the same, and wait for its reply."""


@dataclass(kw_only=True)
class Scheduler:
    lineup: Lineup
    standing: Standing
    agenda: Agenda
    ledger: Ledger
    shelf: Shelf
    checker: Checker
    finder: Finder
    brake: Brake
    workers: int
    resend: bool
    notify: Callable[[str], None]

    def __post_init__(self) -> None:
        self.endings: Counter[str] = Counter()
        self.needed: Decimal | None = None
        """What the next request would reserve, while the budget does not cover it."""
        self._to_recover = deque(self.standing.open_jobs)
        self._ready: list[Order] = []
        self._next: tuple[list[Sample], list[Order]] = ([], [])
        self._flights: dict[int, _Flight] = {}
        self._left: set[int] = set()
        """The jobs that are paid for, and that only a later command can fetch."""
        self._landed: SimpleQueue[Ending] = SimpleQueue()
        self._watch = Watch(self.standing, self.brake, self.notify)
        self._ordering = Ordering(self.lineup, self.standing, self.shelf, self.finder)
        self._told = False

    def run(self, on_step: Callable[[], None]) -> None:
        try:
            self._buy_and_verify(on_step)
        except BaseException as error:
            self.brake.pull(Failure.of(error).reason)
            raise
        finally:
            self._drain()
            if self.checker.referee:
                self.checker.referee.drain()

    def _buy_and_verify(self, on_step: Callable[[], None]) -> None:
        while not self.brake.interrupted:
            paused = self._start_all()
            if not (paused or self._flights or self.checker.backlog):
                return self._watch.finished()
            buying = paused or bool(self._flights)
            if buying:
                self._land(_TICK)
            for sample, status in self.checker.work(0 if buying else _TICK):
                self._watch.judged(sample.entrant, status)
            if self.checker.fault:
                self.brake.pull(self.checker.fault)
            self._watch.waiting(len(self._flights))
            on_step()
            if self.brake.fault and self._flights:
                self._tell_of_waiting()

    def _drain(self) -> None:
        """Whatever ended the loop, what has been paid for is taken in first."""
        while self._flights and not self.brake.leaving:
            safe = all(flight.purchase.recoverable for flight in self._flights.values())
            if safe and self.brake.impatient:
                break
            self._tell_of_waiting()
            self._land(_TICK)

    def _tell_of_waiting(self) -> None:
        if not self._told:
            self._told = True
            again = "again " if self.brake.interrupted else "twice "
            self.notify(
                f"Nothing more is bought. Waiting for what is paid for ({len(self._flights)} in "
                f"flight); Ctrl-C {again}leaves now, and loses a request that has no id yet."
            )

    def _start_all(self) -> bool:
        """Returns whether a request is left that waits only for its provider."""
        while len(self._flights) < self.workers and not self.brake.pulled:
            if not self._landed.empty():  # It may bring a reason to stop or to pause.
                self._land(0)
            elif self._to_recover:
                self._launch(self._to_recover.popleft(), None)
            elif not self._ready and not self._admit():
                return False
            elif order := next(filter(self._may_go, self._ready), None):
                if not self._send(order):
                    return False
            else:
                return True
        return False

    def _may_go(self, order: Order) -> bool:
        return not self._watch.is_paused(order.sample.entrant)

    def _admit(self) -> bool:
        """The next item goes to every model or to none. A cheaper one never takes its place."""
        samples = self.agenda.peek()
        self.needed = None
        if not samples or (self.agenda.follows_results and not self.checker.keeps_up):
            return False
        if (referee := self.checker.referee) and referee.counsel.stopped:
            return False  # More outputs would only be left undecided.
        if samples is not self._next[0] and not self.shelf.attempt(lambda: self._prepare(samples)):
            return False
        total = self._worst_case(samples, self._next[1]) + self._judging_cost(samples)
        if not self.ledger.budget.covers(total + self._held_back()):
            self.needed = total
            return False
        self.agenda.take(samples)
        self._ready += self._next[1]
        return True

    def _worst_case(self, samples: list[Sample], orders: list[Order]) -> Decimal:
        """An order knows what no quote can: that it is a fallback, and so may be a copy."""
        paying = self.standing.paying(self.lineup, samples)
        paid = [order for order in orders if order.sample in paying]
        sent = (
            copied(one, self._twin_jobs(one), self.shelf.folder) for one in without_repeats(paid)
        )
        later = (self._later_steps(order.sample, order.trace) for order in paid)
        return sum((order.worst for order in sent), sum(later, ZERO))

    def _held_back(self) -> Decimal:
        """So that what is begun can be finished, and what is bought does not go unjudged."""
        tickets = [flight.ticket for flight in self._flights.values() if flight.ticket.counts]
        orders = self._ready + [twin for flight in self._flights.values() for twin in flight.twins]
        coming = [order.sample for order in orders] + [ticket.sample for ticket in tickets]
        steps = (self._later_steps(ticket.sample, ticket.trace) for ticket in tickets)
        return sum(steps, self.checker.owed + self._judging_cost(coming))

    def _later_steps(self, sample: Sample, trace: Trace | None) -> Decimal:
        return sum(self.standing.to_reserve(self.lineup, sample, trace), ZERO) if trace else ZERO

    def _judging_cost(self, samples: list[Sample]) -> Decimal:
        return sum((self.lineup.judging_cost(one.entrant, one.item) for one in samples), ZERO)

    def _prepare(self, samples: list[Sample]) -> None:
        self._next = samples, self._ordering.prepare(samples)

    def _send(self, order: Order) -> bool:
        if not self.shelf.has_room(len(self._flights) + 1) or self.brake.pulled:
            return False
        twins = self._twin_jobs(order)
        sent = copied(order, twins, self.shelf.folder)
        if not sent.copy and self._waits(order, twins):
            self._ready.remove(order)
            return True
        claimed: list[Ticket | None] = []
        if not self.shelf.attempt(lambda: claimed.append(self.ledger.claim(sent))):
            return False
        (ticket,) = claimed
        self.needed = None if ticket else order.worst
        if ticket is None:
            return False
        if self.brake.pulled:  # While the claim waited for the disk.
            self.shelf.attempt(lambda: self.ledger.withdraw(ticket.job))
            return False
        self._ready.remove(order)
        self._launch(ticket, sent)
        return True

    def _twin_jobs(self, order: Order) -> list[TwinJob]:
        with self.ledger.budget.transaction() as database:
            return twin_jobs(order, database)

    def _waits(self, order: Order, twins: list[TwinJob]) -> bool:
        """For a reply that is paid for, whether this command gets it or the next."""
        for twin in twins:
            if flight := self._flights.get(twin.id):
                flight.twins.append(order)
                return True
            if twin.id in self._left:
                self.agenda.record(order.sample, "error")
                return True
        return False

    def _launch(self, ticket: Ticket, order: Order | None) -> None:
        purchase = Purchase(ticket, self.ledger, self.shelf, self.brake, self.notify)

        def fly() -> None:
            ending = Ending(ticket, "waiting")
            try:
                ending = purchase.send(order) if order else purchase.recover()
            except BaseException as error:
                self.brake.pull(storable_reason(Failure.of(error).reason))
            self._landed.put(ending)

        threading.Thread(target=fly, name="framegate-request", daemon=True).start()
        self._flights[ticket.job] = _Flight(ticket, purchase, order)

    def _land(self, timeout: float) -> None:
        with suppress(Empty):
            ending = self._landed.get(timeout=timeout)
            flight = self._flights.pop(ending.ticket.job)
            self._watch.ended(ending, flight.sent_at if flight.order else None)
            self._ready += flight.twins
            if ending.state == "waiting":
                self._left.add(ending.ticket.job)
            if ending.state == "not taken" and flight.order:
                # Here, so that no later item is admitted on the money that this one needs again.
                self.shelf.attempt(lambda: self.ledger.withdraw(ending.ticket.job))
                self._ready.insert(0, flight.order)
            elif ending.output is not None and not ending.ticket.is_last:
                self._go_on(ending.ticket, ending.output)
            else:
                self.endings[ending.state] += 1
                self._pass_on(ending, recovered=flight.order is None)

    def _go_on(self, ticket: Ticket, reply: str) -> None:
        """The next step goes before all else, since money is held back for it."""
        if ticket.trace and ticket.counts and not self.brake.pulled:
            self.standing.noted[ticket.sample] = Noted(ticket.trace, reply)
            self.shelf.attempt(
                lambda: self._ready.insert(0, *self._ordering.prepare([ticket.sample]))
            )

    def _pass_on(self, ending: Ending, *, recovered: bool) -> None:
        ticket, sample = ending.ticket, ending.ticket.sample
        if not ticket.counts:
            return
        if ending.output is not None:
            self.checker.add(Held(ticket.job, sample, ending.output))
        elif recovered and self.resend and ending.state in ("unknown", "failed"):
            self.shelf.attempt(lambda: self._ready.extend(self._ordering.prepare([sample])))
        elif ending.state == "refused":
            self.agenda.record(sample, "refused")
            self._watch.judged(sample.entrant, "refused")
        else:
            self.agenda.record(sample, "error")
