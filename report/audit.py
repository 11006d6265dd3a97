"""An audit as text, 80 columns wide. The totals come last, where the terminal stops."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Final

from ..bench.audit import UNDISTORTED, Audit, Cell, JudgeRecord, Rate, Result, Trial
from ..core.money import dollars
from ..tasks import cases
from .figures import NOTHING
from .text import counted, printable, table

_MARKS: Final[dict[Result, tuple[str, str]]] = {
    "false_pass": ("P", "false pass"),
    "error": ("E", "error"),
    "false_fail": ("F", "false fail"),
    "undecided": ("?", "undecided"),
    "other_gate": ("o", "failed only by another gate"),
    "sibling_gate": ("s", "failed only by a gate that also names it"),
    "right": (".", "right"),
}
"""Worst first."""
_WIDTH: Final = 80
_LISTED_MISSES: Final = 10


def describe_audit(audit: Audit) -> list[str]:
    title = f"Audit of {audit.task}, scored by {audit.scorer}, seed {audit.seed}"
    parts = [[printable(title)], *_matrix(audit), _misses(audit), *_rates(audit), _totals(audit)]
    return [line for part in parts if part for line in ("", *part)][1:]


def _matrix(audit: Audit) -> list[list[str]]:
    cells: list[Cell] = [*audit.cases, *audit.not_applicable, *_unasked(audit)]
    codes = _codes([UNDISTORTED, *cases.distortions()])
    columns = [name for name in codes if any(cell.distortion == name for cell in cells)]
    results: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for trial in audit.cases:
        results[trial.attempt, trial.distortion].append(trial.result)
    rows: list[list[str]] = []
    for gate in (None, *audit.gates):
        if attempts := dict.fromkeys(cell.attempt for cell in cells if cell.gate == gate):
            rows += [[""] * (len(columns) + 1), [gate or "honest", *(codes[c] for c in columns)]]
            rows += [[f"  {a}", *(_mark(results[a, c]) for c in columns)] for a in attempts]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [printable(" ".join(map(str.ljust, row, widths)).rstrip()) for row in rows[1:]]
    blank = "no such case, or not asked" if _unasked(audit) else "no such case"
    marks = [*(" ".join(mark) for mark in _MARKS.values()), f"{NOTHING} {blank}"]
    return [lines, _wrapped(f"{codes[c]} {c}" for c in columns), _wrapped(marks)]


def _codes(names: Iterable[str]) -> dict[str, str]:
    """Two letters each: the initials of two words, or else the first pair that is free."""
    codes: dict[str, str] = {}
    for name in names:
        pairs = (name[0] + letter for letter in name.partition("_")[2] + name[1:])
        codes[name] = next((pair for pair in pairs if pair not in codes.values()), name)
    return codes


def _mark(results: Sequence[Result]) -> str:
    """The worst result, and among repeats how many had it."""
    worst = next((result for result in _MARKS if result in results), None)
    if worst is None:
        return NOTHING
    is_counted = len(results) > 1 and worst != "right"
    return f"{_MARKS[worst][0]}{results.count(worst) if is_counted else ''}"


def _wrapped(entries: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(joined := f"{lines[-1]}   {entry}") <= _WIDTH:
            lines[-1] = joined
        else:
            lines.append(entry)
    return lines


def _misses(audit: Audit) -> list[str]:
    misses = sorted(audit.misses, key=lambda trial: list(_MARKS).index(trial.result))
    lines = [line for trial in misses[:_LISTED_MISSES] for line in _miss(trial)]
    if rest := misses[_LISTED_MISSES:]:
        lines.append(f"and {len(rest):,} more")
    return lines


def _miss(trial: Trial) -> list[str]:
    mark, what = _MARKS[trial.result]
    if failed := [name for name, passed in trial.gates.items() if passed is False]:
        what = f"failed by {', '.join(failed)}"
    reason = trial.reason if len(trial.reason) <= _WIDTH - 4 else f"{trial.reason[: _WIDTH - 7]}..."
    lines = [f"{mark} {trial.attempt} under {trial.distortion}: {what}", f"    {reason}"]
    return [printable(line) for line in lines if line.strip()]


def _rates(audit: Audit) -> list[list[str]]:
    planted = {name: gate for name, gate in audit.gates.items() if gate.false_pass.cases}
    others = [gate.other_gate for gate in planted.values()]
    faults = [(name, gate.false_pass) for name, gate in planted.items()]
    passes = _rate_rows("Faults", "passed", [*faults, ("all", audit.false_pass)])
    if any(trial.gates for trial in audit.cases):
        for row, count in zip(passes, ["other gate", *others, sum(others)], strict=True):
            row.append(count)
    honest = [(name, gate.false_fail) for name, gate in audit.gates.items() if gate.false_fail]
    fails = _rate_rows("Honest", "failed", [*honest, ("all", audit.false_fail)])
    tables = ((passes, audit.false_pass), (fails, audit.false_fail))
    return [table(rows, right=range(1, len(rows[0]))) for rows, rate in tables if rate.cases]


def _rate_rows(title: str, wrong: str, rates: Sequence[tuple[str, Rate]]) -> list[list[object]]:
    rows: list[list[object]] = [[title, "cases", wrong, "?", "E", "rate", "bound"]]
    for name, rate in rates:
        counts = (rate.cases, rate.wrong, rate.undecided, rate.errors)
        rows.append([name, *counts, f"{rate.rate or 0:.1%}", _up(rate.upper_bound)])
    return rows


def _totals(audit: Audit) -> list[str]:
    lines = [*_total("False passes", audit.false_pass), *_total("False fails", audit.false_fail)]
    if audit.false_fail.cases and all(t.result != "right" for t in audit.cases if not t.gate):
        lines.append("No honest attempt passed, so a fault that failed shows nothing.")
    if not cases.honest_attempts(audit.task):
        lines.append("This task has no honest attempt, so failing everything would look perfect.")
    if audit.judge:
        lines += _judge_lines(audit.judge)
    elif audit.cases and audit.false_pass.wrong == audit.false_pass.cases > 0:
        lines.append("Every fault passed. A command that prints no verdict passes by exiting 0.")
    if audit.not_applicable:
        lines.append(f"Not made: {counted(len(audit.not_applicable), 'case')} that cannot exist")
    if audit.misses:
        lines.append(f"Misses: {len(audit.misses):,}, each saved with a reproduce.sh")
    return [*lines, printable(f"Wrote {audit.folder}")]


def _unasked(audit: Audit) -> list[Cell]:
    return audit.judge.unasked if audit.judge else []


def _judge_lines(judge: JudgeRecord) -> list[str]:
    lines = [f"Spent: {dollars(Decimal(judge.spent))} of {dollars(Decimal(judge.budget))}"]
    if judge.unasked:
        why = judge.fault or "the budget ran out; cached replies are free next time"
        lines += [f"Not asked: {counted(len(judge.unasked), 'case')}, in no rate", f"  {why}"]
    return [printable(line) for line in (*lines, *(f"Warning: {w}" for w in judge.warnings))]


def _total(name: str, rate: Rate) -> list[str]:
    if not rate.cases:
        return [f"{name}: not measured"]
    share = f"{rate.wrong:,} of {rate.cases:,} ({rate.rate:.1%})"
    lines = [f"{name}: {share}, 95% upper bound {_up(rate.upper_bound)}"]
    if rate.undecided or rate.errors:
        unscored = f"{rate.undecided:,} undecided and {counted(rate.errors, 'error')}"
        lines.append(f"  or {_up(rate.worst_upper_bound)}, counting {unscored} as wrong")
    return lines


def _up(bound: float) -> str:
    """Rounded up, so that it is still a bound."""
    return f"{math.ceil(round(bound * 10_000, 6)) / 10_000:.2%}"
