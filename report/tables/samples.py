"""The table of single samples, which is too long for anything but CSV."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Final

from ...bench.factors import FRAME, TYPE, Factors
from ...bench.question_facts import QuestionFacts
from ...bench.results import Row
from ...bench.stats.entry import Entry
from ...bench.stats.sample import Sample
from .table import Value

SAMPLES_TABLE: Final = "samples"
SAMPLE_FIELDS: Final = (
    *("model", "modality", "task", "level", "item", "sample", "output", "status", "score"),
    *("failed_gates", "undecided_gates", "judged_gates", "first_failed_frame", "reason"),
)
QUESTION_FIELDS: Final = (
    TYPE,
    FRAME,
    "labels",
    "chance",
    "answered",
    "answer",
    "relative_accuracy",
)
"""After the others, in a report of questions."""
_NEGATIVE: Final = re.compile(r"-(0|[1-9][0-9]*)(\.[0-9]+)?")
MOST_LISTED: Final = 256
"""Of a list's own columns. JSON rows could each bring new ones, and square the table's size."""


def sample_record(
    entry: Entry, row: Row, sample: Sample, verdict: dict[str, Any] | None
) -> list[Value]:
    gates = verdict["gates"] if verdict else ()
    frames = [g["frame"] for g in gates if g["passed"] is False and g.get("frame") is not None]
    judged = [gate.name for gate in sample.gates if gate.method == "judge"]
    return [
        *(entry.label, entry.modality, row.task, row.level, row.item, row.sample, row.output),
        row.status,
        verdict["score"] if verdict else None,
        " ".join(gate.name for gate in sample.gates if gate.passed is False),
        " ".join(gate.name for gate in sample.gates if gate.passed is None),
        " ".join([*judged, f"({sample.judge})"] if sample.judge else judged),
        min(frames, default=None),
        row.reason,
    ]


def question_record(
    sample: Sample, factors: Factors, facts: QuestionFacts | None, verdict: dict[str, Any] | None
) -> list[Value]:
    groups: list[Value] = [dict(factors).get(name) for name in (TYPE, FRAME)]
    if facts is None:
        return [*groups, *[None] * (len(QUESTION_FIELDS) - len(groups))]
    answer = verdict["reading"].get("answer") if verdict else None
    return [
        *(*groups, facts.labels, facts.chance),
        not sample.has_no_answer if verdict else None,
        ", ".join(map(str, answer)) if isinstance(answer, list) else answer,
        sample.relative_accuracy,
    ]


def listed_fields(columns: Sequence[str]) -> tuple[str, ...]:
    """A list's own `score` must not pass for ours."""
    ours = {*SAMPLE_FIELDS, *QUESTION_FIELDS}
    return tuple(f"list: {name}" if name.casefold() in ours else name for name in columns)


def listed_record(row: Row, columns: Sequence[str]) -> list[Value]:
    held = json.loads(row.origin.columns or "{}")
    return [_listed(held.get(name)) for name in columns]


def _listed(value: object) -> Value:
    if value is None or type(value) is int:
        return value
    # As text, a negative number would be marked as a formula.
    if isinstance(value, float) or (isinstance(value, str) and _NEGATIVE.fullmatch(value)):
        return Decimal(str(value))
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="backslashreplace").decode()
