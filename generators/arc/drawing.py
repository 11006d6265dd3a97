"""An item's picture: labelled pairs with arrows, and a place for the answer."""

from __future__ import annotations

from typing import Final

import numpy as np
from PIL import Image, ImageDraw

from ...core.arc import LINE_COLOUR, PAGE_COLOUR, ArcLayout, ArcPanel, ArcPuzzle, Colour
from ...core.errors import UsageError
from ...core.item import Item
from ...core.maze import Box
from ...core.media.frame import Pixels
from ..lettering import typeface
from .layout import Spacing, answer_panel
from .panels import Panel, unpainted

_INK: Final = (40, 40, 40)
_THICK_FROM: Final = 24
"""The pitch from which lines are 2 px wide."""
_FRAME_WIDTH: Final = 2


def laid_out(item: Item) -> tuple[ArcPuzzle, ArcLayout]:
    puzzle = ArcPuzzle.model_validate(item.puzzle)
    if puzzle.layout is None:
        raise UsageError(f"item {item.id} has no layout, so it cannot be drawn")
    return puzzle, puzzle.layout


def own_panel(panel: ArcPanel) -> Panel:
    return Panel(panel.left, panel.top, panel.cell, line=1 + (panel.cell >= _THICK_FROM))


def draw_puzzle(item: Item) -> Pixels:
    puzzle, layout = laid_out(item)
    picture = draw_page(puzzle, layout)
    for panel, grid in zip(layout.given_panels, puzzle.given_grids, strict=True):
        own_panel(panel).paint(picture, grid)
    if layout.answer_size == "shown":
        answer = puzzle.test.output
        own_panel(answer_panel(layout, answer)).paint(picture, unpainted(answer))
    return picture


def draw_page(puzzle: ArcPuzzle, layout: ArcLayout) -> Pixels:
    """Everything but the grids."""
    given = zip(layout.given_panels, puzzle.given_grids, strict=True)
    boxes = [*(panel.box(grid) for panel, grid in given), layout.answer_box]
    page = Image.new("RGB", (layout.width, layout.height), PAGE_COLOUR)
    pen, spacing = ImageDraw.Draw(page), Spacing.at(layout.test.cell)
    labels = [*(f"Example {number + 1}" for number in range(len(puzzle.examples))), "Test"]
    for label, before, after in zip(labels, boxes[::2], boxes[1::2], strict=True):
        baseline = before[1] - round(0.45 * spacing.text)
        pen.text((before[0], baseline), label, _INK, typeface("aileron", spacing.text), "ls")
        draw_arrow(pen, before, after, _INK)
    left, top, right, bottom = layout.answer_box
    if layout.answer_size == "hidden":
        reach = _FRAME_WIDTH
        frame = (left - reach, top - reach, right + reach - 1, bottom + reach - 1)
        pen.rectangle(frame, outline=LINE_COLOUR, width=_FRAME_WIDTH)
    return np.array(page)


def draw_arrow(pen: ImageDraw.ImageDraw, before: Box, after: Box, colour: Colour) -> None:
    """In the gap from one box to the next, which is to its right or below it."""
    along, across = (0, 1) if after[0] >= before[2] else (1, 0)
    start, end = before[along + 2], after[along]
    side = (max(before[across], after[across]) + min(before[across + 2], after[across + 2])) // 2
    middle, half = (start + end) / 2, min(0.28 * (end - start), 16)
    shaft, wing = max(0.5, 0.12 * half), 0.6 * half
    outline = [(-half, shaft), (0, shaft), (0, wing), (half, 0)]
    outline += [(forward, -aside) for forward, aside in outline[-2::-1]]
    points = [(round(middle + forward), side + round(aside)) for forward, aside in outline]
    pen.polygon([(point[along], point[across]) for point in points], colour)
