"""Marks that are about writing and not part of it: boxes, circles and strokes through it."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..raster import Array, Mask, as_mask, depth_inside, grow, hull
from .ink import Glyph, glyphs_in, overlap
from .settings import SETTINGS

_ENDS = np.linspace(0, 1, 21)


def take_rings(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """Removes each ring, and numbers the glyphs that it holds."""
    kept = list(glyphs)
    large = [g for g in glyphs if min(g.box.size) >= 2.5 * SETTINGS.least_height]
    for number, ring in enumerate(sorted(large, key=lambda g: -g.width * g.height), start=1):
        if ring.area > 0.45 * ring.width * ring.height:
            continue
        inside = [g for g in kept if g is not ring and ring.box.holds(g.box.centre)]
        if not any(g.height >= SETTINGS.least_height for g in inside):
            continue
        inward, stroke = depth_inside(hull(ring.mask)), ring.stroke
        inside = [g for g in inside if _depth_at(g, ring, inward) > 0]
        if not any(max(g.box.size) > 2.5 * stroke for g in inside) or not _closed(ring, inward):
            continue
        inside += (touching := _touching(ring, inward, max(g.height for g in inside)))
        kept = [g for g in kept if g is not ring] + touching
        if len(inside) <= SETTINGS.ring_holds and ring.height < 6 * max(g.height for g in inside):
            for glyph in inside:
                glyph.ring = number
    return kept


def _depth_at(glyph: Glyph, ring: Glyph, inward: Array) -> float:
    x, y = glyph.box.centre
    row, column = int(y) - ring.box.top, int(x) - ring.box.left
    return float(inward[row, column]) if overlap(glyph.box, ring.box) > 0.7 else 0.0


def _closed(ring: Glyph, inward: Array) -> bool:
    outline = (inward > 0) & (inward < 1.5)
    near = grow(ring.mask, max(2, round(0.06 * min(ring.box.size))))
    return bool(np.mean(near[outline] > 0) >= SETTINGS.ring_closed)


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


def is_struck(glyph: Glyph) -> bool:
    """Whether a straight stroke runs right through it, with writing above and below."""
    if glyph.width < 0.75 * glyph.height or glyph.height < 1.5 * SETTINGS.least_height:
        return False
    path = _straight_path(glyph.mask, middle=(0.25, 0.75))
    if path is None:
        return False
    ink = glyph.mask > 0
    offsets = np.arange(glyph.height)[:, None] - path
    reach = glyph.stroke * np.hypot(1, (path[-1] - path[0]) / glyph.width) + 0.5
    above, below = ink & (offsets < -reach), ink & (offsets > reach)
    if min(above.sum(), below.sum()) < 0.08 * glyph.area:
        return False
    written = np.flatnonzero((above | below).any(axis=0))
    if written[-1] - written[0] < 0.3 * glyph.height:
        return False  # A plus sign.
    overhang = min(written[0], glyph.width - 1 - written[-1])
    if overhang >= max(2, 0.08 * glyph.height) and abs(path[-1] - path[0]) < glyph.width:
        return True
    # Letters that run together are ink all along, but no line is seen bare between them.
    rows, columns = np.rint(path).astype(int), np.arange(glyph.width)
    step = int(reach) + 1
    bare = ~ink[np.maximum(rows - step, 0), columns]
    bare &= ~ink[np.minimum(rows + step, glyph.height - 1), columns]
    return bool(glyph.width >= 2.5 * glyph.height and bare.mean() > 0.25) or _crossed(glyph, path)


def _crossed(glyph: Glyph, path: Array) -> bool:
    """Two strokes from corner to corner, and more ink than an x has."""
    if abs(path[-1] - path[0]) < 0.5 * glyph.height:
        return False
    rows, columns = np.arange(glyph.height)[:, None], np.arange(glyph.width)
    other = path[::-1]
    if np.mean(grow(glyph.mask, 1)[np.rint(other).astype(int), columns] > 0) < 0.9:
        return False
    away = np.minimum(abs(rows - path), abs(rows - other)) > 1.5 * glyph.stroke + 1
    return bool(((glyph.mask > 0) & away).sum() > 0.15 * glyph.area)


def _straight_path(mask: Mask, middle: tuple[float, float]) -> Array | None:
    """For each column, the row of a straight line of ink from one side to the other."""
    height, width = mask.shape
    starts, ends = (grid.ravel() for grid in np.meshgrid(_ENDS, _ENDS))
    central = ((starts + ends) / 2 >= middle[0]) & ((starts + ends) / 2 <= middle[1])
    starts, ends = starts[central, None] * (height - 1), ends[central, None] * (height - 1)
    columns = np.unique(np.linspace(1, width - 2, min(width, 48)).astype(int))
    rows = np.rint(starts + (ends - starts) * columns / (width - 1)).astype(int)
    widened = cv2.dilate(mask, np.ones((3, 1), np.uint8)) if width > 3 * height else mask
    covered = (widened[rows, columns] > 0).mean(axis=1)
    if covered.max() < SETTINGS.strike_straight:
        return None
    exact = (mask[rows, columns] > 0).mean(axis=1) + covered
    best = np.flatnonzero(exact == exact.max())
    chosen = best[len(best) // 2]
    return np.linspace(starts[chosen, 0], ends[chosen, 0], width)
