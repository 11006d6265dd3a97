"""What a caller may fix about a Sudoku."""

from __future__ import annotations

from typing import Final, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from ...core.sudoku import BOXES
from ..aspects import Aspect

Level = Literal["easy", "medium", "hard"]

STANDARD_SIZES: Final = (4, 9)
CLUE_COUNTS: Final[dict[int, dict[Level, tuple[int, int]]]] = {
    3: {"easy": (7, 8), "medium": (5, 6), "hard": (3, 4)},
    4: {"easy": (10, 12), "medium": (7, 9), "hard": (5, 6)},
    6: {"easy": (22, 26), "medium": (16, 21), "hard": (12, 15)},
    9: {"easy": (42, 50), "medium": (33, 41), "hard": (26, 32)},
}
"""The fewest and the most clues, by size and level."""


class SudokuOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    size: int | None = None
    """Cells a side. Unset, it is 4 or 9. Size 3 is a Latin square: it has no boxes."""
    aspect: Aspect = "16:9"

    @field_validator("size")
    @classmethod
    def _is_a_known_size(cls, size: int | None) -> int | None:
        if size is not None and size not in BOXES:
            raise ValueError(f"a Sudoku has 3, 4, 6 or 9 cells a side, not {size}")
        return size
