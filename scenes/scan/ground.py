"""The terrain of a survey's chosen places."""

from __future__ import annotations

from typing import Any, Final

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ...core.navigation import Cover
from ...core.terrain import Terrain
from ..ground import CELL, MAX_STEP, close_drops
from .survey import HEADROOM, Survey

_FURNITURE_REACH: Final = 2.2
_WALL_REACH: Final = 0.3
_DROP_REACH: Final = 0.12
"""Metres from walkable ground, beyond which each of them is outside."""
_LARGEST_VOID: Final = 1.0
"""Square metres. A larger one is a courtyard, or a room that was not scanned."""
_CLUTTER: Final = 0.08
"""Metres. What is lower is part of the floor."""
_EASING_PASSES: Final = 16
"""Enough to spread a step over its tread."""
_STAIRS_SLOPE: Final = 0.3
_LEAST_RISE: Final = 0.4
"""Metres. A slope that climbs less is a threshold or a single step."""


def terrain_from(survey: Survey, places: NDArray[np.intp]) -> Terrain:
    cover, heights = np.zeros(survey.shape, np.uint8), np.zeros(survey.shape, np.float32)
    cover.flat[survey.cells[places]] = Cover.FLOOR
    heights.flat[survey.cells[places]] = survey.heights[places]
    close_drops(cover, heights)
    _, parts = cv2.connectedComponents((cover == Cover.FLOOR).astype(np.uint8), connectivity=4)
    free = parts == np.bincount(parts.ravel(), minlength=2)[1:].argmax() + 1
    away, nearest = ndimage.distance_transform_edt(~free, sampling=CELL, return_indices=True)
    ground = heights[tuple(nearest)]

    def has(
        cells: NDArray[np.intp], at: NDArray[Any], low: float, high: float
    ) -> NDArray[np.bool_]:
        """The cells with one of those surfaces that far above their ground."""
        above, found = at - ground.flat[cells], np.zeros(survey.shape, bool)
        found.flat[cells[(above >= low) & (above <= high)]] = True
        return found

    surfaces = survey.surface_cells, survey.surface_heights
    by_wall = survey.cells[survey.by_wall], survey.heights[survey.by_wall]
    low_sided = survey.cells[~survey.standing], survey.heights[~survey.standing]
    level, near = (-MAX_STEP, MAX_STEP), away <= _WALL_REACH
    rules = [
        (free, Cover.FLOOR),
        ((cover != Cover.OUTSIDE) & (away <= _DROP_REACH), Cover.DROP),
        (has(*by_wall, *level) & near, Cover.WALL),
        (has(*surfaces, _CLUTTER, HEADROOM) & (away <= _FURNITURE_REACH), Cover.FURNITURE),
        (has(*low_sided, *level) & near, Cover.FURNITURE),
        (has(*surfaces, *level) & near, Cover.WALL),
        (away <= _DROP_REACH, Cover.DROP),
    ]
    cover = np.select([rule[0] for rule in rules], [rule[1] for rule in rules]).astype(np.uint8)
    # What stands in a shut room next door is no part of this ground.
    cover[~ndimage.binary_propagation(free, mask=cover != Cover.OUTSIDE)] = Cover.OUTSIDE
    _fill_voids(cover)
    _ease_stairs(cover, ground, free)
    return Terrain(survey.origin, CELL, cover, ground)


def _fill_voids(cover: NDArray[np.uint8]) -> None:
    """A scanner sees nothing behind furniture, or inside a wall or a wardrobe."""
    solid = (cover == Cover.WALL) | (cover == Cover.FURNITURE)
    behind = ndimage.binary_dilation(solid, np.ones((5, 5), bool))
    cover[behind & (cover == Cover.OUTSIDE)] = Cover.WALL
    voids, _ = ndimage.label(cover == Cover.OUTSIDE)
    small = np.bincount(voids.ravel()) * CELL**2 < _LARGEST_VOID
    cover[small[voids] & (voids > voids[0, 0])] = Cover.WALL


def _ease_stairs(
    cover: NDArray[np.uint8], heights: NDArray[np.float32], free: NDArray[np.bool_]
) -> None:
    """Marks the stairs and makes a ramp of them. Small passes never reach across a drop."""
    weight = free.astype(np.float32)
    share = np.maximum(cv2.blur(weight, (3, 3)), 1e-6)
    eased: NDArray[Any] = heights
    for _ in range(_EASING_PASSES):
        eased = cv2.blur(eased * weight, (3, 3)) / share
    around = np.ones((3, 3), np.uint8)
    rise = cv2.dilate(np.where(free, eased, -1e6), around) - cv2.erode(
        np.where(free, eased, 1e6), around
    )
    slopes, _ = ndimage.label(free & (rise > _STAIRS_SLOPE * 2 * CELL))
    for label, window in enumerate(ndimage.find_objects(slopes), 1):
        flight = slopes[window] == label
        if np.ptp(heights[window][flight]) >= _LEAST_RISE:
            cover[window][flight] = Cover.STAIRS
            heights[window][flight] = eased[window][flight]
