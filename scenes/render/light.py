"""Bakes colour and light into the atlas. Nothing here depends on a camera."""

from __future__ import annotations

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...core.projection import Floats
from ..scene import CEILING, STAIRS, WALL
from .charts import Charts, Singles, Texels
from .paints import Finish
from .quads import Quads
from .shadows import SUN, Shadows

_FINEST: Final = 0.06
"""Metres between texels."""
_MOST_CELLS: Final = 300 * 300
_MOST_ROWS: Final = 30000
"""Of a storey's plan, and of all its layers together. A larger house is lit more coarsely."""

_AMBIENT: Final = np.array([0.50, 0.495, 0.505], np.float32)
_SKY: Final = np.array([0.26, 0.265, 0.275], np.float32)
_SUNLIGHT: Final = np.array([0.30, 0.285, 0.25], np.float32)
_BOUNCE: Final = np.array([0.41, 0.395, 0.365], np.float32)
"""Shares of a surface's own red, green and blue. Shade is cool, and light is warm."""
_SHEEN: Final = 26.0
"""Grey levels that full sun adds to black, which would otherwise have no form."""
_CORNER_SHADE: Final = 0.2
_UPRIGHT: Final = 0.45
_WALL_SHADOW: Final = 0.75
"""The share of the sun that a cut wall stops."""


def bake(quads: Quads, storey: float, cut: float | None) -> tuple[Charts, NDArray[np.uint8]]:
    """The atlas is RGB and a spare channel, with which OpenCV samples faster."""
    cell = _cell_for(quads, storey)
    charts = Charts(quads, cell * _coarseness(quads))
    texels = Texels(quads, charts)
    sun, sky, bounce, open_air = _light(quads, texels, storey, cell, cut)
    glows = np.flatnonzero(texels.of(quads.finishes == Finish.GLOW))
    sheen = sun * sun * texels.of(_SHEEN * (1 - quads.colours.max(axis=1) / 160).clip(0, 1))
    sheen[glows] = 0
    colours = np.zeros((len(sun), 4), np.uint8)
    for channel in range(3):
        light = _SKY[channel] * sky + _SUNLIGHT[channel] * sun + _BOUNCE[channel] * bounce
        light += _AMBIENT[channel]
        light *= open_air
        light[glows] = 1
        light *= texels.of(quads.colours[:, channel])
        colours[:, channel] = np.minimum(light + sheen + 0.5, 255)
    atlas = np.zeros((*charts.shape, 4), np.uint8)
    atlas.view(np.uint32).reshape(-1)[texels.index] = colours.view(np.uint32)[:, 0]
    return charts, atlas


def _cell_for(quads: Quads, storey: float) -> float:
    width, depth = np.ptp(quads.corners.reshape(-1, 3).T[:2].copy(), axis=1) + 1
    by_plan, by_layers = width * depth / _MOST_CELLS, depth * storey * 1.5 / _MOST_ROWS
    return max(_FINEST, math.sqrt(max(by_plan, by_layers)))


def _coarseness(quads: Quads) -> Floats:
    """Cells between texels. Where light hardly varies, few are enough."""
    up = quads.facing[:, 2]
    coarseness = np.ones((len(up), 2))
    coarseness[(quads.ids == WALL) & (abs(up) < 0.5), 1] = 1.7
    coarseness[up < -0.5] = 2.5
    unshaded = (quads.ids == CEILING) & (up > 0.5) | (quads.finishes == Finish.BRICK)
    coarseness[unshaded | (quads.finishes == Finish.GLOW)] = 20
    return coarseness


def _light(
    quads: Quads, texels: Texels, storey: float, cell: float, cut: float | None
) -> tuple[Singles, Singles, Singles, Singles]:
    """How much of each light a texel gets, and the share of them all that corners leave it."""
    outdoors = quads.finishes == Finish.BRICK
    walls = texels.of((quads.ids == WALL) & (abs(quads.facing[:, 2]) < 0.5) & ~outdoors)
    solid = ((quads.ids > 0) | (quads.ids == STAIRS)) & (quads.facing[:, 2] > -0.5)
    shadows = Shadows(texels.points, texels.normals, walls, storey, cell)
    # Light that falls steeply meets only a part of an upright surface.
    met = (solid * quads.facing[:, 2].clip(_UPRIGHT, 1)).astype(np.float32)
    sun, sky = shadows.cast(texels.areas * texels.of(met))
    east, north, up = texels.normals
    heights = (texels.points[2] + np.float32(0.01)) % np.float32(storey)

    corners = shadows.near_walls(0.2)
    corners *= texels.of(np.where(quads.ids > 0, np.float32(0.4), np.float32(1)))
    gap = np.minimum(heights, storey - heights) if cut is None else heights
    corners += walls * np.float32(0.55) * np.exp(gap * np.float32(-3))
    if cut is None:
        # A room is brightest in its middle, and so is each of its walls.
        corners += shadows.near_walls(0.7) * np.float32(0.45) - np.float32(0.2)
    else:
        sun *= 1 - _WALL_SHADOW * shadows.behind_walls((cut - heights).clip(0, None)) * ~walls
    spared = np.flatnonzero(texels.of(outdoors))
    sun[spared], sky[spared], corners[spared] = 1, 1, 0.3

    x, y, z = (side / math.hypot(*SUN) for side in SUN)
    sun *= ((east * x + north * y + up * z + 0.35) / 1.35).clip(0, 1)
    bounce = (1 - up).clip(0, 1.1) * (0.4 + 0.22 * sky) * (1 + 0.06 * east + 0.16 * north)
    sky *= (up * 0.4 + 0.6).clip(0.45, 1)
    return sun, sky, bounce, 1 - _CORNER_SHADE * corners.clip(-1, 1.5)
