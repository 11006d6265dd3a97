"""A verdict as pictures: what was read off the output, and the frame where each gate failed."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..bench.matching import PATH_ENDING, READING_ENDING
from ..core.media import Frame, Pixels, write_picture
from ..core.verdict import Gate, Outcome, Verdict
from ..tasks.table import TASKS
from .canvas import Canvas
from .gates import gate_label
from .labels import OUTCOME_COLOURS, puzzle_label
from .page import compose
from .text import printable


def draw_evidence(
    verdict: Verdict, puzzle: Pixels | None, frames: Iterable[Frame], *, folder: Path, name: str
) -> list[Path]:
    """Write the overview, and `<name>.<gate>.png` for each gate that names a frame."""
    files = {gate.name: folder / f"{name}.{gate.name}.png" for gate in verdict.gates}
    is_path = _drawing(verdict) == "path"
    written = [folder / f"{name}{PATH_ENDING if is_path else READING_ENDING}"]
    broken = [gate for gate in verdict.gates if gate.passed is not True and gate.frame is not None]
    read_at = None if is_path else _frame_read(verdict)
    shown = _pick(frames, {read_at, *(gate.frame for gate in broken)})

    title, panels = _drawings(verdict).draw_reading(verdict, puzzle, shown.get(read_at))
    details = [verdict.reason, _credit(verdict, name)]
    write_picture(written[0], _page(panels, verdict.outcome, title, details))
    for gate in sorted(broken, key=lambda gate: gate.frame or 0):
        if gate.frame in shown:
            page = _gate_page(gate, shown[gate.frame], verdict, puzzle, name)
            write_picture(files[gate.name], page)
            written.append(files[gate.name])
    # An earlier output of the same name may have failed a gate that this one passes.
    for file in files.values():
        if file not in written:
            file.unlink(missing_ok=True)
    return written


def draw_place(gate: Gate, frame: Pixels) -> Pixels:
    canvas = Canvas(frame)
    if gate.place is not None:
        canvas.ring(
            gate.place, 6.5 * canvas.unit, OUTCOME_COLOURS[_outcome(gate)], 0.7 * canvas.unit
        )
    return canvas.pixels


def _drawing(verdict: Verdict) -> str:
    """A plug-in's task has none of its own, and a judge alone reads no path."""
    if verdict.task not in list(TASKS) or all(gate.method == "judge" for gate in verdict.gates):
        return "plain"
    return TASKS[verdict.task].drawing


def _drawings(verdict: Verdict) -> ModuleType:
    return import_module(f".readings.{_drawing(verdict)}", __package__)


def _frame_read(verdict: Verdict) -> int:
    frame = verdict.reading.get("frame")
    return verdict.frames_checked - 1 if frame is None else int(frame)


def _pick(frames: Iterable[Frame], wanted: set[int | None]) -> dict[int | None, Pixels]:
    """Decodes from the start, because seeking can land on a neighbour of the frame."""
    last = max((index for index in wanted if index is not None), default=-1)
    numbered = zip(range(last + 1), frames, strict=False)
    return {index: frame.rgb() for index, frame in numbered if index in wanted}


def _gate_page(
    gate: Gate, frame: Pixels, verdict: Verdict, puzzle: Pixels | None, name: str
) -> Pixels:
    """The puzzle stands beside the frame, since a part that is gone shows only by comparison."""
    is_clip = verdict.frames_checked > 1
    panels = {}
    if puzzle is not None:
        label = puzzle_label(verdict)
        if draw_so_far := getattr(_drawings(verdict), "draw_so_far", None):
            label, puzzle = draw_so_far(verdict, puzzle, gate.frame)
        panels[label] = Canvas(puzzle).pixels
    panels[f"Frame {gate.frame}" if is_clip else "The output"] = draw_place(gate, frame)
    title = gate_label(gate, with_frame=is_clip)
    return _page(panels, _outcome(gate), title, [gate.reason, _credit(verdict, name)])


def _page(panels: dict[str, Pixels], outcome: Outcome, title: str, details: list[str]) -> Pixels:
    colour = OUTCOME_COLOURS[outcome]
    return compose(panels, badge=outcome.upper(), colour=colour, title=title, details=details)


def _outcome(gate: Gate) -> Outcome:
    return "fail" if gate.passed is False else "undecided"


def _credit(verdict: Verdict, name: str) -> str:
    checked = verdict.frames_checked
    return printable(name) + (f", {checked:,} frames checked" if checked > 1 else "")
