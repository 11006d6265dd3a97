"""A report as JSON. Shares run from 0 to 1, and money is exact decimal text."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from decimal import Decimal
from typing import Final

from ..bench.contender import Spending
from ..bench.results import STATUSES, Status
from ..bench.stats.answers import Answers, Chance
from ..bench.stats.comparison import Comparison, Finding
from ..bench.stats.entry import Cost, Entry, Summary
from ..bench.stats.groups import GroupScore, mean_by_accuracy, mean_over_types
from ..bench.stats.interval import ALPHA, Count, Estimate
from ..bench.stats.pass_at_k import pass_at_k
from ..bench.stats.ranking import Report
from ..bench.stats.task_results import GateFailures, Group, TaskResults, unscored
from ..bench.walk import storable
from ..core.money import digits
from ..tasks.table import ABILITIES
from .duels import duel_record

SCHEMA_VERSION: Final = 1
_GRADES: Final = {"right": True, "wrong": False, "open": None}

Record = dict[str, object]


def as_record(report: Report) -> Record:
    rankings = report.rankings
    return {
        "schema_version": SCHEMA_VERSION,
        "confidence": 1 - ALPHA,
        "runs": [
            {"folder": storable(str(folder)), "spending": spent and _spending(spent)}
            for folder, spent in report.runs.items()
        ],
        "models": [_model(entry) for ranking in rankings for entry in ranking.entries],
        "comparisons": [_comparison(c) for ranking in rankings for c in ranking.comparisons],
        "mismatches": [asdict(found) for ranking in rankings for found in ranking.mismatches],
        "judge_comparisons": [
            {"run": storable(str(folder)), **duel_record(duel)}
            for folder, duels in report.duels.items()
            for duel in duels
        ],
    }


def _spending(spent: Spending) -> Record:
    return {name: digits(amount) for name, amount in asdict(spent).items() if amount is not None}


def _model(entry: Entry) -> Record:
    abilities = {ability: entry.ability(ability) for ability in ABILITIES}
    judge = entry.contender.judge
    return {
        "label": entry.label,
        "name": entry.contender.name,
        "run": storable(str(entry.run)),
        "modality": entry.modality,
        "settings": entry.contender.settings if entry.contender.modality else None,
        "judge": judge and {"model": judge.model, "identity": judge.identity},
        "judge_only": entry.judge_only,
        **_summary(entry.summary()),
        "abilities": {
            ability: {
                "tasks": summary.tasks,
                "score": _estimate(summary.gated),
                **_chance(summary.answers and summary.answers.chance),
            }
            for ability, summary in abilities.items()
        },
        "tasks": {
            task: {**_summary(entry.summary([task])), **_task(results)}
            for task, results in entry.tasks.items()
        },
    }


def _summary(summary: Summary) -> Record:
    return {
        **_counts(summary.items, summary.counts),
        "not_bought": summary.not_bought,
        "score": _estimate(summary.gated),
        "outcome_only": _estimate(summary.outcome_only),
        "cost": summary.cost and _cost(summary.cost),
        **_answers(summary.answers),
    }


def _task(results: TaskResults) -> Record:
    tries = pass_at_k(results.passes.values()) if results.whole.measured else []
    return {
        "progress": _progress(results, results.whole),
        "attempts": results.attempts,
        "lacks_judge": results.whole.lacks_judge,
        "factors": [
            {"name": name, "value": value, **_level(results, group)}
            for (name, value), group in results.factors.items()
        ],
        "pass_at_k": [
            {"k": k, "items": items, "score": _estimate(estimate), **_chance(results.chance_at(k))}
            for k, items, estimate in tries
        ],
        "gates": {name: _gate(gate) for name, gate in results.gates.items()},
        "levels": {level: _level(results, group) for level, group in results.levels.items()},
        "versions": {part: sorted(used) for part, used in results.versions.items()},
        **_questions(results),
    }


def _questions(results: TaskResults) -> Record:
    if (sums := results.whole.answers) is None:
        return {}
    is_scored = results.whole.measured and sums.guessable.sure.items
    return {
        "score_where_chance": _estimate(sums.guessable.estimate() if is_scored else None),
        "mean_over_types": _mean(results, mean_over_types(results)),
        "mean_over_types_by_accuracy": _mean(results, mean_by_accuracy(results)),
        "graded": results.grading.decided,
        "disputed": results.grading.disputed,
        "graders": [
            {
                "model": model,
                **{name: its.said[said] for name, said in _GRADES.items()},
                "score": _estimate(its.score.estimate()),
            }
            for model, its in results.grading.by_grader.items()
        ],
    }


def _mean(results: TaskResults, mean: GroupScore | None) -> Record | None:
    if mean is None:
        return None
    return {"types": len(results.types), "score": _estimate(mean.score), **_answers(mean.answers)}


def _answers(answers: Answers | None) -> Record:
    if answers is None:
        return {}
    return {
        **_chance(answers.chance),
        "wrong": answers.wrong,
        "no_answer": answers.no_answer,
        "numeric_items": answers.numeric_items,
        "relative_accuracy": _estimate(answers.relative_accuracy),
        "model_labelled_items": answers.model_labelled,
    }


def _chance(chance: Chance | None) -> Record:
    return {"chance": chance._asdict()} if chance else {}


def _level(results: TaskResults, group: Group) -> Record:
    return {
        **_counts(group.items, group.counts),
        "score": _estimate(group.gated if group.measured else None),
        "outcome_only": _estimate(group.outcome_only if group.measured else None),
        "progress": _progress(results, group),
        **_answers(group.answer_figures),
    }


def _progress(results: TaskResults, group: Group) -> Record | None:
    return _estimate(group.progress if results.has_progress and group.measured else None)


def _counts(items: int, counts: Counter[Status]) -> Record:
    return {
        "items": items,
        "samples": counts.total(),
        "unscored": unscored(counts),
        "counts": {status: counts[status] for status in STATUSES},
    }


def _estimate(estimate: Estimate | None) -> Record | None:
    if estimate is None:
        return None
    return {**estimate.score._asdict(), "interval": estimate.interval._asdict()}


def _cost(cost: Cost) -> Record:
    per_pass = {"low": _money(cost.least_per_pass), "high": _money(cost.most_per_pass)}
    return {"total": digits(cost.total), "per_pass": per_pass}


def _money(amount: Decimal | None) -> str | None:
    return None if amount is None else digits(amount)


def _gate(gate: GateFailures) -> Record:
    return {
        "kind": gate.kind,
        "methods": sorted(gate.methods),
        **({"judges": sorted(gate.judges)} if gate.judges else {}),
        "all": _failures(gate.among_all),
        "attempts": _failures(gate.among_attempts),
    }


def _failures(count: Count) -> Record:
    return {
        "samples": count.samples,
        "failed": round(count.sure),
        "undecided": round(count.possible - count.sure),
        "failure_rate": count.share._asdict() if count.samples else None,
    }


def _comparison(comparison: Comparison) -> Record:
    return {
        "first": comparison.first.label,
        "second": comparison.second.label,
        "modality": comparison.first.modality,
        "items": {
            "common": comparison.common_items,
            "only_first": comparison.only_first,
            "only_second": comparison.only_second,
        },
        "findings": [_finding(comparison, finding) for finding in comparison.findings],
    }


def _finding(comparison: Comparison, finding: Finding) -> Record:
    gap, winner = finding.difference, comparison.winner(finding)
    return {
        "measure": finding.measure,
        "tasks": finding.tasks,
        "overall": finding.overall,
        "items": finding.items,
        "items_ahead": finding.ahead,
        "items_behind": finding.behind,
        "first": finding.first._asdict(),
        "second": finding.second._asdict(),
        **_chance(comparison.chance(finding)),
        "gap": _estimate(Estimate(gap.span, gap.interval)),
        "p_value": gap.p_value,
        "adjusted_p_value": finding.adjusted_p,
        "winner": winner and winner.label,
    }
