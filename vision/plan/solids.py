"""Tells walls from the lines that only rule the floor."""

from __future__ import annotations

import cv2

from ..colour import length
from ..raster import Array, Mask, Rect, area_of, drop_thin, grow, shared, shrink, without
from .palette import Palette
from .widths import corridor_width

WALL_LEVELS = (0.4, 0.6, 0.8)
"""Share of the way from floor to wall colour at which wall begins. The lowest keeps blurred
thin walls whole; the others are tried only if grid lines cut the floor into tiles."""
MANY_TILES = 8
HAIRLINE = 0.12
THICK_WALL = 0.4
"""Corridors. Among walls this thick, a line thinner than a hairline is only a grid."""


def solid_mask(
    palette: Palette, floor: Array, wall: Array, surely_wall: Mask, marks: Mask
) -> tuple[Mask, bool]:
    """Everything that is not floor, and whether grid lines had to be taken out of it."""
    share = palette.distance_to(floor) / length(wall - floor)
    solid = palette.where(share > WALL_LEVELS[0])
    blocks = _without_ruling(solid, surely_wall, marks)
    if blocks is not None:
        return blocks, True
    if _is_tiled(without(solid, marks)):
        for level in WALL_LEVELS[1:]:
            darker = palette.where(share > level)
            if not _is_tiled(without(darker, marks)):
                return darker, True
    return solid, False


def _without_ruling(solid: Mask, surely_wall: Mask, marks: Mask) -> Mask | None:
    """Thick walls alone, if hairlines also rule the floor between them."""
    tile = corridor_width(~solid)
    # A mark's halo would make a grid line beside it look thick.
    unmarked = without(solid, without(grow(marks, 2), surely_wall))
    blocks: Mask = drop_thin(unmarked, max(1, round(HAIRLINE * tile / 2))) | marks
    hairlines = without(solid, grow(blocks, 1) | grow(marks, round(tile / 2)))
    amount = area_of(hairlines)
    if amount < tile:
        return None
    if shared(hairlines, surely_wall) > 0.3 * amount and not _is_tiled(solid):
        return None
    # Take thin walls away and the corridors open out; take grid lines away and they do not.
    thick = drop_thin(solid, max(1, round(THICK_WALL * tile / 2)))
    around = Rect.around(hairlines) or Rect.of(solid)
    opened = ~thick[around.grown(round(tile), Rect.of(solid)).at]
    walls_are_thick = area_of(thick) > 0.8 * area_of(blocks)
    return blocks if walls_are_thick and corridor_width(opened) <= 1.4 * tile else None


def _is_tiled(solid: Mask) -> bool:
    _, _, stats, _ = cv2.connectedComponentsWithStats(shrink(~solid, 1), connectivity=4)
    return bool((stats[1:, cv2.CC_STAT_AREA] >= 16).sum() >= MANY_TILES)
