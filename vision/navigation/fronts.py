"""Reads which way a figure faces, if its look has a front: a triangle's tip, or a light face."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, area_of, as_mask, centroid, grow, shrink, without
from .figures import RIM, Figure
from .stage import Panel
from .tips import UNREAD, Fronts, heading_of, is_triangle, tip_of

NEIGHBOURS: Final = 5
"""Sightings on each side, most of which must show a front too."""
UPRIGHT: Final = 1.35
"""Height over width, from which a figure is a body and not a marker."""
CHEST: Final = (0.48, 0.85)
"""Shares of a body's height from its top, between which light paint is on its front."""
LEAST_FACE: Final = 0.03
"""Share of a body."""
FACE_OFFSET: Final = 0.3
"""Share of a body's width by which its front stands out from its axis."""
IN_PROFILE: Final = 0.14
"""Share of its width by which light paint lies off the axis of a body that is seen side on."""
AWAY: Final = 65
"""Degrees from facing straight away, within which a face is out of sight."""
OUTLINE: Final = 0.04
"""Share of a body. So much light paint around its lower half is an outline, and no face."""
WHITE: Final = 185
"""The least luma of a white mark's middle."""
HEADS: Final = (0.36, 0.5)
"""Shares of a tall and a squat body's height from its top, within which a wedge lies."""
LEAST_WEDGE: Final = 0.035
RINGED: Final = 0.68
WEDGE_WHITE: Final = 215
"""Of a wedge that is read alone: its share of the body, the body's share of its rim, its luma."""


def fronts_of(figures: Sequence[Figure], panel: Panel) -> dict[Figure, Fronts]:
    """In the order of their frames. A front that few show is a glint, or an arrow's tail."""
    fronts = [_front_of(figure, panel) for figure in figures]
    kept = {}
    for index, (figure, front) in enumerate(zip(figures, fronts, strict=True)):
        around = fronts[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
        is_usual = 2 * sum(other is not UNREAD for other in around) > len(around)
        kept[figure] = front if is_usual else UNREAD
    return kept


def _is_upright(figure: Figure, panel: Panel) -> bool:
    width, height = figure.body.box.size
    return not panel.is_map and height >= UPRIGHT * width


def _front_of(figure: Figure, panel: Panel) -> Fronts:
    body = figure.body
    if _is_upright(figure, panel):
        return _of_body(figure, panel)
    fronts = tip_of(body.mask, panel)
    return fronts if fronts is UNREAD or is_triangle(body.mask) else UNREAD


def _of_body(figure: Figure, panel: Panel) -> Fronts:
    """Light paint: a wedge on its head, a chest that faces the camera, or a face in profile."""
    mask = cv2.copyMakeBorder(figure.body.mask, RIM, RIM, RIM, RIM, cv2.BORDER_CONSTANT)
    if figure.luma.shape != mask.shape:
        return UNREAD
    (width, height), half_lit = figure.body.box.size, (figure.colour[0] + 255) / 2 - 30
    inside, light = _enclosed(mask), (figure.luma - half_lit).clip(0).astype(np.uint8)
    for head in HEADS:
        wedge = _wedge(light, mask, half_lit, RIM + round(head * height), panel)
        if wedge is not UNREAD:
            return wedge
    top, bottom = (RIM + round(share * height) for share in CHEST)
    chest, least = (light & inside)[top:bottom], max(LEAST_FACE * figure.body.area, 2)
    if area_of(chest) >= least:
        off_axis = centroid(chest)[0] - centroid(inside[top:bottom])[0]
        right = min(max(off_axis / (FACE_OFFSET * width), -1), 1)
        return (heading_of(right, -math.sqrt(1 - right * right), panel),) * 3
    own = light & figure.brightened
    if area_of((own & ~inside)[top:]) >= OUTLINE * figure.body.area:
        own &= inside
    own = _without_specks(own[:bottom])
    white = np.count_nonzero((own > 0) & (own + half_lit >= WHITE))
    if white < LEAST_FACE / 2 * figure.body.area or area_of(own) > 0.4 * figure.body.area:
        return UNREAD
    if centroid(own)[1] < RIM:  # A nose that shows above the head points away.
        side = -AWAY * 2 * (centroid(own)[0] - centroid(inside)[0]) / width
        return panel.yaw + side - AWAY / 3, panel.yaw + side, panel.yaw + side + AWAY / 3
    # Measured row by row, since a body leans in perspective.
    columns, rows = np.arange(mask.shape[1]), own.any(axis=1) & inside[:bottom].any(axis=1)
    if not rows.any():
        return UNREAD
    filled, lit = inside[:bottom][rows] / 255, own[rows] / 255
    axes = filled @ columns / filled.sum(axis=1)
    off_axis = float((lit @ columns - axes * lit.sum(axis=1)).sum() / lit.sum()) / width
    # A wedge this small is trusted only where it agrees with the face being out of sight.
    fronts = tip_of(own[:top], panel)
    turn = abs((fronts[0] - panel.yaw + 180) % 360 - 180) if fronts[0] == fronts[1] else math.inf
    if abs(off_axis) >= IN_PROFILE and turn >= AWAY / 2:
        return (heading_of(off_axis, 0, panel),) * 3
    if turn >= AWAY:
        return UNREAD
    if abs(off_axis) < IN_PROFILE / 4:
        return panel.yaw - AWAY / 3, panel.yaw, panel.yaw + AWAY / 3
    side = -math.copysign(AWAY, off_axis)
    return panel.yaw + side / 4, panel.yaw + 3 * side / 4, panel.yaw + 5 * side / 4


def _wedge(light: Array, mask: Mask, half_lit: float, neck: int, panel: Panel) -> Fronts:
    """A white triangle with the body all round it. It is taken apart from a face that it meets."""
    hull = cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(cv2.findNonZero(mask)), (255,))
    lit = (light & (_enclosed(mask) | shrink(hull, 1)))[:neck]
    if not lit.any() or lit.max() + half_lit < WEDGE_WHITE:
        return UNREAD
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        as_mask(lit > 0.4 * lit.max()), connectivity=4
    )
    core = as_mask(labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax())
    rim = without(grow(core, 2), grow(core, 1))
    is_small = area_of(core) < LEAST_WEDGE * area_of(mask)
    if is_small or area_of(rim & mask[:neck]) < RINGED * area_of(rim):
        return UNREAD
    fronts = tip_of(lit & grow(core, 1), panel)
    return fronts if fronts[0] == fronts[1] else UNREAD


def _without_specks(light: Array) -> Array:
    """A codec rings in single pixels, where a dark body meets a striped floor."""
    lit = (light > 0).astype(np.uint8)
    neighbours = cv2.boxFilter(lit, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(light * (neighbours > 1))


def _enclosed(mask: Mask) -> Mask:
    """What has some of the mask on its left, on its right and below it."""
    reach = np.maximum.accumulate
    return np.asarray(
        reach(mask, 1) & reach(mask[:, ::-1], 1)[:, ::-1] & reach(mask[::-1], 0)[::-1]
    )
