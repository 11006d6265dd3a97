"""Where a grid lies in a picture. Grid coordinates count cells from its top left corner."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from ...core.media import Pixels
from ..raster import Array, Rect

INSET = 0.07
"""Cells. A crop stays this far inside the middle of each line."""
CROP_SIDES = (32, 128)
WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


@dataclass(frozen=True, slots=True)
class Lattice:
    size: int
    pose: Array
    """3x3 map from the grid to the picture."""
    dark_lines: bool
    bend: Array | None = None
    """(rows + 1, columns + 1, 2): how far each crossing lies from its place, on curled paper."""

    def project(self, points: Array) -> Array:
        return project(self.pose, points)

    def centre(self, row: int, column: int) -> tuple[int, int]:
        x, y = self.project(np.array([column + 0.5, row + 0.5])).tolist()
        return round(x), round(y)

    @property
    def corners(self) -> Array:
        return self.project(self.size * UNIT_SQUARE)

    @property
    def pitch(self) -> float:
        """Picture pixels from one line to the next, on average."""
        return math.sqrt(cv2.contourArea(self.corners.astype(np.float32))) / self.size

    def cell(self, row: int, column: int) -> Lattice:
        """One cell as a grid of its own."""
        return Lattice(1, self.pose @ scaling(1, column, row), self.dark_lines)

    def turned(self) -> Lattice:
        """The same grid, counted from the next corner clockwise."""
        turn = np.array([[0, -1, self.size], [1, 0, 0], [0, 0, 1]])
        bend = None if self.bend is None else np.rot90(self.bend)[..., ::-1] * (1, -1)
        return replace(self, pose=self.pose @ turn, bend=bend)


UNIT_SQUARE: Array = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float64)


def project(homography: Array, points: Array) -> Array:
    flat = np.ascontiguousarray(points).reshape(1, -1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, homography)).reshape(points.shape)


def scaling(factor: float, x: float = 0, y: float = 0) -> Array:
    return np.array([[factor, 0, x], [0, factor, y], [0, 0, 1]], np.float64)


def halving(times: int) -> Array:
    """From a picture to itself halved so many times."""
    factor = 0.5**times
    return scaling(factor, (factor - 1) / 2, (factor - 1) / 2)


def halve(image: Array) -> Array:
    height, width = (side // 2 for side in image.shape[:2])
    even = image[: 2 * height, : 2 * width]
    return cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, slots=True)
class Sheet:
    """The flat picture of a grid: `cell` pixels a cell, within a margin."""

    size: int
    cell: int
    margin: int = 0

    @property
    def side(self) -> int:
        return self.size * self.cell + 2 * self.margin

    @property
    def to_grid(self) -> Array:
        origin = (0.5 - self.margin) / self.cell
        return scaling(1 / self.cell, origin, origin)

    @property
    def inset(self) -> int:
        return round(INSET * self.cell)

    def box(self, row: int, column: int, grown: int = 0) -> Rect:
        left, top = (self.margin + self.cell * index - grown for index in (column, row))
        return Rect(left, top, left + self.cell + 2 * grown, top + self.cell + 2 * grown)

    def inside(self, row: int, column: int) -> tuple[slice, slice]:
        return self.box(row, column, -self.inset).at

    def straightener(self, bend: Array) -> Array:
        """The map for `sample` that takes the curl out of a sheet."""
        shape = self.side, self.side
        offsets = cv2.warpPerspective(
            bend.astype(np.float32), self.to_grid, shape, None, WARP, cv2.BORDER_REPLICATE
        )
        places = np.indices(shape, np.float32)[::-1].transpose(1, 2, 0)
        return np.ascontiguousarray(places + self.cell * offsets, np.float32)

    def flatten(self, rgb: Pixels, lattice: Lattice) -> Pixels:
        image: Array = rgb
        times = 0
        while lattice.pitch / 2**times > 1.7 * self.cell:  # A warp would skip thin lines.
            image, times = halve(image), times + 1
        to_image = halving(times) @ lattice.pose @ self.to_grid
        shape = self.side, self.side
        flat = cv2.warpPerspective(image, to_image, shape, None, WARP, cv2.BORDER_REPLICATE)
        if lattice.bend is not None:
            flat = sample(flat, self.straightener(lattice.bend))
        return np.asarray(flat)


def sample(image: Array, places: Array) -> Array:
    """`places` holds an (x, y) for each pixel of the result."""
    xs, ys = cv2.split(places)
    return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def cell_crops(rgb: Pixels, lattice: Lattice) -> list[Pixels]:
    """The inside of each cell, row by row, at about the picture's own resolution."""
    cell = round(float(np.clip(lattice.pitch, *CROP_SIDES)))
    sheet = Sheet(lattice.size, cell, cell // 4)
    flat = sheet.flatten(rgb, lattice)
    return [flat[sheet.inside(*at)] for at in product(range(lattice.size), repeat=2)]
