"""What a command would buy and could show, worked out before anything is spent."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from ...core.money import ZERO
from ..judged.judgements import is_judgeable
from .agenda import Agenda
from .entrant import Entrant
from .lineup import Lineup
from .standing import Sample, Standing


@dataclass
class Plan:
    """It takes every request at its worst case, and no task as stopped by its precision."""

    lineup: Lineup
    standing: Standing
    samples: int
    budget: Decimal | None
    charged: Decimal
    wanted: Counter[Entrant] = field(default_factory=Counter)
    """Samples."""
    requests: Counter[Entrant] = field(default_factory=Counter)
    """The most that are sent for them."""
    copies: int = 0
    """Of the samples, those that get a twin's output."""
    costs: dict[Entrant, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    to_judge: int = 0
    """Outputs, held or wanted, that the judge may have to see."""
    judging: Decimal = ZERO
    affordable: int = 0
    reached: dict[str, Counter[Entrant]] = field(default_factory=lambda: defaultdict(Counter))
    """By task: the samples that each model would hold when the budget ends."""

    @property
    def cost(self) -> Decimal:
        return sum(self.costs.values(), self.judging)

    def expect_judging(self, sample: Sample) -> None:
        if self.lineup.judge and is_judgeable(self.lineup.puzzles[sample.item].task):
            self.to_judge += 1
            self.judging += self.lineup.judging_cost(sample.entrant, sample.item)


def make_plan(
    lineup: Lineup,
    standing: Standing,
    *,
    samples: int,
    seed: int,
    budget: Decimal | None,
    charged: Decimal,
) -> Plan:
    plan = Plan(lineup, standing, samples, budget, charged)
    for sample in standing.bought:
        plan.reached[lineup.puzzles[sample.item].task][sample.entrant] += 1
    for held in standing.outputs:
        if held.job not in standing.settled:
            plan.expect_judging(held.sample)
    agenda = Agenda(lineup, standing, samples=samples, seed=seed)
    while turn := agenda.peek():
        agenda.take(turn)
        puzzle, entrants = lineup.puzzles[turn[0].item], [sample.entrant for sample in turn]
        plan.wanted.update(entrants)
        paying = standing.paying(lineup, turn)
        plan.copies += len(turn) - len(paying)
        for sample in paying:
            noted = standing.noted.get(sample)
            costs = standing.to_reserve(lineup, sample, noted.trace if noted else None)
            plan.requests[sample.entrant] += len(costs)
            plan.costs[sample.entrant] += sum(costs)
        for sample in turn:
            plan.expect_judging(sample)
        if budget is None or charged + plan.cost <= budget:
            plan.affordable += len(turn)
            plan.reached[puzzle.task].update(entrants)
    return plan
