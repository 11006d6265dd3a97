"""What a verifier returns, and the rule that turns gates into an outcome."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Outcome = Literal["pass", "fail", "undecided"]
GateKind = Literal["integrity", "process", "outcome"]
Method = Literal["pixels", "ocr", "text", "judge"]
PuzzleSource = Literal["item", "input", "frame0"]
Metric = bool | int | float | None

_SCORES: dict[Outcome, float | None] = {"pass": 1.0, "fail": 0.0, "undecided": None}


class Gate(BaseModel):
    """One rule of a task. `passed` is None when the reader could not tell."""

    model_config = ConfigDict(frozen=True)

    name: str
    kind: GateKind
    passed: bool | None
    method: Method
    frame: int | None = None
    """The first offending frame, counted from 0 in display order."""
    reason: str = ""
    place: tuple[int, int] | None = None
    """Where the rule broke, as (x, y) in the pixels of that frame."""


class Verdict(BaseModel):
    """The gated result for one output."""

    model_config = ConfigDict(frozen=True)

    schema_version: int = 1
    task: str
    outcome: Outcome
    score: float | None
    frames_checked: int
    gates: list[Gate]
    metrics: dict[str, Metric] = Field(default_factory=dict)
    reading: dict[str, Any] = Field(default_factory=dict)
    reason: str = ""
    """Why the outcome is not a pass: the earliest failed gate, or the first undecided one."""
    puzzle_source: PuzzleSource = "item"
    """`frame0` warns that the model may have redrawn the puzzle it is judged against."""
    versions: dict[str, str] = Field(default_factory=dict)
    """The verifier, its settings and the libraries that can change a result."""

    @classmethod
    def from_gates(
        cls,
        task: str,
        gates: Sequence[Gate],
        *,
        frames_checked: int,
        metrics: Mapping[str, Metric] | None = None,
        reading: Mapping[str, Any] | None = None,
        puzzle_source: PuzzleSource = "item",
        versions: Mapping[str, str] | None = None,
    ) -> Verdict:
        """One failed gate fails, all passed passes, and anything else is undecided."""
        failed = [gate for gate in gates if gate.passed is False]
        unsure = [gate for gate in gates if gate.passed is None]
        outcome: Outcome
        if failed:
            outcome, reason = "fail", min(failed, key=lambda gate: gate.frame or 0).reason
        elif unsure or not gates:
            outcome, reason = "undecided", unsure[0].reason if unsure else "no gate applies"
        else:
            outcome, reason = "pass", ""
        return cls(
            task=task,
            outcome=outcome,
            score=_SCORES[outcome],
            frames_checked=frames_checked,
            gates=list(gates),
            metrics=dict(metrics or {}),
            reading=dict(reading or {}),
            reason=reason,
            puzzle_source=puzzle_source,
            versions=dict(versions or {}),
        )

    def gate(self, name: str) -> Gate:
        """The gate of that name. Raises KeyError if it does not apply to this output."""
        for gate in self.gates:
            if gate.name == name:
                return gate
        raise KeyError(name)
