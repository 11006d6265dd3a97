"""How long to leave a provider alone after it faltered, and when to give up on it."""

from __future__ import annotations

import time
from typing import Final

from ...core.model import ProviderError, UnreachableError

_BUSY_ROUNDS: Final = 12
"""Some four to seven minutes, which outlasts a limit per minute but not one per day."""
_UNREACHABLE_ROUNDS: Final = 4
"""For a server that has not answered once, where the address is most likely wrong."""
_LONGEST_BACKOFF: Final = 60
_LONGEST_DELAY: Final = 600
"""A provider that asks for more has run out of quota."""
_FAILURES: Final = 10
"""In a row. Each may be charged, so an outage must not be left to use up the budget."""
_LONGEST_REST: Final = 4


class Pace:
    """One model's. `busy` and `failed` return the cause if the run should stop."""

    def __init__(self) -> None:
        self._paused_at = self._resumes_at = 0.0
        self._rounds = self._failures = 0
        self._answered = False

    @property
    def wait(self) -> float:
        return max(self._resumes_at - time.monotonic(), 0)

    def served(self, *, is_last: bool = True) -> None:
        """A first step that always works must not hide a second that never does."""
        self._rounds, self._answered = 0, True
        if is_last:
            self._failures = 0

    def busy(self, fault: ProviderError, sent_at: float) -> str | None:
        self._answered |= not isinstance(fault, UnreachableError)
        delay = fault.delay or 0
        if delay > _LONGEST_DELAY:
            return f"it asks for a wait of {delay / 60:,.0f} minutes: {fault}"
        # Requests that were in flight together are turned away for one reason.
        self._rounds += sent_at >= self._paused_at or not self._rounds
        if self._rounds > (_BUSY_ROUNDS if self._answered else _UNREACHABLE_ROUNDS):
            return f"still turned away after {self._rounds} tries: {fault}"
        first = 0.5 if fault.delay is None else 0.1
        self._paused_at = time.monotonic()
        self._pause(max(delay, min(first * 2 ** (self._rounds - 1), _LONGEST_BACKOFF)))
        return None

    def failed(self, fault: ProviderError) -> str | None:
        self._rounds, self._answered = 0, True
        self._failures += 1
        if self._failures >= _FAILURES:
            return f"{self._failures} requests in a row gave no output, the last with: {fault}"
        if fault.kind == "unknown":
            self._pause(min(0.05 * 2 ** (self._failures - 1), _LONGEST_REST))
        return None

    def _pause(self, seconds: float) -> None:
        self._resumes_at = max(self._resumes_at, time.monotonic() + seconds)
