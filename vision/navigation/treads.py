"""Whether a still keeps its stairs. Among stripes, any pixel has a neighbour of its new colour."""

from __future__ import annotations

from itertools import product
from typing import Final

import cv2
import numpy as np

from ...core.navigation import Cover
from ..raster import Array, Mask, area_of, as_mask, centroid, grow, pieces, shrink, without
from ..walker.symbols import Event
from .stage import Panel, Stage

LEAST_SHOWN: Final = 60
"""Canvas pixels of a flight, beside the line."""
LEAST_RELIEF: Final = 4.0
"""Levels by which its treads must stand out in the input picture."""
KEPT: Final = 0.6
"""Correlation with those treads. Blurred and encoded, they keep 0.75."""
BOLDER: Final = 1.8
"""Times their relief, beyond what the whole house gained. Other stripes may fit a few by chance."""


def changed_flight(covered: Mask, panel: Panel, stage: Stage) -> Event | None:
    """`covered` is where the line and the figures lie."""
    backdrop, flights = stage.backdrop, list(pieces(as_mask(stage.terrain.cover == Cover.STAIRS)))
    if not flights:
        return None
    seen, known = _relief(backdrop.seen), _relief(backdrop.reference)
    house = without(stage.house & backdrop.shown, grow(covered, 2)) > 0
    sharpened = max(1, seen[house].std() / (known[house].std() + 1e-6)) if house.any() else 1
    for flight in flights:
        cells = np.column_stack(flight.pixels())
        xs, ys = np.rint(panel.pixels_of(cells[panel.in_sight(cells, 0)])).astype(np.intp).T
        shown = np.zeros_like(covered)
        shown[ys.clip(0, len(shown) - 1), xs.clip(0, shown.shape[1] - 1)] = 255
        shown = without(shrink(grow(shown, 1), 2) & backdrop.shown, grow(covered, 2))
        if area_of(shown) < LEAST_SHOWN or (treads := known[shown > 0]).std() < LEAST_RELIEF:
            continue
        shifted = (np.roll(seen, by, (0, 1))[shown > 0] for by in product((-1, 0, 1), repeat=2))
        boldest = BOLDER * sharpened * treads.std()
        if not any(one.std() <= boldest and _correlation(treads, one) >= KEPT for one in shifted):
            return Event(0, centroid(shown), "the stairs may have been redrawn")
    return None


def _relief(ycc: Array) -> Array:
    luma = ycc[..., 0].astype(np.float32)
    return np.asarray(luma - cv2.blur(luma, (5, 5)))


def _correlation(one: Array, other: Array) -> float:
    one, other = one - one.mean(), other - other.mean()
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))
