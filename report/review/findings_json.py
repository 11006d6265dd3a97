"""The agreement as JSON. What is undefined is null."""

from __future__ import annotations

from typing import Any, Final

from ...bench.labels.agreement import Agreement, Comparison, Disagreement, differences
from ...bench.labels.correction import Corrected
from ...bench.labels.label import ANSWERS
from ...bench.labels.pairing import ERRORS, Rate
from ...bench.stats.interval import Estimate, Span
from .findings import worst_first

_SCHEMA_VERSION: Final = 1
_Record = dict[str, Any]


def agreement_record(agreement: Agreement) -> _Record:
    comparisons = agreement.comparisons
    return {
        "schema_version": _SCHEMA_VERSION,
        "outputs": agreement.outputs,
        "labelled": agreement.labelled,
        "reviewers": agreement.reviewers,
        "stale": agreement.stale,
        "not_blind": agreement.revealed,
        "scores": [_score(score) for score in agreement.scores],
        "with_verifier": [_with_verifier(one) for one in comparisons if len(one.reviewers) < 2],
        "between_reviewers": [
            {"reviewers": one.reviewers, **_paired(one)}
            for one in comparisons
            if len(one.reviewers) == 2
        ],
        "disagreements": [_disagreement(one) for one in worst_first(agreement.disagreements)],
    }


def _score(score: Corrected) -> _Record:
    estimates = {"verifier": _estimate(score.verifier), "corrected": _estimate(score.corrected)}
    return score._asdict() | estimates


def _with_verifier(comparison: Comparison) -> _Record:
    rates = {name: _rate(comparison.pairing.rate(name)) for name in ERRORS}
    return {"reviewer": next(iter(comparison.reviewers), None), **_paired(comparison), **rates}


def _paired(comparison: Comparison) -> _Record:
    pairing = comparison.pairing
    value, interval, caveat = pairing.kappa
    return {
        "task": comparison.scope.task,
        "gate": comparison.scope.gate,
        **({"judges": comparison.scope.judges} if comparison.scope.judges else {}),
        "counts": {a: {b: pairing.counts[a, b] for b in ANSWERS} for a in ANSWERS},
        "kappa": {
            "value": value,
            "interval": _span(interval),
            "caveat": caveat or None,
            "in_run": _estimate(pairing.kappa_in_run),
        },
    }


def _rate(rate: Rate) -> _Record:
    return {
        "count": rate.errors,
        "of": rate.among,
        "value": rate.errors / rate.among if rate.among else None,
        "interval": _span(rate.interval),
        "in_run": _estimate(rate.in_run),
    }


def _disagreement(disagreement: Disagreement) -> _Record:
    output, label = disagreement
    entry, row = output.copies[0]
    return {
        "item": row.item,
        "sample": row.sample,
        "model": entry.label,
        "output": row.output,
        "reviewer": label.reviewer,
        "verifier": output.outcome,
        "label": label.outcome,
        "gates": [gate for gate in differences(output, label) if gate],
        "note": label.note,
    }


def _estimate(estimate: Estimate | None) -> _Record | None:
    return estimate and {**estimate.score._asdict(), "interval": _span(estimate.interval)}


def _span(span: Span | None) -> _Record | None:
    return span and span._asdict()
