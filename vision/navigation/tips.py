"""Which way a triangle points, on the floor's plane."""

from __future__ import annotations

import cmath
import math
from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, area_of
from .stage import Panel

Fronts = tuple[float, float, float]
"""Headings in degrees that fit the look. They differ if it is equilateral, or seen from behind."""
UNREAD: Final = (math.nan,) * 3

POINTED: Final = 0.27
"""A triangle's third harmonic is about 0.45, an arrow's under 0.25, and a disc's 0."""
ELONGATED: Final = 0.2
"""The second harmonic from which a triangle's tip can be told from its other corners."""
CONVEX: Final = 0.9
"""Share of its hull that a triangle fills."""
THREE_SIDED: Final = 0.77
"""Share of the least triangle around it. A small triangle fills 0.85, and a small arrow 0.7."""
_PIXEL: Final = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 4


def tip_of(weights: Array, panel: Panel) -> Fronts:
    """From the shape's harmonics about its middle, as it would look from straight above."""
    moments, tall = cv2.moments(weights), 1 / panel.foreshortening
    xx, xy, yy = moments["mu20"], -tall * moments["mu11"], tall**2 * moments["mu02"]
    if moments["m00"] == 0 or xx + yy < 1.5 * moments["m00"]:
        return UNREAD
    second = complex(xx - yy, 2 * xy) / (xx + yy)
    third = complex(
        moments["mu30"] - 3 * tall**2 * moments["mu12"],
        tall**3 * moments["mu03"] - 3 * tall * moments["mu21"],
    )
    if abs(third) < POINTED * 1.2 * (xx + yy) ** 1.5 / moments["m00"] ** 0.5:
        return UNREAD
    corners = [(cmath.phase(third) + 2 * math.pi * turn) / 3 for turn in range(3)]
    if abs(second) >= ELONGATED:
        axis = cmath.phase(second)
        corners = [max(corners, key=lambda corner: math.cos(2 * corner - axis))] * 3
        if math.cos(2 * corners[0] - axis) < 0.7:
            return UNREAD
    first, other, last = (heading_of(math.cos(one), math.sin(one), panel) for one in corners)
    return first, other, last


def is_triangle(mask: Mask) -> bool:
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = max(outlines, key=cv2.contourArea)
    # A slanted edge is a flight of steps, which leave a quarter of a pixel along it.
    steps = cv2.arcLength(outline, closed=True) / 4
    hull = cv2.convexHull(outline)
    if cv2.contourArea(outline) + steps < CONVEX * cv2.contourArea(hull):
        return False
    corners = (hull + _PIXEL).reshape(-1, 1, 2).astype(np.float32)
    return bool(area_of(mask) >= THREE_SIDED * cv2.minEnclosingTriangle(corners)[0])


def heading_of(right: float, ahead: float, panel: Panel) -> float:
    return panel.yaw - math.degrees(math.atan2(right, ahead))
