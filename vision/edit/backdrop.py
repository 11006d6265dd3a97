"""The backdrop of a room whose margin an output may keep, drop, recolour or paint into."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.media import Frame
from ..backdrop.backdrop import FEATURE, Backdrop
from ..backdrop.light import EVEN, Light
from ..camera import Camera
from ..raster import Array, Rect, as_mask, grow, hull, shrink
from .curve import Curve
from .stage import Stage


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
        spread = grow(self.reference, 1) - shrink(self.reference, 1)
        self._light = Light(self.reference, spread | unsettled[..., None], stage.view)
        steady = (spread.max(axis=2) < EVEN) & (unsettled == 0) & (stage.view > 0)
        self._curve = Curve(self.reference[..., 0], as_mask(steady))

    def read_exactly(self, frame: Frame) -> None:
        """After `advance`, which lets faint changes wait: the end of a fade is one."""
        self._read_all(frame, None, moved=False)

    def _corrected(self, region: Rect, stored: Array) -> Array:
        if region == self.canvas and self.found:
            self._curve.fit(stored, self._colours, self.shown)
        if not self._curve.is_bent:
            return super()._corrected(region, stored)
        # Unrounded, since the straight correction takes the darks below zero.
        seen = cv2.transform(stored.astype(np.float32), self._colours)
        seen[..., 0] = self._curve.straightened(seen[..., 0])
        return np.asarray(seen.round().clip(0, 255), np.uint8)
