"""A line on the ground that grows from frame to frame."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Final

import cv2
import numpy as np

from ...core.house import Rgb
from ...core.media.frame import Pixels
from ...core.navigation import TRAIL_COLOUR
from ...core.projection import Floats
from .. import ways
from .board import SUBPIXEL_BITS, UNDERFOOT, Heights, Panel, corner_of, fixed_point

_STEP: Final = 0.05
_DRAWN_SHARE: Final = 0.65
"""Of a dashed line."""


@dataclass(frozen=True)
class Pen:
    width: float = 0.11
    """Metres, as is the dash."""
    dash: float | None = None
    """From one dash to the next."""
    colour: Rgb = TRAIL_COLOUR
    on_top: bool = False
    """Drawn over whatever should hide it, as on a map."""


@dataclass(frozen=True, eq=False)
class Trail:
    panel: int
    points: Floats
    frames: Floats
    """When each point is drawn."""
    pen: Pen


class Ink:
    """A trail's pixels in the order of drawing, so that a frame costs only those that it shows."""

    def __init__(self, trail: Trail, panel: Panel, surface: Heights) -> None:
        pen = trail.pen
        points = ways.resample(np.column_stack([trail.points, trail.frames]), _STEP)
        width = max(2, round(pen.width * panel.pixels_to_a_metre(trail.points[0])))
        window = panel.around(points[:, :3], width + 2)
        corners = fixed_point(panel.pixels(points[:, :3]) - corner_of(window))
        drawn = np.ones(len(points), bool)
        if pen.dash:
            drawn = (ways.along(points)[-1] - ways.along(points)) / pen.dash % 1 < _DRAWN_SHARE
        cover = np.zeros(surface[window].shape, np.uint8)
        dashes = [corners[first : last + 1] for first, last in ways.runs(drawn)]
        cv2.polylines(cover, dashes, False, (255,), width - 1, cv2.LINE_AA, SUBPIXEL_BITS)
        first_over = np.full(cover.shape, len(points) - 1, np.int32)
        for index, (here, there) in reversed(list(enumerate(pairwise(corners.tolist())))):
            cv2.line(first_over, here, there, (index + 1,), width + 3, cv2.LINE_8, SUBPIXEL_BITS)
        if not (panel.is_map or pen.on_top):
            # A line is seen a little ahead of its points, where stairs are higher.
            cover[surface[window] > points[first_over, 2] + 2 * UNDERFOOT] = 0
        rows, columns = np.nonzero(cover)
        frames = points[first_over[rows, columns], 3]
        order = np.argsort(frames, kind="stable")
        self._frames = frames[order]
        self._rows, self._columns = rows[order] + window[0].start, columns[order] + window[1].start
        self._cover = cover[rows, columns][order, None] / np.float32(255)
        self._colour = np.array(pen.colour, np.float32)

    def draw(self, picture: Pixels, frame: int) -> None:
        count = np.searchsorted(self._frames, frame + 1e-6)
        at, cover = (self._rows[:count], self._columns[:count]), self._cover[:count]
        picture[at] = np.rint(picture[at] * (1 - cover) + self._colour * cover)
