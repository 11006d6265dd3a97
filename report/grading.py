"""Grading in plain text: what it would cost, and what each grader did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from ..bench.contender import Spending
from ..core.money import ZERO, dollars
from .text import counted, printable, table

if TYPE_CHECKING:
    from ..bench.judged.referee import Referee

NOTHING_OPEN: Final = (
    "The run has no free-text answer that its rules left undecided, so nothing is sent."
)


class Quote(NamedTuple):
    grader: str
    samples: int
    ungraded: int
    requests: int
    """Equal replies share one, and the cache spares others."""
    worst: Decimal


def describe_quotes(
    quotes: Sequence[Quote], spending: Spending | None, budget: Decimal | None
) -> list[str]:
    header = ("grader", "open samples", "not graded yet", "requests", "at most")
    rows = [(q.grader, *(f"{n:,}" for n in q[1:4]), dollars(q.worst)) for q in quotes]
    charged, worst = spending.charged if spending else ZERO, sum((q.worst for q in quotes), ZERO)
    lines = [*table([header, *rows], right=range(1, len(header))), ""]
    before = f", since the run has been charged {dollars(charged)} already" if charged else ""
    lines.append(f"A --budget of {dollars(charged + worst)} is sure to cover it{before}.")
    if budget is not None and worst and budget < charged + worst:
        lines.append(f"With {dollars(budget)}, some samples may stay undecided.")
    return lines


def describe_unkept(count: int) -> list[str]:
    line = (
        f"{counted(count, 'answer')} cannot be graded, since the run holds no copy. To add one, "
        "repeat the run's command; `score` needs --media."
    )
    return [line] if count else []


def describe_grader(referee: Referee[Any], fault: str) -> Iterator[str]:
    """`fault` is the commonest cause of an unusable grading."""
    fates, needed = referee.fates, referee.counsel.needed
    kept = f", and its earlier word stands for {fates['kept']:,}" if fates["kept"] else ""
    yield printable(f"{referee.judge.model} graded {counted(fates['judged'], 'sample')}{kept}.")
    if count := fates["unanswered"]:
        yield f"It gave no usable grading for {counted(count, 'sample')}; a rerun asks again."
        yield printable(f"  Most often, {fault}")
    for cause, count in referee.troubles.most_common():
        yield printable(f"It could not be shown {counted(count, 'answer')}: {cause}.")
    left = fates["unasked"] + referee.backlog
    if left and needed is not None:
        yield (
            f"The budget left {counted(left, 'sample')} ungraded: a request can cost "
            f"{dollars(needed)}. The same command with a higher --budget goes on. It covers all "
            "that the run has been charged."
        )
    elif left:
        yield f"It was not asked about {counted(left, 'sample')}."
