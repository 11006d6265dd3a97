"""What a surface looks like before it is lit."""

from __future__ import annotations

from enum import IntEnum
from typing import Final, NamedTuple

from ...core.house import Rgb

_DARK: Final = 80


class Finish(IntEnum):
    """A grey texture that a colour is multiplied by."""

    PLAIN = 0
    GLOW = 1
    """Plain, and neither lit nor shaded."""
    WOOD = 2
    CLOTH = 3
    PLASTER = 4
    PLANKS = 5
    PARQUET = 6
    TILES = 7
    CARPET = 8
    STONE = 9
    STRIPES = 10
    SPRIGS = 11
    BRICK = 12
    """Only on the outside of a house, where no shadow falls."""


class Paint(NamedTuple):
    rgb: Rgb
    finish: Finish = Finish.PLAIN

    def mixed(self, other: Rgb, share: float) -> Paint:
        (a, b, c), (x, y, z) = self.rgb, other
        blend = round(a + (x - a) * share), round(b + (y - b) * share), round(c + (z - c) * share)
        return Paint(blend, self.finish)

    def darker(self, share: float) -> Paint:
        return self.mixed((0, 0, 0), share)

    def lighter(self, share: float) -> Paint:
        return self.mixed((255, 255, 255), share)

    def set_off(self, share: float) -> Paint:
        """A shade that shows on this one, even if it is black."""
        return self.lighter(share * 0.7) if max(self.rgb) < _DARK else self.darker(share)

    def of(self, finish: Finish) -> Paint:
        return Paint(self.rgb, finish)


WHITE = Paint((240, 238, 232))
BLACK = Paint((34, 34, 37))
STEEL = Paint((176, 180, 184))
BRASS = Paint((190, 158, 92))
GLASS = Paint((186, 205, 212))
OAK = Paint((184, 144, 100), Finish.WOOD)
WALNUT = Paint((104, 74, 52), Finish.WOOD)
LINEN = Paint((238, 233, 222), Finish.CLOTH)
LAMPLIGHT = Paint((255, 246, 220), Finish.GLOW)

ACCENTS: tuple[Rgb, ...] = (
    (196, 160, 88),
    (170, 112, 84),
    (86, 112, 120),
    (124, 136, 104),
    (222, 210, 186),
    (70, 76, 92),
    (126, 98, 112),
    (150, 166, 172),
    (104, 80, 62),
)
"""For books, pictures and the like. None is near the goal's, the agent's or the trail's colour."""
