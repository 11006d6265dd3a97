"""Soft shadows: light falls through a grid of cells, and spreads a little at every layer."""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from .charts import Singles
from .sampling import sample
from .sight import Indices

SUN: Final = (-0.42, -0.3, 1.0)
"""Toward the main light, which is high in the south-west, to the left of a dollhouse's camera."""

_BORDER: Final = 4
"""Empty cells around the house."""
_LIFT: Final = 1.1
"""Cells from a surface at which its light is read, so that it does not shade itself."""
_SKY_SPREAD: Final = 0.95
"""Cells by which the sky's light spreads at each layer."""
_FARTHEST: Final = 0.5
"""Metres before a surface at which the walls around it are counted. No room is much narrower."""


class Shadows:
    """Every storey is lit afresh from its top."""

    def __init__(
        self,
        points: Singles,
        normals: Singles,
        walls: NDArray[np.bool_],
        storey: float,
        spacing: float,
    ) -> None:
        """`walls` picks the points that are on the side of one."""
        self._layers = max(round(storey / spacing), 2)
        self._cell = storey / self._layers
        places = points / np.float32(self._cell)
        places[:2] += _BORDER - places[:2].min(axis=1, keepdims=True)
        # A surface belongs to the storey that it faces.
        facing = places[2] + normals[2] * np.float32(0.5)
        self._floors = np.floor(facing / self._layers).clip(0, None)
        self._width, self._depth = (math.ceil(side) + _BORDER for side in places[:2].max(axis=1))
        self._storeys = int(self._floors.max()) + 1
        places[2] -= self._floors * self._layers + 0.5
        self._places, self._normals = places, normals
        # Only a wall's foot is on the plan, so that a lintel does not darken its doorway.
        feet = np.flatnonzero(walls & (places[2] > 2) & (places[2] < 6))
        self._plans, self._cores = self._marked(feet, 0), self._marked(feet, 1)

    def cast(self, areas: Singles) -> tuple[Singles, Singles]:
        """The shares of the sun's and the sky's light at each point, which blocks that area."""
        sun, sky = np.empty_like(areas), np.empty_like(areas)
        for floor in range(self._storeys):
            own = np.flatnonzero(self._floors == floor)
            if len(own):
                places = self._places.take(own, axis=1)
                blocked = self._blocked(places, areas[own])
                lit = self._fallen(blocked, self._cores[floor])
                x, y, z = places + self._normals.take(own, axis=1) * np.float32(_LIFT)
                z = z.clip(0, len(blocked) - 1.001)
                below = np.floor(z)
                y += below * self._depth
                for light, volume in zip((sun, sky), lit, strict=True):
                    low, high = sample(volume, x, y), sample(volume, x, y + self._depth)
                    light[own] = low + (high - low) * (z - below)
        return sun, sky

    def near_walls(self, metres: float) -> Singles:
        """From 0 in the open to about 1 in a corner, fading over that distance."""
        reach = metres / self._cell
        away = self._normals[:2] * np.float32(min(1.5 * reach, _FARTHEST / self._cell))
        return self._on_plan(reach, away[0], away[1]) * np.float32(1.1 * reach)

    def behind_walls(self, heights: Singles) -> Singles:
        """How far each point is in the shadow of walls that rise so many metres above it."""
        cells = heights / np.float32(self._cell)
        shade = np.zeros_like(cells)
        for share in (0.3, 0.75):
            shade += self._on_plan(1.5, cells * (SUN[0] * share), cells * (SUN[1] * share))
        return np.asarray(np.minimum(shade * 2, 1), np.float32)

    def _on_plan(self, blur: float, east: Singles, north: Singles) -> Singles:
        blurred = [cv2.GaussianBlur(plan, (0, 0), blur) for plan in self._plans]
        rows = (self._places[1] + north).clip(0, self._depth - 1) + self._floors * self._depth
        return sample(np.vstack(blurred, dtype=np.float32), self._places[0] + east, rows)

    def _marked(self, points: Indices, behind: float) -> Singles:
        """Each storey's plan, with 1 where those points are, moved that many cells into a wall."""
        places = self._places[:2, points] - self._normals[:2, points] * np.float32(behind)
        columns, rows = np.rint(places).astype(np.intp)
        plans = np.zeros((self._storeys, self._depth, self._width), np.float32)
        plans[self._floors[points].astype(np.intp), rows, columns] = 1
        return plans

    def _blocked(self, places: Singles, areas: Singles) -> Singles:
        """Each point's area is shared among four cells, so that a shadow's edge is not stepped."""
        x, y, z = places.take(np.flatnonzero(areas), axis=1)
        weights = areas[areas > 0] / np.float32(self._cell**2)
        left, near = np.floor(x), np.floor(y)
        layer = np.rint(z - 0.25).clip(0, self._layers - 1).astype(np.intp)
        first = (layer * self._depth + near.astype(np.intp)) * self._width + left.astype(np.intp)
        # Above the highest thing, the light is whole.
        layers = min(layer.max(initial=0) + 2, self._layers)
        blocked = np.zeros(layers * self._depth * self._width, np.float32)
        for column, across in enumerate((1 - (x - left), x - left)):
            for row, along in enumerate((1 - (y - near), y - near)):
                np.add.at(blocked, first + (row * self._width + column), weights * across * along)
        return blocked.reshape(layers, self._depth, self._width)

    def _fallen(self, blocked: Singles, walls: Singles) -> tuple[Singles, Singles]:
        """The light that enters each layer, with the layers stacked as rows.

        Walls do not block it, which would leave a room dark. They stop shadows from passing.
        """
        east, north = (np.array([max(-step, 0), 1 - abs(step), max(step, 0)]) for step in SUN[:2])
        spread = cv2.getGaussianKernel(5, _SKY_SPREAD)
        sun, sky = np.empty_like(blocked), np.empty_like(blocked)
        sun[-1] = sky[-1] = 1
        for layer in range(len(blocked) - 1, 0, -1):
            clear = 1 - np.minimum(blocked[layer], 1)
            cv2.sepFilter2D(np.maximum(sun[layer] * clear, walls), -1, east, north, sun[layer - 1])
            cv2.sepFilter2D(
                np.maximum(sky[layer] * clear, walls), -1, spread, spread, sky[layer - 1]
            )
        return sun.reshape(-1, self._width), sky.reshape(-1, self._width)
