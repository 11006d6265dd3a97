"""Pulls a nearly right lattice onto the lines that a picture shows."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array
from .lattice import Lattice, project, sample, scaling

REACH = 0.2
"""Cells to either side of where a line should be."""
SPOTS = (0.14, 0.22, 0.78, 0.86)
"""Along a side of a cell. Digits keep away from the corners."""
ON_LINE = 0.06
"""Cells. A line found further than this from the fitted grid is something else."""
FAINTEST = 2.5
_DAMPING = np.diag([0.02, 0.02, 0.001, 0.02, 0.02, 0.001, 0.3, 0.3])


@dataclass(frozen=True, slots=True)
class Sides:
    """A value for each side of each cell, as (upright or level, line, cell along it)."""

    offset: Array
    """Cells from where the line should be."""
    strength: Array
    weight: Array
    """The ink across it, which tells a thick line from a thin one."""
    in_view: Array

    def shown(self, level: float | Array) -> Array:
        found: Array = (self.strength > level) & (np.abs(self.offset) < ON_LINE) & self.in_view
        return found


class LineProbe:
    """Samples a picture across the lines of a grid, at about one sample a pixel."""

    def __init__(self, lattice: Lattice, pitch: float) -> None:
        size = self._size = lattice.size
        self._sign = -1 if lattice.dark_lines else 1
        self._across = np.linspace(-REACH, REACH, 2 * round(max(6, REACH * pitch)) + 1, dtype="f4")
        line, cell = np.mgrid[: size + 1, :size]
        middles = np.stack([np.stack([line, cell + 0.5], -1), np.stack([cell + 0.5, line], -1)])
        if (bend := lattice.bend) is not None:
            middles[0] += (bend[1:] + bend[:-1]).transpose(1, 0, 2) / 2
            middles[1] += (bend[:, 1:] + bend[:, :-1]) / 2
        along, across = np.meshgrid(np.array(SPOTS) - 0.5, self._across, indexing="ij")
        around = np.stack([np.stack([across, along], -1), np.stack([along, across], -1)], axis=1)
        points = middles[None, :, :, :, None] + around[:, :, None, None]
        self._points = points.astype(np.float32).reshape(-1, len(self._across), 2)
        self._middles = middles
        x, y = (2 * middles.reshape(2, -1, 2) / size - 1).transpose(2, 0, 1)
        one, zero = np.ones_like(x[0]), np.zeros_like(x[0])
        upright = [x[0], y[0], one, zero, zero, zero, -x[0] * x[0], -x[0] * y[0]]
        level = [zero, zero, zero, x[1], y[1], one, -x[1] * y[1], -y[1] * y[1]]
        self._design = np.concatenate([np.stack(upright), np.stack(level)], axis=1)
        self._to_unit, self._from_unit = (
            scaling(2 / size, -1, -1),
            scaling(size / 2, *[size / 2] * 2),
        )

    def measure(self, grey: Array, pose: Array) -> Sides:
        seen = sample(grey, project(pose, self._points))
        spots = seen.reshape(len(SPOTS), -1, len(self._across))
        profile = spots.sum(axis=0, dtype=np.float32) * np.float32(self._sign / len(SPOTS))
        before = np.minimum.accumulate(profile, axis=1)
        after = np.minimum.accumulate(profile[:, ::-1], axis=1)[:, ::-1]
        ridge = profile - np.maximum(before, after)
        strength = ridge.max(axis=1)
        crest = np.maximum(ridge - 0.4 * strength[:, None], 0)
        offset = (crest * self._across).sum(axis=1) / (crest.sum(axis=1) + 1e-6)
        middles = project(pose, self._middles)
        in_view = ((middles > 0.5) & (middles < np.array(grey.shape[::-1]) - 1.5)).all(axis=-1)
        values = offset, strength, ridge.mean(axis=1)
        offset, strength, weight = (value.reshape(in_view.shape) for value in values)
        return Sides(offset, strength, weight, in_view)

    def snap(self, grey: Array, pose: Array, level: float, steps: int) -> tuple[Array, Sides]:
        """The better pose, and the lines as they lie from it. None is fainter than `level`."""
        for _ in range(steps):
            sides = self.measure(grey, pose)
            change = self._fit(sides, level)
            pose = pose @ self._from_unit @ _homography(change) @ self._to_unit
            moved = (change @ self._design).reshape(sides.offset.shape) * self._size / 2
            sides.offset[...] -= moved
            if np.abs(moved).max() < ON_LINE / 2:
                break
        return pose / pose[2, 2], sides

    def _fit(self, sides: Sides, level: float) -> Array:
        """Least squares that weighs down a hand's edge or a selection's border."""
        offsets = sides.offset.ravel().astype(np.float64)
        usable = ((sides.strength > level) & sides.in_view).ravel()
        change, error = np.zeros(8), offsets
        for scale in (2 * ON_LINE, ON_LINE, ON_LINE / 3):
            weighted = self._design * (usable / (1 + (error / scale) ** 2) ** 2)
            normal = np.einsum("ik,jk", weighted, self._design) + _DAMPING
            change = cv2.solve(normal, (weighted @ offsets)[:, None])[1].ravel()
            error = offsets - change @ self._design
        in_units: Array = change * 2 / self._size
        return in_units


def faint_level(sides: Sides) -> float:
    """The strength under which one of this grid's lines is not there."""
    inner = sides.strength[:, 1:-1][sides.in_view[:, 1:-1]]
    return max(FAINTEST, 0.3 * float(np.percentile(inner, 30))) if inner.size else FAINTEST


def bend_of(sides: Sides, level: float) -> Array | None:
    """How each crossing is displaced, smoothed along its lines. None for a flat, even grid."""
    usable = ((sides.strength > level) & sides.in_view).astype(np.float64)
    size = usable.shape[2]
    gaps = np.arange(size + 1)[:, None] - (np.arange(size) + 0.5)
    near = np.exp(-0.5 * (gaps / (size / 6)) ** 2).T
    typical = np.median(sides.offset * usable, axis=2, keepdims=True)
    usable *= np.abs(sides.offset - typical) < 1.5 * ON_LINE
    shifts = (sides.offset * usable) @ near / (usable @ near + 0.05)
    bend = np.stack([shifts[0].T, shifts[1]], axis=-1)
    return bend if np.abs(bend).max() > 0.6 * ON_LINE else None


def _homography(change: Array) -> Array:
    homography: Array = np.eye(3) + np.append(change, 0).reshape(3, 3)
    return homography
