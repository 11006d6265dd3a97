"""How anything that spends money, a judge as much as a generator, draws on a run's one budget."""

from __future__ import annotations

import threading
from decimal import Decimal
from typing import Protocol

from .money import ZERO


class CostMeter(Protocol):
    def reserve(self, worst: Decimal, purpose: str, /) -> int | None:
        """Call before sending. Returns the charge's number, or None if the budget lacks the sum."""

    def settle(self, charge: int, cost: Decimal | None, /) -> None:
        """None keeps the whole reservation. A charge that is never settled stays charged."""


class Purse:
    """A budget that lasts as long as this process. Several threads may draw on it."""

    def __init__(self, budget: Decimal) -> None:
        self.budget = budget
        self._charges: list[Decimal] = []
        self._spent = ZERO
        self._lock = threading.Lock()

    @property
    def spent(self) -> Decimal:
        """With what is still reserved."""
        return self._spent

    def reserve(self, worst: Decimal, purpose: str, /) -> int | None:
        with self._lock:
            if self._spent + worst > self.budget:
                return None
            self._spent += worst
            self._charges.append(worst)
            return len(self._charges)

    def settle(self, charge: int, cost: Decimal | None, /) -> None:
        if cost is not None:
            with self._lock:
                self._spent += cost - self._charges[charge - 1]
                self._charges[charge - 1] = cost
