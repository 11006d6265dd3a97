"""Boxes and circles, which single out what they hold."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..raster import Array, Rect, as_mask, depth_inside, grow, hull, pieces
from .ink import Glyph, box_around, glyphs_in, mask_of, overlap
from .settings import SETTINGS


def take_rings(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """Removes each ring, and numbers the glyphs that it holds."""
    kept = _with_sides_joined(glyphs)
    large = [g for g in kept if min(g.box.size) >= 2.5 * SETTINGS.least_height]
    for number, ring in enumerate(sorted(large, key=lambda g: -g.width * g.height), start=1):
        if ring.area > 0.45 * ring.width * ring.height:
            continue
        inside = [g for g in kept if g is not ring and ring.box.holds(g.box.centre)]
        if not any(g.height >= SETTINGS.least_height for g in inside):
            continue
        inward, stroke = depth_inside(hull(ring.mask)), ring.stroke
        inside = [g for g in inside if _depth_at(g, ring, inward) > 0]
        if not any(max(g.box.size) > 2.5 * stroke for g in inside):
            continue
        rim = _rim(ring, kept, inward)
        if not _closed(ring, rim, inward):
            continue
        kept, inside = ([g for g in group if g not in rim] for group in (kept, inside))
        if not inside:
            continue
        inside += (touching := _touching(ring, inward, max(g.height for g in inside)))
        kept = [g for g in kept if g is not ring] + touching
        if len(inside) <= SETTINGS.ring_holds and ring.height < 6 * max(g.height for g in inside):
            for glyph in inside:
                glyph.ring = number
    return kept


def _with_sides_joined(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """A box is often drawn in several strokes that do not quite meet."""
    kept = list(glyphs)
    sides = [g for g in glyphs if g.box.extent > 4 * SETTINGS.least_height and _is_wiry(g)]
    if len(sides) < 2:
        return kept
    area = box_around(side.box for side in sides)
    for group in pieces(mask_of(sides, area), reach=SETTINGS.least_height):
        box = group.box.moved(area.left, area.top)
        parts = [side for side in sides if overlap(side.box, box) == 1 and side in kept]
        if len(parts) < 2 or min(box.size) < 4 * SETTINGS.least_height:
            continue
        ring = Glyph(box, group.mask, group.area)
        inward = depth_inside(hull(ring.mask))
        hollow = inward[ring.mask > 0].max() < 0.15 * min(box.size)
        if hollow and sum(part.area for part in parts) == ring.area and _closed(ring, [], inward):
            kept = [glyph for glyph in kept if glyph not in parts] + [ring]
    return kept


def _is_wiry(glyph: Glyph) -> bool:
    return glyph.box.extent > 14 * glyph.stroke


def _depth_at(glyph: Glyph, ring: Glyph, inward: Array) -> float:
    x, y = glyph.box.centre
    row, column = int(y) - ring.box.top, int(x) - ring.box.left
    return float(inward[row, column]) if overlap(glyph.box, ring.box) > 0.7 else 0.0


def _rim(ring: Glyph, glyphs: Sequence[Glyph], inward: Array) -> list[Glyph]:
    """Strokes along its outline: a side that is not joined on, or a second pass of the pen."""
    band = 2 * ring.stroke + 2
    depths = np.pad(inward, round(band))
    around = Rect.of(depths).moved(ring.box.left - round(band), ring.box.top - round(band))
    return [
        glyph
        for glyph in glyphs
        if glyph is not ring
        and glyph.box.extent > max(2 * band, 0.3 * min(ring.box.size))
        and overlap(glyph.box, around) == 1
        and 0 < depths[glyph.box.moved(-around.left, -around.top).at][glyph.mask > 0].max() < band
    ]


def _closed(ring: Glyph, rim: Sequence[Glyph], inward: Array) -> bool:
    outline, box = (inward > 0) & (inward < 1.5), box_around(g.box for g in (ring, *rim))
    near = grow(mask_of([ring, *rim], box), max(2, round(0.06 * min(ring.box.size))))
    drawn = near[ring.box.moved(-box.left, -box.top).at][outline] > 0
    return bool(drawn.mean() >= SETTINGS.ring_closed)


def _touching(ring: Glyph, inward: Array, height: int) -> list[Glyph]:
    """Characters that the ring runs into. Its own overshoot stays close to its outline."""
    band = 1.5 * ring.stroke + 1
    left, top = ring.box.left, ring.box.top
    return [
        part
        for part in glyphs_in(as_mask((ring.mask > 0) & (inward > band)), left, top)
        if inward[part.box.moved(-left, -top).at][part.mask > 0].max() > band + 0.35 * height
        and part.height < 1.6 * height
    ]
