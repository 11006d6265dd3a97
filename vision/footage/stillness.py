"""Whether a clip is one picture, however the camera zooms and pans or the colours drift."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ..overlays import CORNER, corners
from ..raster import Array, Mask, grow, in_range, shrink
from .settings import FootageSettings
from .thumbnails import SIZE, inside_bars

_FIT: Final = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-5)
_AT_REST: Final = 0.25
"""Pixels that a corner may seem to shift with the camera still."""
_RIM: Final = 3
_RINGING: Final = 0.2
_SLIP: Final = 0.6
"""Shares of an edge's contrast that a codec may add or take, and that a moving camera may."""
_SAMPLED: Final = 13
_DETAILED_NINTHS: Final = 6
_INNER: Final = np.pad(np.full((SIZE[1] - 2 * _RIM, SIZE[0] - 2 * _RIM), 255, np.uint8), _RIM)
"""Even the slightest pan brings something new into the rim."""
_CORNERS: Final = np.array([[0, SIZE[0], 0, SIZE[0]], [0, 0, SIZE[1], SIZE[1]], [1, 1, 1, 1]])


class Stillness:
    """Compares with the first frame and not the last, so that a slow change adds up."""

    def __init__(self, first: Array, settings: FootageSettings) -> None:
        self._settings, self._first = settings, _soft(first)
        self._inside = _content(first)
        self._grey = cv2.cvtColor(self._first, cv2.COLOR_RGB2GRAY)
        self._edges = grow(self._first, 1) - shrink(self._first, 1)
        self._pose: Array = np.eye(2, 3, dtype=np.float32)

    def moved(self, picture: Array) -> bool:
        now = _soft(picture)
        if not self._differs(now, _INNER):
            return False
        if not self._differs(self._recoloured(now, _INNER), _INNER):
            return False
        # On a plain ground, a thing that moves would carry the fit along.
        return not self._has_backdrop() or self._differs_in_any_framing(now, _content(picture))

    def _differs_in_any_framing(self, now: Array, shown: Mask) -> bool:
        # A watermark and bars keep their place in the frame while the picture slides under them.
        shown, known = shown & self._inside, self._inside.copy()
        for zone in corners(SIZE, CORNER):
            shown[zone.at] = known[zone.at] = 0
        grey = cv2.cvtColor(now, cv2.COLOR_RGB2GRAY)
        fitted: Mask = self._kept(shown) & known
        try:
            _, self._pose = cv2.findTransformECC(
                grey, self._grey, self._pose, cv2.MOTION_AFFINE, _FIT, fitted
            )
        except cv2.error:  # No framing of the first frame looks like this one.
            return True
        if np.abs((self._pose - np.eye(2, 3)) @ _CORNERS).max() < _AT_REST:
            return True
        compared = self._kept(shown) & known
        back = cv2.warpAffine(now, self._pose, SIZE)
        if not compared.any():
            return True
        return self._differs(self._recoloured(back, compared), compared, _SLIP)

    def _kept(self, shown: Mask) -> Mask:
        """The part of the first frame that `shown` covers."""
        return shrink(in_range(cv2.warpAffine(shown, self._pose, SIZE), (255,), (255,)), _RIM)

    def _differs(self, picture: Array, where: Mask, slack: float = _RINGING) -> bool:
        beyond = cv2.addWeighted(cv2.absdiff(picture, self._first), 1, self._edges, -slack, 0)
        stirred = where & ~in_range(beyond, (0, 0, 0), (self._settings.stir,) * 3)
        return bool(np.count_nonzero(stirred) >= self._settings.stirred_pixels)

    def _has_backdrop(self) -> bool:
        rows = np.array_split(self._grey, 3)
        ninths = [part for row in rows for part in np.array_split(row, 3, axis=1)]
        edged = [np.abs(cv2.Laplacian(part, cv2.CV_16S)).max() > 3 for part in ninths]
        return bool(sum(edged) >= _DETAILED_NINTHS)

    def _recoloured(self, picture: Array, compared: Mask) -> Array:
        """By the affine map of colours that takes it nearest to the first frame."""
        seen, wanted = (one[compared > 0][::_SAMPLED] for one in (picture, self._first))
        terms = np.column_stack([seen, np.ones(len(seen))])
        change = np.linalg.lstsq(terms, wanted - terms[:, :3], rcond=1e-5)[0].T
        return np.asarray(cv2.transform(picture, np.eye(3, 4) + change))


def _content(picture: Array) -> Mask:
    """All but the bars, and the rim that they bleed into."""
    content = np.zeros(picture.shape[:2], np.uint8)
    content[inside_bars(picture)] = 255
    return shrink(content, 1) & _INNER


def _soft(picture: Array) -> Array:
    return np.asarray(cv2.GaussianBlur(picture, (3, 3), 0.8))
