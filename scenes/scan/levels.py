"""Chooses one place in each cell of a survey, so that stacked floors become one height field."""

from __future__ import annotations

from typing import Final

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components, dijkstra

from ..ground import CELL
from .survey import HEADROOM, Survey

_LEAST_FLOOR: Final = round(3 / CELL**2)
"""Cells in three square metres. Less is a landing or a table."""
_UPSTAIRS: Final = 0.5
"""What a place under a ceiling is worth beside one on the ground. It may be a mere loft."""
_BIN: Final = 0.1
_SAME_FLOOR: Final = 0.6
"""Metres that a floor's steps and sunken rooms may differ from it by."""
_OTHER_FLOOR: Final = 1.8

_Indices = NDArray[np.intp]


def walkable(survey: Survey) -> _Indices:
    """The largest set of places that one can walk between, but no roof. Empty if too small."""
    standing = np.flatnonzero(survey.standing)
    if len(standing) < _LEAST_FLOOR:
        return standing[:0]
    parts = connected_components(survey.links, directed=False)[1][standing]
    cells, heights = survey.cells[standing], survey.heights[standing]
    lowest = np.searchsorted(cells, cells)
    # Eaves have nothing under them either, but they are far above what the rest of a roof has.
    stacked = parts != parts[lowest]
    count = np.bincount(parts, stacked)[parts]
    beneath = np.bincount(parts, stacked * heights[lowest])[parts] / np.maximum(count, 1)
    grounded = (heights == heights[lowest]) & ((count == 0) | (heights - beneath < HEADROOM))
    worth = np.maximum(grounded, _UPSTAIRS * survey.sheltered[standing])
    places: _Indices = standing[parts == np.bincount(parts, worth).argmax()]
    return places if len(places) >= _LEAST_FLOOR else places[:0]


def largest_floor(survey: Survey, places: _Indices) -> _Indices:
    """Its greatest connected part."""
    heights = survey.heights[places]
    floor = places[np.abs(heights - _commonest(heights)) <= _SAME_FLOOR]
    parts = connected_components(survey.links[floor][:, floor], directed=False)[1]
    largest: _Indices = floor[parts == np.bincount(parts).argmax()]
    return largest


def round_stairs(survey: Survey, places: _Indices) -> _Indices | None:
    """Each cell's place that is the shortest walk from the middle of the stairs, nearest first.

    So the upper floor spreads from their head, and the lower from their foot. None without stairs.
    """
    heights, links = survey.heights[places], survey.links[places][:, places]
    main = _commonest(heights)
    apart = heights[np.abs(heights - main) >= _OTHER_FLOOR]
    if not len(apart):
        return None
    other = _commonest(apart)
    on_main, on_other = (np.flatnonzero(np.abs(heights - floor) <= _BIN) for floor in (main, other))
    if len(on_other) < _LEAST_FLOOR:
        return None
    one, two = (dijkstra(links, False, floor, min_only=True) for floor in (on_main, on_other))
    walks = dijkstra(links, False, int(np.maximum(one, two).argmin()))
    nearest_first = places[np.argsort(walks, kind="stable")]
    _, firsts = np.unique(survey.cells[nearest_first], return_index=True)
    chosen: _Indices = nearest_first[np.sort(firsts)]
    return chosen


def _commonest(heights: NDArray[np.floating]) -> float:
    bins = np.rint((heights - heights.min()) / _BIN).astype(np.intp)
    return float(np.median(heights[bins == np.bincount(bins).argmax()]))
