"""A verdict as pictures: the recovered path on the puzzle, and the frame where each gate failed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Final

from ..bench.matching import EVIDENCE_ENDING
from ..core.media import Frame, Pixels, write_picture
from ..core.verdict import Gate, Outcome, Verdict
from .canvas import Canvas, Colour, Point
from .gates import gate_label
from .page import compose
from .text import printable

_COLOURS: Final[dict[Outcome, Colour]] = {
    "pass": (18, 140, 72),
    "fail": (220, 30, 90),
    "undecided": (176, 116, 0),
}
# Blue and orange stay apart for colour-blind viewers, and from the green and red markers.
_PATH: Final = (0, 114, 230)
_AFTER_FAULT: Final = (255, 140, 0)
_BRANCH: Final = (150, 90, 220)
_LEAP: Final = 1.5
"""Corridor widths from one frame to the next, past which no solid line suggests a walk."""


def draw_evidence(
    verdict: Verdict, puzzle: Pixels, frames: Iterable[Frame], *, folder: Path, name: str
) -> list[Path]:
    """Write `<name>.path.png`, and `<name>.<gate>.png` for each gate that names a frame."""
    files = {gate.name: folder / f"{name}.{gate.name}.png" for gate in verdict.gates}
    written = [folder / f"{name}{EVIDENCE_ENDING}"]
    write_picture(written[0], _path_page(verdict, puzzle, name))
    for gate, frame in _offending_frames(verdict.gates, frames):
        write_picture(files[gate.name], _gate_page(gate, frame.rgb(), verdict, puzzle, name))
        written.append(files[gate.name])
    # An earlier output of the same name may have failed a gate that this one passes.
    for file in files.values():
        if file not in written:
            file.unlink(missing_ok=True)
    return written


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
    for place, colour in (("start", _PATH), ("goal", _COLOURS["pass"])):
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


def draw_place(gate: Gate, frame: Pixels) -> Pixels:
    canvas = Canvas(frame)
    if gate.place is not None:
        canvas.ring(gate.place, 6.5 * canvas.unit, _COLOURS[_outcome(gate)], 0.7 * canvas.unit)
    return canvas.pixels


def _path_page(verdict: Verdict, puzzle: Pixels, name: str) -> Pixels:
    title = "The recovered path" if verdict.reading.get("path") else "No path was recovered"
    if _first_point_at_fault(verdict) is not None:
        title += ", orange from the first broken rule"
    panels = {_puzzle_label(verdict): draw_path(verdict, puzzle)}
    return _page(panels, verdict.outcome, title, [verdict.reason, _credit(verdict, name)])


def _gate_page(gate: Gate, frame: Pixels, verdict: Verdict, puzzle: Pixels, name: str) -> Pixels:
    """The puzzle stands beside the frame, since a wall that is gone shows only by comparison."""
    is_clip = verdict.frames_checked > 1
    so_far = f"{_puzzle_label(verdict)}, with the path" + (" so far" if is_clip else "")
    panels = {
        so_far: draw_path(verdict, puzzle, until=gate.frame),
        f"Frame {gate.frame}" if is_clip else "The output": draw_place(gate, frame),
    }
    title = gate_label(gate, with_frame=is_clip)
    return _page(panels, _outcome(gate), title, [gate.reason, _credit(verdict, name)])


def _page(panels: dict[str, Pixels], outcome: Outcome, title: str, details: list[str]) -> Pixels:
    colour = _COLOURS[outcome]
    return compose(panels, badge=outcome.upper(), colour=colour, title=title, details=details)


def _offending_frames(
    gates: Sequence[Gate], frames: Iterable[Frame]
) -> Iterator[tuple[Gate, Frame]]:
    """Decodes from the start, because seeking can land on a neighbour of the frame."""
    wanted = [gate for gate in gates if gate.passed is not True and gate.frame is not None]
    last = max((gate.frame or 0 for gate in wanted), default=-1)
    for index, frame in zip(range(last + 1), frames, strict=False):
        yield from ((gate, frame) for gate in wanted if gate.frame == index)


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


def _outcome(gate: Gate) -> Outcome:
    return "fail" if gate.passed is False else "undecided"


def _puzzle_label(verdict: Verdict) -> str:
    return "Frame 0 as the puzzle" if verdict.puzzle_source == "frame0" else "The puzzle"


def _credit(verdict: Verdict, name: str) -> str:
    checked = verdict.frames_checked
    return printable(name) + (f", {checked:,} frames checked" if checked > 1 else "")
