"""One verdict as a short table of its gates."""

from __future__ import annotations

from typing import Final

from ..core.verdict import Gate, Verdict
from .text import counted, printable, table

_RESULTS: Final = {True: "pass", False: "FAIL", None: "undecided"}
_FRAME0_NOTE: Final = (
    "The puzzle was read from frame 0, which the model may have redrawn. "
    "Give the original with --input."
)
_NO_PUZZLE_NOTE: Final = (
    "All of this picture was taken as the model's own work. Give the puzzle with --input."
)


def describe_verdict(name: object, verdict: Verdict) -> list[str]:
    extent = f", {counted(verdict.frames_checked, 'frame')}" if verdict.frames_checked else ""
    rows = [
        (
            gate_label(gate, with_frame=False),
            _RESULTS[gate.passed],
            "" if gate.frame is None else gate.frame,
            gate.reason,
        )
        for gate in verdict.gates
    ]
    lines = [f"{verdict.outcome.upper()}  {printable(name)} ({verdict.task}{extent})", ""]
    lines += table([("gate", "result", "frame", "reason"), *rows], right={2})
    if verdict.puzzle_source == "frame0":
        is_all_output = verdict.frames_checked == 1 and verdict.task in ("sudoku", "math")
        lines += ["", _NO_PUZZLE_NOTE if is_all_output else _FRAME0_NOTE]
    if note := verdict.reading.get("note"):
        lines += ["", printable(note)]
    if verdict.outcome == "pass" and verdict.reading.get("start_inferred"):
        x, y = verdict.reading["start"]
        lines += [
            "",
            f"The mark at ({x:.0f}, {y:.0f}) was taken as the start. --agent names another.",
        ]
    return lines


def describe_failure(verdict: Verdict) -> list[str]:
    """A line for each gate that did not pass, the earliest first."""
    gates = [gate for gate in verdict.gates if gate.passed is not True]
    return [
        f"{gate_label(gate)}: {gate.reason}"
        for gate in sorted(gates, key=lambda gate: gate.frame or 0)
    ]


def gate_label(gate: Gate, *, with_frame: bool = True) -> str:
    judged = " (judged)" if gate.method == "judge" else ""
    frame = f", frame {gate.frame}" if with_frame and gate.frame is not None else ""
    return f"{gate.name}{judged}{frame}"
