"""Brings what was read from a picture down to the canvas."""

from __future__ import annotations

import cv2
import numpy as np

from ..colour import compose
from ..raster import (
    Array,
    Mask,
    Piece,
    Rect,
    area_of,
    as_mask,
    grow,
    hull,
    without,
)
from .ends import Ends
from .ground import FRINGE, Ground, covered_by
from .marks import (
    Sign,
    sharpened,
)
from .record import Mark, Plan, canvas_scale, reduce, window_map

OUTER_BAND = 0.35
"""Corridors of the outer wall that are watched, where it runs on into the padding."""


def on_canvas(
    rgb: Array,
    ground: Ground,
    wall_widths: tuple[float, float],
    ends: Ends,
    colours: tuple[Array, Array],
    detail: float,
) -> Plan:
    (thin, usual), (floor, wall) = wall_widths, colours
    watched = hull(ground.free if ground.inside is None else ground.free | ground.inside)
    band = grow(watched, round(max(2.0, min(usual + 1, OUTER_BAND * ground.corridor))))
    watched |= band & ground.wall
    maze = Rect.around(watched) or Rect.of(rgb)
    window = maze.grown(round(0.5 * ground.corridor), Rect.of(rgb))
    smallest = min(sign.shape.box.extent for sign in ends.signs)
    scale = canvas_scale(
        corridor=ground.corridor, wall=thin, mark=smallest, extent=maze.extent, detail=detail
    )
    size = max(1, round(window.size[0] * scale)), max(1, round(window.size[1] * scale))

    def small(mask: Mask) -> Mask:
        return as_mask(reduce(mask[window.at], size) > 127)

    lifted = grow(
        covered_by([s for i, s in enumerate(ends.signs) if i not in ends.bare], rgb), FRINGE
    )
    bare = rgb.copy()
    for colour, part in ((floor, without(lifted, ground.wall)), (wall, lifted & ground.wall)):
        box = Rect.around(part)
        if box is not None:
            bare[box.at][part[box.at] > 0] = colour.round()
    to_source = window_map(window, size)
    to_canvas = cv2.invertAffineTransform(to_source)
    small_wall = as_mask(reduce(ground.wall[window.at], size) > 110)
    return Plan(
        picture=reduce(rgb[window.at], size),
        bare=reduce(bare[window.at], size),
        free=without(small(ground.free), small_wall),
        wall=small_wall,
        watched=small(watched),
        marks=[
            _mark(sign, sharpened(sign, rgb, colours), to_canvas, size, index not in ends.bare)
            for index, sign in enumerate(ends.signs)
        ],
        start=ends.start,
        goal=ends.goal,
        floor_rgb=floor,
        wall_rgb=wall,
        corridor=ground.corridor * scale,
        wall_width=usual * scale,
        pitch=(ground.cell + usual) * scale,
        ruled=False,
        to_picture=to_source,
        picture_size=(rgb.shape[1], rgb.shape[0]),
    )


def _mark(sign: Sign, sharp: Sign, to_canvas: Array, size: tuple[int, int], drawn: bool) -> Mark:
    """The footprint holds every pixel that the sign colours; its size is that of `sharp`."""
    shift = np.array([[1.0, 0, sign.shape.box.left], [0, 1.0, sign.shape.box.top]])
    outline = cv2.warpAffine(hull(sign.shape.mask), compose(to_canvas, shift), size) > 127
    x, y = to_canvas @ (*sign.centre, 1.0)
    x, y = min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)
    outline[round(y), round(x)] = True
    mask = as_mask(outline)
    box = Rect.around(mask)
    assert box is not None
    area = float(sharp.shape.area * to_canvas[0, 0] * to_canvas[1, 1])
    footprint = Piece(box, mask[box.at], area_of(mask))
    corners = cv2.convexHull(cv2.findNonZero(sharp.shape.mask)).reshape(-1, 2) + sharp.shape.box[:2]
    corners = (corners[:, None] + ((0.4, 0), (-0.4, 0), (0, 0.4), (0, -0.4))).reshape(-1, 2)
    corners = np.column_stack([corners, np.ones(len(corners))]) @ to_canvas.T
    return Mark(footprint, corners, area, (float(x), float(y)), sign.rgb, drawn)
