"""The backdrop of a room whose margin an output may keep, drop, recolour or paint into."""

from __future__ import annotations

from itertools import product
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..backdrop.backdrop import FEATURE, SURE, Backdrop
from ..backdrop.light import EVEN, Light
from ..backdrop.window import GLYPH_GAP, LEAST_MARK
from ..camera import Camera
from ..overlays import inside_bars
from ..raster import Array, Mask, Rect, as_mask, grow, hull, pieces, shared, shrink
from .curve import Curve
from .stage import Stage

_TRIMS: Final = (0.005, 0.018)
"""Shares of the view, on each side. A fit finds its way from the nearer of them."""
_EDGE: Final = 5
"""Pixels from the margin, within which a change has reached it."""


class RoomBackdrop(Backdrop):
    """Framing and light are fitted only where nothing is asked to change.

    A black television that slides over a pale wall would otherwise outweigh all the room's edges.
    """

    def __init__(self, stage: Stage) -> None:
        picture = stage.known.before.colour
        super().__init__(picture, lively=stage.silhouette)
        unsettled = grow(hull(stage.silhouette | stage.known.way), FEATURE // 2)
        self._camera = Camera(
            picture,
            shrink(stage.view, 4) & ~unsettled,
            channel=0,
            palette=None,
            feature=FEATURE,
            to_picture=self.to_picture,
            picture_size=self.canvas.size,
        )
        self._view = stage.view
        spread = grow(self.reference, 1) - shrink(self.reference, 1)
        self._light = Light(self.reference, spread | unsettled[..., None], stage.view)
        steady = (spread.max(axis=2) < EVEN) & (unsettled == 0) & (stage.view > 0)
        self._curve = Curve(self.reference[..., 0], as_mask(steady))

    def read_exactly(self, frame: Frame) -> None:
        """After `advance`, which lets faint changes wait: the end of a fade is one."""
        self._read_all(frame, None, moved=False)

    def marks(self) -> Mask | None:
        """What is taken for a watermark."""
        view = self.views[-1]
        if not view.covers:
            return None
        marks = np.zeros_like(self.shown)
        marks[view.window.at] = ~self.shown[view.window.at]
        return marks

    def _try_boxes(self, frame: Frame, known: Rect | None, seen: Rect | None) -> None:
        """A model that drops the margin fills its frame with the view, less a little each way."""
        super()._try_boxes(frame, known, seen)
        view, whole = Rect.around(self._view), inside_bars(frame.planes[0])
        for shares in product(_TRIMS, repeat=2):
            if view and min(whole.size) > 0 and self.match < SURE:
                x, y = np.rint(np.multiply(shares, view.size)).astype(int).tolist()
                trimmed = Rect(view.left + x, view.top + y, view.right - x, view.bottom - y)
                super()._try_boxes(frame, trimmed, whole)

    def _finds_watermark(self, frame: Frame) -> bool:
        """A logo does not stop short at the view's edge, as a change to the room does."""
        pose, window = self._camera.pose, self._window
        is_lettered = window.find_watermark(frame, pose, self.differs, first=False)
        if self.frames > 1:
            return is_lettered
        logos = np.zeros_like(self.differs)
        margin = ~grow(self._view, 2) & self.shown
        for part in pieces(self.differs, reach=GLYPH_GAP, min_area=LEAST_MARK):
            around = part.box.grown(_EDGE, self.canvas).at
            if not margin[around].any() or shared(margin[part.box.at], part.mask):
                part.paste(logos)
        return window.find_watermark(frame, pose, logos, first=True) or is_lettered

    def _corrected(self, region: Rect, stored: Array) -> Array:
        if region == self.canvas and self.found:
            self._curve.fit(stored, self._colours, self.shown)
        if not self._curve.is_bent:
            return super()._corrected(region, stored)
        # Unrounded, since the straight correction takes the darks below zero.
        seen = cv2.transform(stored.astype(np.float32), self._colours)
        seen[..., 0] = self._curve.straightened(seen[..., 0])
        return np.asarray(seen.round().clip(0, 255), np.uint8)
