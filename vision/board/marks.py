"""Marks that are about writing and not part of it: boxes, circles and strokes through it."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..raster import Array, Mask, as_mask, depth_inside, grow, hull
from .ink import Glyph, glyphs_in, overlap
from .rows import Row
from .settings import SETTINGS

_BOWS = np.array([0, -0.08, 0.08, -0.16, 0.16])
"""Heights by which a long stroke may sag or arch."""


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


def struck_in(row: Row) -> list[Glyph]:
    """A short stroke does not count in the middle of a word or number, where letters have bars."""
    height = row.height
    tall = [glyph for glyph in row.glyphs if glyph.height > 0.6 * height]
    struck = [glyph for glyph in tall if is_struck(glyph)]
    return [
        glyph
        for glyph in struck
        if glyph.width > 3 * glyph.height
        or not any(
            g not in struck
            and g.box.gap(glyph.box) < 0.13 * height
            and overlap(g.box, glyph.box) < 0.3
            for g in tall
        )
    ]


def is_struck(glyph: Glyph) -> bool:
    """Whether a straight stroke runs right through it, with writing above and below."""
    if (
        glyph.sign
        or glyph.width < 0.55 * glyph.height
        or glyph.height < 1.5 * SETTINGS.least_height
    ):
        return False
    # The bar of a 4, an A or a t is further from the middle.
    off_centre = 0.25 if glyph.width > 1.5 * glyph.height else 0.1
    path = _straight_path(glyph.mask, middle=(0.5 - off_centre, 0.5 + off_centre))
    if path is None:
        return False
    ink = glyph.mask > 0
    offsets = np.arange(glyph.height)[:, None] - path
    reach = glyph.stroke * np.hypot(1, (path[-1] - path[0]) / glyph.width) + 0.5
    above, below = ink & (offsets < -reach), ink & (offsets > reach)
    if min(above.sum(), below.sum()) < 0.06 * glyph.area:
        return False
    written = np.flatnonzero((above | below).any(axis=0))
    if written[-1] - written[0] < 0.3 * min(glyph.box.size):
        return False  # A plus sign.
    overhang = min(written[0], glyph.width - 1 - written[-1])
    ends = np.count_nonzero(ink[:, [1, -2]], axis=0).max()
    thin = ends <= min(1.6 * reach, 0.22 * glyph.height + 1)
    if thin and overhang >= max(2, 0.09 * min(glyph.box.size)) and np.ptp(path) < 1.6 * glyph.width:
        return True
    # Letters that run together are ink all along, but no line is seen bare between them.
    rows, columns = np.rint(path).astype(int), np.arange(glyph.width)
    step = int(reach) + 1
    bare = ~ink[np.maximum(rows - step, 0), columns]
    bare &= ~ink[np.minimum(rows + step, glyph.height - 1), columns]
    return bool(glyph.width >= 3.5 * glyph.height and bare.mean() > 0.25) or _crossed(glyph, path)


def _crossed(glyph: Glyph, path: Array) -> bool:
    """Two strokes from corner to corner, and more ink than an x has."""
    if abs(path[-1] - path[0]) < 0.65 * glyph.height or glyph.width < 0.9 * glyph.height:
        return False
    rows, columns = np.arange(glyph.height)[:, None], np.arange(glyph.width)
    other = path[::-1]
    if np.mean(grow(glyph.mask, 1)[np.rint(other).astype(int), columns] > 0) < 0.9:
        return False
    away = np.minimum(abs(rows - path), abs(rows - other)) > 1.5 * glyph.stroke + 1
    return bool(((glyph.mask > 0) & away).sum() > 0.15 * glyph.area)


def _straight_path(mask: Mask, middle: tuple[float, float]) -> Array | None:
    """For each column, the row of a line of ink from side to side, as straight as a hand draws."""
    height, width = mask.shape
    is_long = width > 3 * height
    sides = [np.flatnonzero(mask[:, column]) for column in (1, -2)]
    if is_long:  # The stroke may end short of the writing.
        sides = [np.union1d(rows, np.arange(0, height, 2)) for rows in sides]
    sides = [rows[:: 1 + len(rows) // 32] for rows in sides]
    bows = _BOWS * height if is_long else [0]
    starts, ends, bow = (grid.reshape(-1, 1) for grid in np.meshgrid(*sides, bows))
    level = (starts + ends).ravel() / 2 / (height - 1)
    central = (level >= middle[0]) & (level <= middle[1])
    if not central.any():
        return None
    starts, ends, bow = starts[central], ends[central], bow[central]

    def rows_at(columns: Array) -> Array:
        along = (columns - 1) / (width - 3)
        return np.clip(
            starts + (ends - starts) * along + 4 * bow * along * (1 - along), 0, height - 1
        )

    columns = np.unique(np.linspace(1, width - 2, min(width, 64)).astype(int))
    rows = np.rint(rows_at(columns)).astype(int)
    widened = cv2.dilate(mask, np.ones((3, 1), np.uint8)) if width > 1.5 * height else mask
    covered = (widened[rows, columns] > 0).mean(axis=1)
    if covered.max() < SETTINGS.strike_straight:
        return None
    exact = (mask[rows, columns] > 0).mean(axis=1) + covered
    best = np.flatnonzero(exact == exact.max())
    return np.asarray(rows_at(np.arange(width))[best[len(best) // 2]])
