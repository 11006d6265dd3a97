"""What of the canvas a frame shows: within its edges and padding, and beside its watermark."""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..overlays import BAR_BLUR, CORNER, Overlays, corners, inside_bars
from ..raster import Array, Mask, Piece, Rect, area_of, pieces
from ..walker.symbols import View

GLYPH_GAP: Final = 3
"""Canvas pixels. Twice this joins the letters of a word."""
LEAST_MARK: Final = 20
"""Canvas pixels that must differ before a bar or a watermark is looked for."""
LOGO_HEIGHT: Final = 0.09
"""Of the frame's shorter side. Anything larger is content, wherever it lies."""
CORNER_GAP: Final = 0.1
"""Of that side too: the furthest that a watermark stands from either edge of its corner."""
_EVERY: Final = 2
"""Bars are measured on every so many pixels."""


class Window:
    def __init__(self, picture: Array, lively: Mask) -> None:
        """`picture` is the canvas in RGB. Nothing that meets `lively` is taken for a watermark."""
        self._overlays = Overlays(picture)
        self._canvas, self._lively = Rect.of(picture), lively
        self._first_busy: Rect | None = None
        self.content: Rect | None = None

    def view(self, number: int, pose: Array, size: tuple[int, int]) -> View:
        to_canvas = cv2.invertAffineTransform(pose)
        whole = Rect(0, 0, *size)
        content = np.array(self.content or whole)
        inset = BAR_BLUR * float(pose[0, 0]) * np.array([1, 1, -1, -1])
        x0, y0, x1, y1 = content + inset * (content != whole) - 0.5
        xs, ys = (to_canvas @ [[x0, x1, x0, x1], [y0, y0, y1, y1], [1, 1, 1, 1]]).tolist()
        # Where the frame's edge cuts the canvas, its last pixel is half made up.
        left, top = (math.ceil(at + 0.3 + (at > 1)) for at in (max(xs[::2]), max(ys[:2])))
        ends = zip((min(xs[1::2]), min(ys[2:])), self._canvas.size, strict=True)
        window = Rect(left, top, *(int(at + 0.7 - (at < side - 2)) for at, side in ends))
        covers = (box.mapped(to_canvas).grown(2, self._canvas) for box in self._overlays.watermarks)
        covering = tuple(cover for cover in covers if min(cover.size) > 0)
        return View(number, pose, window.grown(0, self._canvas), covering)

    def mask(self, view: View) -> Mask:
        shown = np.zeros(self._canvas.size[::-1], np.uint8)
        if min(view.window.size) > 0:
            shown[view.window.at] = 255
        for cover in view.covers:
            shown[cover.at] = 0
        return shown

    def find_bars(self, frame: Frame, pose: Array, differs: Mask) -> bool:
        """A bar is plain in the first frame too, so wiping out a strip later does not make one."""
        if self._first_busy is None:
            self._first_busy = _busy(frame)
        if not any(self._differing_sides(self._first_busy, pose, differs)):
            return False
        busy, before = self._first_busy.joined(_busy(frame)), self.content
        whole = Rect(0, 0, *frame.size)
        if min(busy.size) < 0.25 * min(frame.size):
            return False
        sides = zip(self._differing_sides(busy, pose, differs), busy, whole, strict=True)
        found = Rect(*(new if barred else old for barred, new, old in sides))
        self.content = found.grown(0, before or whole)
        return self.content != (before or whole)

    def find_watermark(self, frame: Frame, pose: Array, differs: Mask, *, first: bool) -> bool:
        """Lettering may come at any time. A logo has to be there from the first frame."""
        to_canvas, marks = cv2.invertAffineTransform(pose), self._overlays.watermarks
        known = len(marks)
        for corner in corners(frame.size, CORNER):
            zone = corner.mapped(to_canvas).grown(4 * GLYPH_GAP, self._canvas)
            if min(zone.size) <= 0 or area_of(differs[zone.at]) < LEAST_MARK:
                continue
            for part in pieces(differs[zone.at], reach=GLYPH_GAP, min_area=LEAST_MARK):
                box = part.box.moved(zone.left, zone.top)
                placed, in_frame = Piece(box, part.mask, part.area), box.mapped(pose)
                if in_frame.size[1] > LOGO_HEIGHT * min(frame.size):
                    continue
                if self._lively[box.at].any():
                    continue
                if first:
                    self._overlays.find_logo(frame, pose, placed)
                if in_frame.size[0] > 1.4 * in_frame.size[1] and part.area < 0.9 * part.mask.size:
                    self._overlays.find_lettering(frame, pose, placed)
        marks[known:] = [box for box in marks[known:] if self._hugs_a_corner(box, frame.size)]
        return len(marks) > known

    def _hugs_a_corner(self, box: Rect, size: tuple[int, int]) -> bool:
        """On a detailed picture, any new edge may look like lettering. Its place tells it apart."""
        inside, reach = self.content or Rect(0, 0, *size), CORNER_GAP * min(size)
        across = min(box.left - inside.left, inside.right - box.right)
        down = min(box.top - inside.top, inside.bottom - box.bottom)
        return max(across, down) <= reach and box.size[1] <= 2 * LOGO_HEIGHT * min(size)

    def _differing_sides(self, busy: Rect, pose: Array, differs: Mask) -> list[bool]:
        """Left, top, right and bottom of the box. A corner counts for neither of its sides."""
        inner = busy.mapped(cv2.invertAffineTransform(pose)).grown(0, self._canvas)
        if min(inner.size) <= 0:
            return [False] * 4
        rows, columns = inner.at
        strips = (
            differs[rows, : inner.left + 1],
            differs[: inner.top + 1, columns],
            differs[rows, inner.right - 1 :],
            differs[inner.bottom - 1 :, columns],
        )
        return [area_of(strip) >= LEAST_MARK for strip in strips]


def _busy(frame: Frame) -> Rect:
    plane = np.ascontiguousarray(frame.planes[0][::_EVERY, ::_EVERY])
    box = Rect(*(_EVERY * side for side in inside_bars(plane)))
    return box.grown(0, Rect(0, 0, *frame.size))
