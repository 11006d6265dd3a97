"""A verdict as pictures: the recovered path on the puzzle, and the frame where each gate failed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final

from ..core.media import Frame, Pixels, write_picture
from ..core.verdict import Gate, Outcome, Verdict
from .canvas import Canvas, Colour, Point
from .gates import gate_label
from .text import counted, printable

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
"""Corridor widths between two sightings in a clip, past which no solid line suggests a walk."""


def draw_evidence(
    verdict: Verdict, puzzle: Pixels, frames: Iterable[Frame], *, folder: Path, name: str
) -> list[Path]:
    """Write `<name>.path.png`, and `<name>.<gate>.png` for each gate that names a frame."""
    files = {gate.name: folder / f"{name}.{gate.name}.png" for gate in verdict.gates}
    written = [folder / f"{name}.path.png"]
    write_picture(written[0], draw_path(verdict, puzzle, name))
    for gate, frame in _offending_frames(verdict.gates, frames):
        write_picture(files[gate.name], draw_gate(gate, frame.rgb(), verdict, name))
        written.append(files[gate.name])
    # An earlier output of the same name may have failed a gate that this one passes.
    for file in files.values():
        if file not in written:
            file.unlink(missing_ok=True)
    return written


def draw_path(verdict: Verdict, puzzle: Pixels, name: str) -> Pixels:
    reading, canvas = verdict.reading, Canvas(puzzle)
    corridor = reading.get("corridor") or 8 * canvas.unit
    width = min(max(corridor / 6, canvas.unit / 2), 1.2 * canvas.unit)
    path: Sequence[Point] = reading.get("path") or []
    fault = _first_point_at_fault(verdict, len(path))
    leap = _LEAP * corridor if verdict.frames_checked > 1 else None
    for branch in reading.get("branches") or []:
        canvas.line(branch, _BRANCH, width)
    canvas.trail(path[max(fault - 1, 0) :], _AFTER_FAULT, width, leap)
    canvas.trail(path[:fault], _PATH, width, leap)
    if path:
        canvas.dot(path[0], 1.2 * width, _PATH)
        canvas.dot(path[-1], 1.2 * width, _PATH if fault == len(path) else _AFTER_FAULT)
    for end, colour in (("start", _PATH), ("goal", _COLOURS["pass"])):
        if reading.get(end):
            canvas.ring(reading[end], max(corridor / 2, 2 * width), colour, width / 2)
    title = "The recovered path" if path else "No path was recovered"
    if fault < len(path):
        title += ", orange from the first broken rule"
    details = [verdict.reason, f"{printable(name)}{_extent(verdict)}"]
    if verdict.puzzle_source == "frame0":
        details.append("The puzzle was read from frame 0.")
    return canvas.captioned(verdict.outcome.upper(), _COLOURS[verdict.outcome], title, details)


def draw_gate(gate: Gate, frame: Pixels, verdict: Verdict, name: str) -> Pixels:
    outcome: Outcome = "fail" if gate.passed is False else "undecided"
    canvas = Canvas(frame)
    if gate.place is not None:
        canvas.ring(gate.place, 6.5 * canvas.unit, _COLOURS[outcome], 0.7 * canvas.unit)
    title = gate_label(gate, with_frame=verdict.frames_checked > 1)
    details = [gate.reason, f"{printable(name)}{_extent(verdict)}"]
    return canvas.captioned(outcome.upper(), _COLOURS[outcome], title, details)


def _offending_frames(
    gates: Sequence[Gate], frames: Iterable[Frame]
) -> Iterator[tuple[Gate, Frame]]:
    """Decodes from the start, because seeking can land on a neighbour of the frame."""
    wanted = [gate for gate in gates if gate.passed is not True and gate.frame is not None]
    last = max((gate.frame or 0 for gate in wanted), default=-1)
    for index, frame in zip(range(last + 1), frames, strict=False):
        yield from ((gate, frame) for gate in wanted if gate.frame == index)


def _first_point_at_fault(verdict: Verdict, points: int) -> int:
    """Stopping short breaks no rule on the way, and a still has no before and after."""
    broken = [
        gate.frame
        for gate in verdict.gates
        if gate.passed is False and gate.kind != "outcome" and gate.frame is not None
    ]
    if not broken or verdict.frames_checked <= 1:
        return points
    seen_at = verdict.reading.get("path_frames") or []
    return next((point for point, frame in enumerate(seen_at) if frame >= min(broken)), points)


def _extent(verdict: Verdict) -> str:
    checked = verdict.frames_checked
    return f", {counted(checked, 'frame')} checked" if checked > 1 else ""
