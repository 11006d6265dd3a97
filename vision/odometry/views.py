"""What a camera should see. A keyframe is rendered now and then, and warped in between."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ...core.camera import Camera
from ...core.navigation import GOAL_COLOUR
from ...core.optics import Optics, grid
from ...core.projection import project
from ..raster import Array, Mask, Rect, as_mask, grow, shrink
from .canvas import resized
from .symbols import World

_FAR: Final = 500.0
_SPARE: Final = (0.2, 0.12)
"""Radians that a keyframe reaches beyond the frame, to each side and up and down."""
_AT_ORIGIN: Final = 0.12
_PLATE_DETAIL: Final = 0.6
"""So near the panorama's place, and up to this share of its sharpness, it is the keyframe."""
_SAME_SURFACE: Final = (0.08, 0.06)
"""Metres, and a share of the distance, within which two depths are of one surface."""
_LARGEST: Final = 1200


@dataclass(frozen=True, eq=False)
class View:
    optics: Optics
    colour: Array
    plate: Array
    """The same, with a scan's flaws wherever the panorama shows them."""
    ranges: Array
    valid: Mask
    shown: Mask
    """What the panorama shows."""
    mark: Mask

    def points_at(self, xs: Array, ys: Array, ranges: Array | None = None) -> Array:
        distances = (self.ranges if ranges is None else ranges)[ys, xs]
        rays = self.optics.rays(xs.astype(np.float64), ys.astype(np.float64))
        return np.asarray(self.optics.position + rays * distances[..., None])


class Keyframe:
    def __init__(self, world: World, camera: Camera, seen: tuple[Array, Array] | None) -> None:
        """With nothing `seen`, it is the panorama itself at the camera's size."""
        self.optics, self.rendered = Optics.of(camera), seen is not None
        source = Optics.of(world.camera)
        scale = min(self.optics.focal / source.focal, 1)
        size = round(world.camera.size[0] * scale), round(world.camera.size[1] * scale)
        plate = resized(world.plate, size)
        if seen is None:
            seen = plate, cv2.resize(world.depth, size, interpolation=cv2.INTER_NEAREST_EXACT)
        colour, self._ranges = seen[0].copy(), np.minimum(seen[1], _FAR)
        rays = self.optics.rays(*grid(camera.size))
        self._points = rays * self._ranges[..., None] + self.optics.position.astype(np.float32)
        shown = np.ones(self._ranges.shape, bool)
        if self.rendered:
            xs, ys, ranges = source.pixels(self._points)
            known = cv2.remap(world.depth, xs, ys, cv2.INTER_NEAREST, borderMode=cv2.BORDER_WRAP)
            shown = _agree(ranges, np.minimum(known, _FAR))
            xs, ys = (xs + 0.5) * scale - 0.5, (ys + 0.5) * scale - 0.5
            plate = cv2.remap(plate, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            plate = cv2.copyTo(plate, as_mask(shown), colour.copy())
        mark = world.painted(self._points)
        colour[mark] = plate[mark] = GOAL_COLOUR
        self._colour = np.dstack([colour, as_mask(mark)])
        self._plate = np.dstack([plate, as_mask(shown)])

    @classmethod
    def of_plate(cls, world: World, focal: float) -> Keyframe:
        height = int(np.clip(math.pi * focal * 1.2, 32, world.camera.size[1]))
        return cls(world, world.camera.model_copy(update={"size": (2 * height, height)}), None)

    @classmethod
    def around(
        cls, world: World, optics: Optics, inside: Rect, *, healed: bool = False
    ) -> Keyframe:
        """With `healed`, it is rendered even where the panorama, with its flaws, would serve."""
        focal = optics.focal * math.exp(optics.stretch / 2)
        at_origin = math.dist(optics[:3], world.camera.position) < _AT_ORIGIN
        if at_origin and not healed and focal < _PLATE_DETAIL * Optics.of(world.camera).focal:
            return cls.of_plate(world, focal)
        xs, ys = np.array([inside.left, optics.middle_x, inside.right]), np.array(inside[1::2])
        across, down = (np.abs(angle).max() for angle in optics.angles(xs[None], ys[:, None]))
        across, down = min(across + _SPARE[0], math.pi), min(down + _SPARE[1], math.pi / 2)
        width, height = (int(np.clip(2 * half * focal, 16, _LARGEST)) for half in (across, down))
        camera = Camera(
            lens="panorama",
            position=optics[:3],
            yaw=math.degrees(optics.yaw),
            pitch=float(np.clip(math.degrees(optics.pitch), -90, 90)),
            span=math.degrees(2 * across),
            size=(width, height),
        )
        seen = world.render(camera)
        return cls.of_plate(world, focal) if seen is None else cls(world, camera, seen)

    def view(self, optics: Optics, size: tuple[int, int]) -> View:
        """Depth is thrown forward at half size, and colour is then fetched back along it."""
        half = (size[0] + 1) // 2, (size[1] + 1) // 2
        small = optics.framed(half[0] / size[0], half[1] / size[1])
        eye, rays = optics.position.astype(np.float32), small.rays(*grid(half))
        ranges = self._thrown(small, half)
        for _ in range(2):
            xs, ys, reach = self.optics.pixels(rays * ranges[..., None] + eye)
            found = cv2.remap(self._ranges, xs, ys, cv2.INTER_NEAREST, borderValue=(-1,))
            agrees = _agree(reach, found)
            ranges = np.where(agrees, ranges + found - reach, ranges)
        shift = math.dist(optics[:3], self.optics[:3]) * optics.focal
        nearness = 1 / np.maximum(ranges, 0.1)
        # Along an outline, half-size depth errs by as much as its two sides have slid apart.
        slide = (grow(nearness, 1) - shrink(nearness, 1)) * shift
        sound = (agrees & (slide < 6)) | ((found > 0) & (shift * nearness < 1.5))
        valid = as_mask(sound & small.covers(*grid(half)))
        columns, rows = (cv2.resize(values, size) for values in (xs, ys))
        colour, plate = (
            cv2.remap(picture, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for picture in (self._colour, self._plate)
        )
        return View(
            optics,
            colour=cv2.cvtColor(colour, cv2.COLOR_RGBA2RGB),
            plate=cv2.cvtColor(plate, cv2.COLOR_RGBA2RGB),
            ranges=cv2.resize(ranges, size),
            valid=as_mask(cv2.resize(valid, size) > 200),
            shown=as_mask(plate[..., 3] > 127),
            mark=as_mask(colour[..., 3] > 127),
        )

    def _thrown(self, optics: Optics, size: tuple[int, int]) -> Array:
        stride = max(1, round(self.optics.focal / optics.focal))
        xs, ys, ranges = optics.pixels(self._points[::stride, ::stride])
        columns, rows = (
            np.rint(values).clip(-1, side).astype(np.intp).ravel() + 1
            for values, side in zip((xs, ys), size, strict=True)
        )
        nearest = np.full((size[1] + 2, size[0] + 2), 2 * _FAR, np.float32)
        np.minimum.at(nearest.reshape(-1), rows * (size[0] + 2) + columns, ranges.ravel())
        nearest = nearest[1:-1, 1:-1]
        for reach in (1, 3):
            nearest = np.where(nearest < 2 * _FAR, nearest, shrink(nearest, reach))
        return nearest


def is_shown(world: World, point: Array) -> bool:
    pixel, reach = project(world.camera, point)
    column, row = np.rint(pixel).astype(int).clip(0, np.subtract(world.camera.size, 1))
    return bool(world.depth[row, column] > reach - _SAME_SURFACE[0])


def _agree(one: Array, other: Array) -> Array:
    return np.asarray(np.abs(one - other) < _SAME_SURFACE[0] + _SAME_SURFACE[1] * one)
