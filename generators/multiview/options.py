"""What a caller may fix about a question on several views."""

from __future__ import annotations

from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ..spelling import in_lower_case, path_as_text

Level = Literal["dynamic", "static"]
TYPES: Final = (
    "implicit_attribute",
    "explicit_attribute",
    "implicit_distance",
    "explicit_distance",
    "camera_pose",
    "counting",
)


class MultiviewOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    """One moment answers a static question."""
    type: str | None = None
    """One of `TYPES`, or with `source` one of that set's own."""
    evidence: Literal["views", "one-view", "all-views", "window", "metadata", "blind"] = "views"
    source: str | None = Field(default=None, min_length=1)
    """MVVBench's JSON or its folder, in place of our own questions."""

    _in_any_case = field_validator("level", "type", "evidence", mode="before")(in_lower_case)
    _path_as_text = field_validator("source", mode="before")(path_as_text)

    @model_validator(mode="after")
    def _type_is_known(self) -> Self:
        if not self.source and self.type not in (None, *TYPES):
            raise ValueError(f"the type {self.type!r} is not one of: {', '.join(TYPES)}")
        return self
