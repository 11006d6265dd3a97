"""The ARC puzzle record: its grids, its answer and where each panel is drawn in the picture."""

from __future__ import annotations

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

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


class ArcPuzzle(BaseModel):
    model_config = ConfigDict(frozen=True)

    examples: tuple[ArcPair, ...] = Field(min_length=1)
    test: ArcPair
    """Its output is the key, which only the rules may see."""
    layout: ArcLayout | None = None
    """None for a task file, whose picture someone else drew."""
