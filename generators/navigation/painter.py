"""Draws solids into a panel, shaded, smooth, and behind whatever stands before them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.house import Rgb
from ...core.media.frame import Pixels
from ...core.projection import Floats, project
from ...scenes.relations import boxes
from .board import SUBPIXEL_BITS, UNDERFOOT, Heights, Panel, Window, corner_of, fixed_point
from .figures import Look, Solid

_Layer = NDArray[np.float32]
"""RGB times opacity, and opacity from 0 to 255."""

_OVERSAMPLING: Final = 3
_LIGHT: Final = -40.0
"""The heading of the sides that are lit best."""
_SHADOW_RADIUS: Final = 0.3
_SHADOW_SHIFT: Final = (-0.06, 0.05, 0.0)
_SHADOW_OPACITY: Final = 105
_GLOW: Final = 0.09
_OUTLINE: Final = 0.03
"""Metres."""


def draw_figure(
    picture: Pixels,
    surface: Heights,
    panel: Panel,
    look: Look,
    place: Floats,
    heading: float,
    *,
    walked: float = 0.0,
    opacity: float = 1.0,
) -> None:
    """Nothing hides a figure on a map."""
    turn = np.array([(*boxes.heading(heading), 0), (*boxes.heading(heading + 90), 0), (0, 0, 1)])
    solids = [
        Solid(s.lower @ turn + place, s.upper @ turn + place, s.colour) for s in look.solids(walked)
    ]
    metre = panel.pixels_to_a_metre(place)
    corners = np.concatenate([ring for s in solids for ring in (s.lower, s.upper)])
    window = panel.around(corners, 0.25 * metre)
    if not picture[window].size:
        return
    layer = _layer(panel, window, solids)
    if look.outline:
        side = 2 * max(1, round(_OUTLINE * metre)) + 1
        layer = _over(layer, look.outline, cv2.dilate(layer[..., 3], np.ones((side, side))))
    if look.glow:
        halo = cv2.GaussianBlur(layer[..., 3], (0, 0), _GLOW * metre)
        layer = _over(layer, look.glow, np.minimum(1.5 * halo, 200))
    if look.shadow:
        layer = _over(layer, (0, 0, 0), _shadow(panel, window, place, look.scale, metre))
    layer *= opacity / 255
    if not panel.is_map:
        layer *= (surface[window] <= _heights(panel, window, place))[..., None]
    picture[window] = np.rint(picture[window] * (1 - layer[..., 3:]) + 255 * layer[..., :3])


def _layer(panel: Panel, window: Window, solids: Sequence[Solid]) -> _Layer:
    height, width = (side.stop - side.start for side in window)
    large = np.zeros((height * _OVERSAMPLING, width * _OVERSAMPLING, 4), np.uint8)
    middles = [(solid.lower + solid.upper).mean(axis=0) / 2 for solid in solids]
    for index in np.argsort(-project(panel.view.camera, middles)[1], kind="stable"):
        solid = solids[index]
        pixels = panel.pixels([solid.lower, solid.upper]) - corner_of(window)
        lower, upper = fixed_point((pixels + 0.5) * _OVERSAMPLING - 0.5)
        following = np.arange(1, len(lower) + 1) % len(lower)
        sides = np.stack([lower, lower[following], upper[following], upper], axis=1)
        run, rise = (sides[:, 1] - sides[:, 0]).T, (sides[:, 3] - sides[:, 0]).T
        east, north, _ = (solid.lower[following] - solid.lower).T
        shades = 0.74 + 0.18 * np.cos(np.arctan2(-east, north) - np.radians(_LIGHT))
        faces_us = run[0] * rise[1] < run[1] * rise[0]
        for face, shade in [*zip(sides[faces_us], shades[faces_us], strict=True), (upper, 1.0)]:
            colour = [*(shade * channel for channel in solid.colour), 255]
            cv2.fillConvexPoly(large, face, colour, cv2.LINE_8, SUBPIXEL_BITS)
    return cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)


def _over(layer: _Layer, colour: Rgb, opacity: cv2.typing.MatLike) -> _Layer:
    showing = opacity * (1 - layer[..., 3] / 255) / 255
    return np.asarray(layer + showing[..., None] * np.array([*colour, 255]), np.float32)


def _shadow(panel: Panel, window: Window, place: Floats, scale: float, metre: float) -> _Layer:
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * _SHADOW_RADIUS * scale
    outline = fixed_point(panel.pixels(place + ring + _SHADOW_SHIFT) - corner_of(window))
    shadow = np.zeros([side.stop - side.start for side in window], np.float32)
    cv2.fillConvexPoly(shadow, outline, (_SHADOW_OPACITY,), cv2.LINE_8, SUBPIXEL_BITS)
    return np.asarray(cv2.GaussianBlur(shadow, (0, 0), 0.04 * metre))


def _heights(panel: Panel, window: Window, place: Floats) -> Floats:
    """Of each pixel, as if the figure were an upright card, which its body keeps clear."""
    foot, top = panel.pixels([place, place + np.array([0, 0, 1])])
    rows, columns = np.ogrid[window]
    across, down = (top - foot) / max(float(np.sum((top - foot) ** 2)), 1e-6)
    rise = (columns - foot[0]) * across + (rows - foot[1]) * down
    return np.asarray(place[2] + np.maximum(rise, UNDERFOOT))
