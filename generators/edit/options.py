"""What a caller may fix about an edit."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ...core.item import Item
from ..spelling import in_lower_case, path_as_text
from .source import questions_in

Level = Literal["easy", "medium", "hard"]
Type = Literal["move", "orbit", "remove"]


@dataclass(frozen=True)
class Cell:
    level: Level
    type: Type
    loaded: bool | None
    """Whether something rests on the thing. None: either way."""


CELLS: Final = (
    Cell("easy", "move", False),
    Cell("medium", "remove", True),
    Cell("hard", "orbit", None),
    Cell("easy", "remove", False),
    Cell("medium", "move", False),
    Cell("hard", "move", True),
)
"""In an order that gives a set of three every level and type. An easy move is straight sideways."""


class EditOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    type: Type | None = None
    scenes: str | None = Field(default=None, min_length=1)
    """ProcTHOR houses, in place of the embedded ones."""
    source: str | None = Field(default=None, min_length=1)
    """A folder of `spatial-predict` items, whose changes are to be drawn."""

    _in_any_case = field_validator("level", "type", mode="before")(in_lower_case)
    _path_as_text = field_validator("scenes", "source", mode="before")(path_as_text)

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.source and (self.scenes or self.level):
            raise ValueError("source goes with neither scenes nor level: a question has its own")
        if not self.cells():
            levels = sorted({cell.level for cell in CELLS if cell.type == self.type})
            raise ValueError(f"{self.type} is {' or '.join(levels)}, not {self.level}")
        return self

    def cells(self) -> list[Cell]:
        return [c for c in CELLS if self.level in (None, c.level) and self.type in (None, c.type)]

    @cached_property
    def questions(self) -> list[Item]:
        """Of the source, read once for a whole set."""
        return questions_in(self.source, self.type) if self.source else []
