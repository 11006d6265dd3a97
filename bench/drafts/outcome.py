"""What a `draft` command would do or has done, and what its folder holds, in numbers."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from ...core.money import ZERO
from ..budget import read_spending
from ..buying.brake import Brake
from .buyer import Buyer
from .clips import FoundClips
from .entry import State
from .store import DraftStore


@dataclass(frozen=True)
class DraftTally:
    states: Counter[tuple[str, State]] = field(default_factory=Counter)
    """By kind and state."""
    ordered: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    held: Counter[str] = field(default_factory=Counter)
    """Both by reason."""
    spent: Decimal = ZERO

    def count(self, state: State) -> int:
        return sum(count for (_, other), count in self.states.items() if other == state)


@dataclass
class DraftPlan:
    found: FoundClips
    warnings: list[str]
    questions: int = 0
    drafting: list[Decimal] = field(default_factory=list)
    testing: list[Decimal] = field(default_factory=list)
    """Both hold each request's worst cost."""
    spent: Decimal = ZERO


@dataclass
class DraftOutcome:
    found: FoundClips
    unfinished: int = 0
    """Clips that are still owed questions."""
    tally: DraftTally = field(default_factory=DraftTally)
    answered: int = 0
    unanswered: Counter[str] = field(default_factory=Counter)
    lost: int = 0
    needed: Decimal | None = None
    fault: str | None = None
    interrupted: bool = False

    def close(self, tally: DraftTally, buyer: Buyer, brake: Brake) -> None:
        self.tally, self.needed, self.lost = tally, buyer.needed, len(buyer.lost)
        self.answered, self.unanswered = buyer.answered, Counter(buyer.unanswered)
        self.fault, self.interrupted = brake.fault, brake.interrupted
        if buyer.unanswered and not buyer.answered:
            self.fault = self.fault or buyer.unanswered[-1]


def tally_of(store: DraftStore) -> DraftTally:
    with store.transaction(writes=False) as database:
        entries, spending = store.entries(), read_spending(database)
        return DraftTally(
            states=Counter((entry.draft.kind, entry.state) for entry in entries),
            ordered=store.orders_count(),
            dropped=Counter(one["reason"] for one in store.dropped()),
            held=Counter(entry.reason for entry in entries if entry.state == "held"),
            spent=spending.charged if spending else ZERO,
        )
