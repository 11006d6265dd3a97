"""Finds the place on the ground at which a figure stands, in a view that hides parts of it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from ..raster import Array, Point
from .figures import Figure
from .settings import TripSettings
from .stage import UNDERFOOT, Panel, Stage

NEAR: Final = 0.8
"""Metres around its last place in which an agent is looked for first."""
GOOD_FIT: Final = 0.7
"""With less of the figure accounted for there, all the ground is tried."""
FREE_BONUS: Final = 0.2
STEP_COST: Final = 0.15
"""Shares of a full match: for a place that is legal, and for each metre from the last one.
The first is worth about a pixel and a half, which is as fine as a foot can be placed."""
CLIMB: Final = 3.0
FAR: Final = 5.0
"""Metres. One of height counts as three, and beyond five no place is likelier than another."""
PLATEAU: Final = 0.04
"""Places within this share of the best match are averaged."""
FLAT: Final = 1.2
"""Height over width, under which a figure is a marker and not a body."""
DEPTH_MARGIN: Final = 0.2
"""Metres by which something must stand above a part of a figure for it to be surely hidden."""
_ACROSS, _DOWN = (
    grid.ravel() for grid in np.meshgrid(np.linspace(-0.42, 0.42, 5), np.linspace(0.05, 0.95, 10))
)
_OVAL: Final = (np.abs(_ACROSS) < 0.4) | (np.abs(_DOWN - 0.5) < 0.4)
_ACROSS, _DOWN = _ACROSS[_OVAL], _DOWN[_OVAL]
"""Samples of a silhouette, in shares of its width and height."""


@dataclass(frozen=True, slots=True)
class Stance:
    cell: Point
    fit: float = 1.0
    """Share of the figure that a body standing there accounts for."""
    overdrawn: float = 0.0
    """Share of the figure that lies over what should hide it."""
    shown: float = 1.0
    """Share of the body that nothing hides."""


class Footing:
    """Slides an upright body of the agent's size over the ground, behind whatever is higher."""

    def __init__(
        self, figures: Sequence[Figure], panel: Panel, stage: Stage, settings: TripSettings
    ) -> None:
        """`figures` are all sightings of the agent, from which its size is taken."""
        self._panel, self._stage, self._settings = panel, stage, settings
        self._xs, self._ys = (np.ascontiguousarray(panel.feet[..., axis]) for axis in (0, 1))
        self._last = stage.cell_of(stage.start)
        self._measure(self._last)
        places = {(round(f.centre[0] / 3), round(f.centre[1] / 3)): f for f in figures}
        sizes = np.array([figure.body.box.size for figure in places.values()])
        self._width, self._height = np.percentile(sizes, 70, axis=0).tolist()
        self._is_marker = self._height < FLAT * self._width
        """Like a drawn line, a flat marker may lie over the picture of a wall that it is behind."""
        self._lift = self._hovering(figures[:2])

    @property
    def top(self) -> float:
        """Metres from the ground to the top of the agent."""
        stem = self._height - self._width * self._panel.foreshortening
        return (max(stem, 0) + self._lift) / self._rise

    def stance(self, figure: Figure) -> Stance:
        reach = round(self._stage.cells(NEAR))
        x, y = (round(value) for value in self._last)
        found = self._best(figure, max(0, x - reach), max(0, y - reach), 2 * reach + 1)
        if found.fit < GOOD_FIT:
            anywhere = self._best(figure, 0, 0, max(self._xs.shape))
            found = anywhere if anywhere.fit > found.fit + 0.1 else found
        self._last = found.cell
        if math.dist(found.cell, self._measured_at) > reach:
            self._measure(found.cell)
        return found

    def _measure(self, cell: Point) -> None:
        (x, y), (top_x, top_y) = (self._panel.pixels_of(cell, rise).tolist() for rise in (0, 1))
        self._rise = max(y - top_y, 1e-3)
        """Pixels to a metre of height."""
        self._lean, self._measured_at = (top_x - x) / self._rise, cell

    def _hovering(self, first: Sequence[Figure]) -> float:
        """Pixels. A flat marker that stands in for the agent may be drawn about its middle."""
        x, y = self._panel.pixels(self._stage.start).tolist()
        for figure in first:
            (width, height), box = figure.body.box.size, figure.body.box
            flat = height < FLAT * width and abs(height / self._height - 1) < 0.25
            if flat and abs(figure.centre[0] - x) < width / 2:
                lift = y - (box.bottom - 0.5 - min(width * self._panel.foreshortening, height) / 2)
                return min(max(lift, 0), 0.6 * self._stage.body.height * self._rise)
        return 0.0

    def _best(self, figure: Figure, left: int, top: int, side: int) -> Stance:
        stage, box = self._stage, figure.body.box
        width, height = max(self._width, box.size[0]), max(self._height, box.size[1])
        front = min(width * self._panel.foreshortening, height) / 2 - self._lift
        down = front + (_DOWN - 1) * height
        across = _ACROSS * width - self._lean * np.minimum(down, 0)
        near = slice(top, top + side), slice(left, left + side)
        xs, ys = self._xs[near], self._ys[near]
        middle = (
            box.centre[0] - self._lean * (height / 2 - front),
            box.centre[1] + height / 2 - front,
        )
        spare = (width - box.size[0]) / 2 + 2, (height - box.size[1]) / 2 + 2.5
        rows, columns = np.nonzero(
            (np.abs(xs - middle[0]) <= spare[0]) & (np.abs(ys - middle[1]) <= spare[1])
        )
        if not len(rows):
            return Stance(self._last, fit=0.0)
        at_x = (xs[rows, columns][:, None] + (across + 0.5)).astype(np.intp)
        at_y = (ys[rows, columns][:, None] + (down + 0.5)).astype(np.intp)
        rows, columns = rows + top, columns + left
        ground = stage.terrain.heights[rows, columns]
        above = stage.surface.take(at_y * stage.surface.shape[1] + at_x, mode="clip")
        above -= ground[:, None] + np.maximum(-down / self._rise, UNDERFOOT).astype(np.float32)
        drawn = _sampled(figure, at_x, at_y)
        hidden = above > 0
        scores = (drawn.sum(axis=1) - (~(drawn | hidden)).sum(axis=1)) / len(down)
        scores -= (drawn & hidden).sum(axis=1) / len(down)
        scores += FREE_BONUS * (stage.free[rows, columns] > 0)
        steps = np.hypot(columns - self._last[0], rows - self._last[1]) * stage.terrain.cell
        level = stage.terrain.heights[round(self._last[1]), round(self._last[0])]
        scores -= STEP_COST * np.minimum(steps + CLIMB * np.abs(ground - level), FAR)
        best = int(scores.argmax())
        equal = (scores >= scores[best] - PLATEAU) & (np.abs(ground - ground[best]) < 0.25)
        equal &= stage.free[rows, columns] == stage.free[rows[best], columns[best]]
        count = int(drawn[best].sum())
        over = 0 if self._is_marker else int((drawn[best] & (above[best] > DEPTH_MARGIN)).sum())
        return Stance(
            (float(columns[equal].mean()), float(rows[equal].mean())),
            fit=min(1.0, count / _DOWN.size * 0.92 * width * height / figure.body.area),
            overdrawn=over / max(count, 1),
            shown=1 - float(hidden[best].sum()) / _DOWN.size,
        )


def _sampled(figure: Figure, xs: Array, ys: Array) -> Array:
    box = figure.body.box
    width, height = box.size
    framed = np.zeros((height + 2, width + 2), bool)
    framed[1:-1, 1:-1] = figure.body.mask
    rows = np.minimum(np.maximum(ys - (box.top - 1), 0), height + 1)
    columns = np.minimum(np.maximum(xs - (box.left - 1), 0), width + 1)
    return np.asarray(framed.take(rows * (width + 2) + columns))
