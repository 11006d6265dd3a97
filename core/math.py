"""The math puzzle record: a problem, its reference answer and where each is in the picture."""

from __future__ import annotations

from pydantic import BaseModel, ConfigDict, Field

from .maze import MAX_PICTURE_SIDE, Box


class MathLayout(BaseModel):
    """In pixels."""

    model_config = ConfigDict(frozen=True)

    width: int = Field(gt=0, le=MAX_PICTURE_SIDE)
    height: int = Field(gt=0, le=MAX_PICTURE_SIDE)
    problem_box: Box
    work_box: Box
    """The empty part of the board."""


class MathPuzzle(BaseModel):
    model_config = ConfigDict(frozen=True)

    answer: str = Field(min_length=1)
    """The key, as LaTeX or plain text. Only the rules may see it."""
    problem: str | None = None
    """Text with LaTeX in it. None when only the key is known."""
    source: str | None = None
    """The data set, so that our own word problems are never taken for a published one."""
    layout: MathLayout | None = None
    steps: tuple[str, ...] = ()
    """Worked lines for the reference solution. No output is ever compared with them."""
    unit: str = ""
    """What the reference solution writes before the key, such as "$"."""
