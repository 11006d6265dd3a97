"""The math gates, as a pure function of what was written. Pixels and text share it."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from ...core.math import MathPuzzle
from ...core.verdict import Gate, GateKind, Method, Metric
from ...core.writing import Writing, WrittenLine
from ..versions import DIGEST_LENGTH
from .answers import Answer, find_answer
from .givens import givens_of
from .grading import grade, quote
from .labels import with_label_mended
from .limits import RULES
from .lines import Line, lines_of
from .spans import says
from .steps import Step, check_steps

GATES: dict[str, GateKind] = {"answer_correct": "outcome", "steps_valid": "process"}
NO_STEPS = "no step could be checked, so steps_valid is left out"


@dataclass(frozen=True)
class Judgement:
    gates: tuple[Gate, ...]
    metrics: dict[str, Metric]
    reading: dict[str, Any]


def judge(writing: Writing, puzzle: MathPuzzle, *, method: Method, frames: int) -> Judgement:
    """`frames` is 0 for a text and 1 for a still."""
    ocr = method != "text"
    givens = givens_of([puzzle.problem or "", *writing.given])
    lines = lines_of([with_label_mended(line) for line in writing.lines], ocr=ocr)
    answer = find_answer(lines, givens, ocr=ocr)
    steps = check_steps(lines, givens)

    if answer is None:
        reason = "no answer is stated" if lines or writing.unreadable else "nothing is written"
        last = lines[-1].written if lines else WrittenLine("")
        frame = last.frame if last.frame is not None else frames - 1 if frames else None
        gates = [_gate("answer_correct", method, False, reason, last, frame)]
    else:
        passed, reason = grade(answer, puzzle.answer, givens, ocr=ocr)
        gates = [_gate("answer_correct", method, passed, reason, _place_of(answer))]
    cut = bool(writing.unreadable) and not ocr
    counted = [step for step in steps if step.counts]
    if counted or cut:
        gates.append(_steps_gate(counted, method, cut))

    unsure = [step for step in steps if step.unsure is not None]
    false = sum(step.holds is False for step in steps)
    metrics: dict[str, Metric] = {
        "stepwise": None if frames == 1 else not false and _built_up(answer, lines),
        "steps_checked": sum(step.holds is not None for step in steps),
        "steps_false": false,
        "steps_unsure": len(unsure),
        "lines": len(writing.lines),
    }
    reading = {
        "answer": answer and quote(answer),
        "answer_form": answer and answer.statement.form,
        "answer_frame": answer and _place_of(answer).frame,
        "lines": [_line_reading(line) for line in writing.lines],
        "steps": [{"text": step.line.quote(step.tokens), "holds": step.holds} for step in steps],
    }
    notes = [*([] if gates[1:] else [NO_STEPS]), *map(_finding, unsure)]
    return Judgement(tuple(gates), metrics, reading | ({"note": "; ".join(notes)} if notes else {}))


@cache
def rule_versions() -> dict[str, str]:
    """Read from the packages' records, since importing SymPy takes a second."""
    return {
        "rule_settings": hashlib.sha256(repr(RULES).encode()).hexdigest()[:DIGEST_LENGTH],
        "sympy": version("sympy"),
        "math_verify": version("math-verify"),
    }


def _steps_gate(steps: Sequence[Step], method: Method, cut: bool) -> Gate:
    faults = [step for step in steps if step.holds is False]
    faults = faults or [step for step in steps if step.holds is None]
    if not faults:
        reason = "the text is too long to be checked whole" if cut else ""
        return _gate("steps_valid", method, None if cut else True, reason, WrittenLine(""))
    step = min(faults, key=lambda step: step.line.part_with(step.tokens[-1]).frame or 0)
    where = step.line.part_with(step.tokens[-1])
    return _gate("steps_valid", method, step.holds, _finding(step), where)


def _finding(step: Step) -> str:
    text = step.line.quote(step.tokens)
    if step.unsure is not None:
        return f"`{text}` is false as read, but with a confidence of {step.unsure:.2f}"
    return f"`{text}` " + (
        "is false" if step.holds is False else f"could not be checked: {step.trouble}"
    )


def _gate(
    name: str,
    method: Method,
    passed: bool | None,
    reason: str,
    line: WrittenLine,
    frame: int | None = None,
) -> Gate:
    if passed:
        return Gate(name=name, kind=GATES[name], passed=True, method=method)
    place = line.box and ((line.box[0] + line.box[2]) // 2, (line.box[1] + line.box[3]) // 2)
    return Gate(
        name=name,
        kind=GATES[name],
        passed=passed,
        method=method,
        frame=line.frame if frame is None else frame,
        reason=f"{reason} at {place}" if place and frame is None and passed is False else reason,
        place=place,
    )


def _place_of(answer: Answer) -> WrittenLine:
    return answer.statement.line.part_with(answer.statement.values[-1].tokens[-1])


def _built_up(answer: Answer | None, lines: Sequence[Line]) -> bool:
    """Whether some working stood there before the answer did."""
    if answer is None:
        return False
    final = _place_of(answer)
    for line in lines:
        for part in line.parts:
            if part is final:
                return False
            earlier = final.frame is None or (part.frame or 0) < final.frame
            if earlier and not part.withdrawn and says(line.tokens, _WORK):
                return True
    return False


_WORK = frozenset("=≈")


def _line_reading(line: WrittenLine) -> dict[str, Any]:
    return {
        "text": line.text,
        "frame": line.frame,
        "box": line.box and list(line.box),
        "withdrawn": line.withdrawn,
        "confidence": round(min(line.confidences, default=1.0), 3),
    }
