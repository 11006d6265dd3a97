"""The agreement as titled tables, which the terminal and the page both show."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, NamedTuple

from ...bench.labels.agreement import Agreement, Comparison, Disagreement, Scope, differences
from ...bench.labels.pairing import Pairing, Rate
from ...bench.stats.interval import Estimate, Span
from .. import figures
from ..text import counted, printable, table

_RATES: Final = {
    "false_pass": "False passes, of those labelled fail",
    "false_fail": "False fails, of those labelled pass",
    "wrong_passes": "Wrong, of the verifier's passes",
    "wrong_fails": "Wrong, of the verifier's fails",
}
_KAPPA_HEADINGS: Final = ("agree", "left out", "kappa", "kappa in the run")
_DISAGREEMENTS_PRINTED: Final = 20


class Section(NamedTuple):
    title: str
    notes: list[str]
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]


def describe_agreement(agreement: Agreement) -> list[str]:
    lines = [printable(line) for line in overview(agreement)]
    for title, notes, headings, rows in [*sections(agreement), _disagreements(agreement)]:
        if rows:
            lines += ["", title, *(f"  {note}" for note in notes), ""]
            lines += [f"  {line}" for line in table([headings, *rows])]
    return lines


def overview(agreement: Agreement) -> list[str]:
    each = ", ".join(f"{name} {count:,}" for name, count in agreement.reviewers.items())
    whole = counted(agreement.outputs, "distinct output")
    lines = [f"Labelled: {agreement.labelled:,} of {whole}{f' ({each})' if each else ''}."]
    if agreement.revealed:
        changed = counted(agreement.revealed, "label")
        lines += [
            f"Not counted: {changed} given after the verdict was seen. Only blind ones count."
        ]
    if agreement.stale:
        stale = counted(agreement.stale, "stale label")
        lines += [
            f"Kept, but not counted: {stale}, whose output was replaced or has no verdict now."
        ]
    return lines


def sections(agreement: Agreement) -> list[Section]:
    """With one reviewer, the consensus would only repeat them."""
    is_alone = len(agreement.reviewers) == 1
    shown = [one for one in agreement.comparisons if one.reviewers or not is_alone]
    tasks = {one.scope.task for one in shown} - {None}
    outcomes = [one for one in shown if not one.scope.gate]
    outcomes = [one for one in outcomes if not one.scope.task or len(tasks) > 1]
    first = shown[0].reviewers if shown else ()
    gates = [one for one in shown if one.scope.gate]
    return [
        _scores(agreement),
        _errors(one for one in outcomes if not one.scope.task or one.reviewers == first),
        _kappas(outcomes),
        _gates(one for one in gates if one.reviewers == first or len(one.reviewers) == 2),
    ]


def _scores(agreement: Agreement) -> Section:
    notes = [
        "The score if everything were labelled, with its 95% interval for more such items.",
        "Unknown samples have no verdict, or no label on any like them. They make a range, as",
        '"cannot tell" does.',
    ]
    headings = ("model", "task", "samples", "labelled", "unknown", "verifier", "corrected")
    rows: list[tuple[str, ...]] = [
        (
            score.model,
            score.task or "mean",
            *(f"{count:,}" for count in (score.samples, score.labelled, score.unknown)),
            figures.score(score.verifier),
            _percent(score.corrected),
        )
        for score in agreement.scores
    ]
    return Section("Corrected score", notes, headings, rows)


def _gate_name(scope: Scope) -> str:
    judged = f" (judged by {', '.join(scope.judges)})" if scope.judges else ""
    return f"{scope.task} {scope.gate}{judged}"


def _errors(comparisons: Iterable[Comparison]) -> Section:
    notes = [
        "The queue favours rare verdicts, so a rate among the labelled is not the run's. The last",
        "column weighs each label by the samples that it stands for. Intervals are 95%.",
    ]
    rows: list[tuple[str, ...]] = [
        (_who(one), one.scope.task or "all", meaning, *_rate(one.pairing.rate(name)))
        if place == 0
        else ("", "", meaning, *_rate(one.pairing.rate(name)))
        for one in comparisons
        if len(one.reviewers) < 2
        for place, (name, meaning) in enumerate(_RATES.items())
    ]
    headings = ("between", "task", "rate", "count", "among the labelled", "in the run")
    return Section("The verifier's errors", notes, headings, rows)


def _kappas(comparisons: Iterable[Comparison]) -> Section:
    notes = [
        "Cohen's kappa on pass and fail, with its 95% interval. An output that either side could",
        "not decide is left out. The consensus is the majority of the reviewers who could tell.",
    ]
    rows = [(_who(one), one.scope.task or "all", *_kappa(one.pairing)) for one in comparisons]
    return Section("Agreement on the outcome", notes, ("between", "task", *_KAPPA_HEADINGS), rows)


def _gates(comparisons: Iterable[Comparison]) -> Section:
    def errors(one: Comparison) -> list[str]:
        names = ("false_pass", "false_fail")
        is_human = len(one.reviewers) == 2
        return [figures.NOTHING if is_human else _rate(one.pairing.rate(n))[0] for n in names]

    rows = [
        (_who(one), _gate_name(one.scope), *errors(one), *_kappa(one.pairing))
        for one in comparisons
    ]
    headings = ("between", "gate", "false passes", "false fails", *_KAPPA_HEADINGS)
    return Section("Agreement by gate", [], headings, rows)


def _disagreements(agreement: Agreement) -> Section:
    found = worst_first(agreement.disagreements)
    rest = len(found) - _DISAGREEMENTS_PRINTED
    rows = [disagreement_cells(one) for one in found[:_DISAGREEMENTS_PRINTED]]
    headings = ("output", "reviewer", "verifier", "label", "gates", "note")
    return Section("Disagreements", [f"--json has {rest:,} more."] * (rest > 0), headings, rows)


def worst_first(disagreements: Iterable[Disagreement]) -> list[Disagreement]:
    """False passes, then false fails, then those that differ only in a gate."""
    order = {("pass", "fail"): 0, ("fail", "pass"): 1}
    return sorted(disagreements, key=lambda d: order.get((d.output.outcome, d.label.outcome), 2))


def disagreement_cells(disagreement: Disagreement) -> tuple[str, ...]:
    output, label = disagreement
    name = output.copies[0].row.output or output.key.item
    gates = ", ".join(filter(None, differences(output, label)))
    return name, label.reviewer, output.outcome, label.outcome, gates, label.note


def _who(comparison: Comparison) -> str:
    names = comparison.reviewers or ("the consensus",)
    return " and ".join(names if len(names) == 2 else ("verifier", *names))


def _rate(rate: Rate) -> tuple[str, str, str]:
    count = f"{rate.errors:,} of {rate.among:,}"
    if rate.interval is None:
        return count, "undefined", "undefined"
    share = f"{rate.errors / rate.among:.1%} ({figures.percent(rate.interval)})"
    return count, share, _percent(rate.in_run) if rate.in_run else "undefined"


def _kappa(pairing: Pairing) -> tuple[str, ...]:
    (value, interval, caveat), in_run = pairing.kappa, pairing.kappa_in_run
    spelled = "undefined" if value is None else f"{value:z.2f}"
    return (
        f"{pairing.agreed:,} of {pairing.decided:,}",
        f"{pairing.counts.total() - pairing.decided:,}",
        f"{spelled} ({_decimals(interval) if interval else caveat})",
        _with_interval(*map(_decimals, in_run)) if in_run else figures.NOTHING,
    )


def _percent(estimate: Estimate) -> str:
    return _with_interval(*map(figures.percent, estimate))


def _with_interval(value: str, interval: str) -> str:
    return value if value == interval else f"{value} ({interval})"


def _decimals(span: Span) -> str:
    return " to ".join(dict.fromkeys(f"{end:z.2f}" for end in span))
