"""What a plan warns of before anything is spent, and which items it skips."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator

from ..bench.buying.entrant import Entrant
from ..bench.buying.lineup import Lineup
from ..bench.buying.plan import Plan
from ..bench.buying.template import uses_prompt
from ..bench.judged.judgements import is_judgeable, needs_judge
from ..core.errors import MissingEngineError
from ..core.money import dollars
from ..vision.people import check_installed
from .text import counted, printable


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


def _absent_extra(lineup: Lineup) -> Iterator[str]:
    """Only a dry run gets so far without it."""
    for finders in lineup.finders:
        try:
            check_installed(*finders)
        except MissingEngineError as error:
            yield str(error)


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
