"""How statistics are spelled in a table's cell."""

from __future__ import annotations

from collections.abc import Callable
from decimal import ROUND_CEILING, Decimal
from typing import Final

from ..bench.stats.answers import Answers, Chance
from ..bench.stats.entry import Cost
from ..bench.stats.interval import Estimate, Span
from ..bench.stats.task_results import GateFailures
from ..core.money import dollars
from .text import NOTHING as NOTHING

NOT_MEASURED: Final = "not measured"
_CENT: Final = Decimal("0.01")
_SMALLEST_P: Final = 0.001


def percent(span: Span) -> str:
    return _range(span, "{:.1%}".format)


def points(span: Span) -> str:
    return _range(span, lambda gap: f"{100 * gap:+z.1f}")


def score(estimate: Estimate | None) -> str:
    return percent(estimate.score) if estimate else NOT_MEASURED


def interval(estimate: Estimate | None) -> str:
    return percent(estimate.interval) if estimate else NOTHING


def chance(of: Chance | None) -> str:
    if of is None:
        return NOTHING
    if of.value is None:
        return "none"
    return f"{of.value:.1%}" + f" ({of.items:,} of {of.of:,} items)" * of.is_partial


def accuracy(answers: Answers | None) -> str:
    return score(answers.relative_accuracy) if answers and answers.numeric_items else NOTHING


def gate_name(name: str, gate: GateFailures) -> str:
    return f"{name} ({judged_by(gate)})" if "judge" in gate.methods else name


def judged_by(gate: GateFailures) -> str:
    if not gate.judges and gate.among_all.possible > gate.among_all.sure:
        return "left for a judge"
    return f"judged by {', '.join(sorted(gate.judges)) or 'a model'}"


def p_value(p: float) -> str:
    return f"<{_SMALLEST_P}" if p < _SMALLEST_P else f"{p:.3f}"


def per_pass(cost: Cost | None) -> str:
    if cost is None:
        return NOTHING
    if cost.least_per_pass is None:
        return "no pass"
    least = rounded(cost.least_per_pass)
    if cost.most_per_pass is None:
        return f"{least} or more"
    most = rounded(cost.most_per_pass)
    return least if least == most else f"{least} to {most}"


def rounded(amount: Decimal) -> str:
    """Up to the cent, or to two digits that count."""
    step = min(_CENT, Decimal(1).scaleb(amount.adjusted() - 1))
    return dollars(amount.quantize(step, ROUND_CEILING))


def _range(span: Span, spell: Callable[[float], str]) -> str:
    low, high = map(spell, span)
    return low if low == high else f"{low} to {high}"
