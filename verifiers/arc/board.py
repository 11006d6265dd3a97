"""What the reader is told about a task: its given grids, and where an item draws them."""

from __future__ import annotations

import numpy as np

from ...core.arc import PAGE_COLOUR, ArcLayout, ArcPuzzle
from ...vision.arc.colours import STANDARD
from ...vision.arc.sheet import AnswerPlace, Area, Given, Panel, Sheet
from ...vision.colour import to_ycc

_LINE_CENTRE = 0.5
"""An item's lines lie on the first pixel of each cell."""


def givens_of(puzzle: ArcPuzzle) -> list[Given]:
    givens = [
        Given(f"the {role} of example {number + 1}", np.array(grid), role, number)
        for number, pair in enumerate(puzzle.examples)
        for role, grid in (("input", pair.input), ("output", pair.output))
    ]
    for number, test in enumerate((puzzle.test, *puzzle.other_tests)):
        name = f"test input {number + 1}" if puzzle.other_tests else "the test input"
        givens.append(Given(name, np.array(test.input), "test", number))
    return givens


def sheet_of(puzzle: ArcPuzzle, layout: ArcLayout) -> Sheet:
    """A shown size is that of the ruled box, at the pitch that all grids of an item share."""
    boxes = (p.box(grid) for p, grid in zip(layout.given_panels, puzzle.given_grids, strict=True))
    panels = tuple(
        Panel(given.name, given.grid, _area(box))
        for given, box in zip(givens_of(puzzle), boxes, strict=False)
    )
    box, shape = _area(layout.answer_box), None
    if layout.answer_size == "shown":
        columns, rows = (box.size / layout.test.cell).round().astype(int).tolist()
        shape = rows, columns
    return Sheet(
        size=(layout.width, layout.height),
        panels=panels,
        palette=STANDARD,
        page=to_ycc(np.array(PAGE_COLOUR)).astype(np.float32),
        answer=AnswerPlace(box, boxed=True, is_grid=shape is not None, shape=shape),
        ruled=True,
    )


def _area(box: tuple[int, int, int, int]) -> Area:
    return Area(*(side + _LINE_CENTRE for side in box))
