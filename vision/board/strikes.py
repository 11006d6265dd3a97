"""Strokes through writing, which withdraw it."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..raster import Array, Mask
from .ink import Glyph, overlap
from .settings import SETTINGS

_BOWS = np.array([0, -0.08, 0.08, -0.16, 0.16])
"""Heights by which a long stroke may sag or arch."""


def struck_in(glyphs: Sequence[Glyph], height: float) -> list[Glyph]:
    return [glyph for glyph in glyphs if glyph.height > 0.6 * height and is_struck(glyph)]


def stands_apart(glyph: Glyph, others: Sequence[Glyph], height: float) -> bool:
    """Whether it could be a value of its own, and is no part of a word, a number or a sum."""
    if glyph.width > 3 * glyph.height:
        return True
    others = [other for other in others if overlap(other.box, glyph.box) < 0.3]
    if any(g.height > 0.6 * height and g.box.gap(glyph.box) < 0.13 * height for g in others):
        return False
    after = [other for other in others if other.box.centre[0] > glyph.box.right]
    if glyph.width > 1.4 * glyph.height or not any(g.height > 0.8 * height for g in after):
        return True
    following = min(after, key=lambda other: other.box.left)
    return following.height > 0.8 * height and following.box.gap(glyph.box) > 0.25 * height


def is_struck(glyph: Glyph) -> bool:
    """Whether a straight stroke runs right through it, with writing above and below."""
    if (
        glyph.sign
        or glyph.width < 0.55 * glyph.height
        or glyph.height < 1.5 * SETTINGS.least_height
    ):
        return False
    # The bar of a 4, an A or a t is further from the middle.
    off_centre = 0.25 if glyph.width > 1.2 * glyph.height else 0.12
    paths = _straight_paths(glyph.mask, middle=(0.5 - off_centre, 0.5 + off_centre))
    return bool(paths) and (_runs_through(glyph, paths[0]) or _crossed(glyph, paths))


def _runs_through(glyph: Glyph, path: Array) -> bool:
    ink = glyph.mask > 0
    offsets = np.arange(glyph.height)[:, None] - path
    close = np.count_nonzero(ink & (abs(offsets) < 0.25 * glyph.height + 1), axis=0)
    thickness = min(np.percentile(close[2:-2], 12), max(close[2], close[-3]))
    if thickness > 0.3 * glyph.height or np.ptp(path) > 1.6 * glyph.width:
        return False
    above, below = (ink & (side * offsets > 0.75 * thickness + 1.5) for side in (-1, 1))
    if min(above.sum(), below.sum()) < 0.05 * glyph.area:
        return False
    written = np.flatnonzero((above | below).any(axis=0))
    if written[-1] - written[0] < min(0.3 * glyph.width, 0.5 * glyph.height):
        return False  # A plus sign.
    overhang = min(written[0], glyph.width - 1 - written[-1])
    # A handwritten 4 is a bar with only a stem below it.
    stem_only = np.count_nonzero(below.any(axis=0)) < 0.3 * glyph.width < 0.4 * glyph.height
    if overhang >= max(2, (0.15 if stem_only else 0.05) * min(glyph.box.size)):
        return True
    # Letters that run together are ink all along, but no line is seen bare between them.
    bare = thickness < 0.2 * glyph.height and np.mean(close <= thickness + 1) > 0.25
    return bool(glyph.width >= 3.5 * glyph.height and bare)


def sticks_out(glyph: Glyph) -> bool:
    """Whether there is nothing but the end of a stroke at either side, where a digit is round."""
    reach = max(2, round(0.08 * min(glyph.box.size)))
    ends = np.hstack([glyph.mask[:, : reach + 1], glyph.mask[:, -reach - 1 :]])
    return bool(np.count_nonzero(ends, axis=0).max() <= 0.14 * glyph.height + 1.5)


def _crossed(glyph: Glyph, paths: Sequence[Array]) -> bool:
    """Two strokes from corner to corner, and more ink than an x has."""
    rising, falling = (pick(paths, key=lambda path: path[-1] - path[0]) for pick in (min, max))
    least = (0.55 if glyph.width > 1.2 * glyph.height else 0.8) * glyph.height
    if min(rising[0] - rising[-1], falling[-1] - falling[0]) < least:
        return False
    rows = np.arange(glyph.height)[:, None]
    band = min(0.17 * glyph.height, 1.5 * glyph.stroke + 2)
    away = np.minimum(abs(rows - rising), abs(rows - falling)) > band
    return bool(((glyph.mask > 0) & away).sum() > 0.1 * glyph.area)


def _straight_paths(mask: Mask, middle: tuple[float, float]) -> list[Array]:
    """Lines of ink from side to side, as straight as a hand draws: a row for each column.

    The best comes first, and then the steepest either way.
    """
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
        return []
    starts, ends, bow = starts[central], ends[central], bow[central]

    def rows_at(columns: Array) -> Array:
        along = (columns - 1) / (width - 3)
        rows = starts + (ends - starts) * along + 4 * bow * along * (1 - along)
        return np.asarray(np.clip(rows, 0, height - 1))

    columns = np.unique(np.linspace(1, width - 2, min(width, 64)).astype(int))
    rows = np.rint(rows_at(columns)).astype(int)
    widened = cv2.dilate(mask, np.ones((3, 1), np.uint8)) if width > 1.1 * height else mask
    covered = (widened[rows, columns] > 0).mean(axis=1)
    if covered.max() < SETTINGS.strike_straight:
        return []
    exact = (mask[rows, columns] > 0).mean(axis=1) + covered
    best = np.flatnonzero(exact == exact.max())
    inked = np.flatnonzero(covered >= SETTINGS.strike_straight)
    rise = (ends - starts).ravel()[inked]
    chosen = [best[len(best) // 2], inked[rise.argmin()], inked[rise.argmax()]]
    return list(rows_at(np.arange(width))[chosen])
