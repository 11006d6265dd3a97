"""Tests whether a rectangle of a picture shows a given grid, in any palette."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array
from .borders import Borders
from .boxes import Box
from .colours import apart, class_colours, distances, weights
from .lines import shows_lines
from .settings import SETTINGS
from .sheet import Area, Panel
from .view import View

LEAST_PITCH = 2.8
_MOST_STRETCH = 2.1
DISTINCT = 16.0
"""Tones that two colours of a palette are apart at the least."""
_MOST_ERROR = 0.2
_QUICK = 48
"""Cells of each colour that the first, rough test looks at."""
_SPREAD = np.array([(x, y) for y in np.linspace(-1, 1, 4) for x in np.linspace(-1, 1, 4)])


@dataclass(frozen=True)
class Match:
    area: Area
    colours: Array
    """(10, 3), NaN for a colour that the grid lacks."""
    error: float
    """Share of the grid that is not as it should be, with all its colours weighed alike."""
    pitch: Array
    ruled: bool | None
    outline: float


def matches(
    view: View, grid: Array, boxes: list[Box], page: Array, *, edgeless: bool = False
) -> list[Match]:
    """The few best, in different places. An `edgeless` grid may have the page as its background."""
    rough = _Rough(grid)
    found = []
    places = [(box.area, box.outline) for box in boxes]
    for area, outline in (*places, *(_anchored(grid, boxes) if edgeless else ())):
        if not fits(area, grid) or (rough.uniform and outline < 0.7):
            continue
        for inset in rough.insets(view, area):
            match = match_at(view, grid, area.grown(-inset), page, outline)
            if match.error <= _MOST_ERROR and _distinct(match.colours):
                found.append(match)
    kept: list[Match] = []
    for match in sorted(found, key=lambda match: match.error - 0.02 * match.outline):
        if not any(_same_place(match.area, other.area) for other in kept):
            kept.append(match)
    return kept[:40]


def fits(area: Area, grid: Array) -> bool:
    across = (area.right - area.left) / grid.shape[1]
    down = (area.bottom - area.top) / grid.shape[0]
    short, long = sorted((across, down))
    return bool(short >= LEAST_PITCH and long < _MOST_STRETCH * short)


def match_at(
    view: View, grid: Array, area: Area, page: Array, outline: float, palette: Array | None = None
) -> Match:
    """Moves `area` onto the grid's own borders. Its colours are measured unless given."""

    def colours_at(area: Area) -> Array:
        seen = view.cell_colours(area.centres(grid.shape).reshape(-1, 2), area.pitch(grid.shape))
        return class_colours(seen, grid.ravel())

    colours = colours_at(area) if palette is None else palette
    best = area, _error(view, grid, area, colours)
    borders = Borders([Panel("", grid, area)], np.vstack([colours, page]))
    moved = Area.around(borders.fit(view).view.placed(area.corners))
    # A thick line pulls the borders, so the move has to earn its place.
    if moved != area and (error := _error(view, grid, moved, colours)) < best[1] - 0.002:
        best = moved, error
        colours = colours_at(moved) if palette is None else palette
    area, error = best
    ruled = shows_lines(view, area, grid.shape)
    return Match(area, colours, error, area.pitch(grid.shape), ruled, outline)


def _error(view: View, grid: Array, area: Area, colours: Array) -> float:
    pitch = area.pitch(grid.shape)
    reach = view.core(pitch)
    points = area.centres(grid.shape).reshape(-1, 1, 2) + (_SPREAD * reach).astype(np.float32)
    symbols = grid.ravel()
    gaps = apart(view.colours(points), colours[symbols][:, None], weights(float(pitch.min())))
    off = (gaps > SETTINGS.same_colour).mean(axis=1)
    counts = np.bincount(symbols)
    error = float(np.average(off, weights=1 / np.sqrt(counts[symbols])))
    if grid.size <= 100 and pitch.min() > 12:
        # Few samples could miss the lines of a finer grid.
        size = np.minimum(area.size, 240).astype(int)
        luma = view.picture(area, (int(size[0]), int(size[1])))[..., 0]
        for axis, count in enumerate(grid.shape):
            lines = (np.abs(np.diff(luma, axis=axis)) > 12).mean(axis=1 - axis) > 0.75
            inside = np.abs((np.arange(1, len(lines) + 1) * count / (len(lines) + 1)) % 1 - 0.5)
            error += 0.08 * bool((lines & (inside < 0.3)).any())
    return error


class _Rough:
    """Rejects most rectangles on a few cells' centres."""

    def __init__(self, grid: Array) -> None:
        order = np.random.default_rng(0).permutation(grid.size)
        symbols = grid.ravel()[order]
        picks = [order[symbols == symbol][:_QUICK] for symbol in np.unique(symbols)]
        self.uniform = len(picks) == 1
        self._counts = np.array([len(pick) for pick in picks])
        self._starts = np.cumsum(self._counts) - self._counts
        rows, columns = np.divmod(np.concatenate(picks), grid.shape[1])
        self._shape = grid.shape
        self._places = (np.column_stack([columns, rows]) + 0.3) / grid.shape[::-1]
        self._places = np.stack([self._places, self._places + 0.4 / np.array(grid.shape[::-1])], 1)

    def insets(self, view: View, area: Area) -> list[float]:
        """The promising ways to take a frame or an outer line off the rectangle."""
        pitch = float(area.pitch(self._shape).min())
        side = float(area.size.min())
        tried = [inset for inset in (0.5, 2, 4, 7, 11) if inset == 0.5 or inset < 0.12 * side]
        insets = np.array(tried)[:, None, None, None]
        seen = view.colours(np.add(area[:2], insets) + self._places * (area.size - 2 * insets))
        means = np.add.reduceat(seen.mean(axis=2), self._starts, axis=1) / self._counts[:, None]
        gaps = apart(seen, np.repeat(means, self._counts, axis=1)[:, :, None], weights(pitch))
        spread = gaps.mean(axis=(1, 2))
        between = np.linalg.norm(means - means.mean(axis=1, keepdims=True), axis=2).max(axis=1)
        good = spread < (12 if self.uniform else np.minimum(0.6 * between, 45))
        if not good.any():
            return []
        best = int(np.where(good, spread, np.inf).argmin())
        first = int(good.argmax())
        return [tried[k] for k in sorted({first, best})]


def _anchored(grid: Array, boxes: list[Box]) -> Iterator[tuple[Area, float]]:
    """Where a grid would lie whose background is the page, if a box were its largest figure."""
    background = np.bincount(grid.ravel()).argmax() if 0 not in grid else 0
    count, _, stats, _ = cv2.connectedComponentsWithStats((grid != background).astype(np.uint8))
    if count < 2:
        return
    left, top, width, height, _ = stats[1 + (stats[1:, 2] * stats[1:, 3]).argmax()].tolist()
    if (height, width) == grid.shape:
        return
    for box in boxes:
        pitch = box.area.size / (width, height)
        corner = box.area[:2] - pitch * (left, top)
        yield Area(*corner.tolist(), *(corner + pitch * grid.shape[::-1]).tolist()), 0.0


def _distinct(colours: Array) -> bool:
    there = colours[~np.isnan(colours[:, 0])]
    return bool((distances(there, there) + np.eye(len(there)) * DISTINCT >= DISTINCT).all())


def _same_place(one: Area, other: Area) -> bool:
    return one.shared(other) > 0.6 * max(one.surface, other.surface)
