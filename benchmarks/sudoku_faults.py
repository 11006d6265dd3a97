"""Plants faults into real Sudoku outputs that pass, by moving their own pixels about."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np
from real_faults import Picture, Planted

from framegate import Verdict

Cell = tuple[int, int]
LOOK_ALIKES = ({1, 7}, {3, 8}, {5, 6}, {6, 8}, {8, 9}, {2, 3}, {1, 4})
INSET = 0.1
"""Of a cell, to keep clear of its lines."""


class Solved:
    """An output with a fixed, square-on camera, and the grid that was read from it."""

    def __init__(self, frames: list[Picture], verdict: Verdict, seed: int) -> None:
        self.frames, self.random = frames, np.random.default_rng(seed)
        self.final, clues = (np.array(verdict.reading[key]) for key in ("final", "clues"))
        self.clues = [(row, column) for row, column in np.argwhere(clues > 0).tolist()]
        self.entries = [(row, column) for row, column in np.argwhere(clues == 0).tolist()]
        corners = np.array(verdict.reading["corners"])
        self.origin, self.pitch = corners[0], (corners[2] - corners[0]) / len(clues)
        self.moment = int(self.random.integers(1, len(frames) - 8)) if len(frames) > 1 else 0

    def inside(self, frame: Picture, cell: Cell) -> Picture:
        x, y = np.rint(self.origin + (np.array(cell[::-1]) + INSET) * self.pitch).astype(int)
        width, height = ((1 - 2 * INSET) * self.pitch).astype(int)
        return frame[y : y + height, x : x + width]

    def pick(self, cells: list[Cell]) -> Cell:
        if not cells:
            raise LookupError("this output has no room for the fault")
        return cells[self.random.integers(len(cells))]

    def other_digit(self, cell: Cell, among: list[Cell], *, alike: bool = False) -> Picture:
        pairs = {other: {self.final[cell], self.final[other]} for other in among}
        fitting = [c for c, pair in pairs.items() if len(pair) == 2]
        source = self.pick([c for c in fitting if not alike or pairs[c] in LOOK_ALIKES])
        return self.inside(self.frames[-1], source)

    def paper(self, cell: Cell) -> Picture:
        patch = self.inside(self.frames[-1], cell)
        return np.full_like(patch, np.median(patch, axis=(0, 1)))

    def scribbled(self, ground: Picture) -> Picture:
        points = self.random.uniform(0.2, 0.8, (9, 2)) * ground.shape[1::-1]
        width = max(1, len(ground) // 20)
        return cv2.polylines(ground.copy(), [points.astype(np.int32)], False, (20, 20, 20), width)

    def showing(self, cell: Cell, patches: list[Picture], start: int) -> list[Picture]:
        frames = list(self.frames)
        for index, patch in zip(range(start, len(frames)), patches, strict=False):
            frames[index] = frames[index].copy()
            self.inside(frames[index], cell)[:] = patch
        return frames

    def clue_fault(self, cell: Cell, *patches: Picture) -> Planted:
        frames = self.showing(cell, list(patches), self.moment)
        return Planted(frames, "clues_kept", self.moment if len(patches) == 1 else None)

    def entry_fault(self, cell: Cell, patch: Picture, gate: str) -> Planted:
        last = len(self.frames) - 1
        return Planted(self.showing(cell, [patch], last), gate, last)


def clue_rewritten(grid: Solved) -> Planted:
    cell = grid.pick(grid.clues)
    return grid.clue_fault(cell, grid.other_digit(cell, grid.clues))


def clue_look_alike(grid: Solved) -> Planted:
    cell = grid.pick(grid.clues)
    return grid.clue_fault(cell, grid.other_digit(cell, grid.clues, alike=True))


def clue_erased(grid: Solved) -> Planted:
    cell = grid.pick(grid.clues)
    return grid.clue_fault(cell, grid.paper(cell))


def clue_half_erased(grid: Solved) -> Planted:
    cell = grid.pick(grid.clues)
    patch = grid.inside(grid.frames[-1], cell).copy()
    patch[len(patch) // 2 :] = grid.paper(cell)[len(patch) // 2 :]
    return grid.clue_fault(cell, patch)


def clue_scribbled_over(grid: Solved) -> Planted:
    cell = grid.pick(grid.clues)
    return grid.clue_fault(cell, grid.scribbled(grid.inside(grid.frames[-1], cell)))


def clue_cross_faded(grid: Solved) -> Planted:
    cell = grid.pick(grid.clues)
    old, new = grid.inside(grid.frames[-1], cell), grid.other_digit(cell, grid.clues)
    shares = (0.25, 0.5, 0.75, 1, 0.66, 0.33) if len(grid.frames) > 1 else (0.6,)
    return grid.clue_fault(cell, *(cv2.addWeighted(old, 1 - s, new, s, 0) for s in shares))


def entry_wrong(grid: Solved) -> Planted:
    cell = grid.pick(grid.entries)
    return grid.entry_fault(cell, grid.other_digit(cell, grid.entries), "rules_satisfied")


def entry_erased(grid: Solved) -> Planted:
    cell = grid.pick(grid.entries)
    return grid.entry_fault(cell, grid.paper(cell), "complete")


def entry_scribbled(grid: Solved) -> Planted:
    cell = grid.pick(grid.entries)
    return grid.entry_fault(cell, grid.scribbled(grid.paper(cell)), "complete")


FAULTS: tuple[Callable[[Solved], Planted], ...] = (
    clue_rewritten,
    clue_look_alike,
    clue_erased,
    clue_half_erased,
    clue_scribbled_over,
    clue_cross_faded,
    entry_wrong,
    entry_erased,
    entry_scribbled,
)
