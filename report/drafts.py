"""What `framegate draft` prints."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Final, get_args

from ..bench.drafts.clips import FoundClips
from ..bench.drafts.entry import State
from ..bench.drafts.items import ITEMS_FOLDER
from ..bench.drafts.outcome import DraftOutcome, DraftPlan, DraftTally
from ..core.money import ZERO, dollars
from ..rubrics.drafting.templates import KINDS
from .text import counted, printable, table

_STATES: Final[tuple[State, ...]] = get_args(State)
_MOST_REASONS: Final = 8


def describe_draft_plan(plan: DraftPlan, budget: Decimal | None) -> Iterator[str]:
    yield from _clips(plan.found)
    stages = {f"Drafting {counted(plan.questions, 'question')}": plan.drafting}
    stages |= {"Blind tests": plan.testing, "In all": plan.drafting + plan.testing}
    rows = [(name, f"{len(each):,}", dollars(sum(each, ZERO))) for name, each in stages.items()]
    yield from table([("", "requests, at most", "cost, at most"), *rows], right=(1, 2))
    if plan.spent:
        yield f"The folder has spent {dollars(plan.spent)}, which counts against its budget."
    if budget is not None and plan.spent + sum(stages["In all"], ZERO) > budget:
        yield f"A budget of {dollars(budget)} may end before the work does."
    yield "This was a dry run, and nothing was sent."


def describe_drafts(outcome: DraftOutcome, budget: Decimal, out: Path) -> Iterator[str]:
    tally = outcome.tally
    yield from _clips(outcome.found)
    if tally.states:
        yield from _states(tally)
    if tally.ordered:
        kept, dropped = tally.states.total(), tally.dropped.total()
        yield f"Asked for {counted(tally.ordered, 'question')}: kept {kept:,}, dropped {dropped:,}."
        yield from _reasons(tally.dropped)
    if removed := tally.count("removed"):
        yield f"Removed {removed:,} that the blind test solved without the clip."
    if tally.held:
        yield f"Held {tally.held.total():,} back. A later command or --blind-model may test them:"
        yield from _reasons(tally.held)
    if outcome.unanswered:
        yield f"{counted(outcome.unanswered.total(), 'request')} got no reply:"
        yield from _reasons(outcome.unanswered)
    if outcome.lost:
        yield f"Charged with no reply: {counted(outcome.lost, 'request')}. --resend pays again."
    if outcome.unfinished:
        yield f"Not drafted in full yet: {counted(outcome.unfinished, 'clip')}."
    yield f"Spent {dollars(tally.spent)} of {dollars(budget)}."
    if outcome.needed is not None:
        least = dollars(tally.spent + outcome.needed)
        yield f"The budget has ended. The same command goes on with a --budget of at least {least}."
    if tally.count("waiting"):
        yield f"Approve them with: framegate review {printable(shlex.quote(str(out)))}"
    if tally.count("approved"):
        yield f"The approved ones are items in {printable(out / ITEMS_FOLDER)}"


def _clips(found: FoundClips) -> Iterator[str]:
    for name, cause in found.unreadable.items():
        yield printable(f"Unreadable: {name}: {cause}")
    clips = len(found.paths.keys() - found.unreadable.keys()) - found.copies
    passed_over = {"repeated clip": found.copies, "other file": found.others}
    others = " and ".join(counted(count, noun) for noun, count in passed_over.items() if count)
    yield f"Found {counted(clips, 'clip')}{others and f', and passed over {others}'}."


def _states(tally: DraftTally) -> list[str]:
    rows = [(kind, *(tally.states[kind, state] for state in _STATES)) for kind in KINDS]
    lines = [("", *_STATES), *(row for row in rows if any(row[1:]))]
    return table([*lines, ("all", *map(tally.count, _STATES))], right=range(1, len(_STATES) + 1))


def _reasons(counts: Counter[str]) -> Iterator[str]:
    commonest = counts.most_common(_MOST_REASONS)
    yield from (f"  {count:,}: {printable(reason)}" for reason, count in commonest)
    if rest := counts.total() - sum(count for _, count in commonest):
        yield f"  {rest:,}: other reasons"
