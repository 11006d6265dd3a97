"""An item's plates at some size, and the way between its pixels and the world."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.errors import UsageError
from ...core.media.frame import Pixels
from ...core.navigation import GOAL_COLOUR, FixedPuzzle, View
from ...core.plates import unpack, unpack_metres
from ...core.projection import Floats, at_height, project

Heights = NDArray[np.float32]
Window = tuple[slice, slice]

UNDERFOOT: Final = 0.15
"""Metres above the ground that hide nothing: a rug, or a step's edge above the stairs' ramp."""
SUBPIXEL_BITS: Final = 4


@dataclass(frozen=True)
class Panel:
    """A view in a picture that may have been resized."""

    view: View
    scale: tuple[float, float] = (1, 1)

    @property
    def is_map(self) -> bool:
        return self.view.kind == "map"

    @property
    def window(self) -> Window:
        corners = np.cumsum([self.view.offset, self.view.camera.size], axis=0) * self.scale
        (left, top), (right, bottom) = np.rint(corners).astype(int).tolist()
        return slice(top, bottom), slice(left, right)

    def pixels(self, points: ArrayLike) -> Floats:
        return (project(self.view.camera, points)[0] + self.view.offset + 0.5) * self.scale - 0.5

    def pixels_to_a_metre(self, place: Floats) -> float:
        yaw = np.radians(self.view.camera.yaw)
        here, beside = self.pixels([place, place + np.array([np.sin(yaw), -np.cos(yaw), 0])])
        return float(np.hypot(*(beside - here)))

    def shown(self, window: Window, surface: Heights) -> Floats:
        """The point that each pixel of a window shows."""
        pixels = np.moveaxis(np.mgrid[window][::-1], 0, -1)
        own = (pixels + 0.5) / self.scale - 0.5 - self.view.offset
        return at_height(self.view.camera, own, surface[window])

    def around(self, points: ArrayLike, margin: float) -> Window:
        """The panel's pixels that are within a margin of these points' box."""
        pixels = self.pixels(points).reshape(-1, 2)
        rows, columns = self.window
        box = [np.floor(pixels.min(axis=0) - margin), np.ceil(pixels.max(axis=0) + margin) + 1]
        box = np.clip(box, (columns.start, rows.start), (columns.stop, rows.stop))
        (left, top), (right, bottom) = np.asarray(box, int).tolist()
        return slice(top, bottom), slice(left, right)

    def sees(self, points: Floats, surface: Heights) -> NDArray[np.bool_]:
        columns, rows = np.moveaxis(np.rint(self.pixels(points)).astype(np.intp), -1, 0)
        heights = surface[rows.clip(0, len(surface) - 1), columns.clip(0, surface.shape[1] - 1)]
        return np.asarray(heights <= points[..., 2] + UNDERFOOT)

    def mark(self, page: Pixels, corners: ArrayLike) -> None:
        """Paints a red patch on floor that is wholly in sight."""
        outline = fixed_point(self.pixels(corners))
        cv2.fillPoly(page, [outline], GOAL_COLOUR, cv2.LINE_AA, SUBPIXEL_BITS)


class Board:
    def __init__(self, puzzle: FixedPuzzle, size: tuple[int, int] | None = None) -> None:
        self.puzzle = puzzle
        self.size = size or puzzle.size
        scale = (self.size[0] / puzzle.size[0], self.size[1] / puzzle.size[1])
        self.panels = tuple(Panel(view, scale) for view in puzzle.views)

    @cached_property
    def bare(self) -> Pixels:
        bare = unpack(self.puzzle.bare)
        self._check(bare.shape, 3)
        return np.asarray(cv2.resize(bare, self.size, interpolation=cv2.INTER_AREA))

    @cached_property
    def surface(self) -> Heights:
        surface = unpack_metres(self.puzzle.surface)
        self._check(surface.shape)
        return np.asarray(cv2.resize(surface, self.size, interpolation=cv2.INTER_NEAREST_EXACT))

    @cached_property
    def page(self) -> Pixels:
        """The scene with the goal's mark, if it has one."""
        goal = self.puzzle.trip.goal
        page = self.bare.copy()
        if goal.marked:
            for panel in self.panels:
                panel.mark(page, [(*corner, goal.height) for corner in goal.outline])
        return page

    def sees(self, points: Floats) -> NDArray[np.bool_]:
        """Whether each point is in sight in every panel."""
        return np.asarray(np.all([p.sees(points, self.surface) for p in self.panels], axis=0))

    def _check(self, shape: tuple[int, ...], *channels: int) -> None:
        if shape != (*self.puzzle.size[::-1], *channels):
            raise UsageError(
                "a picture inside the item has the wrong size; generate the item again"
            )


def fixed_point(pixels: Floats) -> NDArray[np.int32]:
    return np.rint(pixels * (1 << SUBPIXEL_BITS)).astype(np.int32)


def corner_of(window: Window) -> Floats:
    return np.array([window[1].start, window[0].start], np.float64)
