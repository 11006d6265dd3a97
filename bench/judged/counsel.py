"""Asking a judge about many outputs, and knowing when to stop."""

from __future__ import annotations

import threading
import time
from decimal import Decimal
from pathlib import Path
from typing import Final

from ...core.item import Item
from ...core.meter import CostMeter
from ...core.money import dollars
from ...core.verdict import Verdict
from ...tasks.grading import GRADER, Grading
from ...tasks.judging import JudgeChoice, JudgeHaltedError, open_judge
from ..foreign import Foreign

AT_ONCE: Final = 4
"""Requests in flight. Each holds a clip's frames, and providers limit tokens by the minute."""
PAUSES: Final = (0.5, 4.0)
"""Seconds before a request that was turned away unbilled is sent again."""
UNANSWERED_TO_STOP: Final = 10
"""Outputs in a row, so that an outage cannot use up the budget."""


class _Turn(threading.local):
    """What became of this thread's requests."""

    lacked: Decimal | None = None
    reserved = Decimal(0)
    turned_away = False


class Counsel:
    """Threads may share one. It stands between the judge and `meter`, which is set before use."""

    meter: CostMeter

    def __init__(
        self, choice: JudgeChoice, prices: Path | None = None, *, grades: bool = False
    ) -> None:
        """Checks the name, the key, the price and the rubric. Sends nothing.

        With `grades`, it is a grader of free text.
        """
        self.needed: Decimal | None = None
        """What a request would have reserved, once the budget has lacked it."""
        self.fault: str | None = None
        self._turn, self._unanswered = _Turn(), 0
        self._role = GRADER if grades else "judge"
        self.judging = Grading(choice, self, prices) if grades else open_judge(choice, self, prices)

    @property
    def stopped(self) -> bool:
        return self.needed is not None or self.fault is not None

    def ask(
        self, verdict: Verdict, output: Path, item: Item | Foreign, *, again: bool
    ) -> Verdict | None:
        """None if the judge was not asked. `again` says that an earlier command got no answer."""
        judged = None
        for pause in (0, *PAUSES):
            if self.stopped:
                break
            time.sleep(pause)
            self._turn.lacked, self._turn.turned_away = None, False
            try:
                settled = self._settle(verdict, output, item)
            except JudgeHaltedError as error:
                self.fault = str(error)
                break
            record = settled.reading.get("judge")
            if record and (record["requests"] or record["cached"]):
                judged = settled
            self.needed = self._turn.lacked or self.needed
            if judged is None or is_final(judged) or not self._turn.turned_away:
                break
        # Old failures come up in every command, and must not bar the way to the rest for good.
        if judged and self.needed is None and (is_final(judged) or not again):
            self._count(judged)
        return judged

    def reserve(self, worst: Decimal, purpose: str, /) -> int | None:
        charge = self.meter.reserve(worst, purpose)
        self._turn.lacked, self._turn.reserved = worst if charge is None else None, worst
        return charge

    def settle(self, charge: int, cost: Decimal | None, /) -> None:
        self.meter.settle(charge, cost)
        reserved = self._turn.reserved
        self._turn.turned_away |= cost == 0 and reserved > 0
        if cost is not None and cost > reserved:
            self.fault = (
                f"a request to the {self._role} cost {dollars(cost)}, above the "
                f"{dollars(reserved)} that was reserved; correct its price with "
                f"--{self._role}-price"
            )

    def _settle(self, verdict: Verdict, output: Path, item: Item | Foreign) -> Verdict:
        if isinstance(item, Item):
            return self.judging.settle(verdict, output, item)
        assert not isinstance(self.judging, Grading)  # A question always has its item.
        return self.judging.settle(verdict, output, None, item.brief())

    def _count(self, judged: Verdict) -> None:
        self._unanswered = 0 if is_final(judged) else self._unanswered + 1
        if self._unanswered >= UNANSWERED_TO_STOP:
            self.fault = self.fault or (
                f"the {self._role} gave no usable answer for {UNANSWERED_TO_STOP} outputs in a "
                f"row, the last with: {judged.reason}"
            )


def is_final(judged: Verdict) -> bool:
    """False if a vote is missing that could still decide it."""
    return judged.outcome != "undecided" or bool(judged.reading["judge"]["complete"])
