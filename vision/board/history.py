"""What the watching of a clip says about one row of the board."""

from __future__ import annotations

import cv2
import numpy as np

from ..raster import Array, Mask, Rect, area_of, as_mask, grow
from .ink import Glyph
from .rows import Row
from .settings import SETTINGS
from .watch import Sight


def window(box: Rect, sight: Sight) -> Rect:
    """A box of the board's picture, in the smaller maps that go with it."""
    onto: Array = np.eye(2, 3) * sight.scale
    height, width = sight.ink.shape
    left, top, right, bottom = box.mapped(onto)
    xs, ys = np.clip([left, right + 1], 0, width), np.clip([top, bottom + 1], 0, height)
    return Rect(int(xs[0]), int(ys[0]), int(xs[1]), int(ys[1]))


def time_of(row: Row, sight: Sight) -> tuple[int, int]:
    """The frames by which half of its new ink stood, and all of it."""
    at = window(row.box, sight).at
    times = sight.since[at][sight.unread[at] > 0]
    if not times.size:
        return sight.frame, sight.frame
    half, whole = np.percentile(times, (50, 97), method="nearest")
    return int(half), int(whole)


def is_fresh(row: Row, sight: Sight) -> bool:
    """Whether one of its marks is largely unread ink, or has a new stroke."""
    if not area_of(sight.unread[window(row.box, sight).at]):
        return False
    stroke = 0.4 * row.height * sight.scale
    for glyph in row.glyphs:
        at = window(glyph.box, sight).at
        if area_of(sight.unread[at]) > max(1, min(0.15 * area_of(sight.ink[at]), stroke)):
            return True
    around = window(row.box.grown(round(row.height), Rect.of(sight.luma)), sight).at
    return any(g.ring for g in row.glyphs) and area_of(sight.unread[around]) > row.height


def overdrawn(row: Row, sight: Sight) -> list[Glyph]:
    found: list[Glyph] = []
    if sight.gone[window(row.box, sight).at].any():
        return found  # Writing that replaced other writing shares some of its strokes.
    for glyph in row.glyphs:
        at = window(glyph.box, sight).at
        ink = sight.ink[at]
        if glyph.height > 0.8 * row.height and not glyph.sign and ink.size:
            own = grow(cv2.resize(glyph.mask, ink.shape[::-1], interpolation=cv2.INTER_AREA), 1)
            found += [glyph] * _is_overdrawn(sight.since[at], ink & as_mask(own > 0))
    return found


def is_blotted(row: Row, sight: Sight) -> bool:
    """Whether it is ink that was read before, with a good deal more on top."""
    at = window(row.box, sight).at
    share = area_of(sight.unread[at]) / max(1, area_of(sight.ink[at]))
    return 0.12 < share < 0.85 and not sight.glimpse and not area_of(sight.hidden[at])


def is_covered(row: Row, sight: Sight) -> bool:
    """Whether a hand has stood just after it ever since it was written."""
    after = Rect(
        row.box.right, row.box.top, row.box.right + round(0.7 * row.height), row.box.bottom
    )
    at = window(after, sight).at
    unseen = sight.bare[at][sight.hidden[at] > 0] <= time_of(row, sight)[1] + SETTINGS.settle
    return bool(unseen.any())


def is_cut_short(row: Row, sight: Sight) -> bool:
    width, height = row.box.size
    at_edge = row.box.grown(3, Rect.of(sight.luma)).size != (width + 6, height + 6)
    return at_edge or is_covered(row, sight)


def was_wiped(row: Row, sight: Sight) -> bool:
    """Whether the ground beside it is the board's own, and not that of something resting on it."""
    reach = round(row.height)
    wider = Rect(row.box.left - reach, row.box.top, row.box.right + reach, row.box.bottom)
    box = wider.grown(0, Rect.of(sight.luma))
    grounds = [
        np.median(part) for part in np.array_split(sight.luma[box.at].T, 2 + box.size[0] // reach)
    ]
    middle = np.median(grounds)
    return bool(max(abs(grounds[0] - middle), abs(grounds[-1] - middle)) < SETTINGS.stir)


def _is_overdrawn(since: Array, ink: Mask) -> bool:
    """Whether a mark stood whole, and later got a stroke through it from side to side."""
    rows, columns = np.nonzero(ink)
    if len(rows) < 20 or np.ptp(columns) < 6:
        return False
    times = since[rows, columns]
    late = times >= times.max() - 1
    early = times < times.max() - SETTINGS.settle - 1
    if not 0.08 < late.mean() < 0.7 or early.mean() < 0.3:
        return False
    (width, height), middle = (np.ptp(columns), np.ptp(rows)), np.median(rows[late]) - rows.min()
    across = np.ptp(columns[late]) >= width - 1 and 0.25 * height < middle < 0.75 * height
    stood = np.ptp(rows[early]) > 0.6 * height and np.ptp(columns[early]) > 0.5 * width
    thin = np.percentile(np.bincount(columns[late]), 90) < 0.4 * height
    return bool(across and stood and thin and np.ptp(columns[early]) > 0.3 * height)
