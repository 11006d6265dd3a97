"""What each pixel of the canvas may look like while nothing has happened to it."""

from __future__ import annotations

import cv2
import numpy as np

from ..colour import RGB_TO_YCC, TONE_ORIGIN, TONE_SCALE, compose, length, to_ycc, tone_map
from ..plan.record import Plan
from ..raster import Array, Mask, Rect, as_mask, depth, grow, in_range, shrink
from .settings import WalkSettings

ToneBox = tuple[tuple[float, ...], tuple[float, ...]]

EDGE = 0.3
"""Share of the contrast that the tone spans around a pixel on a wall's edge."""
EDGE_BLEED = 0.3
"""Share of a wall's colour by which its edges stray from the axis, chroma being half size."""
RIDGE = 0.5
"""Pixels by which the middle of a thin wall may be shallower than its neighbours."""


class Expectation:
    """In tones, where the floor is TONE_ORIGIN and the wall `contrast` further on."""

    def __init__(self, plan: Plan, bare: Array, tint: float, settings: WalkSettings) -> None:
        axis = TONE_SCALE * to_ycc(plan.wall_rgb - plan.floor_rgb)
        self.contrast = contrast = float(length(axis))
        self.tint = tint
        shading, clean = settings.shading, settings.open_floor_tint * tint
        fringe = tint + EDGE_BLEED * float(length(axis[1:]))
        wall_tint = (tint + fringe) / 2

        low, high = shrink(bare, 1), grow(bare, 1)
        edges = as_mask(high[..., 0] - low[..., 0] > EDGE * contrast)
        across = np.where(edges, np.uint8(round(fringe)), np.uint8(round(clean)))
        slack = cv2.merge([np.full_like(across, round(shading * contrast)), across, across])
        self.low, self.high = cv2.subtract(low, slack), cv2.add(high, slack)
        """Bounds on what a pixel may be if the picture slips by one pixel."""
        self.walls_and_edges: Mask = edges | plan.wall

        self.floor = self.box(-shading, shading, clean)
        self.nearly_floor = self.box(-1.5 * shading, 1.5 * shading, 1.2 * tint)
        self.grey = self.box(0, 1 + shading, wall_tint)
        self.middling = self.box(0, settings.wall_above, wall_tint)
        self.ruling = self.box(-1, 5, 1.6 * fringe)
        from_tones = np.linalg.inv(
            np.vstack([tone_map(plan.floor_rgb, plan.wall_rgb), (0, 0, 0, 1)])
        )
        self.to_ycc = compose(np.column_stack([RGB_TO_YCC, (0, 128, 128)]), from_tones[:3])
        ground = np.abs(to_ycc(np.array([plan.floor_rgb, plan.wall_rgb]))[:, 1:]).max()
        most = float(ground + settings.tint)
        self.colourless: ToneBox = (0, 128 - most, 128 - most), (255, 128 + most, 128 + most)
        """In YCC: no more coloured than the floor and the walls are."""
        self.smudge = max(settings.ghost * contrast, TONE_SCALE * settings.least_ghost)

        wobble = settings.wall_wobble * plan.corridor + 1
        give = settings.thick_wall_wobble * plan.wall_width
        deep = depth(plan.wall)
        middle = (deep >= wobble + give) | ((deep > 0) & (deep >= grow(deep, 1) - RIDGE))
        self.wall_core: Mask = as_mask(middle) & plan.watched
        self.floor_core: Mask = as_mask(depth(~plan.wall) >= wobble + give / 3) & plan.watched

        self.open_shade: Array = np.where(self.floor_core, bare[..., 0], np.uint8(255))
        """The shade of the open floor; the darkest there is on walls and marks."""
        for mark in plan.marks:
            self.open_shade[mark.footprint.box.grown(2, Rect.of(bare)).at] = 255
        self.smudged: Array = cv2.add(self.open_shade, np.array([self.smudge]))
        toward_wall = cv2.extractChannel(bare, 0).astype(np.float32) - TONE_ORIGIN
        plain_wall: Mask = in_range(bare, *self.box(settings.wall_left, 2, fringe)) & self.wall_core
        # A new wall is as blurred as the old ones.
        usual = min(1.0, cv2.mean(toward_wall, plain_wall)[0] / contrast or 1.0)
        self.wall = self.box(settings.wall_new * usual, 2, wall_tint)
        faded = TONE_ORIGIN + settings.wall_left * np.minimum(toward_wall, contrast)
        self.faded: Array = faded.astype(np.uint8) & plain_wall
        """The tone under which a wall's pixel has gone; 0 where that cannot be said."""

    def box(self, low: float, high: float, across: float) -> ToneBox:
        """Tones between two shares of the contrast, and no further than `across` off the axis."""
        return (
            (TONE_ORIGIN + low * self.contrast, TONE_ORIGIN - across, TONE_ORIGIN - across),
            (TONE_ORIGIN + high * self.contrast, TONE_ORIGIN + across, TONE_ORIGIN + across),
        )
