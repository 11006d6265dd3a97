"""Separates walls from the floor that a walker can reach, at the picture's own resolution."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import (
    Array,
    Mask,
    Rect,
    as_mask,
    depth,
    grow,
    hull,
    region_at,
    ridge_widths,
    without,
)
from .marks import (
    Sign,
)
from .outline import walled_area
from .widths import corridor_width, floor_widths

FRINGE = 2
"""Pixels around a mark in which its colour bleeds."""


@dataclass(frozen=True, slots=True)
class Ground:
    """Masks at the picture's own resolution."""

    wall: Mask
    free: Mask
    inside: Mask | None
    """The area within the outer wall, where the page is floor-coloured and open to the maze."""
    corridor: float
    cell: float


def covered_by(signs: list[Sign], like: Array) -> Mask:
    mask = np.zeros(like.shape[:2], np.uint8)
    for sign in signs:
        mask[sign.shape.box.at] |= sign.shape.mask
    return mask


def find_ground(solid: Mask, surely_wall: Mask, signs: list[Sign], ends: list[Sign]) -> Ground:
    marks = covered_by(signs, solid)
    beyond = without(solid, grow(marks, FRINGE))
    wall = without(solid & (grow(beyond, FRINGE) | surely_wall), marks)
    for sign in ends:
        _open_outline(wall, sign)
    open_floor = ~wall
    reached = np.zeros_like(wall) if ends else open_floor
    for sign in ends:
        reached |= region_at(open_floor, sign.centre)
    inside = walled_area(wall, reached)
    if inside is not None and ends:
        within = open_floor & _with_doorsteps(inside, ends, corridor_width(reached & inside))
        from_first = region_at(within, ends[0].centre)
        if all(from_first[round(y), round(x)] for x, y in (sign.centre for sign in ends)):
            return Ground(wall, from_first, inside, *floor_widths(from_first & inside))
    elif inside is not None:
        reached &= inside
    return Ground(wall, reached, None, *floor_widths(reached))


def _open_outline(wall: Mask, sign: Sign) -> None:
    """Takes away an outline in the walls' colour that would shut a mark in."""
    window = sign.shape.box.grown(sign.shape.box.extent // 2 + 2, Rect.of(wall))
    own = np.zeros(window.size[::-1], np.uint8)
    own[sign.shape.box.moved(-window.left, -window.top).at] = hull(sign.shape.mask)
    away = depth(~own)
    centre = sign.centre[0] - window.left, sign.centre[1] - window.top
    for outline in range(sign.shape.box.extent // 5 + 2):
        opened = without(wall[window.at], as_mask(away < outline))
        if away[region_at(~opened, centre) > 0].max(initial=0) > outline + 2:
            wall[window.at] = opened
            return


def _with_doorsteps(inside: Mask, ends: list[Sign], corridor: float) -> Mask:
    """Adds the way in to a start or goal that is drawn in or outside the entrance."""
    allowed = inside.copy()
    outside_by = depth(~inside)
    for sign in ends:
        x, y = (round(value) for value in sign.centre)
        radius = outside_by[y, x] + max(corridor, sign.shape.box.extent)
        cv2.circle(allowed, (x, y), round(float(radius)), (255,), -1)
    return allowed


def wall_widths_of(ground: Ground) -> tuple[float, float]:
    """The thinnest walls' width and the usual one, both capped at a corridor."""
    whole = Rect.of(ground.free)
    window = (Rect.around(ground.free) or whole).grown(round(ground.corridor), whole)
    near = grow(ground.free[window.at], round(ground.corridor))
    widths = ridge_widths(ground.wall[window.at] & near)
    if not len(widths):
        return ground.corridor, ground.corridor
    thin, usual = np.minimum(np.percentile(widths, (15, 50)), ground.corridor)
    return float(thin), float(usual)
