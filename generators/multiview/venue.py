"""A hall: where people may stop and walk, and where cameras may hang."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.camera import Camera, Point2
from ...core.house import House
from ...scenes.built import Built
from ..dice import Dice
from .lens import Lens

_SIZE: Final = (640, 360)
_PITCH_OF_SPOTS: Final = 0.65
_TO_GESTURE: Final = 0.85
_TO_PASS: Final = 0.45
"""Metres of free floor round a stop, and beside a walk."""
_MOUNTS: Final = 160
_OFF_THE_WALL: Final = 0.3

Rig = tuple[Lens, ...]


class Venue:
    def __init__(self, house: House, dice: Dice) -> None:
        self.house, self._scene, self._dice = house, Built(house), dice
        self._room = house.rooms[0]
        self._terrain = terrain = self._scene.terrain
        inside = np.zeros_like(terrain.free)
        cv2.fillPoly(
            inside, [np.rint(terrain.to_cells(self._room.outline)).astype(np.int32)], [255]
        )
        self._clearance = terrain.cell * cv2.distanceTransform(
            terrain.free & inside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE
        )
        self.spots = self._spots()
        self.is_open = lru_cache(maxsize=None)(self._is_open)
        self.mounts = [Lens(self._scene, self._camera()) for _ in range(_MOUNTS)]

    def _is_open(self, start: Point2, end: Point2) -> bool:
        return bool(self._free_round(np.linspace(start, end, 24)).min() >= _TO_PASS)

    def _free_round(self, places: ArrayLike) -> NDArray[np.float32]:
        columns, rows = np.rint(self._terrain.to_cells(places)).astype(int).T
        height, width = self._clearance.shape
        return np.asarray(self._clearance[rows.clip(0, height - 1), columns.clip(0, width - 1)])

    def _spots(self) -> list[Point2]:
        (west, south), (east, north) = np.min(self._room.outline, 0), np.max(self._room.outline, 0)
        grid = [
            (
                round(x + self._dice.uniform(-0.2, 0.2), 2),
                round(y + self._dice.uniform(-0.2, 0.2), 2),
            )
            for x in np.arange(west, east, _PITCH_OF_SPOTS).tolist()
            for y in np.arange(south, north, _PITCH_OF_SPOTS).tolist()
        ]
        roomy = self._free_round(grid) >= _TO_GESTURE
        return [spot for spot, fits in zip(grid, roomy, strict=True) if fits]

    def _camera(self) -> Camera:
        dice, outline = self._dice, self._room.outline
        edges = list(zip(outline, (*outline[1:], outline[0]), strict=True))
        (x, y), (east, north) = dice.choice(
            [edge for edge in edges for _ in range(math.ceil(math.dist(*edge)))]
        )
        along, inward = dice.uniform(0.08, 0.92), math.atan2(north - y, east - x) + math.pi / 2
        position = (
            round(x + (east - x) * along + _OFF_THE_WALL * math.cos(inward), 2),
            round(y + (north - y) * along + _OFF_THE_WALL * math.sin(inward), 2),
            round(min(dice.uniform(2.2, 2.5), self.house.storey - 0.3), 2),
        )
        # It turns toward the wall's longer part, so as not to stare into a corner.
        yaw = round(math.degrees(inward) + (along - 0.5) * 50 + dice.uniform(-38, 38)) % 360
        span = dice.integer(52, 62)
        return Camera(
            lens="perspective", position=position, yaw=yaw, pitch=-15, span=span, size=_SIZE
        )
