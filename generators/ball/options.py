"""What a caller may fix about a ball puzzle."""

from __future__ import annotations

from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

Level = Literal["easy", "medium", "hard"]
Layout = Literal["drop", "table", "ramp", "deflector", "bowl", "steps", "zigzag", "chute"]

LAYOUTS: Final[dict[Level, tuple[Layout, ...]]] = {
    "easy": ("drop", "table"),
    "medium": ("deflector", "ramp", "bowl"),
    "hard": ("steps", "zigzag", "chute"),
}


def level_of(layout: Layout) -> Level:
    return next(level for level, layouts in LAYOUTS.items() if layout in layouts)


class BallOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    layout: Layout | None = None
    """It implies the level."""

    @model_validator(mode="after")
    def _layout_fits_level(self) -> Self:
        if self.level and self.layout and level_of(self.layout) != self.level:
            raise ValueError(f"{self.layout} is {level_of(self.layout)}, not {self.level}")
        return self
