"""What a caller may fix about a maze."""

from __future__ import annotations

from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..aspects import Aspect

Level = Literal["easy", "medium", "hard"]
Algorithm = Literal["dfs", "wilson"]
Placement = Literal["corner-corner", "corner-random", "random-corner", "random-random"]

LEVEL_SIZES: Final[dict[Level, tuple[int, int]]] = {
    "easy": (3, 5),
    "medium": (6, 9),
    "hard": (10, 13),
}
MAX_SIZE: Final = 25
"""Past this the markers are too small to survive a video codec."""


def level_of(size: int) -> Level:
    return next((level for level, (_, most) in LEVEL_SIZES.items() if size <= most), "hard")


class MazeOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    size: int | None = Field(default=None, ge=3, le=MAX_SIZE)
    """Cells a side. It implies the level."""
    algorithm: Algorithm | None = None
    placement: Placement | None = None
    """Where the start stands, then where the goal does."""
    aspect: Aspect = "16:9"

    @model_validator(mode="after")
    def _size_fits_level(self) -> Self:
        if self.level and self.size and level_of(self.size) != self.level:
            raise ValueError(f"size {self.size} is {level_of(self.size)}, not {self.level}")
        return self
