"""Floorings and paints. All are light and muted, so that furniture and marks stand out."""

from __future__ import annotations

from typing import Final

from ...core.dice import Dice
from ...core.house import Flooring, Rgb

_WOODS: Final = ((190, 158, 120), (170, 134, 100), (204, 178, 142), (158, 128, 102))
_TILES: Final = ((206, 204, 198), (184, 190, 190), (210, 198, 180), (176, 174, 170))
_CARPETS: Final = ((188, 180, 168), (172, 170, 172), (194, 178, 164), (170, 174, 162))
_STONES: Final = ((176, 170, 160), (192, 184, 170))
_PAINTS: Final = (
    (236, 232, 222),
    (232, 222, 204),
    (220, 222, 220),
    (214, 220, 206),
    (230, 214, 204),
    (210, 218, 222),
)
_FLOORINGS: Final[dict[str, tuple[Flooring, ...]]] = {
    "living room": ("planks", "parquet"),
    "dining room": ("planks", "parquet"),
    "study": ("planks", "parquet", "carpet"),
    "bedroom": ("planks", "carpet", "carpet"),
    "kitchen": ("tiles", "tiles", "stone"),
    "bathroom": ("tiles",),
    "laundry": ("tiles", "stone"),
    "hall": ("planks", "stone", "parquet"),
    "landing": ("planks", "carpet"),
}


class Finishes:
    """One house's, which has the same wood throughout."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._wood = dice.choice(_WOODS)

    def of(self, room: str) -> tuple[Flooring, Rgb, Rgb]:
        """The flooring, its colour, and that of the walls."""
        flooring = self._dice.choice(_FLOORINGS.get(room, ("stone",)))
        colours = {"tiles": _TILES, "carpet": _CARPETS, "stone": _STONES}.get(
            flooring, (self._wood,)
        )
        return flooring, self._dice.choice(colours), self._dice.choice(_PAINTS)
