"""One model's results by level, ability, number of tries and gate."""

from __future__ import annotations

from collections.abc import Iterator

from ..bench.stats.entry import Entry
from ..bench.stats.interval import Count
from ..bench.stats.pass_at_k import for_most
from ..bench.stats.task_results import Group, TaskResults, unscored
from ..bench.tally import ALL_LEVELS
from ..tasks.table import ABILITIES
from . import figures
from .questions import groups_table
from .text import filled_table

Rows = Iterator[dict[str, str]]


def details(entry: Entry) -> Iterator[list[str]]:
    """Tables under their titles. One that would be empty is left out."""
    tasks = [results for results in entry.tasks.values() if results.whole.items]
    if lines := groups_table([results for results in tasks if results.whole.answers]):
        yield ["By level, type and frame", *(f"  {line}" for line in lines)]
    drawn = [results for results in tasks if not results.whole.answers]
    sections = (
        ("By level", 2, [row for results in drawn for row in _levels(results)]),
        ("By factor", 3, [row for results in drawn for row in _factors(results)]),
        ("By ability", 2, list(_abilities(entry))),
        ("With several tries", 1, [row for results in tasks for row in _tries(results)]),
        ("Failures by gate", 3, [row for results in tasks for row in _gates(results)]),
    )
    for title, words, rows in sections:
        if rows and tasks:
            yield [title, *(f"  {line}" for line in filled_table(rows, words=words))]


def _levels(results: TaskResults) -> Rows:
    groups: list[tuple[str, Group]] = list(results.levels.items())
    if len(groups) > 1:
        groups.append((ALL_LEVELS, results.whole))
    for level, group in groups:
        yield {"task": results.task, "level": level, **_cells(results, group)}


def _factors(results: TaskResults) -> Rows:
    for (name, value), group in results.factors.items():
        yield {"task": results.task, "factor": name, "value": value, **_cells(results, group)}


def _cells(results: TaskResults, group: Group) -> dict[str, str]:
    gated, count = group.gated if group.measured else None, unscored(group.counts)
    has_progress = results.has_progress and group.measured
    return {
        "items": f"{group.items:,}",
        "samples": f"{group.counts.total():,}",
        "unscored": f"{count:,}" if count else figures.NOTHING,
        "score": figures.score(gated),
        "95% interval": figures.interval(gated),
        "outcome only": figures.score(group.outcome_only) if gated else figures.NOTHING,
        "progress": figures.score(group.progress) if has_progress else figures.NOTHING,
    }


def _abilities(entry: Entry) -> Rows:
    for ability in ABILITIES:
        summary = entry.ability(ability)
        yield {
            "ability": ability,
            "tasks": ", ".join(summary.tasks) or "none",
            "score": figures.score(summary.gated),
            "95% interval": figures.interval(summary.gated),
            "chance": figures.chance(summary.answers and summary.answers.chance),
        }


def _tries(results: TaskResults) -> Rows:
    if not results.whole.measured:
        return
    row = {"task": results.task}
    for k, items, estimate in for_most(results.passes.values()):
        some = f" ({items:,} of {results.whole.items:,} items)" * (items < results.whole.items)
        row[f"pass@{k}"] = figures.score(estimate) + some
    yield row
    if results.chances:
        tries = (k for k, _, _ in for_most(results.passes.values()))
        chances = {f"pass@{k}": figures.chance(results.chance_at(k)) for k in tries}
        yield {"task": f"{results.task}, chance", **chances}


def _gates(results: TaskResults) -> Rows:
    for name, gate in results.gates.items():
        yield {
            "task": results.task,
            "gate": figures.gate_name(name, gate),
            "kind": gate.kind,
            "verdicts": f"{gate.among_all.samples:,}",
            "failed": _rate(gate.among_all),
            "attempts": f"{gate.among_attempts.samples:,}",
            "attempts failed": _rate(gate.among_attempts),
        }


def _rate(failures: Count) -> str:
    return figures.percent(failures.share) if failures.samples else figures.NOTHING
