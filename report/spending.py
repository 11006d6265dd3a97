"""The end of a `bench` run in plain text: what has no verdict, the money, and why it stopped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Final

from ..bench.database import RESULTS_FILE
from ..bench.runs import Run
from ..core.errors import UnreadableError
from ..core.money import dollars
from .judging import describe_charges
from .text import counted, printable

_LISTED_CAUSES: Final = 12


def describe_broken(broken: Sequence[UnreadableError]) -> list[str]:
    left_out = [f"  {printable(error)}" for error in broken]
    heading = f"Items that cannot be read, and were left out ({len(broken):,}):"
    return [heading, *left_out, ""] if broken else []


def describe_unscored(run: Run) -> list[str]:
    """By cause, with one example each, since an outage gives thousands the same one."""
    counts: Counter[tuple[str, str, str]] = Counter()
    examples: dict[tuple[str, str, str], str] = {}
    for contender in run.contenders():
        for row in run.rows(contender):
            if row.status not in ("pass", "fail"):
                cause: tuple[str, str, str] = (contender.name, row.status, row.reason)
                counts[cause] += 1
                examples.setdefault(cause, row.output or f"{row.item} sample {row.sample}")
    if not counts:
        return []
    lines = [f"Samples without a score ({counts.total():,}); {RESULTS_FILE} has each:"]
    for cause, count in counts.most_common(_LISTED_CAUSES):
        model, status, reason = cause
        which = examples[cause] if count == 1 else f"{examples[cause]} and {count - 1:,} more"
        lines.append(printable(f"  {status}: {model}: {which}: {reason}"))
    if len(counts) > _LISTED_CAUSES:
        lines.append(f"  and {counted(len(counts) - _LISTED_CAUSES, 'further cause')}")
    return [*lines, ""]


def describe_spending(
    run: Run, *, needed: Decimal | None, precise: Sequence[str], unscored: bool
) -> Iterator[str]:
    spending = run.spending()
    assert spending is not None
    yield describe_charges(spending)
    if precise:
        yield f"The precision was reached for: {', '.join(precise)}."
        if unscored:
            yield "Samples without a score widen an interval beyond it, and more would not help."
    if needed is not None:
        yield (
            f"The budget ended the run: the next item can cost {dollars(needed)}. "
            "The same command with a higher --budget goes on."
        )
    open_ends = run.open_ends()
    if count := open_ends["waiting"]:
        yield f"The same command fetches {counted(count, 'paid job')}."
    if count := open_ends["begun"]:
        yield f"The same command goes on with {counted(count, 'sample')} left between two steps."
    if count := open_ends["free"]:
        yield f"The same command tries {counted(count, 'sample')} again that failed at no cost."
    if count := open_ends["lost"]:
        yield f"Charged, but without an output: {counted(count, 'sample')}. --resend pays again."
