"""The geometry of upright boxes: footprints, gaps and rays."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from ...core.camera import Point2, Point3
from ...core.house import Thing
from ...core.projection import Floats

_CORNERS: Final = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) / 2


@dataclass(frozen=True)
class Box:
    """Its fields mean what a thing's do."""

    base: Point3
    size: Point3
    front: float


Solid = Box | Thing


def heading(degrees: float) -> Floats:
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def place_of(solid: Solid) -> Point2:
    return solid.base[0], solid.base[1]


def top_of(solid: Solid) -> float:
    return solid.base[2] + solid.size[2]


def footprint(solid: Solid) -> Floats:
    """Four corners (4, 2), anticlockwise."""
    return np.asarray(_CORNERS * solid.size[:2] @ _axes(solid) + solid.base[:2])


def corners(solid: Solid) -> Floats:
    """(8, 3): the lower four, then the upper."""
    heights = np.repeat([solid.base[2], top_of(solid)], 4)
    return np.column_stack([np.tile(footprint(solid), (2, 1)), heights])


def reach(solid: Solid, places: ArrayLike) -> Floats:
    """From places (..., 2) to its footprint. Zero inside it."""
    local = (np.asarray(places, float)[..., :2] - solid.base[:2]) @ _axes(solid).T
    outside = np.maximum(np.abs(local) - np.array(solid.size[:2]) / 2, 0)
    return np.asarray(np.hypot(outside[..., 0], outside[..., 1]))


def floor_gap(one: Solid, other: Solid) -> float:
    """Between two footprints. Zero if they overlap."""
    feet, others = footprint(one), footprint(other)
    axes = np.vstack([_axes(one), _axes(other)]).T
    along, others_along = feet @ axes, others @ axes
    if ((along.min(0) <= others_along.max(0)) & (others_along.min(0) <= along.max(0))).all():
        return 0.0
    return float(min(reach(one, others).min(), reach(other, feet).min()))


def gap(one: Solid, other: Solid) -> float:
    """Between their nearest surfaces."""
    rise = max(one.base[2] - top_of(other), other.base[2] - top_of(one), 0)
    return math.hypot(floor_gap(one, other), rise)


def first_hits(solids: Sequence[Solid], origin: ArrayLike, directions: Floats) -> Floats:
    """(solids, rays): how far each ray goes to each, in its own length. Infinite for a miss."""
    if not solids:
        return np.empty((0, len(directions)))
    base = np.array([solid.base for solid in solids]) - np.asarray(origin, float)
    half = np.array([solid.size for solid in solids]) / 2
    base[:, 2] += half[:, 2]
    front = np.radians([solid.front for solid in solids])
    cos, sin, zero = np.cos(front), np.sin(front), np.zeros(len(solids))
    enter, leave = np.zeros((len(solids), 1)), np.full((len(solids), 1), np.inf)
    for index, axis in enumerate(((sin, -cos, zero), (cos, sin, zero), (zero, zero, zero + 1))):
        unit = np.column_stack(axis)
        middle = (base * unit).sum(axis=1, keepdims=True)
        speed = unit @ directions.T
        speed[speed == 0] = 1e-12
        centre, spread = middle / speed, half[:, index, None] / np.abs(speed)
        enter, leave = np.maximum(enter, centre - spread), np.minimum(leave, centre + spread)
    return np.where(enter <= leave, enter, np.inf)


def _axes(solid: Solid) -> Floats:
    """Rows: its right and its front."""
    cos, sin = math.cos(math.radians(solid.front)), math.sin(math.radians(solid.front))
    return np.array([(sin, -cos), (cos, sin)])
