"""What an audit found: each case, and the rates of error with their bounds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, Literal

from pydantic import BaseModel, ConfigDict

from ..core.verdict import Outcome
from .stats.bound import upper_bound

Result = Literal[
    "right", "false_pass", "false_fail", "other_gate", "sibling_gate", "undecided", "error"
]
"""`sibling_gate` is a fault that only an alternative to its gate failed, which is no miss."""
UNDISTORTED: Final = "none"


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Cell(_Record):
    """One place in the matrix. Its number and the seed give `make_case` the same case again."""

    attempt: str
    distortion: str
    gate: str | None
    """The gate that must fail. None for an honest attempt."""
    number: int


class Trial(Cell):
    """A case that was scored."""

    result: Result
    reason: str = ""
    gates: dict[str, bool | None] = {}
    """Those of the task's gates that the scorer reported."""
    folder: str | None = None
    """Where a miss is saved."""

    @property
    def is_miss(self) -> bool:
        return self.result not in ("right", "sibling_gate")


class Rate(_Record):
    cases: int
    """All that were planted, whatever became of them."""
    wrong: int
    undecided: int
    errors: int
    rate: float | None
    """None if there are no cases."""
    upper_bound: float
    worst_upper_bound: float
    """If every undecided case and every error were wrong too."""

    @classmethod
    def of(cls, results: Iterable[Result], wrong: Result) -> Rate:
        seen = list(results)
        count, undecided, errors = seen.count(wrong), seen.count("undecided"), seen.count("error")
        return cls(
            cases=len(seen),
            wrong=count,
            undecided=undecided,
            errors=errors,
            rate=count / len(seen) if seen else None,
            upper_bound=upper_bound(count, len(seen)),
            worst_upper_bound=upper_bound(count + undecided + errors, len(seen)),
        )


class GateRates(_Record):
    false_pass: Rate
    """Of the faults that were planted for this gate."""
    other_gate: int
    """Those of them that only some other gate failed."""
    false_fail: Rate | None
    """Of the honest cases, by what this gate said. None if the scorer never reported it."""


class Unasked(Cell):
    """A case that a judge never saw."""


class JudgeRecord(_Record):
    model: str
    identity: str
    budget: str
    spent: str
    """Dollars, as decimal text."""
    unasked: list[Cell]
    """Left when the budget or a fault stopped it. In no denominator."""
    fault: str | None
    warnings: list[str]


class Audit(_Record):
    """How a scorer did on attempts whose right verdict is known."""

    schema_version: int = 1
    task: str
    scorer: str
    seed: int
    versions: dict[str, str]
    """Of the task's own verifier, if that is the scorer."""
    false_pass: Rate
    false_fail: Rate
    gates: dict[str, GateRates]
    cases: list[Trial]
    not_applicable: list[Cell]
    """What the task cannot make, such as a still at a lower frame rate. In no denominator."""
    folder: str | None
    """Where the misses are saved."""
    judge: JudgeRecord | None = None
    """If a judge was on trial."""

    @property
    def misses(self) -> list[Trial]:
        """Every case that did not get the right verdict for a right reason."""
        return [trial for trial in self.cases if trial.is_miss]


def result_of(
    outcome: Outcome | Literal["error"], gates: Mapping[str, bool | None], wanted: Sequence[str]
) -> Result:
    """`wanted` is the fault's gate and then its alternatives. An honest attempt has none."""
    if outcome in ("undecided", "error"):
        return outcome
    if not wanted:
        return "right" if outcome == "pass" else "false_fail"
    if outcome == "pass":
        return "false_pass"
    if not gates or gates.get(wanted[0]) is False:
        return "right"
    return "sibling_gate" if any(gates.get(gate) is False for gate in wanted) else "other_gate"


def false_passes(trials: Iterable[Trial]) -> Rate:
    return Rate.of((trial.result for trial in trials if trial.gate), "false_pass")


def false_fails(trials: Iterable[Trial]) -> Rate:
    return Rate.of((trial.result for trial in trials if not trial.gate), "false_fail")


def gate_rates(trials: Sequence[Trial], gate: str) -> GateRates:
    planted = [trial for trial in trials if trial.gate == gate]
    honest = [_by_gate(trial, gate) for trial in trials if not trial.gate]
    is_reported = any(gate in trial.gates for trial in trials)
    return GateRates(
        false_pass=false_passes(planted),
        other_gate=sum(trial.result in ("other_gate", "sibling_gate") for trial in planted),
        false_fail=Rate.of(honest, "false_fail") if is_reported else None,
    )


def _by_gate(honest: Trial, gate: str) -> Result:
    if honest.result == "error":
        return "error"
    passed = honest.gates.get(gate, True)  # A gate that does not apply is left out.
    return "undecided" if passed is None else "right" if passed else "false_fail"
