"""Decides which of a picture's colours is floor, which is wall, and where the maze ends."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..colour import length
from ..raster import (
    Array,
    Mask,
    Rect,
    area_of,
    as_mask,
    depth,
    drop_thin,
    grow,
    hull,
    pieces,
    region_at,
    ridge_widths,
    shared,
    shrink,
    without,
)
from .marks import OFF_PALETTE, Sign
from .palette import Palette

MIN_CONTRAST = 28.0
"""YCC distance below which two colours are tones of one floor."""
WALL_LEVELS = (0.4, 0.6, 0.8)
"""Share of the way from floor to wall colour at which wall begins. The lowest keeps blurred
thin walls whole; the others are tried only if grid lines cut the floor into tiles."""
SURROUNDS = 0.88
"""Share of a mark's surroundings that settles what it stands on. In a dead end, 0.8 is wall."""
MANY_TILES = 8
HAIRLINE = 0.12
THICK_WALL = 0.4
"""Corridors. Among walls this thick, a line thinner than a hairline is only a grid."""
OUTER_WALL = 0.7
"""Share of a maze's outline that must be walled for the page around it to be out of bounds."""


def choose_floor(palette: Palette, signs: Sequence[Sign]) -> Array:
    """The colour that the marks stand on."""
    nearest = np.argmin([palette.distance_to(colour) for colour in palette.structural], axis=0)
    shares = np.array([_surroundings(sign, nearest, palette) for sign in signs])
    best = int(np.argmax(shares.mean(axis=0)))
    nearest[palette.distance_to_blends() > OFF_PALETTE] = -1  # A mark is no part of any ground.
    if shares[:, best].max() >= SURROUNDS:
        ground = palette.where(nearest == best)
        if _fits(ground, signs) and _joined(ground, signs) is not None:
            return palette.structural[best]
    # Marks as wide as the corridor, or outlined ones, touch more wall colour than floor.
    likeness = [
        (*_floor_likeness(palette.where(nearest == index), signs), colour[0])
        for index, colour in enumerate(palette.structural)
    ]
    if not any(joins for joins, *_ in likeness):
        return palette.structural[best]
    return palette.structural[likeness.index(max(likeness))]


def choose_wall(palette: Palette, floor: Array, signs: Sequence[Sign]) -> Array | None:
    """The colour that borders the marks' floor most."""
    rivals = [colour for colour in palette.structural if length(colour - floor) >= MIN_CONTRAST]
    if len(rivals) < 2:
        return rivals[0] if rivals else None
    contrasts = np.array([length(colour - floor) for colour in rivals])
    ground = palette.where(palette.distance_to(floor) < contrasts.min() / 2)
    reach = max(3, max((sign.shape.box.extent for sign in signs), default=0) // 3)
    shades = palette.indices[without(grow(ground, reach), ground) > 0]
    counts = np.bincount(shades, minlength=len(palette.shades))
    bordering = [counts[palette.distance_to(colour) < MIN_CONTRAST].sum() for colour in rivals]
    return rivals[int(np.argmax(bordering * np.minimum(contrasts, 100)))]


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


def corridor_width(free: Mask) -> float:
    return floor_widths(free)[0]


def floor_widths(free: Mask) -> tuple[float, float]:
    """The width of a corridor and of a cell. They differ where cells meet at narrow doors."""
    widths = np.sort(ridge_widths(free))
    if not len(widths):
        return 0.0, 0.0
    # Weighing by width gives each part its area's say, which silences hairline gaps.
    by_area = widths[np.searchsorted(np.cumsum(widths), widths.sum() / 2)]
    widths = widths[widths > 0.35 * by_area]
    corridor = float(widths[int(0.35 * len(widths))])
    return corridor, min(float(widths[int(0.75 * len(widths))]), 1.9 * corridor)


def walled_area(solid: Mask, ground: Mask) -> Mask | None:
    """The inside of the outer wall, if `ground` leaks through an entrance onto the page."""
    page = _without_bars(solid)
    if _border_share(ground[page.at]) < 0.97:
        page = Rect.of(solid)
        if _border_share(ground) < 0.25:
            return None
    parts = [part for part in pieces(solid[page.at], min_area=20) if not _is_bar(part.box, page)]
    if not parts:
        return None
    longest = max(part.box.extent for part in parts)
    walls = np.zeros_like(solid)
    for part in parts:
        if part.box.extent >= 0.3 * longest:
            part.paste(walls[page.at])
    inside = hull(walls)
    outline = without(inside, shrink(inside, 1)) > 0
    if not outline.any():
        return None
    near_wall = depth(~walls)[outline] <= 0.025 * longest
    return inside if near_wall.mean() >= OUTER_WALL else None


def _surroundings(sign: Sign, nearest: Array, palette: Palette) -> Array:
    """The share of each structural colour in a band around the sign."""
    near = 1.5 + sign.shape.box.extent / 40
    far = near + 1.5
    window = sign.shape.box.grown(int(far) + 1, Rect.of(palette.indices))
    own = np.zeros(window.size[::-1], np.uint8)
    own[sign.shape.box.moved(-window.left, -window.top).at] = hull(sign.shape.mask)
    away = depth(~own)
    band = (away > near) & (away <= far)
    counts = np.bincount(
        nearest[palette.indices[window.at][band]], minlength=len(palette.structural)
    )
    shares: Array = counts / max(1, counts.sum())
    return shares


def _floor_likeness(ground: Mask, signs: Sequence[Sign]) -> tuple[bool, bool]:
    """Whether a colour has room for the marks and joins them, and whether walls enclose it."""
    region = _joined(ground, signs) if _fits(ground, signs) else None
    if region is None:
        return False, False
    outline = hull(region)
    outline = without(outline, shrink(outline, 1))
    # An outer wall that has an entrance is enclosed by the page, yet it frames everything.
    frames = shared(outline, region) > 0.85 * area_of(outline)
    return True, _border_share(region) <= 0.3 and not frames


def _fits(ground: Mask, signs: Sequence[Sign]) -> bool:
    """Whether it is about as broad as the marks somewhere near each of them."""
    for sign in signs:
        box = sign.shape.box
        near = ground[box.grown(2 * box.extent, Rect.of(ground)).at]
        if not shrink(near, int(0.3 * min(box.size))).any():
            return False
    return True


def _joined(ground: Mask, signs: Sequence[Sign]) -> Mask | None:
    """The stretch of the colour that leads from one mark to the others, if there is one."""
    sizes = [sign.shape.box.extent for sign in signs]
    bridged = grow(ground, max(1, min(sizes) // 16))
    for sign in signs:
        bridged[sign.shape.box.grown(2 + max(sizes) // 6, Rect.of(ground)).at] = 255
    region = region_at(bridged, signs[0].centre)
    joins = all(region[round(y), round(x)] for x, y in (sign.centre for sign in signs))
    return region if joins else None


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


def _without_bars(solid: Mask) -> Rect:
    """The picture less any padding that is not floor-coloured."""
    rows = np.flatnonzero(solid.mean(axis=1) < 0.8 * 255)
    columns = np.flatnonzero(solid.mean(axis=0) < 0.8 * 255)
    if len(rows) < 8 or len(columns) < 8:
        return Rect.of(solid)
    return Rect(int(columns[0]) + 2, int(rows[0]) + 2, int(columns[-1]) - 1, int(rows[-1]) - 1)


def _is_bar(box: Rect, page: Rect) -> bool:
    width, height = page.size
    along_side = box.size[1] == height and (box.left == 0 or box.right == width)
    along_top = box.size[0] == width and (box.top == 0 or box.bottom == height)
    return along_side != along_top and min(box.size) < 0.3 * box.extent


def _border_share(mask: Mask) -> float:
    border = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    return float(as_mask(border > 0).mean() / 255)
