"""The table of single samples, which is too long for anything but CSV."""

from __future__ import annotations

from typing import Any, Final

from ...bench.results import Row
from ...bench.stats.entry import Entry
from ...bench.stats.sample import Sample
from .table import Value

SAMPLES_TABLE: Final = "samples"
SAMPLE_FIELDS: Final = (
    *("model", "modality", "task", "level", "item", "sample", "output", "status", "score"),
    *("failed_gates", "undecided_gates", "judged_gates", "first_failed_frame", "reason"),
)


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
