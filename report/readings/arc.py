"""The grids that were found in the output, and its answer as it was read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import numpy as np
from PIL import Image, ImageDraw

from ...core.arc import LINE_COLOUR, PAGE_COLOUR, PALETTE
from ...core.media import Pixels
from ...core.verdict import Outcome, Verdict
from ...vision.arc.symbols import UNPAINTED
from ..canvas import WHITE, Canvas, Colour
from ..labels import OUTCOME_COLOURS, puzzle_label

_GIVEN: Final = (0, 114, 230)
_SIDE: Final = 720
"""Pixels along the longer side of the redrawn answer."""
_LARGEST_PITCH: Final = 120
_MOST_CELLS: Final = 120
"""A text may state a grid of any size. Past this many cells a side, the rest is not drawn."""


def draw_reading(
    verdict: Verdict, puzzle: Pixels | None, shown: Pixels | None
) -> tuple[str, dict[str, Pixels]]:
    panels = {}
    if shown is not None:
        name = f"Frame {verdict.frames_checked - 1}" if verdict.frames_checked > 1 else "The output"
        found = ", with the grids that were found" if verdict.reading.get("panels") else ""
        panels[name + found] = draw_grids(verdict, shown)
    elif puzzle is not None:
        panels[puzzle_label(verdict)] = Canvas(puzzle).pixels
    rows = verdict.reading.get("answer")
    if not rows:
        return "No answer was read", panels or {"No grid": np.full((90, 90, 3), 255, np.uint8)}
    panels["The answer as read"] = draw_answer(verdict)
    title = f"An answer of {len(rows)}x{max(map(len, rows))} cells"
    if verdict.reading.get("differs_at"):
        title += "; a dot gives the right colour of each cell that differs"
    return title, panels


def draw_grids(verdict: Verdict, frame: Pixels) -> Pixels:
    """Given grids are outlined in blue, and the answer in the colour of its gate."""
    reading, canvas = verdict.reading, Canvas(frame)
    for box in reading.get("panels", {}).values():
        _outline(canvas, box, _GIVEN)
    if box := reading.get("answer_box"):
        passed = verdict.gate("answer_correct").passed
        outcome: Outcome = "pass" if passed else "undecided" if passed is None else "fail"
        _outline(canvas, box, OUTCOME_COLOURS[outcome])
    return canvas.pixels


def draw_answer(verdict: Verdict) -> Pixels:
    """In the output's own palette. An unpainted cell has a stroke, and an unread one a cross."""
    reading = verdict.reading
    rows = [row[:_MOST_CELLS] for row in reading["answer"][:_MOST_CELLS]]
    palette = dict(enumerate(PALETTE))
    palette |= {int(symbol): tuple(rgb) for symbol, rgb in reading.get("palette", {}).items()}
    columns = max(map(len, rows))
    pitch = min(_SIDE // max(len(rows), columns), _LARGEST_PITCH)
    picture = Image.new("RGB", (columns * pitch + 1, len(rows) * pitch + 1), PAGE_COLOUR)
    pen, stroke = ImageDraw.Draw(picture), max(1, pitch // 20)
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            left, top = column * pitch, row * pitch
            right, bottom = left + pitch, top + pitch
            pen.rectangle((left, top, right, bottom), palette.get(cell, PAGE_COLOUR), LINE_COLOUR)
            if cell not in palette:
                pen.line((left, bottom, right, top), LINE_COLOUR, stroke)
            if cell not in palette and cell != UNPAINTED:
                pen.line((left, top, right, bottom), LINE_COLOUR, stroke)
    for row, column, wanted in reading.get("differs_at", ()):
        x, y = (column + 0.5) * pitch, (row + 0.5) * pitch
        for share, colour in ((0.33, LINE_COLOUR), (0.3, WHITE), (0.22, palette[wanted])):
            radius = share * pitch
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
    return np.asarray(picture)


def _outline(canvas: Canvas, box: Sequence[float], colour: Colour) -> None:
    width = 0.3 * canvas.unit
    left, top, right, bottom = np.add(box, 1.5 * width * np.array([-1, -1, 1, 1])).tolist()
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    canvas.line(corners, colour, width)
