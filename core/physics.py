"""The record of a physics item that is only a prompt."""

from __future__ import annotations

from typing import Final, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Sport = Literal["ballet", "skiing", "diving", "swimming"]
SPORTS: Final[tuple[Sport, ...]] = get_args(Sport)


class PhysicsPuzzle(BaseModel):
    model_config = ConfigDict(frozen=True)

    prompt: str = Field(min_length=1)
    """The event to be shown."""
    focus: str = ""
    """The physics that it tests. Only the judge is told this and the motion."""
    motion: str = ""
    """What a real recording would show."""
