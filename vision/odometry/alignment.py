"""Fits a camera so that points of known place and colour land on that colour in a frame."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ...core.optics import Optics, through
from ..raster import Array, Mask, shrink
from .canvas import LEVELS, Canvas, pyramid_of
from .views import View

_POINTS: Final = 300
"""At each level: the strongest edge in each of so many cells."""
_USUAL_CHANGE: Final = np.array([0.3, 0.3, 0.15, 0.3, 0.2, 0.02, 0.08, 0.01, 2.0, 2.0, 0.08])
"""Of each of the optics' values from frame to frame. It steadies what a view leaves open."""
_NUDGES: Final = np.vstack([np.zeros(len(_USUAL_CHANGE)), np.diag(_USUAL_CHANGE) * 1e-3])
_NOISE: Final = 6.0
_OUTLIER: Final = 22.0
"""Levels: a residual's usual size, and the size from which it counts no further."""
_LEAST_SPREAD: Final = 100.0
"""Squared levels. Plain walls fit so well that an edge a pixel off would be an outlier."""
_ITERATIONS: Final = 8
_SETTLED: Final = 0.06
"""Pixels of a level by which a step moves the points."""
_LOWEST: Final = np.array([*[-np.inf] * 4, -1.5, -1.0, 2.0, -1.0, -np.inf, -np.inf, 0.0])
_HIGHEST: Final = np.array([*[np.inf] * 4, 1.5, 1.0, 7.5, 1.0, np.inf, np.inf, 1.1])


@dataclass(frozen=True, eq=False)
class _Level:
    number: int
    points: Array
    colours: Array


class Template:
    """Edges of an expected view, so that errors do not add up from frame to frame."""

    def __init__(self, view: View, picture: Array, usable: Mask) -> None:
        # An outline belongs to the nearer of its two sides.
        ranges, share = shrink(view.ranges, 1), usable
        self._levels: list[_Level] = []
        for number, colours in enumerate(pyramid_of(picture)[1:], start=1):
            share = cv2.pyrDown(share)
            grey = cv2.transform(colours, np.full((1, 3), 1 / 3))
            edges = cv2.magnitude(*(cv2.Sobel(grey, -1, d, 1 - d) for d in (0, 1)))
            xs, ys = _strongest((edges + 1e-3) * (share > 255 - 35 * number))
            points = view.points_at(xs << number, ys << number, ranges)
            self._levels.insert(0, _Level(number, points, colours[ys, xs]))

    def costs(self, cameras: Array, canvas: Canvas, *, fine: bool = False) -> Array:
        """From 0 to 1, for each of the cameras (m, 11)."""
        level = self._levels[-1 if fine else 0]
        if not len(level.points):
            return np.ones(len(cameras))
        xs, ys, _ = through(cameras, level.points.astype(np.float32))
        seen = _holds(canvas, xs, ys)
        errors = _sampled(canvas.pyramid[level.number], xs, ys, level.number) - level.colours
        losses = np.minimum(np.einsum("mnc,mnc->mn", errors, errors) / (3 * _OUTLIER**2), 1)
        # Points out of view count a little, or a camera that sees none would be the best.
        return np.asarray(
            ((np.sqrt(losses) * seen).sum(axis=1) + 0.2 * (~seen).sum(axis=1))
            / (seen.sum(axis=1) + 0.25 * (~seen).sum(axis=1))
        )

    def align(
        self, start: Array, canvas: Canvas, *, freedom: Array | float = 1.0, fine: bool = False
    ) -> Optics:
        """Coarse to fine. `freedom` multiplies how far each value may stray from `start`."""
        camera, steadiness = start, np.ones(len(start)) / np.square(freedom)
        for level in self._levels[-1:] if fine else self._levels:
            if len(level.points) > len(start):
                camera = _descend(level, camera, start, steadiness, canvas)
        return Optics(*camera.tolist())


def _descend(
    level: _Level, camera: Array, start: Array, steadiness: Array, canvas: Canvas
) -> Array:
    """Gauss-Newton steps with robust weights, in units of each value's usual change."""
    picture, number = canvas.pyramid[level.number], level.number
    slopes = [cv2.Sobel(picture, -1, d, 1 - d, scale=1 / 8) for d in (1, 0)]
    xs, ys, _ = through(camera + _NUDGES, level.points)
    moves = [((v[1:] - v[0]).T * (1e3 / 2**number)).clip(-1e3, 1e3)[:, None] for v in (xs, ys)]
    for _ in range(_ITERATIONS):
        xs, ys, _ = through(camera[None], level.points)
        seen = _holds(canvas, xs, ys)[0]
        if seen.sum() <= len(camera):
            break
        colours, across, down = (_sampled(one, xs, ys, number)[0] for one in (picture, *slopes))
        errors = colours - level.colours
        sizes = np.einsum("nc,nc->n", errors, errors) / 3
        spread = max(
            2 * float(np.partition(sizes[seen], seen.sum() // 2)[seen.sum() // 2]), _LEAST_SPREAD
        )
        weights = seen / (1 + sizes / spread) ** 2
        errors -= weights @ errors / weights.sum()
        rows = across[..., None] * moves[0] + down[..., None] * moves[1]
        weighted = (rows * (weights / _NOISE**2)[:, None, None]).reshape(-1, len(camera)).T
        normal = weighted @ rows.reshape(-1, len(camera)) + np.diag(steadiness)
        pull = weighted @ errors.ravel() + steadiness * (camera - start) / _USUAL_CHANGE
        step = np.linalg.solve(normal, -pull)
        held = ((camera <= _LOWEST) & (step < 0)) | ((camera >= _HIGHEST) & (step > 0))
        if held.any():
            step = np.linalg.solve(normal + np.diag(held * 1e9), -pull)
        camera = np.clip(camera + step * _USUAL_CHANGE, _LOWEST, _HIGHEST)
        if np.hypot(*(move[seen, 0] @ step for move in moves)).mean() < _SETTLED:
            break
    return camera


def _strongest(edges: Array) -> tuple[Array, Array]:
    cell = max(1, round((edges.size / _POINTS) ** 0.5))
    edges = np.pad(edges[1:-1, 1:-1], ((1, cell), (1, cell)))
    rows, columns = (side // cell for side in edges.shape)
    blocks = edges[: rows * cell, : columns * cell].reshape(rows, cell, columns, cell)
    cells = blocks.swapaxes(1, 2).reshape(rows, columns, -1)
    down, across = np.divmod(cells.argmax(axis=2), cell)
    row, column = np.nonzero(cells.max(axis=2) > 0)
    return column * cell + across[row, column], row * cell + down[row, column]


def _holds(canvas: Canvas, xs: Array, ys: Array) -> Array:
    left, top, right, bottom = canvas.inside
    rim = LEVELS - 1
    return np.asarray(
        (xs > left + rim) & (xs < right - rim) & (ys > top + rim) & (ys < bottom - rim)
    )


def _sampled(picture: Array, xs: Array, ys: Array, level: int) -> Array:
    maps = [(values / 2**level).astype(np.float32) for values in (xs, ys)]
    return cv2.remap(picture, maps[0], maps[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
