"""Tells a corner watermark from a change to the puzzle."""

from __future__ import annotations

import cv2
import numpy as np

from ..core.media import Frame
from .raster import Array, Rect, grow, pieces

CORNER = (0.38, 0.16)
"""Shares of a frame's width and height, from each corner, in which watermarks lie."""
MIN_GLYPHS = 3
GLYPH_CONTRAST = 28


def corner_of(box: Rect, size: tuple[int, int]) -> Rect | None:
    """The corner zone of the frame that wholly holds the box."""
    width, height = size
    across, down = round(CORNER[0] * width), round(CORNER[1] * max(height, 0.75 * width))
    for left in (0, width - across):
        for top in (0, height - down):
            zone = Rect(left, top, left + across, top + down).grown(0, Rect(0, 0, *size))
            if box.grown(0, Rect(0, 0, *size)).joined(zone) == zone:
                return zone
    return None


def lettering_at(frame: Frame, zone: Rect, box: Rect, expected: Array) -> Rect | None:
    """The box of a line of small glyphs that meets `box`, if the zone has one.

    `expected` is the grey puzzle as it should look in the zone.
    """
    grey = cv2.cvtColor(np.ascontiguousarray(frame.rgb()[zone.at]), cv2.COLOR_RGB2GRAY)
    side = max(5, min(frame.size) // 60) | 1
    kernel = np.ones((side, side), np.uint8)
    for fine_detail in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT):
        known = grow(cv2.morphologyEx(expected, fine_detail, kernel), 2)
        extra = cv2.subtract(cv2.morphologyEx(grey, fine_detail, kernel), known)
        ink = cv2.threshold(extra, GLYPH_CONTRAST, 255, cv2.THRESH_BINARY)[1]
        for line in pieces(ink, reach=side, min_area=4 * side):
            found = line.box.moved(zone.left, zone.top).grown(side, zone)
            if found.gap(box) < 0 and _glyphs(line.mask) >= MIN_GLYPHS:
                return found
    return None


def _glyphs(mask: Array) -> int:
    """Upright strokes met along the middle rows. A wall has one or two; a word has many."""
    rows = mask[len(mask) // 4 : len(mask) - len(mask) // 4] > 0
    return int((rows[:, 1:] & ~rows[:, :-1]).sum(axis=1).max(initial=0))
