"""What `framegate convert` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Final, get_args

from ..bench.converting.conversion import Conversion
from ..bench.converting.folder import LISTING_FILE
from ..bench.converting.outcome import ConversionOutcome
from ..core.money import ZERO, dollars
from ..generators.questions.converting import AnswerType
from .conversion_listing import reasons_of
from .text import counted, printable, table

_MOST_NAMED: Final = 20
"""The listing has them all."""


def describe_conversion_plan(
    plan: ConversionOutcome, budget: Decimal | None, *, has_model: bool
) -> Iterator[str]:
    def stage(one: Conversion) -> str:
        if one.item:
            return "done"
        return "by rules" if one.is_ready else "left" if one.reading.type == "other" else "by model"

    yield from _table(plan, stage, ("done", "by rules", "by model", "left"))
    yield from _passed_over(plan, "would be copied")
    worst = sum(plan.worst, ZERO)
    if has_model:
        yield f"At most {counted(len(plan.worst), 'request')}, for at most {dollars(worst)}."
    if plan.spent:
        yield f"The folder has spent {dollars(plan.spent)}, which counts against its budget."
    if budget is not None and plan.spent + worst > budget:
        yield f"A budget of {dollars(budget)} may end before the work does."
    yield "This was a dry run, and nothing was sent."


def describe_conversion(
    outcome: ConversionOutcome, budget: Decimal | None, out: Path
) -> Iterator[str]:
    def stage(one: Conversion) -> str:
        if one.item is None:
            return "not converted"
        return "by model" if "converted_by" in one.item.settings else "by rules"

    yield from _table(outcome, stage, ("by rules", "by model", "not converted"))
    left = [one for one in outcome.conversions if not one.item]
    for one in left[:_MOST_NAMED]:
        yield printable(f'Not converted: "{one.source.question.text}": {reasons_of(one)[-1]}')
    if len(left) > _MOST_NAMED:
        yield f"Not converted: {len(left) - _MOST_NAMED:,} more."
    yield from _passed_over(outcome, "copied")
    if budget is None and any(one.reading.type == "descriptive" for one in left):
        yield "Give --model and --budget to convert the descriptions."
    if outcome.lost:
        yield f"Charged with no reply: {counted(outcome.lost, 'request')}. --resend pays again."
    if budget is not None:
        yield f"Spent {dollars(outcome.spent)} of {dollars(budget)}."
    if outcome.needed is not None:
        least = dollars(outcome.spent + outcome.needed)
        yield f"The budget has ended. The same command goes on with a --budget of at least {least}."
    yield f"Check them in {printable(out / LISTING_FILE)}"


def _table(
    outcome: ConversionOutcome, stage: Callable[[Conversion], str], stages: tuple[str, ...]
) -> list[str]:
    counts = Counter((one.reading.type, stage(one)) for one in outcome.conversions)
    if not counts:
        return ["There is no open question."]
    rows = [(type, *(counts[type, name] for name in stages)) for type in get_args(AnswerType)]
    return table([("", *stages), *(row for row in rows if any(row[1:]))], right=range(1, 5))


def _passed_over(outcome: ConversionOutcome, copied: str) -> Iterator[str]:
    yield from (printable(f"Unreadable: {problem}") for problem in outcome.sources.unreadable)
    if outcome.choices:
        yield f"Multiple choice already, and {copied}: {counted(len(outcome.choices), 'question')}."
    if outcome.sources.others:
        yield f"Passed over {counted(outcome.sources.others, 'item')} of other tasks."
    if outcome.strangers:
        yield (
            f"Warning: the folder also holds {counted(len(outcome.strangers), 'item')} from other "
            f"questions, or from earlier wordings. {LISTING_FILE} names them."
        )
