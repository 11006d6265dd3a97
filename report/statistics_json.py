"""A report as JSON. Shares run from 0 to 1, and money is exact decimal text."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from decimal import Decimal
from typing import Final

from ..bench.contender import Spending
from ..bench.results import STATUSES, Status
from ..bench.stats.comparison import Comparison, Finding
from ..bench.stats.entry import Cost, Entry, Summary
from ..bench.stats.interval import ALPHA, Count, Estimate
from ..bench.stats.pass_at_k import pass_at_k
from ..bench.stats.ranking import Report
from ..bench.stats.task_results import GateFailures, Group, TaskResults, unscored
from ..bench.walk import storable
from ..core.money import digits
from ..tasks.table import ABILITIES
from .duels import duel_record
from .figures_json import Record as Record
from .figures_json import answer_keys, chance_keys, estimate_record, question_keys
from .paper import paper_record
from .sets import set_record, unlike_record
from .strategy import strategy_keys

SCHEMA_VERSION: Final = 1


def as_record(report: Report) -> Record:
    rankings = report.rankings
    return {
        "schema_version": SCHEMA_VERSION,
        "confidence": 1 - ALPHA,
        "runs": [
            {"folder": storable(str(folder)), "spending": spent and _spending(spent)}
            for folder, spent in report.runs.items()
        ],
        "models": [
            {**_model(entry), "ranked": ranking.is_ranked}
            for ranking in rankings
            for entry in ranking.entries
        ],
        "comparisons": [_comparison(c) for ranking in rankings for c in ranking.comparisons],
        "mismatches": [asdict(found) for ranking in rankings for found in ranking.mismatches],
        "judge_comparisons": [
            {"run": storable(str(folder)), **duel_record(duel)}
            for folder, duels in report.duels.items()
            for duel in duels
        ],
        **({"paper": paper_record()} if report.with_paper else {}),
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
        "set": set_record(entry.sets),
        **_summary(entry.summary()),
        "abilities": {
            ability: {
                "tasks": summary.tasks,
                "score": estimate_record(summary.gated),
                **chance_keys(summary.answers and summary.answers.chance),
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
        "score": estimate_record(summary.gated),
        "outcome_only": estimate_record(summary.outcome_only),
        "cost": summary.cost and _cost(summary.cost),
        **answer_keys(summary.answers),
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
            {
                "k": k,
                "items": items,
                "score": estimate_record(estimate),
                **chance_keys(results.chance_at(k)),
            }
            for k, items, estimate in tries
        ],
        "gates": {name: _gate(gate) for name, gate in results.gates.items()},
        "levels": {level: _level(results, group) for level, group in results.levels.items()},
        "versions": {part: sorted(used) for part, used in results.versions.items()},
        **question_keys(results),
        **strategy_keys(results.strategy),
    }


def _level(results: TaskResults, group: Group) -> Record:
    return {
        **_counts(group.items, group.counts),
        "score": estimate_record(group.gated if group.measured else None),
        "outcome_only": estimate_record(group.outcome_only if group.measured else None),
        "progress": _progress(results, group),
        **answer_keys(group.answer_figures),
    }


def _progress(results: TaskResults, group: Group) -> Record | None:
    return estimate_record(group.progress if results.has_progress and group.measured else None)


def _counts(items: int, counts: Counter[Status]) -> Record:
    return {
        "items": items,
        "samples": counts.total(),
        "unscored": unscored(counts),
        "counts": {status: counts[status] for status in STATUSES},
    }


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
        "different_sets": [
            unlike_record(one, paired=comparison.on_identical) for one in comparison.unlike
        ],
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
        **chance_keys(comparison.chance(finding)),
        "gap": estimate_record(Estimate(gap.span, gap.interval)),
        "p_value": gap.p_value,
        "adjusted_p_value": finding.adjusted_p,
        "winner": winner and winner.label,
    }
