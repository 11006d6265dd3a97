"""One request, from its claim to its output on the disk. Each runs on a thread of its own."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Final, Literal

from ...core.model import Delivery, ProviderError, UnfinishedError
from ...core.money import chargeable, dollars
from ..pool import Failure
from .brake import Brake
from .ledger import Ledger, Order, storable_reason
from .shelf import UNFINISHED_FOLDER, Shelf, output_name
from .standing import Ticket

_FIRST_PAUSE: Final = 0.05
_LONGEST_PAUSE: Final = 5
"""Seconds. Polls are free, and a result can expire within minutes."""
_FAILED_POLLS: Final = 42
"""In a row, which is some three minutes. The job is then left for the next command."""
_NOTABLE_FAILURES: Final = 8
_DENIED_POLLS: Final = 3
"""A new job may take a moment to be known to the server that answers polls."""
_LONGEST_JOB: Final = 3600
"""Seconds, unless the timeout is longer."""

State = Literal["delivered", "refused", "failed", "rejected", "unknown", "waiting", "not taken"]


@dataclass(frozen=True)
class Ending:
    ticket: Ticket
    state: State
    """`waiting` is paid for, and a later command can get it. `not taken` was never billed."""
    fault: ProviderError | None = None
    output: str | None = None


@dataclass
class Purchase:
    ticket: Ticket
    ledger: Ledger
    shelf: Shelf
    brake: Brake
    notify: Callable[[str], None]
    recoverable: bool = False
    """Its id is in the ledger, so that nothing is lost by leaving it."""

    def send(self, order: Order) -> Ending:
        if order.fault:
            return self._end(order.fault)
        if order.copy:
            return self._keep(order.copy)
        try:
            reply = self.ticket.sample.entrant.model.submit(order.request)
        except Exception as error:
            fault = _as_fault(error)
            if fault.kind in ("busy", "halt"):
                return Ending(self.ticket, "not taken", fault)
            return self._end(fault)
        if isinstance(reply, Delivery):
            return self._keep(reply)
        if not isinstance(reply, str) or not reply:
            return self._end(ProviderError("unknown", "neither a job's id nor an output came back"))
        self.recoverable = self.shelf.attempt(lambda: self.ledger.accept(self.ticket.job, reply))
        return self._await(reply)

    def recover(self) -> Ending:
        assert self.ticket.remote is not None
        self.recoverable = True
        return self._await(self.ticket.remote)

    def _await(self, remote: str) -> Ending:
        entrant = self.ticket.sample.entrant
        deadline = time.monotonic() + max(_LONGEST_JOB, entrant.spec.timeout)
        pause, failures, denials, ended = _FIRST_PAUSE, 0, 0, False
        while time.monotonic() < deadline and not self._leaving:
            try:
                ended = ended or entrant.model.poll(remote)
                delivery = entrant.model.fetch(remote) if ended else None
            except Exception as error:
                fault = _as_fault(error)
                failures, denials = failures + 1, denials + (fault.kind == "rejected")
                if fault.kind in ("refused", "failed"):
                    return self._end(fault)
                if denials == _DENIED_POLLS:
                    return self._end(ProviderError("unknown", f"its job cannot be found: {fault}"))
                if fault.kind == "halt" or failures == _FAILED_POLLS:
                    return self._leave(fault)
                if failures == _NOTABLE_FAILURES:
                    self.notify(storable_reason(f"{entrant.name}: still asking after: {fault}"))
                backoff = min(_FIRST_PAUSE * 2 ** (failures - 1), _LONGEST_PAUSE)
                self._sleep(min(max(backoff, fault.delay or 0), deadline - time.monotonic()))
                continue
            if delivery is not None:
                return self._keep(delivery)
            failures = denials = 0
            pause = min(1.5 * pause, entrant.profile.poll_seconds)
            self._sleep(pause)
        return self._leave(ProviderError("unknown", "its job was still running"))

    def _keep(self, delivery: Delivery) -> Ending:
        ticket, content = self.ticket, delivery.content
        name = self._name(ticket.stem, content)
        cost = self._checked(delivery.cost)
        if not self.shelf.keep_output(name, content) and not self._rescue(name, content):
            return Ending(ticket, "waiting")
        # Should this fail, the next command finds the file.
        if self.shelf.attempt(lambda: self.ledger.deliver(ticket.job, name, cost, delivery.usage)):
            return Ending(ticket, "delivered", output=name)
        return Ending(ticket, "waiting")

    def _rescue(self, name: str, content: bytes) -> bool:
        """Whether the output reached the run folder after all."""
        if sheltered := self.shelf.shelter(name, content):
            self.notify(f"An output is kept in {sheltered} until the same command is run again.")
            return False
        if self.recoverable:
            return False
        self.notify("A paid output is held in memory, since no disk has room. Free some space now.")
        deadline = time.monotonic() + self.brake.patience
        while time.monotonic() < deadline and not self.brake.leaving:
            self._sleep(1)
            if self.shelf.keep_output(name, content):
                return True
        return False

    def _end(self, fault: ProviderError) -> Ending:
        job, reason = self.ticket.job, fault.message
        if (trace := self.ticket.trace) and not trace.is_last:
            reason = f"at the {trace.step} step: {reason}"
        if isinstance(fault, UnfinishedError) and fault.content:
            stem = f"{UNFINISHED_FOLDER}/{self.ticket.stem.partition('/')[2]}-{job}"
            if self.shelf.keep_output(self._name(stem, fault.content), fault.content):
                reason = f"{reason}; what it made is in {UNFINISHED_FOLDER}/"
        if fault.kind == "refused" or fault.kind == "failed" or fault.kind == "rejected":
            state, cost = fault.kind, self._checked(fault.billed)
            self.shelf.attempt(lambda: self.ledger.end(job, state, reason, cost))
            return Ending(self.ticket, state, fault)
        self.shelf.attempt(lambda: self.ledger.suspend(job, "unknown", lost_reason(reason)))
        return Ending(self.ticket, "unknown", fault)

    def _leave(self, fault: ProviderError) -> Ending:
        if self.recoverable:
            reason = f"paid for, and the same command asks for it again: {fault}"
            self.shelf.attempt(lambda: self.ledger.suspend(self.ticket.job, "accepted", reason))
        return Ending(self.ticket, "waiting", fault)

    def _name(self, stem: str, content: bytes) -> str:
        return output_name(stem, content, self.ticket.sample.entrant.profile.modality)

    def _checked(self, reported: Decimal | None) -> Decimal | None:
        """A cost above its reservation is recorded as it is, and ends the spending."""
        cost = chargeable(reported)
        if cost is not None and cost > self.ticket.reserved:
            self.brake.pull(
                f"{self.ticket.sample.entrant.name}: a request cost {dollars(cost)}, though "
                f"{dollars(self.ticket.reserved)} was taken for its worst case; check the price. "
                "The same command goes on, and reserves the higher sum"
            )
        return cost

    @property
    def _leaving(self) -> bool:
        return self.brake.impatient if self.recoverable else self.brake.leaving

    def _sleep(self, seconds: float) -> None:
        """In slices, because a signal handler may not take the lock of an event."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not self._leaving:
            time.sleep(min(left, 0.2))


def lost_reason(cause: str) -> str:
    return f"charged, and its fate is unknown: {cause}"


def _as_fault(error: Exception) -> ProviderError:
    if isinstance(error, ProviderError):
        return error
    return ProviderError("unknown", storable_reason(Failure.of(error).reason))
