"""A backdrop that is mostly one plain colour.

Its empty rows look like padding, a search finds little to hold on to, and a move of the camera
stirs only a few lines. So the colour itself is used to tell the padding and the framing.
"""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame, Pixels
from ..backdrop import Backdrop
from ..backdrop.backdrop import SURE
from ..backdrop.window import Window
from ..colour import to_ycc
from ..raster import Array, Mask, Rect, area_of, drop_thin, grow, in_range, shrink, without
from ..sampling import take_layers

OVERVIEW: Final = 480
"""Pixels along a frame's longer side at which padding and framing are judged."""
SAME: Final = 24
"""Levels of each of R, G and B within which a pixel has the background's colour."""
LEAST_SHOWN: Final = 0.25
"""Of a line that has it, for the line to be picture and not padding with a watermark."""
CORE: Final = 0.5
"""Share of the ball's radius. What is twice as thick as this is no lettering."""
WIDEST_BAND: Final = 0.1
"""Of the frame."""
BARE: Final = 0.97
"""Share of a band that must be background."""


class PlainBackdrop(Backdrop):
    def __init__(self, picture: Pixels, *, lively: Mask, background: Array) -> None:
        super().__init__(picture, lively=lively)
        rgb, moving = self.reduced(picture), self.reduced(lively)
        self._background = background
        self._things = Rect.around(drop_thin(~_plain(rgb, background) | moving, 1))
        self._window = self._padding = _Padding(rgb, grow(moving, 2), background)

    def advance(self, frame: Frame) -> list[Rect]:
        if self.frames and frame.size == self.frame_size:
            return super().advance(frame)
        self.frames, self.frame_size = self.frames + 1, frame.size
        self._camera.content = self._padding.measure(frame)
        self._camera.locate(frame)
        if self.match < SURE:
            self._try_outline(frame)
        return self._read_all(frame, None, moved=True)

    def refit(self, frame: Frame) -> list[Rect]:
        """All of the last frame again, after a look at whether the camera moved."""
        layers = take_layers(frame, self._viewport)
        return self._read_all(frame, layers, moved=self._camera.follow(frame, layers))

    def is_past_the_edge(self, box: Rect) -> bool:
        """Whether a box lies in a band of bare background that a pan has drawn into the frame."""
        if len(self.views) < 2:
            return False
        window = self.views[-1].window
        ground = to_ycc(self._background) + np.array([0, 128, 128])
        inner = box.grown(-1, box)
        # Each band keeps one side of the window, and ends at the box's far side.
        for side, name in enumerate(Rect._fields):
            band = window._replace(**{name: inner[side]})
            if 0 < band.size[side % 2] <= WIDEST_BAND * window.size[side % 2]:
                plain = _plain(self.seen[band.at], ground)
                if area_of(plain) >= BARE * plain.size:
                    return True
        return False

    def _try_outline(self, frame: Frame) -> None:
        """Lays the box around all that is not background onto the same box in the frame."""
        rgb, to_frame = _overview(frame)
        content = self._padding.content or Rect(0, 0, *frame.size)
        inside = content.mapped(cv2.invertAffineTransform(to_frame)).grown(0, Rect.of(rgb))
        seen = Rect.around(drop_thin(~_plain(rgb[inside.at], self._background), 1))
        in_frame = seen and seen.moved(inside.left, inside.top).mapped(to_frame)
        self._try_boxes(frame, self._things, in_frame)


class _Padding(Window):
    def __init__(self, picture: Array, lively: Mask, background: Array) -> None:
        super().__init__(picture, lively)
        self._background = background
        self._core = round(CORE * math.sqrt(area_of(lively) / math.pi))
        self._open = np.equal(_content(picture, background), Rect.of(picture))
        """The sides that the background reaches in the picture. Others may end in ground."""

    def measure(self, frame: Frame) -> Rect | None:
        rgb, to_frame = _overview(frame)
        found, whole = _content(rgb, self._background), Rect(0, 0, *frame.size)
        barred = self._open & np.not_equal(found, Rect.of(rgb))
        box = np.where(barred, found.grown(-1, found).mapped(to_frame), whole)
        self.content = Rect(*box.tolist()) if barred.any() else None
        return self.content

    def find_bars(self, frame: Frame, pose: Array, differs: Mask) -> bool:
        """Bars may draw back, as in a zoom on a padded picture, but they never close in."""
        if (before := self.content) is None:
            return False
        now = self.measure(frame)
        self.content = now and now.joined(before)
        return self.content != before

    def find_watermark(self, frame: Frame, pose: Array, differs: Mask, *, first: bool) -> bool:
        """A patterned ball that crosses a corner is not one."""
        if not first:
            differs = without(differs, grow(shrink(grow(differs, 2), self._core), 2 * self._core))
        return super().find_watermark(frame, pose, differs, first=first)


def _overview(frame: Frame) -> tuple[Array, Array]:
    """The frame in RGB, and the map from that to the frame."""
    scale = min(1.0, OVERVIEW / max(frame.size))
    size = [max(1, round(side * scale)) for side in frame.size]
    planes = [cv2.resize(plane, size, interpolation=cv2.INTER_LINEAR) for plane in frame.planes]
    x, y = np.divide(frame.size, size)
    to_frame = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2]])
    return cv2.transform(cv2.merge(planes), frame.to_rgb), to_frame


def _plain(rgb: Array, background: Array) -> Mask:
    return in_range(rgb, background - SAME, background + SAME)


def _content(rgb: Array, background: Array) -> Rect:
    plain = _plain(rgb, background)
    shares = (cv2.reduce(plain, axis, cv2.REDUCE_AVG).ravel() for axis in (0, 1))
    columns, rows = (np.flatnonzero(share > 255 * LEAST_SHOWN) for share in shares)
    if min(len(columns), len(rows)) < LEAST_SHOWN * min(plain.shape) + 2:
        return Rect.of(plain)
    return Rect(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
