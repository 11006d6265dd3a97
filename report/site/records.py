"""The figures as the page gets them: each with its text and the number of samples behind it.

The page draws these and works none out. Names are values and never keys, so any name is safe.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final
from urllib.parse import urlencode

from ...bench.judged.agreement import Duel
from ...bench.question_facts import is_question
from ...bench.results import STATUSES, Status
from ...bench.stats.comparison import Comparison, Finding
from ...bench.stats.entry import Entry, Summary
from ...bench.stats.interval import Count
from ...bench.stats.pass_at_k import for_most
from ...bench.stats.ranking import Ranking
from ...bench.stats.task_results import GateFailures, Group, TaskResults
from ...core.money import dollars
from ...tasks.table import ABILITIES, TASKS
from .. import figures
from ..comparisons import warnings
from ..duels import dispute_sentence, duel_lede, duel_rows, duel_title
from ..figures_json import Record
from ..questions import group_labels
from ..scores import sample_notes
from ..statistics import ranking_title
from ..tables.columns import cost_per_pass
from ..text import counted, printable
from .figures import answers_record, figure_record, question_records

_LISTED_DISPUTES: Final = 200


def ranking_record(ranking: Ranking) -> Record:
    entries = ranking.entries
    tasks = _in_order({task for entry in entries for task in entry.tasks}, list(TASKS))
    return {
        "title": ranking_title(ranking),
        "modality": ranking.modality,
        "tasks": [_outline(task, entries) for task in tasks],
        "models": [_model(entry) for entry in entries],
        "frontier": [entry.label for entry in ranking.frontier],
        "isRanked": ranking.is_ranked,
        "comparisons": [_comparison(comparison) for comparison in ranking.comparisons],
        "notes": [note for entry in entries for note in sample_notes(entry)],
        "warnings": list(warnings(ranking)),
    }


def duel_view(duel: Duel, where: str) -> Record:
    """For the template, which writes it out as a plain table."""
    rows = duel_rows(duel)
    return {
        "title": printable(duel_title(duel) + where),
        "lede": duel_lede(duel),
        "header": list(rows[0]),
        "rows": [list(row.values()) for row in rows],
        "disputed": len(duel.disputes) and counted(len(duel.disputes), "output"),
        "disputes": [
            {
                "output": printable(dispute.row.output),
                "link": f"#samples?{urlencode({'q': printable(dispute.row.output)})}",
                "sentence": dispute_sentence(duel, dispute),
            }
            for dispute in duel.disputes[:_LISTED_DISPUTES]
        ],
        "more": max(len(duel.disputes) - _LISTED_DISPUTES, 0),
    }


def _outline(task: str, entries: Sequence[Entry]) -> Record:
    groups = group_labels(entries, task) if is_question(task) else None
    return {
        "name": task,
        "levels": _level_names(task, entries),
        **({"groups": groups} if groups else {}),
    }


def _level_names(task: str, entries: Sequence[Entry]) -> list[str]:
    known = TASKS[task].levels if task in TASKS else ()
    used = {level for e in entries if task in e.tasks for level in e.tasks[task].levels}
    return _in_order(used, known)


def _in_order(names: set[str], known: Sequence[str]) -> list[str]:
    return [*(name for name in known if name in names), *sorted(names - set(known))]


def _model(entry: Entry) -> Record:
    abilities = [(name, entry.ability(name)) for name in ABILITIES]
    return {
        "label": entry.label,
        "run": entry.run.as_posix(),
        **_summary(entry.summary()),
        "tasks": [
            {"name": task, **_summary(entry.summary([task])), **_task(entry.tasks[task])}
            for task in _in_order(set(entry.tasks), list(TASKS))
        ],
        "abilities": [
            {"name": name, "tasks": of.tasks, "score": _summary_score(of)} for name, of in abilities
        ],
    }


def _summary_score(summary: Summary) -> Record:
    return figure_record(
        summary.gated, summary.counts.total(), summary.answers and summary.answers.chance
    )


def _summary(summary: Summary) -> Record:
    samples = summary.counts.total()
    return {
        "items": summary.items,
        "counts": _counts(summary.counts),
        "score": _summary_score(summary),
        "outcomeOnly": figure_record(summary.outcome_only, samples),
        "cost": _cost(summary),
        **answers_record(summary.answers),
    }


def _cost(summary: Summary) -> Record | None:
    if summary.cost is None or (each := summary.cost_per_sample) is None:
        return None
    return {
        "each": float(each),
        "perSample": figures.rounded(each),
        "total": dollars(summary.cost.total),
        "perPass": cost_per_pass(summary),
    }


def _task(results: TaskResults) -> Record:
    items, whole = results.passes.values(), results.whole
    progress = whole.progress if whole.measured else None
    return {
        "progress": figure_record(progress, whole.counts.total()) if results.has_progress else None,
        "levels": [{"name": name, "score": _score(of)} for name, of in results.levels.items()],
        "factors": [
            {"name": ": ".join(factor), "score": _score(of)}
            for factor, of in results.factors.items()
            if not whole.answers  # A question's are among its groups.
        ],
        "gates": [_gate(name, gate) for name, gate in results.gates.items()],
        "tries": [
            {"k": k, "score": figure_record(estimate, samples, results.chance_at(k))}
            for k, _, estimate in (for_most(items) if whole.measured else ())
            for samples in [sum(item.samples for item in items if item.samples >= k)]
        ],
        **(question_records(results) if whole.answers else {}),
    }


def _score(group: Group) -> Record:
    chance = (answers := group.answer_figures) and answers.chance
    return figure_record(group.gated if group.measured else None, group.counts.total(), chance)


def _counts(counts: Counter[Status]) -> list[tuple[Status, int]]:
    return [(status, counts[status]) for status in STATUSES if counts[status]]


def _gate(name: str, gate: GateFailures) -> Record:
    return {
        "name": name,
        "kind": gate.kind,
        "judged": "judge" in gate.methods and figures.judged_by(gate),
        "verdicts": _failures(gate.among_all),
        "attempts": _failures(gate.among_attempts),
    }


def _failures(count: Count) -> Record | None:
    if not count.samples:
        return None
    return {
        "text": figures.percent(count.share),
        "span": count.share,
        "samples": count.samples,
        "failed": round(count.sure),
        "undecided": round(count.possible - count.sure),
    }


def _comparison(comparison: Comparison) -> Record:
    return {
        "first": comparison.first.label,
        "second": comparison.second.label,
        "refused": comparison.refused,
        "findings": [_finding(comparison, finding) for finding in comparison.findings],
    }


def _finding(comparison: Comparison, finding: Finding) -> Record:
    gap, winner = finding.difference, comparison.winner(finding)
    return {
        "measure": finding.measure,
        "tasks": finding.tasks,
        "overall": finding.overall,
        "items": finding.items,
        "gap": {
            "text": figures.points(gap.span),
            "intervalText": figures.points(gap.interval),
            "span": gap.span,
            "interval": gap.interval,
            "samples": finding.samples,
        },
        "p": figures.p_value(finding.adjusted_p),
        "winner": winner and winner.label,
    }
