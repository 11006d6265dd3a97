"""Finds the puzzle, reads the output, and applies the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ...core.arc import PALETTE, ArcPuzzle, Grid
from ...core.errors import UsageError
from ...core.media import Frame
from ...core.verdict import Gate, Metric, PuzzleSource, Verdict
from ...vision.arc.camera import Camera
from ...vision.arc.finder import Found, NotFound, find_sheet, refound
from ...vision.arc.reader import read_output
from ...vision.arc.settings import SETTINGS
from ...vision.arc.symbols import Answer, Damage, Reading
from ...vision.threads import one_thread
from ..opening import Opening
from ..versions import versions_of
from .board import givens_of, sheet_of
from .rules import answer_correct, answer_metrics, puzzle_kept
from .text import last_grid

TASK = "arc"
_IN_PLACE = 0.8
"""Share of the colour borders found in frame 0, below which the panels may have been moved."""


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: ArcPuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    """Without a layout in `puzzle`, its grids are looked for in `picture`, or else in frame 0."""
    if puzzle is None:
        raise UsageError("arc cannot be judged from its picture alone; give its task file")
    output = Opening(frames)
    source: PuzzleSource = "item" if puzzle.layout else "input" if picture else "frame0"
    givens = givens_of(puzzle)
    with one_thread():
        if puzzle.layout:
            found: Found | NotFound = Found(sheet_of(puzzle, puzzle.layout), tests=(0,))
        else:
            found = find_sheet((picture or output.first).rgb(), givens, trusted=picture is not None)
        if isinstance(found, NotFound):
            return _unread(found, source, output.count())
        sheet, camera = found.sheet, Camera(found.sheet)
        if source != "frame0" and camera.follow(output.first).agreement < _IN_PLACE:
            moved = refound(output.first.rgb(), givens, sheet)
            sheet, camera = (moved, Camera(moved)) if moved else (sheet, camera)
        reading = read_output(output, sheet, camera)
    if found.missing:
        reading = replace(reading, damage=Damage("missing", 0, found.missing_place, found.missing))
    return _verdict(reading, puzzle, found.tests, source)


def verify_text(answer: str, puzzle: ArcPuzzle) -> Verdict:
    found = last_grid(answer, [list(map(list, grid)) for grid in puzzle.given_grids])
    rows = None if isinstance(found, str) else found
    if rows is None:
        stated = Answer(None, flaw=str(found))
    elif len({len(row) for row in rows}) > 1:
        stated = Answer(None, flaw="the rows of the last grid differ in length")
    elif any(not 0 <= cell < len(PALETTE) for row in rows for cell in row):
        stated = Answer(None, flaw="the last grid has a number that is no colour from 0 to 9")
    else:
        stated = Answer(np.array(rows))
    key = puzzle.test.output
    return Verdict.from_gates(
        TASK,
        [answer_correct(stated, key, "text")],
        frames_checked=0,
        metrics=answer_metrics(stated, key),
        reading={"answer": rows, **_wrong_cells(stated, key)},
        versions=versions(),
    )


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS, code=("verifiers/arc", "vision", "core"), libraries=("av", "cv2", "numpy", "PIL")
    )


def _verdict(
    reading: Reading, puzzle: ArcPuzzle, tests: tuple[int, ...], source: PuzzleSource
) -> Verdict:
    key = (puzzle.test, *puzzle.other_tests)[tests[0]].output
    answer, last = reading.answer, reading.frames - 1
    outcome = answer_correct(answer, key, "pixels", last)
    if outcome.passed and len(tests) > 1:
        reason = "the picture shows several test inputs, and only the first answer is read"
        outcome = outcome.model_copy(update={"passed": None, "reason": reason})
    metrics: dict[str, Metric] = answer_metrics(answer, key)
    if reading.frames > 1:
        metrics["stepwise"] = reading.stepwise
        metrics["camera_motion"] = round(reading.camera_motion, 2)
        metrics["camera_zoom"] = round(reading.camera_zoom, 2)
    read: dict[str, Any] = {
        "frame": last,
        "answer": None if answer.cells is None else answer.cells.tolist(),
        **_wrong_cells(answer, key),
        "test": tests[0],
        "panels": {name: [round(side) for side in box] for name, box in reading.panels.items()},
        "answer_box": answer.box and [round(side) for side in answer.box],
        "palette": {str(symbol): rgb for symbol, rgb in reading.colours.items()},
    }
    return Verdict.from_gates(
        TASK,
        [puzzle_kept(reading.damage), outcome],
        frames_checked=reading.frames,
        metrics=metrics,
        reading=read,
        puzzle_source=source,
        versions=versions(),
    )


def _wrong_cells(answer: Answer, key: Grid) -> dict[str, Any]:
    if answer.cells is None or answer.cells.shape != np.shape(key):
        return {}
    wrong = np.argwhere(answer.cells != np.array(key)).tolist()
    return {"differs_at": [[row, column, key[row][column]] for row, column in wrong]}


def _unread(cause: NotFound, source: PuzzleSource, frames: int) -> Verdict:
    if source == "input" and cause.sure:
        raise UsageError(f"in the input picture, {cause.reason}")
    reason = f"{cause.reason} in {'the input picture' if source == 'input' else 'frame 0'}"
    if source == "frame0":
        reason += "; check that --answer is the task that this output shows"
    gates = [
        Gate(
            name="puzzle_kept",
            kind="integrity",
            passed=False if cause.sure else None,
            method="pixels",
            frame=0 if cause.sure else None,
            reason=reason,
        ),
        Gate(name="answer_correct", kind="outcome", passed=None, method="pixels", reason=reason),
    ]
    return Verdict.from_gates(
        TASK, gates, frames_checked=frames, puzzle_source=source, versions=versions()
    )
