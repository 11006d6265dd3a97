"""Getting votes: from the cache, or bought under the budget, each with a single request."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Final
from weakref import WeakValueDictionary

from ..core.errors import FramegateError
from ..core.meter import CostMeter
from ..core.model import ProviderError
from ..core.money import ZERO, chargeable, dollars
from ..models.judge import Inquiry
from ..models.judges import PricedJudge
from .cache import ReplyCache, digest_of
from .replies import Vote, plain, read_reply

_LONGEST_PAUSE: Final = 60.0
"""Seconds. A provider's limits are by the minute, or else too long to wait for."""


class JudgeHaltedError(FramegateError):
    """No request can succeed: a bad key, a spent quota, no such model."""


@dataclass
class Poll:
    votes: list[Vote] = field(default_factory=list)
    spent: Decimal = ZERO
    requests: int = 0
    cached: int = 0
    """Votes that were read from the cache."""
    unsaved: int = 0
    """Sound votes that the cache could not take."""


class Asker:
    """Threads may share one."""

    def __init__(self, judge: PricedJudge, meter: CostMeter, role: str = "judge") -> None:
        self._role = role
        self._judge, self._meter, self._cache = judge, meter, ReplyCache()
        self._state = threading.Condition()
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._in_flight = 0
        self._not_before = 0.0
        self._halted: str | None = None

    def digest(self, inquiry: Inquiry, rubric: str) -> str:
        return digest_of(inquiry, self._judge.name, self._judge.model.address, rubric)

    def has(self, digest: str) -> bool:
        """Whether the first vote is in the cache."""
        return self._cache.read(digest, 0) is not None

    def poll(
        self, inquiry: Inquiry, gates: Sequence[str], seconds: float, *, votes: int, rubric: str
    ) -> Poll:
        digest = self.digest(inquiry, rubric)
        with self._state:
            turn = self._turns.setdefault(digest, threading.Lock())
        poll = Poll()
        with turn:  # Equal outputs are paid for once, even when they come together.
            for number in range(votes):
                kept = self._cache.read(digest, number)
                if kept and (vote := read_reply(kept, gates, seconds)).is_sound:
                    poll.cached += 1
                elif isinstance(reply := self.buy(inquiry, number, poll), str):
                    vote = Vote.void(gates, reply)
                else:
                    vote = read_reply(reply.decode(errors="replace"), gates, seconds)
                    poll.unsaved += vote.is_sound and not self._cache.write(digest, number, reply)
                poll.votes.append(vote)
        return poll

    def buy(self, inquiry: Inquiry, seed: int, poll: Poll) -> bytes | str:
        """The reply, or why there is none."""
        time.sleep(max(self._not_before - time.monotonic(), 0))
        worst = self._judge.worst(inquiry)
        if (charge := self._reserve(worst)) is None:
            return f"not judged: the budget lacks the {dollars(worst)} that a request may cost"
        cost = None
        try:
            delivery = self._judge.ask(inquiry, seed)
            cost = chargeable(delivery.cost)
            return delivery.content
        except ProviderError as error:
            cost = chargeable(error.billed)
            return self._heed(error)
        finally:
            poll.requests += 1
            poll.spent += worst if cost is None else cost
            self._settle(charge, cost)

    def _reserve(self, worst: Decimal) -> int | None:
        with self._state:
            while not self._halted:
                if (charge := self._meter.reserve(worst, self._role)) is not None:
                    self._in_flight += 1
                    return charge
                if not self._in_flight:
                    return None
                self._state.wait()  # Most of what is reserved comes back.
            raise JudgeHaltedError(self._halted)

    def _settle(self, charge: int, cost: Decimal | None) -> None:
        with self._state:
            self._in_flight -= 1
            self._state.notify_all()
            self._meter.settle(charge, cost)

    def _heed(self, error: ProviderError) -> str:
        if error.kind == "halt":
            named = f"the {self._role} {self._judge.name}"
            self._halted = f"{named} cannot be used: {plain(error.message)}"
            raise JudgeHaltedError(self._halted) from None
        if error.delay:
            self._not_before = time.monotonic() + min(error.delay, _LONGEST_PAUSE)
        return f"no answer from the {self._role}: {plain(error.message)}"
