"""Draws an item through any lens: the panorama, the follow shot, and the passage between them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import cv2
import numpy as np

from ...core.camera import Camera
from ...core.media import Pixels
from ...core.navigation import GOAL_COLOUR, Goal, LastMilePuzzle
from ...core.optics import Optics, grid
from ...core.plates import unpack_view
from ...core.projection import Floats
from ...core.terrain import Terrain
from ...scenes.goal_patch import on_patch
from ...scenes.scene import Rendering, Scene
from ...scenes.sources import open_scene
from .follow import Moment, Style, follow
from .robot import LOOKS, Look, Pose, draw_robot

_MARGIN_COLOUR: Final = (244, 244, 242)
_FAR: Final = 500.0


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A view with neither robot nor mark."""

    optics: Optics
    colour: Pixels
    ranges: Floats

    @classmethod
    def of(cls, camera: Camera, rendering: Rendering) -> Backdrop:
        optics = Optics.of(camera)
        across, down = optics.angles(*grid(camera.size))
        ranges = np.minimum(rendering.depth / (np.cos(across) * np.cos(down)), _FAR)
        return cls(optics, rendering.colour, ranges)

    def points(self) -> Floats:
        rays = self.optics.rays(*grid(self.colour.shape[1::-1]))
        return rays * self.ranges[..., None] + self.optics.position.astype(np.float32)

    def mixed(self, other: Backdrop, share: float) -> Backdrop:
        colour = cv2.addWeighted(self.colour, 1 - share, other.colour, share, 0)
        return Backdrop(other.optics, np.asarray(colour), other.ranges)

    def dressed(
        self, goals: tuple[Goal, ...], robots: tuple[Pose, ...], look: Look = LOOKS["own"]
    ) -> Pixels:
        rgb = self.colour.copy()
        for goal in goals:
            if goal.marked:
                self._paint(rgb, goal)
        for robot in sorted(robots, key=lambda one: -math.dist(one.place, self.optics[:3])):
            draw_robot(rgb, self.ranges, self.optics, robot, look)
        return rgb

    def _paint(self, rgb: Pixels, goal: Goal) -> None:
        corners = np.array([(*corner, goal.height) for corner in goal.outline])
        rim = np.linspace(corners, np.roll(corners, 1, axis=0), 8).reshape(-1, 3)
        xs, ys, _ = self.optics.pixels(rim)
        top, bottom, left, right = (
            int(np.clip(edge, 0, side))
            for values, side in zip((ys, xs), rgb.shape, strict=False)
            for edge in (values.min() - 2, values.max() + 3)
        )
        columns, rows = grid((right, bottom))
        window = np.s_[top:bottom, left:right]
        rays = self.optics.rays(columns[:, left:], rows[top:])
        painted = on_patch(goal, rays * self.ranges[window][..., None] + self.optics.position)
        rgb[window][painted] = GOAL_COLOUR


class Studio:
    def __init__(self, puzzle: LastMilePuzzle, size: tuple[int, int] | None = None) -> None:
        self.puzzle, self.trip, self.size = puzzle, puzzle.trip, size or puzzle.size
        self.terrain = Terrain.of(puzzle.trip.ground)
        self.start = Pose(puzzle.trip.start, puzzle.trip.heading)
        self._plate, self.depth = unpack_view(puzzle.bare, puzzle.depth)
        left, top = (np.subtract(puzzle.size, puzzle.camera.size) / 2).tolist()
        placed = Optics.of(puzzle.camera).framed(1, 1, left, top)
        self.opening = placed.framed(*np.divide(self.size, puzzle.size).tolist())

    @cached_property
    def scene(self) -> Scene:
        return open_scene(self.puzzle.scene)

    def from_plate(self, optics: Optics) -> Backdrop:
        """The panorama through another lens in the same place."""
        plate, depth, pixels = self._plate, self.depth, grid(self.size)
        source = Optics.of(self.puzzle.camera)
        xs, ys, _ = source.pixels(optics.rays(*pixels) + source.position.astype(np.float32))
        if (shrink := source.focal / optics.focal) > 1.2:
            plate = np.asarray(cv2.GaussianBlur(plate, (0, 0), 0.4 * shrink))
        colour, ranges = (
            np.asarray(cv2.remap(values, xs, ys, how, borderMode=cv2.BORDER_REPLICATE))
            for values, how in ((plate, cv2.INTER_LINEAR), (depth, cv2.INTER_NEAREST))
        )
        margin = ~optics.covers(*pixels)
        colour[margin], ranges[margin] = _MARGIN_COLOUR, _FAR
        return Backdrop(optics, np.asarray(colour, np.uint8), np.asarray(ranges, np.float32))

    def narrowing(self, camera: Camera, share: float) -> Optics:
        """That share of the way from the input picture to a camera in the panorama's place."""
        first, last = np.array(self.opening), np.array(Optics.of(camera))
        last[3] = first[3] + math.remainder(last[3] - first[3], math.tau)
        eased = (share + share * share * (3 - 2 * share)) / 2
        # The panorama's edges leave the picture before it flattens much.
        return Optics(*(first + (last - first) * eased).tolist())._replace(flatness=eased**2)

    def walk(self, style: Style, frames: int, way: Floats | None = None) -> list[Moment]:
        return follow(
            self.terrain,
            np.array(self.trip.route) if way is None else way,
            heading=self.trip.heading,
            eye=np.array(self.puzzle.camera.position),
            style=style,
            frames=frames,
            size=self.size,
        )
