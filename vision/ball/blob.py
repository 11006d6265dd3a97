"""Measures the ball where it differs from the backdrop, to a fraction of a pixel."""

from __future__ import annotations

import math
from typing import Final, NamedTuple

import cv2
import numpy as np

from ..backdrop import Backdrop
from ..raster import Array, Mask, Point, Rect, drop_thin, grow, in_range, shrink, without

SHADOW_TINT: Final = 12
"""Levels of chroma by which a shadow may differ from what it falls on."""
EDGE: Final = (0.15, 0.65)
"""Shares of the ball's contrast between which a pixel is partly covered. The upper one is low, so
that shading and patterns do not move the centre."""
_SUM: Final = np.full((1, 3), 0.5)


class Blob(NamedTuple):
    centre: Point
    area: float
    elongation: float
    roundness: float
    """1 for any ellipse, 0.955 for any rectangle, and 0.83 for a triangle."""
    contrast: float
    box: Rect
    mask: Mask
    """Over `box`."""


def shadow_in(seen: Array, reference: Array, depth: float) -> Mask:
    """Pixels that are the backdrop's, only darker. Both are Y, Cb, Cr."""
    light = cv2.divide(seen[..., 0], reference[..., 0], scale=128)
    same_hue = in_range(cv2.absdiff(seen, reference), (0, 0, 0), (255, SHADOW_TINT, SHADOW_TINT))
    return cv2.bitwise_and(same_hue, in_range(light, (128 * depth,), (128,)))


def measure(backdrop: Backdrop, box: Rect, shadow_depth: float | None) -> Blob | None:
    """All that differs in the box as one convex thing, so a pale stripe is no hole in it."""
    seen, reference, body = (
        a[box.at] for a in (backdrop.seen, backdrop.reference, backdrop.differs)
    )
    if shadow_depth is not None:
        body = without(body, shadow_in(seen, reference, shadow_depth))
    body = drop_thin(body, 1)
    strength = cv2.transform(cv2.absdiff(seen, reference), _SUM)
    inside = strength[body > 0]
    if not inside.size:
        return None
    contrast = float(np.partition(inside, inside.size * 2 // 3)[inside.size * 2 // 3])
    low, high = (share * max(contrast, 1) for share in EDGE)
    cover = cv2.addWeighted(strength, 255 / (high - low), strength, 0, -255 * low / (high - low))
    covered = cv2.findNonZero(cv2.bitwise_and(in_range(cover, (128,), (255,)), body))
    if covered is None:
        return None
    outline = cv2.convexHull(covered)
    whole = cv2.fillConvexPoly(np.zeros_like(body), outline, (255,))
    weights = cv2.max(cv2.bitwise_and(cover, grow(body, 1)), shrink(whole, 1))
    moments = cv2.moments(weights)
    if not (mass := moments["m00"]):
        return None
    mean = (moments["mu20"] + moments["mu02"]) / 2
    spread = math.hypot((moments["mu20"] - moments["mu02"]) / 2, moments["mu11"])
    return Blob(
        centre=(box.left + moments["m10"] / mass, box.top + moments["m01"] / mass),
        area=mass / 255,
        elongation=math.sqrt((mean + spread) / max(mean - spread, 1)),
        roundness=_roundness(outline),
        contrast=contrast,
        box=box,
        mask=cv2.max(whole, body),
    )


def _roundness(outline: Array) -> float:
    """Its area over that of the ellipse with the same moments."""
    moments = cv2.moments(outline)
    spread = moments["mu20"] * moments["mu02"] - moments["mu11"] ** 2
    return moments["m00"] ** 2 / (4 * math.pi * math.sqrt(spread)) if spread > 0 else 0.0
