"""Fits the pose to the borders where the given grids change colour.

Only a border with the right colour on both sides counts, so a hand or a repainted panel does not
pull the pose, and neither does a lattice that is one cell off.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..colour import compose
from ..raster import Array
from .sheet import Panel
from .view import View

PAGE = 10
"""The symbol of what lies around a panel."""
_MOST = 320
_ACROSS = np.linspace(-0.5, 0.5, 11, dtype=np.float32)
"""Cells. A border is sampled from one cell's centre to the next."""
_LEAST_CONTRAST = 30
_SETTLED = 0.03
"""Cells."""


@dataclass(frozen=True)
class Fit:
    view: View
    agreement: float
    """Share of the borders in view that are there."""
    in_view: float

    @property
    def merit(self) -> float:
        return float(self.agreement * self.in_view**0.5)


class Borders:
    def __init__(self, panels: Sequence[Panel], colours: Array) -> None:
        """`colours` is the palette followed by the page."""
        found = [_borders_of(panel, axis) for panel in panels for axis in (0, 1)]
        points, steps, pairs = (np.concatenate(part) for part in zip(*found, strict=True))
        contrast = np.linalg.norm(colours[pairs[:, 0]] - colours[pairs[:, 1]], axis=1)
        usable = np.flatnonzero(contrast > _LEAST_CONTRAST)
        # A random draw, since a regular one would fall in step with the rows.
        chosen = np.random.default_rng(0).permutation(usable)[:_MOST]
        self._colours = colours
        self._keep(points[chosen], steps[chosen], pairs[chosen])
        self._bias = np.zeros(len(chosen))

    def __len__(self) -> int:
        return len(self._points)

    def calibrate(self, picture: View) -> None:
        """Takes the puzzle picture as right: its frames and thick lines are no camera move."""
        offsets, there, _ = self._measure(picture, self._colours)
        self._keep(self._points[there], self._steps[there], self._pairs[there])
        self._bias = offsets[there]

    def sentries(self, scale: Array) -> Array:
        """Points just beside the borders, which a moving camera soon changes."""
        pixels = np.abs(self._steps * scale).sum(axis=1, keepdims=True)
        aside = self._steps * np.minimum(np.maximum(0.1, 1.5 / pixels), 0.3)
        return np.concatenate([self._points + aside, self._points - aside])

    def fit(self, view: View, colours: Array | None = None, *, rounds: int = 4) -> Fit:
        if not len(self):
            return Fit(view, 1.0, 1.0)
        agreement = in_view = 0.0
        for _ in range(rounds):
            offsets, there, shown = self._measure(
                view, self._colours if colours is None else colours
            )
            agreement, in_view = there.sum() / max(1, shown.sum()), shown.mean()
            if there.sum() < min(4, len(self)):
                break
            move, furthest = self._move(offsets - self._bias, there)
            if furthest < _SETTLED:
                break
            view = View(view.frame, compose(view.pose, move))
        return Fit(view, float(agreement), float(in_view))

    def _keep(self, points: Array, steps: Array, pairs: Array) -> None:
        self._points, self._steps, self._pairs = points, steps, pairs
        self._samples = points[:, None] + steps[:, None] * _ACROSS[:, None]

    def _measure(self, view: View, colours: Array) -> tuple[Array, Array, Array]:
        """How many cells each border lies off, whether it is there, and whether it is in view."""
        before, after = colours[self._pairs[:, 0]], colours[self._pairs[:, 1]]
        seen = view.colours(self._samples) - before[:, None]
        change = after - before
        power = np.einsum("ij,ij->i", change, change)[:, None] + 1e-6
        share = np.einsum("ikj,ij->ik", seen, change) / power
        astray = np.einsum("ikj,ikj->ik", seen, seen) / power - share**2
        shown = view.shows(self._samples[:, 0]) & view.shows(self._samples[:, -1])
        there = shown & (np.abs(share[:, 0]) < 0.35) & (np.abs(share[:, -1] - 1) < 0.35)
        there &= np.maximum(astray[:, 0], astray[:, -1]) < 0.16
        # A line has neither colour, and so belongs to both sides alike.
        line = (astray > 0.16) | (np.abs(share - 0.5) > 0.85)
        share = np.where(line, 0.5, np.clip(share, 0, 1))
        return 0.45 - share[:, 1:-1].sum(axis=1) / (len(_ACROSS) - 1), there, shown

    def _move(self, offsets: Array, there: Array) -> tuple[Array, float]:
        """The affine map of the sheet that takes up the offsets, and its most in cells."""
        centre = self._points.mean(axis=0)
        span = float(np.abs(self._points - centre).max()) + 1
        move, furthest = np.eye(2, 3), 0.0
        for axis in (0, 1):
            use = there & (self._steps[:, axis] != 0)
            if not use.any():
                continue
            pitch = self._steps[use, axis]
            design = np.column_stack([(self._points[use] - centre) / span, np.ones(use.sum())])
            # Cameras seldom roll, so that takes more evidence than a zoom.
            prior = np.diag([0.05, 2.0, 0.01] if axis == 0 else [2.0, 0.05, 0.01])
            weight, solved = np.ones(len(pitch)), np.zeros(3)
            for _ in range(2):
                weighted = design.T * weight
                solved = np.linalg.solve(
                    weighted @ design + prior, weighted @ (offsets[use] * pitch)
                )
                weight = 1 / (1 + ((design @ solved / pitch - offsets[use]) / 0.12) ** 2)
            move[axis, :2] += solved[:2] / span
            move[axis, 2] += solved[2] - solved[:2] @ centre / span
            furthest = max(furthest, float(np.abs(design @ solved / pitch).max()))
        return move, furthest


def _borders_of(panel: Panel, axis: int) -> tuple[Array, Array, Array]:
    """Their midpoints, the step from the cell before to the cell after, and those two symbols."""
    symbols = np.full(np.add(panel.grid.shape, 2), PAGE)
    symbols[1:-1, 1:-1] = panel.grid
    before, after = (symbols[:, :-1], symbols[:, 1:]) if axis == 0 else (symbols[:-1], symbols[1:])
    rows, columns = np.nonzero(before != after)
    step = (panel.pitch * np.eye(2)[axis]).astype(np.float32)
    points = panel.area.centres(panel.grid.shape, ring=1)[rows, columns] + step / 2
    pairs = np.column_stack([before[rows, columns], after[rows, columns]])
    return points, np.broadcast_to(step, points.shape), pairs
