"""The grid that was found in the output, and its digits as they were read."""

from __future__ import annotations

from typing import Final

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...core.media import Pixels
from ...core.sudoku import EMPTY, ILLEGIBLE
from ...core.verdict import Verdict
from ..canvas import WHITE, Canvas
from ..labels import OUTCOME_COLOURS, puzzle_label

_SIDE: Final = 720
_MARGIN: Final = 12
_CLUE: Final = (20, 20, 20)
_ENTRY: Final = (0, 114, 230)
_FAULT: Final = (255, 200, 195)
_HIDDEN: Final = (215, 215, 215)


def draw_reading(
    verdict: Verdict, puzzle: Pixels | None, shown: Pixels | None
) -> tuple[str, dict[str, Pixels]]:
    panels = {}
    if shown is not None:
        canvas = Canvas(shown)
        if corners := verdict.reading.get("corners"):
            canvas.line([*corners, corners[0]], _ENTRY, 0.3 * canvas.unit)
        is_clip = verdict.frames_checked > 1
        panels[f"Frame {verdict.frames_checked - 1}" if is_clip else "The output"] = canvas.pixels
    elif puzzle is not None:
        panels[puzzle_label(verdict)] = Canvas(puzzle).pixels
    if "final" not in verdict.reading:
        return "No grid was read", panels
    panels["The grid as read"] = draw_grid(verdict)
    return "Clues in black, entries in blue, faults on red, hidden cells on grey", panels


def draw_grid(verdict: Verdict) -> Pixels:
    reading = verdict.reading
    size, (tall, wide) = len(reading["final"]), reading["box"]
    pitch = _SIDE // size
    end = _MARGIN + size * pitch
    picture = Image.new("RGB", (end + _MARGIN,) * 2, WHITE)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(0.6 * pitch)
    for row, column in np.ndindex(size, size):
        clue, digit = reading["clues"][row][column], reading["final"][row][column]
        left, top = _MARGIN + column * pitch, _MARGIN + row * pitch
        is_changed = clue not in (EMPTY, ILLEGIBLE, digit)
        is_wrong = is_changed or not EMPTY < digit <= size or [row, column] in reading["clashes"]
        fill = _HIDDEN if [row, column] in reading.get("hidden", ()) else WHITE
        pen.rectangle((left, top, left + pitch, top + pitch), _FAULT if is_wrong else fill, _CLUE)
        if digit != EMPTY:
            ink = OUTCOME_COLOURS["fail"] if is_changed else _CLUE if clue else _ENTRY
            text = "?" if digit == ILLEGIBLE else str(digit)
            pen.text((left + pitch / 2, top + pitch / 2), text, ink, font, anchor="mm")
    for at in range(0, size + 1, size if tall == 1 else tall):
        pen.line((_MARGIN, _MARGIN + at * pitch, end, _MARGIN + at * pitch), _CLUE, 5)
    for at in range(0, size + 1, wide):
        pen.line((_MARGIN + at * pitch, _MARGIN, _MARGIN + at * pitch, end), _CLUE, 5)
    return np.asarray(picture)
