"""Reads the board, and applies the rules to what was written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache

from ...core.errors import UsageError
from ...core.math import MathPuzzle
from ...core.media import Frame
from ...core.verdict import PuzzleSource, Verdict
from ...vision.board.reader import read_board
from ...vision.board.settings import SETTINGS
from ...vision.ocr.engines import text_engine
from ...vision.threads import one_thread
from ..versions import versions_of
from .rules import judge, rule_versions
from .text import writing_of

TASK = "math"


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: MathPuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    """`picture` shows the problem. Without it frame 0 does, and a still is all output."""
    if puzzle is None:
        raise UsageError("math cannot be judged from its picture alone; give its answer")
    engine = text_engine((hints or {}).get("ocr", "ppocr"))
    with one_thread():
        read = read_board(frames, engine, picture, read_given=puzzle.problem is None)
    judged = judge(read.writing, puzzle, method="ocr", frames=read.frames)
    metrics = {**judged.metrics, "full_reads": read.full_reads}
    if read.frames > 1:
        metrics["camera_motion"] = round(read.camera_motion, 2)
    source: PuzzleSource = "item" if puzzle.layout else "input" if picture else "frame0"
    return Verdict.from_gates(
        TASK,
        judged.gates,
        frames_checked=read.frames,
        metrics=metrics,
        reading={**judged.reading, "frame": read.frame, "outlines": list(map(list, read.outlines))},
        puzzle_source=source,
        versions={**versions(), **engine.versions},
    )


def verify_text(answer: str, puzzle: MathPuzzle) -> Verdict:
    judged = judge(writing_of(answer), puzzle, method="text", frames=0)
    return Verdict.from_gates(
        TASK,
        judged.gates,
        frames_checked=0,
        metrics=judged.metrics,
        reading=judged.reading,
        versions=versions(),
    )


@cache
def versions() -> dict[str, str]:
    own = versions_of(
        SETTINGS, code=("verifiers/math", "vision", "core"), libraries=("av", "cv2", "numpy", "PIL")
    )
    return {**own, **rule_versions()}
