"""Finds the signs that stand on a puzzle's floor: discs, squares, flags and sprites."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from ..colour import length, to_ycc
from ..raster import (
    Array,
    Mask,
    Piece,
    Point,
    Rect,
    area_of,
    as_mask,
    centroid,
    depth_inside,
    drop_thin,
    grow,
    hull,
    pieces,
    shared,
    without,
)
from .palette import SPREAD_EXTENT, Palette

OFF_PALETTE = 26.0
"""YCC distance from every blend of structural colours at which a pixel is something else."""
MAX_SEEDS = 40
PART_GAP = 0.2
"""Corridors between the parts of one sprite, such as a flag and its base."""
MAX_JOINED = 1.35
"""Corridors. Two sizeable parts that span more than this are two marks."""
MAX_SPRITE = 2.6
"""Corridors that a sprite may span, tail included."""
MIN_MARK = 0.15
"""Corridors that a mark spans at least."""
LOOKALIKE = 45.0
"""YCC distance within which two marks have one colour."""
MINOR = 0.2
"""A mark with less than this share of the second largest's area is a speck beside it."""
MAX_CANDIDATES = 6


@dataclass(frozen=True, slots=True)
class Sign:
    """A mark at the picture's own resolution."""

    shape: Piece
    rgb: Array
    vivid: bool
    """Its colour is no blend of floor and wall, so it cannot be a blurred wall."""

    @property
    def centre(self) -> Point:
        x, y = centroid(depth_inside(self.shape.mask) ** 2)
        return x + self.shape.box.left, y + self.shape.box.top


def find_seeds(rgb: Array, palette: Palette) -> list[Sign]:
    """Solid patches in colours that the maze itself does not explain."""
    # Grey may be off the palette too, but a thin grey patch is a bit of grid.
    coloured = length(palette.shades[:, 1:]) > OFF_PALETTE / 2
    off_blends = palette.where((palette.distance_to_blends() > OFF_PALETTE) & coloured)
    vivid = grow(drop_thin(off_blends, 1), 1) & off_blends
    off_colours = palette.where(palette.distance_to_structure() > OFF_PALETTE)
    dull = drop_thin(off_colours, max(2, round(min(rgb.shape[:2]) / 250)))
    largest = SPREAD_EXTENT * max(rgb.shape[:2])
    seeds = [
        _sign(rgb, part, vivid=shared(vivid[part.box.at], part.mask) > 0.3 * part.area)
        for part in islice(pieces(vivid | dull, min_area=9), MAX_SEEDS)
        if part.box.extent <= largest
    ]
    if len(seeds) <= 2:
        return seeds
    # Grey specks beside real marks are where grid lines or blurred walls meet.
    second = sorted(seed.shape.area for seed in seeds)[-2]
    seeds = [seed for seed in seeds if seed.vivid or seed.shape.area > MINOR * second]
    drawn = palette.drawing
    near = [seed for seed in seeds if seed.shape.box.gap(drawn) < min(seed.shape.box.size)]
    return near if len(near) >= 2 else seeds


def find_islands(rgb: Array, solid: Mask, corridor: float) -> list[Sign]:
    """Compact patches that touch no wall. They are marks even in the walls' own colour."""
    return [
        _sign(rgb, part, vivid=False)
        for part in pieces(solid, min_area=round((MIN_MARK * corridor) ** 2) + 9)
        if part.box.extent < 0.95 * corridor and min(part.box.size) > 0.5 * part.box.extent
    ]


def join_parts(rgb: Array, seeds: list[Sign], corridor: float) -> list[Sign]:
    joined: list[Sign] = []
    for seed in seeds:
        for index, sign in enumerate(joined):
            if _belong_together(sign.shape.box, seed.shape.box, corridor):
                shape = _union(sign.shape, seed.shape)
                joined[index] = _sign(rgb, shape, vivid=sign.vivid or seed.vivid)
                break
        else:
            joined.append(seed)
    return [sign for sign in joined if sign.shape.box.extent >= MIN_MARK * corridor]


def with_outline(sign: Sign, solid: Mask, corridor: float, wall_width: float) -> Sign:
    """Adds a sprite's outline, pole or tail, which often has the walls' colour."""
    window = sign.shape.box.grown(round(1.5 * corridor), Rect.of(solid))
    own = np.zeros(window.size[::-1], np.uint8)
    own[sign.shape.box.moved(-window.left, -window.top).at] = sign.shape.mask
    around = solid[window.at] | own
    for part in pieces(around):  # Rings, as of a target.
        if part.box.extent < corridor and part.box.holds(centroid(own)):
            own[part.box.at] |= hull(part.mask)
    around |= own
    walls = grow(drop_thin(without(around, hull(own)), int(wall_width / 4)), 1)
    for attached in (around, without(around, walls) | own):
        part = next(p for p in pieces(attached) if (own[p.box.at] & p.mask).any())
        clear_of_edge = part.box.grown(1, Rect.of(own)) == part.box.grown(1, _EVERYWHERE)
        if clear_of_edge and part.box.extent <= MAX_SPRITE * corridor:
            whole = np.zeros_like(own)
            part.paste(whole)
            own = _with_rim(whole | own, around, corridor)
            break
    else:
        own = _with_rim(own, around, corridor)
    box = Rect.around(own)
    assert box is not None
    shape = Piece(box.moved(window.left, window.top), own[box.at], area_of(own))
    return Sign(shape, sign.rgb, sign.vivid)


def sharpened(sign: Sign, rgb: Array, grounds: tuple[Array, Array]) -> Sign:
    """A mark of one colour without its soft edge, so that its size is the one the eye sees."""
    colours = to_ycc(rgb[sign.shape.box.at])
    own = np.median(colours[sign.shape.mask > 0], axis=0)
    to_own = length(colours - own)
    to_ground = np.minimum(*(length(colours - to_ycc(ground)) for ground in grounds))
    typical = float(min(length(own - to_ycc(ground)) for ground in grounds))
    core = next(pieces(as_mask(to_own < to_ground) & sign.shape.mask), None)
    if core is None or not sign.vivid:
        return sign
    # What a soft edge leaves out is paler than the mark; a pole or an outline is not.
    rest = without(sign.shape.mask, grow(as_mask(to_own < to_ground), 2)) > 0
    if np.count_nonzero(to_ground[rest] > 0.5 * typical) > 0.04 * core.area:
        return sign
    if core.area < 0.55 * sign.shape.area or np.median(to_own[core.box.at][core.mask > 0]) > 25:
        return sign
    box = core.box.moved(sign.shape.box.left, sign.shape.box.top)
    return Sign(Piece(box, core.mask, core.area), sign.rgb, sign.vivid)


def likely_ends(signs: list[Sign]) -> list[Sign]:
    """Drops labels, specks and blurred wall joints, as long as two signs remain."""
    unique = [sign for sign in signs if sum(_alike(sign, other) for other in signs) <= 2]
    signs = unique if len(unique) >= 2 else signs
    signs = sorted(
        signs, key=lambda sign: (sign.shape.box.is_strip, not sign.vivid, -sign.shape.area)
    )
    if len(signs) <= 2:
        return signs
    least = min(signs[0].shape.area, signs[1].shape.area)
    rivals = [
        sign for sign in signs[2:] if sign.shape.area >= (MINOR if sign.vivid else 0.6) * least
    ]
    return (signs[:2] + rivals)[:MAX_CANDIDATES]


_EVERYWHERE = Rect(-(1 << 30), -(1 << 30), 1 << 30, 1 << 30)


def _with_rim(own: Mask, solid: Mask, corridor: float) -> Mask:
    """Takes in an outline that is fused with a wall: rings that are solid all the way round."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    grown = own
    for _ in range(max(2, round(0.12 * corridor))):
        ring = without(cv2.dilate(grown, cross), grown)
        if shared(ring, solid) < 0.85 * area_of(ring):
            return grown
        grown = grown | (ring & solid)
    return own


def _sign(rgb: Array, shape: Piece, *, vivid: bool) -> Sign:
    deep = depth_inside(shape.mask)
    core = rgb[shape.box.at][deep >= min(2.0, float(deep.max()))]
    return Sign(shape, core.mean(axis=0), vivid)


def _belong_together(first: Rect, second: Rect, corridor: float) -> bool:
    if first.gap(second) < -0.5 * min(*first.size, *second.size):
        return True
    if first.gap(second) > PART_GAP * corridor:
        return False
    both_sizeable = min(first.extent, second.extent) > 0.4 * corridor
    return first.joined(second).extent <= (MAX_JOINED if both_sizeable else MAX_SPRITE) * corridor


def _union(first: Piece, second: Piece) -> Piece:
    box = first.box.joined(second.box)
    mask = np.zeros(box.size[::-1], np.uint8)
    for part in (first, second):
        mask[part.box.moved(-box.left, -box.top).at] |= part.mask
    return Piece(box, mask, area_of(mask))


def _alike(first: Sign, second: Sign) -> bool:
    return bool(length(to_ycc(first.rgb - second.rgb)) < LOOKALIKE)
