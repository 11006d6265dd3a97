"""Keeps a lattice on the grid while the camera moves, and finds it again after a jump."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

import numpy as np

from ..grid import Lattice, search_grid
from ..grid.lattice import scaling
from ..grid.snap import FAINTEST, LineProbe, Sides, faint_level
from ..pose_search import plain_framings
from ..raster import Array, Rect
from .settings import GridSettings

FITS = 0.9
"""Of the inner lines in view. A guess that shows this many needs no search."""
AT_REST = 0.75
"""Of the lines that show. With this many where they were, the camera has not moved."""
EXACT = 0.012
"""Cells. A line this close to where it should be has not moved."""


class Camera:
    def __init__(self, lattice: Lattice, cell: int, settings: GridSettings) -> None:
        self.lattice = lattice
        self.held = 1.0
        """The share of the inner lines in view that showed when they were last looked at."""
        self.sees_another = False
        """The last search found a grid of another size."""
        self._cell, self._settings = cell, settings
        self._probe = LineProbe(lattice, cell)
        self.level = FAINTEST
        self._visited: list[Lattice] = []

    def open_on(self, grey: Array, plate_size: tuple[int, int]) -> None:
        """Generators stretch, pad or crop the puzzle picture, and now and then draw it anew."""
        given, tried = self.lattice, []
        for framing in plain_framings(np.eye(2, 3), plate_size, Rect.of(grey).size, alike=0):
            guess = np.vstack([framing, (0, 0, 1)]) @ given.pose
            pose, sides = self._probe.snap(grey, guess, FAINTEST, steps=3)
            tried.append((_held(sides, faint_level(sides)), pose, sides))
            if tried[-1][0] >= FITS:
                break
        self.held, pose, sides = max(tried, key=lambda trial: trial[0])
        self.level = faint_level(sides)
        self.lattice = replace(given, pose=pose)
        if self.held >= FITS or not self.search(grey):
            self._visited = [self.lattice]

    def follow(self, grey: Array, from_frame: Array) -> bool:
        """Whether the camera moved. `from_frame` maps the frame to `grey`, a part of it."""
        before = from_frame @ self.lattice.pose
        resting = self._probe.measure(grey, before)
        self.held = _held(resting, self.level)
        if _is_at_rest(resting, self.level):
            return False
        pose, sides = self._probe.snap(grey, before, self.level, steps=4)
        held = _held(sides, self.level)
        # The edges of a hand can pull a fit off the few lines that it leaves in sight.
        is_better = _exact(sides, self.level).sum() > _exact(resting, self.level).sum()
        if not is_better or held < self._settings.by_chance:
            return False
        self.held = held
        return self._move(replace(self.lattice, pose=np.linalg.inv(from_frame) @ pose))

    def search(self, grey: Array) -> bool:
        """Whether a grid of this size is to be found."""
        found = search_grid(grey)
        self.sees_another = isinstance(found, Lattice) and found.size != self.lattice.size
        if not isinstance(found, Lattice) or self.sees_another:
            return bool(self._visited) and self._slip(grey)
        along = np.diff(self.lattice.corners[:2], axis=0)[0]
        turns = [found]
        for _ in range(3):
            turns.append(turns[-1].turned())
        found = max(turns, key=lambda turn: float(_unit(turn) @ along))
        if self._move(found) or not self._visited:
            self._visited.append(self.lattice)
        self._probe = LineProbe(self.lattice, self._cell)
        sides = self._probe.measure(grey, self.lattice.pose)
        self.level, self.held = faint_level(sides), 1.0
        return True

    def sides(self, grey: Array, from_frame: Array) -> Sides:
        return self._probe.measure(grey, from_frame @ self.lattice.pose)

    def travel(self) -> tuple[float, float]:
        """The furthest that a corner moved, in cells; and the largest scale over the smallest."""
        first, pitches = self._visited[0], [lattice.pitch for lattice in self._visited]
        corners = np.array([lattice.corners for lattice in self._visited])
        furthest = np.linalg.norm(corners - corners[0], axis=2).max()
        return float(furthest / first.pitch), max(pitches) / min(pitches)

    def _slip(self, grey: Array) -> bool:
        """A grid that is partly out of view is not found, but it may have moved by a whole cell."""
        poses = [self.lattice.pose @ scaling(1, x, y) for x, y in product((0, -1, 1), repeat=2)]
        measured = [self._probe.measure(grey, pose) for pose in poses]
        shares = [s.shown(self.level).sum() / max(1, s.in_view.sum()) for s in measured]
        best = int(np.argmax(shares))
        if shares[best] < FITS or not self._move(replace(self.lattice, pose=poses[best])):
            return False
        self.held, self.sees_another = _held(measured[best], self.level), False
        return True

    def _move(self, lattice: Lattice) -> bool:
        shift = np.abs(lattice.corners - self.lattice.corners).max()
        same_lines = lattice.dark_lines == self.lattice.dark_lines
        if same_lines and shift < self._settings.steady * self.lattice.pitch:
            return False
        self.lattice = lattice
        self._visited.append(lattice)
        return True


def _unit(lattice: Lattice) -> Array:
    along: Array = np.diff(lattice.corners[:2], axis=0)[0]
    return along / float(np.hypot(*along))


def _exact(sides: Sides, level: float) -> Array:
    exact: Array = sides.shown(level) & (np.abs(sides.offset) < EXACT)
    return exact


def _is_at_rest(sides: Sides, level: float) -> bool:
    """Both ways, two lines at least are where they were, and few are merely near it."""
    shown, exact = sides.shown(level), _exact(sides, level)
    mostly = exact.sum(axis=(1, 2)) >= AT_REST * shown.sum(axis=(1, 2))
    lines = (exact.sum(axis=2) > exact.shape[2] // 4).sum(axis=1)
    return bool((mostly & (lines >= 2)).all())


def _held(sides: Sides, level: float) -> float:
    """Outer lines are left out, since they may be cut off or merge with a dark frame."""
    in_view = int(sides.in_view[:, 1:-1].sum())
    return int(sides.shown(level)[:, 1:-1].sum()) / in_view if in_view else 0.0
