"""Two judges, or a judge and the pixels, side by side: as rows, as text and as JSON."""

from __future__ import annotations

from typing import Final

from ..bench.judged.agreement import PIXELS, Answers, Dispute, Duel, Errors
from ..bench.labels.formulas import Kappa
from . import figures
from .text import counted, filled_table, printable

_LISTED_DISPUTES: Final = 10
_REVERSED: Final = {"pass": "fail", "fail": "pass"}


def duel_title(duel: Duel) -> str:
    rival = "the pixels" if duel.second == PIXELS else duel.second
    return f"{'Grader' if duel.of_graders else 'Judge'} {duel.first} against {rival}"


def duel_lede(duel: Duel) -> str:
    if duel.second == PIXELS:
        return "Where pixels decided. A false pass is the judge's pass of what they failed."
    role = "graders" if duel.of_graders else "judges"
    return f"Where both were asked. Two {role} can agree and both be wrong."


def duel_rows(duel: Duel) -> list[dict[str, str]]:
    return [
        {"task": task or "all", "gate": gate or "outcome", **_cells(duel, answers)}
        for task, gate, answers in duel.lines()
    ]


def dispute_sentence(duel: Duel, dispute: Dispute) -> str:
    who = "the judge" if duel.second == PIXELS else "the first"
    parts = []
    for said, verb in (("pass", "passes"), ("fail", "fails")):
        if gates := [gate or "the output" for gate, one in dispute.first.items() if one == said]:
            parts.append(f"{verb} {', '.join(gates)}")
    return f"only {who} {' and '.join(parts)}"


def describe_duel(duel: Duel) -> list[str]:
    lines = [duel_lede(duel), *filled_table(duel_rows(duel), words=2)]
    if disputes := duel.disputes:
        lines += ["", f"They disagree on {counted(len(disputes), 'output')}:"]
    lines += [
        printable(f"  {dispute.row.output}: {dispute_sentence(duel, dispute)}")
        for dispute in disputes[:_LISTED_DISPUTES]
    ]
    if rest := disputes[_LISTED_DISPUTES:]:
        lines.append(f"  and {len(rest):,} more, which --json lists")
    return lines


def duel_record(duel: Duel) -> dict[str, object]:
    return {
        "first": duel.first,
        "second": duel.second,
        **({"graders": True} if duel.of_graders else {}),
        "scopes": [
            {"task": task, "gate": gate, **_answers_record(duel, answers)}
            for task, gate, answers in duel.lines()
        ],
        "disagreements": [
            {
                "model": model,
                "task": row.task,
                "item": row.item,
                "output": row.output,
                "answers": [
                    {"gate": gate, "first": said, "second": _REVERSED[said]}
                    for gate, said in first.items()
                ],
            }
            for model, row, first in duel.disputes
        ],
    }


def _cells(duel: Duel, answers: Answers) -> dict[str, str]:
    cells = {
        "outputs": f"{answers.total():,}",
        "undecided": f"{answers.total() - answers.decided:,}",
        "agree": f"{answers.agreed:,} of {answers.decided:,}",
    }
    if duel.second == PIXELS:
        cells["false passes"] = _rate(answers.errors("pass", "fail"))
        cells["false fails"] = _rate(answers.errors("fail", "pass"))
    else:
        cells["only first passes"] = f"{answers['pass', 'fail']:,}"
        cells["only second passes"] = f"{answers['fail', 'pass']:,}"
    return {**cells, "kappa (95% interval)": _kappa(answers.kappa)}


def _rate(errors: Errors) -> str:
    if errors.interval is None:
        return figures.NOTHING
    return f"{errors.wrong:,} of {errors.among:,} ({figures.percent(errors.interval)})"


def _kappa(kappa: Kappa) -> str:
    if kappa.value is None:
        return "undefined"
    ends = kappa.interval
    return f"{kappa.value:z.2f}" + (f" ({ends.low:z.2f} to {ends.high:z.2f})" if ends else "")


def _answers_record(duel: Duel, answers: Answers) -> dict[str, object]:
    value, interval, caveat = answers.kappa
    record: dict[str, object] = {
        "outputs": answers.total(),
        "decided": answers.decided,
        "agreed": answers.agreed,
        "counts": {f"{first}/{second}": n for (first, second), n in sorted(answers.items())},
        "kappa": {"value": value, "interval": interval and interval._asdict(), "caveat": caveat},
    }
    if duel.second == PIXELS:
        record["false_pass"] = _errors_record(answers.errors("pass", "fail"))
        record["false_fail"] = _errors_record(answers.errors("fail", "pass"))
    return record


def _errors_record(errors: Errors) -> dict[str, object]:
    return {**errors._asdict(), "interval": errors.interval and errors.interval._asdict()}
