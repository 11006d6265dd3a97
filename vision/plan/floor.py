"""Decides which of a picture's colours is floor, and which is wall."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..colour import length
from ..raster import (
    Array,
    Mask,
    Rect,
    area_of,
    depth,
    grow,
    hull,
    region_at,
    shared,
    shrink,
    without,
)
from .marks import OFF_PALETTE, Sign
from .outline import border_share
from .palette import Palette

MIN_CONTRAST = 28.0
"""YCC distance below which two colours are tones of one floor."""
SURROUNDS = 0.88
"""Share of a mark's surroundings that settles what it stands on. In a dead end, 0.8 is wall."""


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
    return True, border_share(region) <= 0.3 and not frames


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
