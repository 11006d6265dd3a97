"""What a run already holds for a command's models and puzzles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from ..results import Status
from ..trace import STAGES, Trace
from .entrant import Entrant, Identity
from .lineup import Lineup, Quote


class Sample(NamedTuple):
    entrant: Entrant
    item: str
    number: int


class Ticket(NamedTuple):
    """A request that was sent."""

    job: int
    sample: Sample
    stem: str
    """Where its output goes, from the run folder and without the extension."""
    reserved: Decimal
    remote: str | None = None
    counts: bool = True
    """False if its puzzle has changed or gone: its output is kept, but not verified."""
    trace: Trace | None = None
    """If it is a step of a strategy."""

    @property
    def is_last(self) -> bool:
        return self.trace is None or self.trace.is_last


class Noted(NamedTuple):
    """The last step of a sample that has its reply."""

    trace: Trace
    reply: str
    """The file, from the run folder."""


class Held(NamedTuple):
    """An output in the run folder, with the result that it was last given."""

    job: int
    sample: Sample
    output: str
    checked_under: str | None = None
    status: Status | None = None


@dataclass
class Standing:
    bought: set[Sample] = field(default_factory=set)
    """Not to be sent again."""
    tried: set[Sample] = field(default_factory=set)
    """To be sent again: the last try was free, or the user asked."""
    outputs: list[Held] = field(default_factory=list)
    unscored: list[tuple[Sample, Status]] = field(default_factory=list)
    """Bought, and ended without an output."""
    open_jobs: list[Ticket] = field(default_factory=list)
    outdated: dict[int, bool] = field(default_factory=dict)
    """The jobs whose puzzle has changed, or changed back, since the last command."""
    floors: dict[Entrant, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    """The dearest request that ever cost more than was reserved for it."""
    settled: set[int] = field(default_factory=set)
    """The jobs whose output the command's judge need not see."""
    resent: int = 0
    """Samples that are to be paid for a second time."""
    earlier: list[Identity] = field(default_factory=list)
    """The models and settings that the run has met."""
    stranded: int = 0
    """Jobs that wait to be fetched by a command with other models or settings."""
    noted: dict[Sample, Noted] = field(default_factory=dict)
    """Where each sample goes on from, of those that were left between two steps."""
    answered: set[Sample] = field(default_factory=set)
    """Those for which the run has a twin's output."""

    def to_reserve(self, lineup: Lineup, sample: Sample, after: Trace | None) -> list[Decimal]:
        """For each request that a sample may need after that step, or from its start."""
        quote = _quote(lineup, sample)
        costs = quote.costs[STAGES[after.step] + 1 :] if after else quote.costs
        return [self.least_reservation(sample.entrant, cost) for cost in costs]

    def paying(self, lineup: Lineup, samples: Sequence[Sample]) -> list[Sample]:
        """Those of one item's samples that are not sure to get a copy of a twin's output."""
        payers: list[Sample] = []
        for sample in samples:
            likeness = _quote(lineup, sample).likeness
            is_second = any(
                sample.entrant.is_twin(one.entrant.identity, likeness)
                and _quote(lineup, one).likeness == likeness
                for one in payers
            )
            if not (is_second or sample in self.answered):
                payers.append(sample)
        return payers

    def least_reservation(self, entrant: Entrant, estimate: Decimal) -> Decimal:
        return estimate if entrant.spec.price is not None else max(estimate, self.floors[entrant])


def _quote(lineup: Lineup, sample: Sample) -> Quote:
    quote = lineup.quote(sample.entrant, lineup.puzzles[sample.item])
    assert quote is not None
    return quote
