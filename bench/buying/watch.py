"""Watching how each model's requests end, so as to pause, to tell the user, or to stop."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Final

from ..results import Status
from .brake import Brake
from .entrant import Entrant
from .ledger import storable_reason
from .pacing import Pace
from .purchase import Ending
from .standing import Standing

_NOTABLE_PAUSE: Final = 2
_NOTABLE_SILENCE: Final = 120
"""Seconds without any request ending. A clip takes a minute or two."""
_USELESS_TO_WARN: Final = 10
_USELESS_TO_STOP: Final = 100
"""Refused or unreadable in a row. Filters strike in runs, so this is more than a streak of them."""


class Watch:
    def __init__(self, standing: Standing, brake: Brake, notify: Callable[[str], None]) -> None:
        self._standing, self._brake, self._notify = standing, brake, notify
        self._paces: dict[Entrant, Pace] = defaultdict(Pace)
        self._useless: Counter[Entrant] = Counter()
        self._heard_at = time.monotonic()
        self._rejection: str | None = None
        self._taken = bool(standing.bought)

    def is_paused(self, entrant: Entrant) -> bool:
        """A model's variants share its provider's limits."""
        return any(pace.wait > 0 for one, pace in self._paces.items() if one.model is entrant.model)

    def ended(self, ending: Ending, sent_at: float | None) -> None:
        """`sent_at` is None for a job that an earlier command paid for."""
        sample, fault = ending.ticket.sample, ending.fault
        pace, name, cause = self._paces[sample.entrant], sample.entrant.name, None
        self._heard_at = time.monotonic()
        self._taken |= ending.state not in ("rejected", "not taken")
        if ending.state == "rejected":
            self._rejection = f"{name}: every request was turned down, the last with: {fault}"
        if fault is None or ending.state == "refused":
            pace.served(is_last=ending.ticket.is_last)
        elif fault.kind == "halt":
            cause = fault.message
        elif sent_at is None:
            return
        elif ending.state == "not taken":
            waited, cause = pace.wait, pace.busy(fault, sent_at)
            if pace.wait >= waited + _NOTABLE_PAUSE:
                self._notify(storable_reason(f"{name}: waiting {pace.wait:.0f} s after: {fault}"))
        # Old failures come first in every command, and must not bar the way to the rest for good.
        elif sample not in self._standing.tried or ending.state == "unknown":
            cause = pace.failed(fault)
        if cause:
            self._brake.pull(storable_reason(f"{name}: {cause}"))

    def judged(self, entrant: Entrant, status: Status) -> None:
        useless = status in ("refused", "unreadable")
        count = self._useless[entrant] = self._useless[entrant] + 1 if useless else 0
        message = f"{entrant.name}: {count} samples in a row were refused or unreadable"
        if count == _USELESS_TO_WARN:
            self._notify(f"Warning: {message}. Ctrl-C stops the spending.")
        elif count == _USELESS_TO_STOP:
            self._brake.pull(message)

    def waiting(self, requests: int) -> None:
        if requests and time.monotonic() - self._heard_at > _NOTABLE_SILENCE:
            self._heard_at = time.monotonic()
            self._notify(f"Still waiting for what is paid for ({requests} in flight).")

    def finished(self) -> None:
        """A run of which no request was ever taken is a wrong call, however few there were."""
        if self._rejection and not self._taken:
            self._brake.pull(storable_reason(self._rejection))
