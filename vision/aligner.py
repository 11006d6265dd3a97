"""Lays each frame of a clip onto any picture, for a reader that knows nothing of cameras."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ..core.media import Frame, Pixels
from ..core.media.ground import drawn_box, ground_of
from .camera import USABLE, Camera
from .colour import compose
from .raster import Array, Rect
from .sampling import Viewport, take_layers

CANVAS: Final = 256
"""Pixels along the puzzle's longer side, at which the pose is fitted."""
MARGIN: Final = 0.03
"""Of the puzzle's longer side. Some ground is taken with it, so that its outline is an edge."""
FEATURE: Final = CANVAS / 14
"""The size taken for a puzzle's parts, which sets the blur of a search."""
CUT_OFF: Final = 0.01
"""Of the puzzle's longer side. No more than this is missing from a puzzle that is in view."""
SAME_PLACE: Final = 0.75
"""Picture pixels. A pose nearer than this to no move at all is noise, and resampling would blur."""
BAR_NOISE: Final = 24
"""Levels by which a line of a plain bar may vary."""
_GREYS: Final = (np.full(3, 255.0), np.zeros(3))
_UNMOVED: Final = np.eye(2, 3)


class Aligner:
    """Follows the puzzle by the edges in its brightness, so some of those must stay."""

    def __init__(self, picture: Pixels) -> None:
        whole = Rect.of(picture)
        self._box = Rect(*(drawn_box(picture) or whole))
        cut = self._box.grown(round(MARGIN * self._box.extent), whole)
        self._canvas = tuple(max(8, round(side * CANVAS / cut.extent)) for side in cut.size)
        reference = _grey(cv2.resize(picture[cut.at], self._canvas, interpolation=cv2.INTER_AREA))
        x, y = np.divide(cut.size, self._canvas)
        to_picture = np.array([[x, 0, cut.left + (x - 1) / 2], [0, y, cut.top + (y - 1) / 2]])
        self._to_canvas = cv2.invertAffineTransform(to_picture)
        self._camera = Camera(
            reference,
            np.full(reference.shape[:2], 255, np.uint8),
            channel=0,
            palette=_GREYS,
            feature=FEATURE,
            to_picture=to_picture,
            picture_size=whole.size,
        )
        self._ground = round(ground_of(_grey(picture))[0])
        self._seen = picture
        self._frame_size = whole.size
        self.poses: list[Array] = []
        """For each frame so far, the 2x3 map from the picture to it."""

    def align(self, frame: Frame) -> Pixels:
        """What the frame leaves out is shown as it was last seen."""
        rgb, camera = frame.rgb(), self._camera
        grey = Frame.from_rgb(_grey(rgb, bars=self._ground))
        if self.poses:
            viewport = Viewport.for_pose(
                camera.pose, (self._canvas[0], self._canvas[1]), frame.size
            )
            camera.follow(grey, take_layers(grey, viewport))
        else:
            camera.locate(grey)
        pose = compose(camera.pose, self._to_canvas)
        self.poses.append(pose)
        self._frame_size = frame.size
        shift = np.abs((pose - _UNMOVED) @ self._box.corners).max()
        if rgb.shape == self._seen.shape and shift < SAME_PLACE:
            self._seen = rgb
        else:
            self._seen = self._warped(rgb, pose)
        return self._seen.copy()

    @property
    def found(self) -> bool:
        """Whether the last frame shows the puzzle."""
        return self._camera.match >= USABLE

    @property
    def whole(self) -> bool:
        """Whether all of the puzzle lies within the last frame."""
        inner = self._box.grown(-round(CUT_OFF * self._box.extent), self._box)
        points = (self.poses[-1] @ inner.corners).T
        return bool((points >= -1).all() and (points <= self._frame_size).all())

    def _warped(self, rgb: Pixels, pose: Array) -> Pixels:
        seen = self._seen.copy()
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cv2.warpAffine(rgb, pose, Rect.of(seen).size, seen, flags, cv2.BORDER_TRANSPARENT)
        return seen


def _grey(rgb: Array, bars: int | None = None) -> Pixels:
    """A search looks past colours off its palette's line, and any picture may have them.

    Plain bars along the edges are painted in the grey `bars`, or they would outweigh thin lines.
    """
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    if bars is not None:
        rows, columns = (np.flatnonzero(np.ptp(grey, axis=axis) > BAR_NOISE) for axis in (1, 0))
        if rows.size and columns.size:
            grey[: rows[0]] = grey[rows[-1] + 1 :] = bars
            grey[:, : columns[0]] = grey[:, columns[-1] + 1 :] = bars
    return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))
