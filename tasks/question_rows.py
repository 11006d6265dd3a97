"""The table's rows for the tasks that are questions."""

from __future__ import annotations

from typing import Final

from ..core.question import Question
from .identity import keys_in
from .lazy import lazy
from .row import Ability, Task


def _row(
    name: str, package: str, options: str, count: int, levels: tuple[str, ...], *more: Ability
) -> Task:
    return Task(
        name=name,
        default_count=count,
        levels=levels,
        puzzle=Question,
        options=lazy(f"generators.{package}", options),
        generator=lazy(f"generators.{package}"),
        verifier=lazy("verifiers.questions", package.upper()),
        cases=lazy("generators.questions.cases", package.upper()),
        solvers=lazy("tasks.question_solvers", "SOLVERS"),
        abilities=("3D spatial", *more),
        progress=None,
        attempted=lambda verdict: bool(verdict.get("metrics", {}).get("answered")),
        frames_needed=lambda item: 1,
        engines=("ppocr", "paddleocr"),
        is_question=True,
        identity=keys_in("question"),
        demo_options=({"level": levels[0]},),
    )


QUESTION_ROWS: Final = (
    _row("spatial-predict", "predict", "PredictOptions", 320, ("L1", "L2", "L3")),
    _row("spatial-multihop", "multihop", "MultihopOptions", 160, ("easy", "hard"), "logical"),
    _row(
        "spatial-multiview", "multiview", "MultiviewOptions", 108, ("dynamic", "static"), "temporal"
    ),
)
