"""What a caller may fix about an ARC item."""

from __future__ import annotations

import os
from typing import Final, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

Level = Literal["easy", "medium", "hard"]
Aspect = Literal["1:1", "16:9", "9:16"]
AnswerSize = Literal["shown", "hidden"]

PICTURE_SIZES: Final[dict[Aspect, tuple[int, int]]] = {
    "1:1": (720, 720),
    "16:9": (1280, 720),
    "9:16": (720, 1280),
}


class ArcOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    source: str | None = Field(default=None, min_length=1)
    """`v1`, `v2`, or the path of a task file or a folder of them. Unset is the standard set."""
    aspect: Aspect = "16:9"
    answer_size: AnswerSize = "shown"

    @field_validator("source", mode="before")
    @classmethod
    def _spell_path(cls, source: object) -> object:
        # Absolute, so that Path("v1") stays a folder.
        return os.path.abspath(source) if isinstance(source, os.PathLike) else source  # noqa: PTH100
