"""A plan in plain text: what would be sent, what it can cost, and what it could show."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import comb
from typing import Final

from ..bench.buying.entrant import Entrant
from ..bench.buying.lineup import Lineup
from ..bench.buying.plan import Plan
from ..bench.buying.template import PLAIN
from ..bench.stats.power import POWER, smallest_difference
from ..core.money import dollars
from . import figures
from .text import counted, printable, table

_READING_AID: Final = (
    "Samples are counted for each model. The smallest difference is the least gap between two",
    f"models' scores that the samples within budget would detect {POWER:.0%} of the time.",
)


def describe_plan(plan: Plan) -> list[str]:
    return [*_models(plan), "", *_tasks(plan), "", *_READING_AID, "", plan_cost(plan)]


def plan_cost(plan: Plan) -> str:
    wanted, held = plan.wanted.total(), len(plan.standing.bought)
    requests = plan.requests.total()
    has_steps = requests > wanted - plan.copies
    sent = f"{'Up to ' * has_steps}{counted(requests, 'request')}"
    lines = [f"{sent} to send, for at most {dollars(plan.cost)}."]
    if plan.copies:
        lines.append(
            f"Where two entrants ask the same, one pays, so {plan.copies:,} of the "
            f"{wanted:,} samples are free copies."
        )
    if (judge := plan.lineup.judge) and plan.to_judge:
        spared = "" if judge.choice.only else "; those that pixels decide are free"
        lines.append(
            f"That includes {dollars(plan.judging)} for judging up to "
            f"{counted(plan.to_judge, 'output')}{spared}."
        )
    if held or plan.charged:
        lines.append(
            f"The run holds {counted(held, 'sample')} and is charged {dollars(plan.charged)}."
        )
    if plan.budget is not None and wanted:
        some = f"{plan.affordable:,}" if requests == wanted else counted(plan.affordable, "sample")
        covered = "them all" if plan.affordable == wanted else f"{some} at that price"
        lines.append(f"The budget of {dollars(plan.budget)} covers {covered}.")
    return " ".join(lines)


def _models(plan: Plan) -> list[str]:
    rows: list[tuple[str, ...]] = []
    for entrant in plan.lineup.entrants:
        quotes = plan.lineup.quotes(entrant).values()
        each = _range([cost for quote in quotes for cost in quote.costs])
        wanted, total = f"{plan.requests[entrant]:,}", dollars(plan.costs[entrant])
        rows.append((entrant.name, entrant.profile.modality, wanted, each, total))
    if (judge := plan.lineup.judge) and plan.to_judge:
        requests = plan.to_judge * judge.choice.votes
        each, total = f"about {figures.rounded(plan.judging / requests)}", dollars(plan.judging)
        rows.append((judge.choice.model, "judgements", f"{requests:,}", each, total))
    header = ("model", "makes", "requests", "each at most", "in all at most")
    settings = [f"{entrant.name}: {_settings(entrant)}" for entrant in plan.lineup.entrants]
    settings += [line for one in plan.lineup.entrants for line in _steps(plan.lineup, one)]
    return [*table([header, *rows], right=(2, 3, 4)), "", *map(printable, settings)]


def _range(costs: Sequence[Decimal]) -> str:
    return " to ".join(map(dollars, sorted({min(costs), max(costs)})))


def _steps(lineup: Lineup, entrant: Entrant) -> Iterator[str]:
    if stepped := [one.costs for one in lineup.quotes(entrant).values() if len(one.costs) > 1]:
        target, graph, answer = map(_range, zip(*stepped, strict=True))
        yield (
            f"{entrant.name}: a sample takes up to three requests, and at most {target} for the "
            f"target, {graph} for the graph and {answer} for the answer"
        )


def _settings(entrant: Entrant) -> str:
    settings = json.loads(entrant.identity[2])
    if entrant.template == PLAIN:
        del settings["template"]
    parts = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in settings.items()]
    if sizes := entrant.profile.sizes:
        parts.append(f"input padded to {' or '.join(f'{w}x{h}' for w, h in sizes)}")
    return ", ".join(parts) or "no settings"


def _tasks(plan: Plan) -> list[str]:
    entrants = plan.lineup.entrants
    sizes = Counter(puzzle.task for puzzle in plan.lineup.puzzles.values())
    rivals = Counter(entrant.profile.modality for entrant in entrants)
    pairs = max(sum(comb(count, 2) for count in rivals.values()), 1)
    rows = []
    for task, items in sorted(sizes.items()):
        skippers = {skip.entrant for skip in plan.lineup.skipped if skip.task == task}
        takers = [entrant for entrant in entrants if entrant not in skippers] or entrants
        samples = min(plan.reached[task][entrant] for entrant in takers)
        gap = smallest_difference(items, samples, comparisons=pairs * len(sizes))
        shown = "too few samples" if gap is None else f"{100 * gap:.1f} points"
        rows.append((task, f"{items:,}", f"{items * plan.samples:,}", f"{samples:,}", shown))
    header = ("task", "items", "samples", "within budget", "smallest difference")
    return table([header, *rows], right=range(1, len(header)))
