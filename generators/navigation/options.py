"""What a caller may fix about a navigation item."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from ..spelling import in_lower_case, path_as_text

Level = Literal["easy", "medium", "hard"]
Floors = Literal["one", "several"]
Quality = Literal["low", "medium", "high"]
Distance = Literal["short", "long"]
GoalKind = Literal["marked", "words"]


class NavigationOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    """Stairs and a long way each make a trip one level harder."""
    floors: Floors | None = None
    """With several, the trip takes the stairs."""
    quality: Quality | None = None
    """Below high, the picture has a scan's blur, noise and holes."""
    distance: Distance | None = None
    """A long trip has a major turn, and no straight way."""
    goal: GoalKind | None = None
    """A red patch on the floor, or a thing that the prompt names."""
    scenes: str | None = Field(default=None, min_length=1)
    """A ProcTHOR file, a mesh or a folder of them, in place of the embedded houses."""

    _in_any_case = field_validator("level", "floors", "quality", "distance", "goal", mode="before")(
        in_lower_case
    )
    _path_as_text = field_validator("scenes", mode="before")(path_as_text)
