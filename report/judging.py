"""The end of a command in plain text: what its judge did, and what is left for the next one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..bench.contender import Spending
from ..bench.judged.judgements import Judge, is_judgeable
from ..bench.runs import Run
from ..core.money import dollars
from .text import counted, printable

if TYPE_CHECKING:
    from ..bench.judged.referee import Referee


def describe_referee(referee: Referee[Any]) -> Iterator[str]:
    fates, judge, needed = referee.fates, referee.judge, referee.counsel.needed
    if judge.alone:
        yield "Judge only: navigation and physics are scored by its opinion, and not by pixels."
    kept = f", and its earlier word stands for {fates['kept']:,}" if fates["kept"] else ""
    yield printable(f"The judge {judge.model} ruled on {counted(fates['judged'], 'sample')}{kept}.")
    if count := fates["unanswered"]:
        yield f"It gave no usable answer for {counted(count, 'sample')}; a rerun asks again."
    for cause, count in referee.troubles.most_common():
        yield printable(f"It could not be shown {counted(count, 'output')}: {cause}.")
    if needed is not None:
        yield (
            f"The budget left {counted(fates['unasked'], 'sample')} unjudged, and so undecided: a "
            f"request can cost {dollars(needed)}. The same command with a higher --budget goes on."
        )
    elif count := fates["unasked"] + referee.backlog:
        yield f"It was not asked about {counted(count, 'sample')}."


def describe_absent_judges(run: Run) -> Iterator[str]:
    """For a command that named no judge: what earlier ones paid for is still there."""
    counting, aside, waiting = Counter[Judge](), Counter[Judge](), 0
    judgements = run.judgements
    for contender in run.contenders() if judgements.judges else ():
        for row in run.measured_rows(contender):
            said = judgements.of(row) if is_judgeable(row.task) else {}
            for judge in said:
                (counting if judge == contender.judge else aside)[judge] += 1
            is_open = row.status == "undecided" and is_judgeable(row.task)
            waiting += is_open and contender.judge is not None and contender.judge not in said
    for judge, count in counting.items():
        yield printable(
            f"No judge was asked. The stored word of {judge.model} counts for "
            f"{counted(count, 'sample')}."
        )
    if waiting:
        yield f"{counted(waiting, 'new or changed sample')} would need --judge and --budget."
    for judge, count in aside.items():
        flags = f"--judge {judge.model}{' --judge-only' * judge.alone}"
        yield printable(
            f"The run keeps {counted(count, 'judgement')} that these scores do not use. With the "
            f"same settings, `{flags}` brings them back at no cost."
        )


def describe_charges(spending: Spending) -> str:
    line = f"Charged {dollars(spending.charged)} of the budget of {dollars(spending.budget)}"
    if spending.judging is not None and spending.judging == spending.charged:
        line += ", all for judging"
    elif spending.judging is not None:
        generating = dollars(spending.charged - spending.judging)
        line += f" ({generating} for generating and {dollars(spending.judging)} for judging)"
    if spending.unknown:
        line += f", of which {dollars(spending.unknown)} is held for requests of unknown fate"
    return f"{line}."
