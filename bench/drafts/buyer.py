"""Getting replies for a folder: from its ledger, from the cache, or bought once."""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from typing import Final

from ...core.errors import FramegateError
from ...core.money import ZERO, dollars
from ...models.judge import Inquiry
from ...models.judges import PricedJudge
from ...rubrics.asking import Asker, JudgeHaltedError, Poll
from ...rubrics.cache import ReplyCache, digest_of
from ..budget import Budget
from ..buying.brake import Brake
from ..judged.counsel import PAUSES, UNANSWERED_TO_STOP
from ..shared_store import SharedStore

_LOST: Final = "the command ended while its request was out"
_STANDING: Final = """
SELECT reply, reason, amount FROM requests JOIN charges ON id = charge WHERE digest = ? AND seed = ?
"""

_Request = tuple[str, int]
"""A digest of all that the model is shown, and the seed."""


class NoReplyError(FramegateError):
    """A later command may get one."""


class _Turn(threading.local):
    """This thread's request."""

    request: _Request = ("", 0)
    reserved: Decimal | None = None
    turned_away = False


class Buyer:
    """Threads may share one. As its askers' meter, it enters each charge with its request."""

    def __init__(
        self,
        store: SharedStore,
        limit: Decimal,
        brake: Brake,
        *,
        resend: bool,
        price_options: str = "--price or --blind-price",
    ) -> None:
        self._price_options = price_options
        self._store, self._brake, self._resend = store, brake, resend
        with store.transaction() as database:
            self._budget = Budget(database, limit)
        self._cache, self._turn = ReplyCache(), _Turn()
        self._askers: dict[int, Asker] = {}
        self._locks: dict[_Request, threading.Lock] = defaultdict(threading.Lock)
        self._state = threading.Lock()
        self._in_a_row = 0
        self.needed: Decimal | None = None
        """What a request would have reserved, once the budget has lacked it."""
        self.answered = 0
        self.unanswered: list[str] = []
        """Why, for each request that this command sent in vain."""
        self.lost: set[_Request] = set()
        """Those that are charged and have no reply. Only `resend` pays for them again."""

    @property
    def stopped(self) -> bool:
        return self.needed is not None or self._brake.pulled

    def reply(
        self, model: PricedJudge, inquiry: Inquiry, seed: int, is_sound: Callable[[str], object]
    ) -> str:
        """The folder keeps every reply. Other folders are offered only the sound ones."""
        request = digest_of(inquiry, model.name, model.model.address), seed
        with self._state:
            lock = self._locks[request]
            asker = self._askers.setdefault(id(model), Asker(model, self, "model"))
        with lock:
            if (reply := self._known(request)) is not None:
                return reply
            if (reply := self._cache.read(*request)) is not None and is_sound(reply):
                return reply
            reply = self._buy(asker, inquiry, request)
        if is_sound(reply):
            self._cache.write(*request, reply.encode())
        return reply

    def reserve(self, worst: Decimal, purpose: str, /) -> int | None:
        with self._store.transaction() as database:
            if (charge := self._budget.reserve(worst, "draft")) is not None:
                query = "INSERT OR REPLACE INTO requests (digest, seed, charge) VALUES (?, ?, ?)"
                database.execute(query, (*self._turn.request, charge))
        self._turn.reserved = worst
        return charge

    def settle(self, charge: int, cost: Decimal | None, /) -> None:
        with self._store.transaction():
            self._budget.settle(charge, cost)
        reserved = self._turn.reserved or ZERO
        self._turn.turned_away = cost == 0 and reserved > 0
        if cost is not None and cost > reserved:
            self._brake.pull(
                f"a request cost {dollars(cost)}, above the {dollars(reserved)} that was "
                f"reserved; correct its price with {self._price_options}"
            )

    def _known(self, request: _Request) -> str | None:
        with self._store.transaction(writes=False) as database:
            reply, reason, amount = database.execute(_STANDING, request).fetchone() or (None, "", 0)
        # Even `resend` tries a request only once in a command.
        if reply is None and Decimal(amount) and (request in self.lost or not self._resend):
            self.lost.add(request)
            raise NoReplyError(reason or _LOST)
        return None if reply is None else str(reply)

    def _buy(self, asker: Asker, inquiry: Inquiry, request: _Request) -> str:
        self._turn.request = request
        for pause in (0, *PAUSES):
            time.sleep(pause)
            said, poll = self._send(asker, inquiry, request[1])
            if isinstance(said, bytes) or not self._turn.turned_away:
                break
        reply, reason = (None, said) if isinstance(said, str) else (_text(said), None)
        with self._store.transaction() as database:
            query = "UPDATE requests SET reply = ?, reason = ? WHERE digest = ? AND seed = ?"
            database.execute(query, (reply, reason, *request))
        self._count(reason)
        if reply is None:
            self.lost.update([request] if poll.spent else [])
            raise NoReplyError(reason)
        return reply

    def _send(self, asker: Asker, inquiry: Inquiry, seed: int) -> tuple[bytes | str, Poll]:
        poll = Poll()
        try:
            if not self.stopped:
                said = asker.buy(inquiry, seed, poll)
                if poll.requests:
                    return said, poll
                self.needed = self._turn.reserved
        except JudgeHaltedError as error:
            self._brake.pull(str(error))
        raise NoReplyError("the command was stopped" if self.needed is None else "the budget ended")

    def _count(self, reason: str | None) -> None:
        with self._state:
            self._in_a_row = 0 if reason is None else self._in_a_row + 1
            self.answered += reason is None
            self.unanswered += filter(None, [reason])
            if self._in_a_row >= UNANSWERED_TO_STOP:
                self._brake.pull(f"{self._in_a_row} requests in a row ended in {reason}")


def _text(reply: bytes) -> str:
    return reply.decode(errors="replace")
