"""What a caller may fix about an ARC item."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from ..aspects import Aspect
from ..spelling import path_in_full

Level = Literal["easy", "medium", "hard"]
AnswerSize = Literal["shown", "hidden"]


class ArcOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    source: str | None = Field(default=None, min_length=1)
    """`v1`, `v2`, or the path of a task file or a folder of them. Unset is the standard set."""
    aspect: Aspect = "16:9"
    answer_size: AnswerSize = "shown"

    _spell_path = field_validator("source", mode="before")(path_in_full)
