"""The recovered path, drawn on the puzzle."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from ...core.media import Pixels
from ...core.verdict import Verdict
from ..canvas import Canvas, Point
from ..labels import OUTCOME_COLOURS, puzzle_label

# Blue and orange stay apart for colour-blind viewers, and from the green and red markers.
_PATH: Final = (0, 114, 230)
_AFTER_FAULT: Final = (255, 140, 0)
_BRANCH: Final = (150, 90, 220)
_LEAP: Final = 1.5
"""Corridor widths from one frame to the next, past which no solid line suggests a walk."""


def draw_reading(
    verdict: Verdict, puzzle: Pixels | None, shown: Pixels | None
) -> tuple[str, dict[str, Pixels]]:
    assert puzzle is not None  # A path is never read without its picture.
    title = "The recovered path" if verdict.reading.get("path") else "No path was recovered"
    if _first_point_at_fault(verdict) is not None:
        title += ", orange from the first broken rule"
    return title, {puzzle_label(verdict): draw_path(verdict, puzzle)}


def draw_so_far(verdict: Verdict, puzzle: Pixels, frame: int | None) -> tuple[str, Pixels]:
    label = f"{puzzle_label(verdict)}, with the path"
    so_far = draw_path(verdict, puzzle, until=frame)
    return label + (" so far" if verdict.frames_checked > 1 else ""), so_far


def draw_path(verdict: Verdict, puzzle: Pixels, *, until: int | None = None) -> Pixels:
    """The recovered path on the puzzle, whole or up to and including a frame."""
    reading, canvas = verdict.reading, Canvas(puzzle)
    corridor = reading.get("corridor") or 8 * canvas.unit
    width = min(max(corridor / 6, canvas.unit / 2), 1.2 * canvas.unit)
    path: Sequence[Point] = reading.get("path") or []
    if until is None or verdict.frames_checked <= 1:
        for branch in reading.get("branches") or []:
            canvas.line(branch, _BRANCH, width)
    else:
        path = path[: _first_point_from(verdict, until + 1)]
    for place, colour in (("start", _PATH), ("goal", OUTCOME_COLOURS["pass"])):
        if reading.get(place):
            canvas.ring(reading[place], max(corridor / 2, 2 * width), colour, width / 2)
    fault = _first_point_at_fault(verdict)
    legal = len(path) if fault is None else min(fault, len(path))
    leaps = _leaps(path, reading.get("path_frames") or [], corridor)
    # Back to front, so that the legal part stays on top where the path doubles back.
    for begin, end in reversed(list(pairwise(sorted({0, legal, *leaps, len(path)})))):
        colour = _PATH if begin < legal else _AFTER_FAULT
        if begin in leaps:
            canvas.dotted_line(path[begin - 1], path[begin], colour, width)
        joined = begin if begin == 0 or begin in leaps else begin - 1
        canvas.line(path[joined:end], colour, width)
    if path:
        canvas.dot(path[0], 1.2 * width, _PATH)
        canvas.dot(path[-1], 1.2 * width, _PATH if legal == len(path) else _AFTER_FAULT)
    return canvas.pixels


def _first_point_at_fault(verdict: Verdict) -> int | None:
    """Stopping short breaks no rule on the way, and a still has no before and after."""
    broken = [
        gate.frame
        for gate in verdict.gates
        if gate.passed is False and gate.kind != "outcome" and gate.frame is not None
    ]
    if not broken or verdict.frames_checked <= 1:
        return None
    return _first_point_from(verdict, min(broken))


def _first_point_from(verdict: Verdict, frame: int) -> int | None:
    seen_at = verdict.reading.get("path_frames") or []
    return next((point for point, seen in enumerate(seen_at) if seen >= frame), None)


def _leaps(path: Sequence[Point], seen_at: Sequence[int], corridor: float) -> set[int]:
    """The points reached by a leap. A long step over many frames is just a straight stretch."""
    return {
        point
        for point in range(1, min(len(path), len(seen_at)))
        if seen_at[point] - seen_at[point - 1] == 1
        and math.dist(path[point - 1], path[point]) > _LEAP * corridor
    }
