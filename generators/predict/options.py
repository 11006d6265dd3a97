"""The sixteen types, and what a caller may fix about a question."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ...core.question import Frame
from ..spelling import in_lower_case, path_as_text

Level = Literal["L1", "L2", "L3"]
Relation = Literal["direction", "distance", "occlusion", "attachment"]
Action = Literal["move", "orbit", "remove", "turn"]


@dataclass(frozen=True)
class QuestionType:
    name: str
    relation: Relation
    action: Action | None = None
    frame: Frame | None = None

    @property
    def level(self) -> Level:
        return "L1" if self.action is None else "L3" if self.action == "turn" else "L2"


_TYPES: Final = (
    QuestionType("direction_agent", "direction", None, "camera"),
    QuestionType("object_move_agent", "direction", "move", "camera"),
    QuestionType("coordinate_rotation_agent", "direction", "turn", "camera"),
    QuestionType("direction_object_centric", "direction", None, "object"),
    QuestionType("object_move_object_centric", "direction", "move", "object"),
    QuestionType("coordinate_rotation_object_centric", "direction", "turn", "object"),
    QuestionType("direction_allocentric", "direction", None, "world"),
    QuestionType("object_move_allocentric", "direction", "move", "world"),
    QuestionType("coordinate_rotation_allocentric", "direction", "turn", "world"),
    QuestionType("distance", "distance"),
    QuestionType("object_move_distance", "distance", "move"),
    QuestionType("occlusion", "occlusion"),
    QuestionType("object_move_occlusion", "occlusion", "move"),
    QuestionType("object_remove", "occlusion", "remove"),
    QuestionType("object_rotate_object_centric", "direction", "orbit", "object"),
    QuestionType("attachment_chain", "attachment"),
)
TYPES: Final = {type.name: type for type in _TYPES}
"""In an order that gives a set of three every level."""


class PredictOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    type: str | None = None
    evidence: Literal["views", "no-bridges", "birds-eye", "metadata", "blind"] = "views"
    """An outcome needs a generator's picture, so only a run can ask for it."""
    scenes: str | None = Field(default=None, min_length=1)
    """ProcTHOR houses."""
    source: str | None = Field(default=None, min_length=1)
    """SpaceCast-Bench's own questions."""

    _in_any_case = field_validator("type", "evidence", mode="before")(in_lower_case)

    @field_validator("level", mode="before")
    @classmethod
    def _in_either_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level

    _as_text = field_validator("scenes", "source", mode="before")(path_as_text)

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.source and self.scenes:
            raise ValueError("give source or scenes, not both: a published question has its scene")
        if self.source or self.type is None:
            return self
        if self.type not in TYPES:
            raise ValueError(f"there is no type {self.type!r}; the types are: {', '.join(TYPES)}")
        if self.level not in (None, level := TYPES[self.type].level):
            raise ValueError(f"{self.type} is {level}, not {self.level}")
        return self

    def types(self) -> list[QuestionType]:
        return [t for t in _TYPES if self.type in (None, t.name) and self.level in (None, t.level)]
