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
from ..bench.buying.template import PLAIN, uses_prompt
from ..bench.judged.judgements import is_judgeable, needs_judge
from ..bench.stats.power import POWER, smallest_difference
from ..core.errors import MissingEngineError
from ..core.money import dollars
from ..vision.people import check_installed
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
            f"With no spare camera, all-views asks what views does, so {plan.copies:,} of the "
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


def describe_skipped(lineup: Lineup) -> list[str]:
    skips = [f"  {printable(skip)}" for skip in _skips(lineup)]
    return ["Not asked, and counted in no score:", *skips, ""] if skips else []


def plan_warnings(plan: Plan) -> Iterator[str]:
    """Each once, though a model's variants all give it."""
    return iter(dict.fromkeys(_warnings(plan)))


def _skips(lineup: Lineup) -> Iterator[str]:
    for (entrant, task, cause), count in lineup.skipped.items():
        yield f"{entrant.name} skips {counted(count, f'{task} item')}: {cause}"


def _warnings(plan: Plan) -> Iterator[str]:
    lineup, standing = plan.lineup, plan.standing
    for entrant in lineup.entrants:
        yield from entrant.profile.warnings
        yield from _low_price(plan, entrant)
        yield from _misfit_prompts(plan, entrant)
        yield from _short_clips(plan, entrant)
        yield from _changed_settings(plan, entrant)
        if entrant.spec.frames and "pictures" not in entrant.profile.takes:
            yield f"{entrant.spec.name} is sent no frames of a clip, so it ignores --frames"
        if not uses_prompt(entrant.template):
            yield f"the template for {entrant.name} has no {{prompt}}, so no item's own is sent"
    yield from _skips(lineup)
    yield from _absent_extra(lineup)
    yield from _misfit_judge(plan)
    yield from (f"an item is left out: {error}" for error in lineup.broken)
    if edited := sum(puzzle.edited for puzzle in lineup.puzzles.values()):
        yield f"the prompt.txt of {counted(edited, 'item')} was edited, and is sent as it stands"
    if outdated := sum(standing.outdated.values()):
        yield (
            f"the prompt or picture behind {counted(outdated, 'earlier request')} has changed; "
            "their outputs are kept, but no longer count, and are bought anew"
        )
    if resent := standing.resent:
        yield f"--resend pays a second time for {counted(resent, 'sample')}"
    if standing.stranded:
        yield (
            f"{counted(standing.stranded, 'paid job')} of other models or settings wait to be "
            "fetched; run their command again before the provider deletes them"
        )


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


def _absent_extra(lineup: Lineup) -> Iterator[str]:
    """Only a dry run gets so far without it."""
    for finders in lineup.finders:
        try:
            check_installed(*finders)
        except MissingEngineError as error:
            yield str(error)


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


def _misfit_judge(plan: Plan) -> Iterator[str]:
    judge, tasks = plan.lineup.judge, plan.lineup.tasks
    if judge and not any(map(is_judgeable, tasks)):
        yield f"none of these tasks is ever judged, so {judge.choice.model} is not asked"
    if not judge and (lacking := ", ".join(filter(needs_judge, tasks))):
        yield (
            f"only a judge can pass a clip of {lacking}; without --judge these are bought, but "
            "not measured until the command is repeated with one"
        )


def _low_price(plan: Plan, entrant: Entrant) -> Iterator[str]:
    given, listed = entrant.spec.price, plan.lineup.list_prices.get(entrant)
    if given is not None and listed is not None and given < listed:
        yield (
            f"{entrant.name} is charged at your --price of {dollars(given)}, but by the table a "
            f"request can cost {dollars(listed)}; if so, the bill can pass the budget"
        )


def _misfit_prompts(plan: Plan, entrant: Entrant) -> Iterator[str]:
    origins = Counter(plan.lineup.puzzles[item].edited_from for item in plan.lineup.quotes(entrant))
    for origin, count in origins.items():
        if origin not in (None, modality := entrant.profile.modality):
            yield (
                f"the edited prompt.txt of {counted(count, 'item')} began as the {origin} prompt, "
                f"but {entrant.name} needs the {modality} prompt; start from `generate --prompt "
                f"{modality}`, or use --prompt-template"
            )


def _short_clips(plan: Plan, entrant: Entrant) -> Iterator[str]:
    if frames := entrant.profile.frames:
        taken = (plan.lineup.puzzles[item] for item in plan.lineup.quotes(entrant))
        long = [puzzle for puzzle in taken if puzzle.frames_needed > frames]
        for task, count in sorted(Counter(puzzle.task for puzzle in long).items()):
            most = max(puzzle.frames_needed for puzzle in long if puzzle.task == task)
            yield (
                f"a step-by-step solution of {counted(count, f'{task} item')} cannot fit in the "
                f"{frames} frames of {entrant.name}; the longest needs {most}: raise --duration"
            )


def _changed_settings(plan: Plan, entrant: Entrant) -> Iterator[str]:
    namesakes = [earlier for earlier in plan.standing.earlier if earlier[0] == entrant.name]
    if namesakes and entrant.identity not in namesakes:
        old, new = (
            {"modality": modality, **json.loads(settings)}
            for _, modality, settings in (namesakes[-1], entrant.identity)
        )
        changed = ", ".join(name for name in {**old, **new} if old.get(name) != new.get(name))
        yield (
            f"the run has {entrant.name} under other settings ({changed}), so none of those "
            "outputs is reused, and the two are reported apart"
        )
