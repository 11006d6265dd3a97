"""The ARC puzzle record: its grids, its answer and where each panel is drawn in the picture."""

from __future__ import annotations

from itertools import combinations
from typing import Annotated, Final, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from .maze import MAX_PICTURE_SIDE, Box

MAX_SIDE: Final = 30
Colour = tuple[int, int, int]
PALETTE: Final[tuple[Colour, ...]] = (
    (0, 0, 0),
    (0, 116, 217),
    (255, 65, 54),
    (46, 204, 64),
    (255, 220, 0),
    (170, 170, 170),
    (240, 18, 190),
    (255, 133, 27),
    (127, 219, 255),
    (135, 12, 37),
)
"""The usual colours of 0 to 9."""
PAGE_COLOUR: Final = (255, 255, 255)
"""Also that of a cell that is not painted yet."""
LINE_COLOUR: Final = (85, 85, 85)
"""Of the grid lines in our own pictures: midway between colours 0 and 5, and far from the rest."""


def _rectangular(rows: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
    if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("a grid needs rows of one length")
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise ValueError(f"a grid has at most {MAX_SIDE} cells a side")
    if any(not 0 <= cell < len(PALETTE) for row in rows for cell in row):
        raise ValueError("a cell is a colour from 0 to 9")
    return rows


Grid = Annotated[tuple[tuple[int, ...], ...], AfterValidator(_rectangular)]


class ArcPair(BaseModel):
    model_config = ConfigDict(frozen=True)

    input: Grid
    output: Grid


class ArcPanel(BaseModel):
    """One grid in the picture. Its cell (r, c) starts at (left + c * cell, top + r * cell)."""

    model_config = ConfigDict(frozen=True)

    left: NonNegativeInt
    top: NonNegativeInt
    cell: PositiveInt
    """The pitch, line included."""

    def box(self, grid: Grid) -> Box:
        """What the grid's cells cover. Its outer line may reach a pixel further."""
        width, height = self.cell * len(grid[0]), self.cell * len(grid)
        return self.left, self.top, self.left + width, self.top + height


class ArcLayout(BaseModel):
    """Where things stand in the picture, in pixels."""

    model_config = ConfigDict(frozen=True)

    width: int = Field(gt=0, le=MAX_PICTURE_SIDE)
    height: int = Field(gt=0, le=MAX_PICTURE_SIDE)
    examples: tuple[tuple[ArcPanel, ArcPanel], ...]
    """The input and the output of each."""
    test: ArcPanel
    answer_size: Literal["shown", "hidden"]
    """Shown is an unpainted grid that fills `answer_box`. Hidden is an empty frame around it, in
    which a grid of any size may be drawn, anywhere and at any pitch."""
    answer_box: Box

    @property
    def given_panels(self) -> tuple[ArcPanel, ...]:
        """In the order of `ArcPuzzle.given_grids`."""
        return (*(panel for pair in self.examples for panel in pair), self.test)


class ArcPuzzle(BaseModel):
    model_config = ConfigDict(frozen=True)

    examples: tuple[ArcPair, ...] = Field(min_length=1)
    test: ArcPair
    """Its output is the key, which only the rules may see."""
    layout: ArcLayout | None = None
    """None for a task file, whose picture someone else drew."""
    other_tests: tuple[ArcPair, ...] = ()
    """A task file's further tests, any of which a picture may show instead. Items have none."""

    @property
    def given_grids(self) -> tuple[Grid, ...]:
        """Each example's input and output, then the test input."""
        shown = (grid for pair in self.examples for grid in (pair.input, pair.output))
        return (*shown, self.test.input)

    @model_validator(mode="after")
    def _layout_fits(self) -> Self:
        if self.layout is None:
            return self
        if len(self.layout.examples) != len(self.examples):
            raise ValueError(
                f"the layout places {len(self.layout.examples)} examples, "
                f"but there are {len(self.examples)}"
            )
        panels = zip(self.layout.given_panels, self.given_grids, strict=True)
        boxes = [*(panel.box(grid) for panel, grid in panels), self.layout.answer_box]
        _check_boxes(boxes, self.layout)
        _check_answer_box(self.layout, self.test.output)
        return self


def _check_boxes(boxes: list[Box], layout: ArcLayout) -> None:
    for left, top, right, bottom in boxes:
        if not (0 <= left < right <= layout.width and 0 <= top < bottom <= layout.height):
            raise ValueError(f"the panel at ({left}, {top}) does not lie inside the picture")
    for one, other in combinations(boxes, 2):
        if one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]:
            raise ValueError(f"the panels at {one[:2]} and {other[:2]} overlap")


def _check_answer_box(layout: ArcLayout, answer: Grid) -> None:
    left, top, right, bottom = layout.answer_box
    across, down = (right - left) / len(answer[0]), (bottom - top) / len(answer)
    if min(across, down) < 1:
        raise ValueError("the answer does not fit in the answer box")
    if layout.answer_size == "shown" and not (across == down and across.is_integer()):
        raise ValueError("the answer's cells do not fill the answer box in whole squares")
