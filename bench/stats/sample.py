"""The little that statistics need from one stored result."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, Final, NamedTuple, TypeVar

from ...core.item import Modality
from ...core.verdict import GateKind, Method
from ...tasks.table import TASKS
from ..judged.graders import Grade
from ..matching import CLIP_SUFFIXES, PICTURE_SUFFIXES
from ..question_facts import is_question
from ..results import Row, Status
from ..trace import Trace
from .interval import FAILED, PASSED, UNSCORED, Count, count_of

_SUFFIXES: Final[dict[str, Modality]] = {
    **dict.fromkeys(CLIP_SUFFIXES, "video"),
    **dict.fromkeys(PICTURE_SUFFIXES, "image"),
    **dict.fromkeys((".txt", ".md"), "text"),
}

_OWN_RATE: Final = "judge_fps"
"""It follows each clip's length, so it is no version to compare."""

_T = TypeVar("_T")


class GateResult(NamedTuple):
    name: str
    kind: GateKind
    method: Method
    passed: bool | None


@dataclass(frozen=True, slots=True)
class Sample:
    status: Status
    modality: Modality | None
    """None if there is no output to tell by."""
    outcome: Count = UNSCORED
    """By the outcome gates alone."""
    progress: Count = UNSCORED
    attempted: bool = False
    is_still: bool = False
    gates: tuple[GateResult, ...] = ()
    versions: tuple[tuple[str, str], ...] = ()
    judge: str | None = None
    """The model that was asked about it."""
    has_no_answer: bool = False
    """It is a reply to a question, and failed for holding no answer."""
    relative_accuracy: float | None = None
    grades: tuple[Grade, ...] = ()
    trace: Trace | None = None
    groups: tuple[tuple[str, str], ...] = ()

    @property
    def is_ruled(self) -> bool:
        return any(gate.method == "judge" and gate.passed is not None for gate in self.gates)


def sample_of(row: Row) -> Sample:
    trace = Trace.model_validate_json(row.trace) if row.trace else None
    if row.verdict is None:
        return Sample(
            row.status, _modality(row.output, frames=0), trace=trace, groups=row.origin.groups
        )
    verdict = json.loads(row.verdict)
    task, frames = TASKS.get(row.task), verdict["frames_checked"]
    gates = tuple(
        GateResult(gate["name"], gate["kind"], gate["method"], gate["passed"])
        for gate in verdict["gates"]
    )
    grades = verdict["reading"].get("graders", ()) if is_question(row.task) else ()
    own = (_OWN_RATE, "judge") if grades else (_OWN_RATE,)  # Who graded may differ by reply.
    answered = verdict["metrics"].get("answered")
    return Sample(
        status=row.status,
        modality=_modality(row.output, frames),
        outcome=_outcome(row.status, gates),
        progress=_progress(row.status, verdict["metrics"].get(task and task.progress)),
        attempted=row.status == "pass" or task is None or task.attempted(verdict),
        is_still=frames == 1,
        gates=_shared(gates),
        versions=_shared(tuple(v for v in verdict["versions"].items() if v[0] not in own)),
        judge=verdict["versions"].get("judge"),
        has_no_answer=is_question(row.task) and row.status == "fail" and answered is False,
        relative_accuracy=verdict["metrics"].get("relative_accuracy"),
        grades=tuple(Grade(**grade) for grade in grades),
        trace=trace,
        groups=row.origin.groups,
    )


@lru_cache(maxsize=1024)
def _shared(value: _T) -> _T:
    """One copy of what most verdicts have in common, since an item may have very many."""
    return value


def _modality(output: str | None, frames: int) -> Modality | None:
    """The name goes before a single frame, so that one short clip is still a video model's."""
    if frames > 1:
        return "video"
    return _SUFFIXES.get(PurePosixPath(output or "").suffix.lower(), "image" if frames else None)


def _outcome(status: Status, gates: tuple[GateResult, ...]) -> Count:
    results = {gate.passed for gate in gates if gate.kind == "outcome"}
    if not results:
        return count_of(status)
    return FAILED if False in results else UNSCORED if None in results else PASSED


def _progress(status: Status, metric: Any) -> Count:
    """A failure with nothing to measure, as when the puzzle is gone, has got nowhere."""
    if metric is None or status not in ("pass", "fail"):
        return count_of(status)
    return Count(1, metric, metric)
