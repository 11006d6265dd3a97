"""Framing that lies over the puzzle and is no change to it: corner watermarks and padding bars.

Both are looked for only where something would otherwise count against the output.
"""

from __future__ import annotations

import cv2
import numpy as np

from ..core.media import Frame
from .colour import compose
from .raster import Array, Mask, Piece, Rect, grow, pieces, without

CORNER = (0.38, 0.16)
"""Shares of a frame's width and height, from each corner, in which watermarks lie."""
LOGO_CORNER = (0.16, 0.14)
"""The same for a logo, which has no lettering to tell it by."""
MIN_GLYPHS = 4
GLYPH_CONTRAST = 28
LEAST_INK = 0.08
"""Share of its box that a line of letters fills. Grid lines that a codec sharpened fill less."""
BAR_RIPPLE = 24
"""Levels by which a padding bar may vary along its length."""
BAR_BLUR = 3.0
"""Canvas pixels by which a bar's edge bleeds into the picture."""
MAX_LOOKS = 16
"""An output that keeps changing in its corners has no watermark there."""


class Overlays:
    def __init__(self, picture: Array) -> None:
        """`picture` is the puzzle on the canvas, in RGB."""
        self._picture = picture
        self._looks = 0
        self.watermarks: list[Rect] = []
        self.content: Rect | None = None
        """The frame less the bars that cut into the puzzle."""

    def find_lettering(self, frame: Frame, pose: Array, part: Piece) -> bool:
        box = part.box.mapped(pose)
        zone = corner_of(box, frame.size, CORNER)
        if zone is None or self._looks >= MAX_LOOKS:
            return False
        self._looks += 1
        to_zone = compose(np.array([[1.0, 0, -zone.left], [0, 1.0, -zone.top]]), pose)
        grey = cv2.cvtColor(self._picture, cv2.COLOR_RGB2GRAY)
        expected = cv2.warpAffine(grey, to_zone, zone.size, borderMode=cv2.BORDER_REPLICATE)
        lettering = _lettering_at(frame, zone, box, expected)
        if lettering is not None:
            self.watermarks.append(lettering.joined(box))
        return lettering is not None

    def find_logo(self, frame: Frame, pose: Array, part: Piece) -> bool:
        box = part.box.mapped(pose)
        if corner_of(box, frame.size, LOGO_CORNER) is None or self._looks >= MAX_LOOKS:
            return False
        self._looks += 1
        self.watermarks.append(box)
        return True

    def find_bars(self, frame: Frame, pose: Array, part: Piece) -> bool:
        """Whether the part lies in plain bars that run the whole way along the frame's edges."""
        whole, box = Rect(0, 0, *frame.size), part.box.mapped(pose)
        if self._looks >= MAX_LOOKS:
            return False
        self._looks += 1
        inside = inside_bars(frame.planes[0])
        xs, ys = part.pixels()
        xs, ys = pose @ np.stack([xs, ys, np.ones_like(xs)])
        slack = BAR_BLUR * pose[0, 0]
        beyond = [
            xs < inside.left + slack,
            ys < inside.top + slack,
            xs > inside.right - slack,
            ys > inside.bottom - slack,
        ]
        if part.box.extent < 0.15 * max(self._picture.shape):
            # A short gap in the outermost wall is a bar only if more of the puzzle is cut off too.
            drawn = inside_bars(self._picture).mapped(pose)
            overhang = np.subtract(inside, drawn) * (1, 1, -1, -1) > 0.5 * pose[0, 0]
            beyond = [cut & over for cut, over in zip(beyond, overhang, strict=True)]
        if np.any(beyond, axis=0).mean() < 0.9 or min(inside.size) < 0.3 * box.extent:
            return False
        before = self.content or whole
        sides = zip(beyond, inside, before, strict=True)
        self.content = Rect(*(new if cut.mean() > 0.1 else old for cut, new, old in sides))
        return self.content != before

    def mask(self, pose: Array) -> Mask:
        """Where the watermarks lie on the canvas."""
        covered = np.zeros(self._picture.shape[:2], np.uint8)
        to_canvas = cv2.invertAffineTransform(pose)
        for watermark in self.watermarks:
            box = watermark.mapped(to_canvas).grown(1, Rect.of(covered))
            if min(box.size) > 0:
                covered[box.at] = 255
        return covered


def corners(size: tuple[int, int], shares: tuple[float, float]) -> list[Rect]:
    width, height = size
    across, down = round(shares[0] * width), round(shares[1] * max(height, 0.75 * width))
    return [
        Rect(left, top, left + across, top + down).grown(0, Rect(0, 0, width, height))
        for left in (0, width - across)
        for top in (0, height - down)
    ]


def corner_of(box: Rect, size: tuple[int, int], shares: tuple[float, float]) -> Rect | None:
    """The corner zone of the frame that wholly holds the box."""
    box = box.grown(0, Rect(0, 0, *size))
    zones = (zone for zone in corners(size, shares) if min(zone.size) > 4)
    return next((zone for zone in zones if box.joined(zone) == zone), None)


def inside_bars(plane: Array) -> Rect:
    def busy(lines: Array, corner: float) -> tuple[int, int]:
        """Lines are plain if they are so from either end up to a watermark at the other."""
        keep = round((1 - corner) * lines.shape[1])
        ripples = [np.ptp(part, axis=1) for part in (lines[:, :keep], lines[:, -keep:])]
        found = np.flatnonzero(np.minimum(*ripples) > BAR_RIPPLE)
        return (int(found[0]), int(found[-1]) + 1) if len(found) else (0, 0)

    grey = plane if plane.ndim == 2 else plane[..., 1]
    (top, bottom), (left, right) = busy(grey, CORNER[0]), busy(grey.T, CORNER[1])
    return Rect(left, top, right, bottom)


def _lettering_at(frame: Frame, zone: Rect, box: Rect, expected: Array) -> Rect | None:
    """The box of a line of small glyphs that meets `box`.

    `expected` is the grey puzzle as it should look in the zone.
    """
    grey = cv2.cvtColor(np.ascontiguousarray(frame.rgb()[zone.at]), cv2.COLOR_RGB2GRAY)
    side = max(5, min(frame.size) // 60) | 1
    kernel = np.ones((side, side), np.uint8)
    inks: list[Mask] = []
    for fine_detail in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT):
        known = grow(cv2.morphologyEx(expected, fine_detail, kernel), 2)
        extra = cv2.subtract(cv2.morphologyEx(grey, fine_detail, kernel), known)
        inks.append(cv2.threshold(extra, GLYPH_CONTRAST, 255, cv2.THRESH_BINARY)[1])
    # Grey letters are light on a wall and dark on the floor, so both kinds are also tried together.
    for ink in (inks[0] | inks[1], *inks):
        for line in pieces(ink, reach=side, min_area=4 * side):
            found = line.box.moved(zone.left, zone.top).grown(side, zone)
            wide = line.box.size[0] > 1.4 * line.box.size[1]
            dense = line.area >= LEAST_INK * line.mask.size
            if wide and dense and found.gap(box) < 0 and _glyphs(line.mask) >= MIN_GLYPHS:
                return found
    return None


def _glyphs(mask: Array) -> int:
    """Upright strokes met along one row. A wall has one or two, a dashed rule none, a word many."""
    rules = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, 2 * len(mask) + 1), np.uint8))
    rows = np.pad(without(mask, rules) > 0, ((0, 0), (1, 0)))
    return int((rows[:, 1:] & ~rows[:, :-1]).sum(axis=1).max(initial=0))
