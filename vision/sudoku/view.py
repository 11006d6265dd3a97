"""The grid laid flat, kept up to date with as little work as each frame allows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, product

import cv2
import numpy as np

from ...core.media import Frame, Pixels
from ...core.sudoku_grid import Cell, cells_of
from ..change_watch import ChangeWatch
from ..grid.lattice import WARP, Sheet, project, sample
from ..grid.snap import ON_LINE, Sides
from ..raster import Array, Rect, grow
from ..sampling import Layer, Viewport, take_layers
from .camera import Camera
from .settings import GridSettings

WIDE = 0.5
"""Of the grid, both ways. A smaller change is not the camera's doing."""
IN_VIEW = 0.3
"""Cells from its middle. A cell is in view while this much of it is inside the frame."""
ACROSS = 0.14
"""Cells to either side of a line, which takes in the thickest."""
SPOTS = (0.2, 0.4, 0.6, 0.8)
"""Along a side of a cell."""
MOVED_INK = 0.25
"""Flat pixels, for each of a cell's side. Fewer that come or go are noise."""


def grey_of(plane: Array) -> Array:
    return cv2.cvtColor(plane, cv2.COLOR_RGB2GRAY) if plane.ndim == 3 else plane


class View:
    def __init__(self, frame: Frame, camera: Camera, sheet: Sheet, settings: GridSettings) -> None:
        self.camera, self.sheet, self._settings = camera, sheet, settings
        self.frame = frame
        self.flat: Pixels = np.zeros((sheet.side, sheet.side, 3), np.uint8)
        self.cells = cells_of((1, sheet.size))
        self.insides = {cell: sheet.inside(*cell) for cell in self.cells}
        self.out_of_view: frozenset[Cell] = frozenset()
        self.wide = True
        """The last change may have been the camera's."""
        self._whole = Rect.of(self.flat)
        self._before: tuple[Rect, Array] | None = None
        self._lines: Sides | None = None
        self._watch: ChangeWatch | None = None
        self._aim()
        self._before = None

    def advance(self, frame: Frame) -> Sequence[Cell]:
        """The cells in which anything may have changed."""
        assert self._watch is not None
        self.frame = frame
        changed, layers = self._watch.changes(frame)
        if changed is None:
            return ()
        self._lines = None
        self.wide = all(a > WIDE * b for a, b in zip(changed.size, self._extent, strict=True))
        if self.wide:
            self._watch.keep(layers or take_layers(frame, self._watch.viewport))
            if self.camera.follow(grey_of(self._watch.layers[0].pixels), self._to_luma):
                self._aim()
                return self.cells
        left, top, right, bottom = changed
        corners = np.array([[left, top], [right, top], [left, bottom], [right, bottom]], np.float64)
        xs, ys = project(self._from_frame, corners).T.tolist()
        region = Rect(int(min(xs)), int(min(ys)), int(max(xs)), int(max(ys)))
        region = region.grown(2 + self._slack, self._whole)
        if min(region.size) <= 0:
            return ()
        self._paint(region)
        return list(product(self._span(region.top, region.bottom), self._span(*region[::2])))

    def catch_up(self) -> None:
        """Takes in the changes that were too faint to count, such as a drift of colour."""
        assert self._watch is not None
        self._watch.keep(take_layers(self.frame, self._watch.viewport))
        self._paint(self._whole)

    def search(self) -> bool:
        """Whether the grid was found somewhere else."""
        before = self.camera.lattice
        self.camera.search(grey_of(self.frame.planes[0]))
        if self.camera.lattice is before:
            return False
        self._aim()
        return True

    def crop(self, cell: Cell) -> Pixels:
        return self.flat[self.insides[cell]]

    def is_ruled(self, cell: Cell) -> bool:
        """Whether it is cut off from its neighbours. A fill ends at a line, and a hand runs on."""
        (row, column), box, in_view = cell, self.sheet.box(*cell), self._sides().in_view
        reach, noise = round(ACROSS * self.sheet.cell), self._settings.noise
        spots = np.rint(np.multiply(SPOTS, self.sheet.cell)).astype(int)
        bridges = 0
        for flat, start, lines, seen in (
            (self.flat, box.top, box[::2], in_view[0, column : column + 2, row]),
            (self.flat.swapaxes(0, 1), box.left, box[1::2], in_view[1, row : row + 2, column]),
        ):
            for line in compress(lines, seen):
                strips = flat[start + spots, line - reach : line + reach].astype(np.int16)
                jumps = np.abs(strips[:, 2:] - strips[:, :-2]).max(axis=(1, 2))
                bridges += int((jumps <= noise).sum())
        return bridges < 2

    def lines_in_place(self) -> float:
        """The share of all the lines in view that lie just where they should."""
        sides = self._sides()
        in_place = sides.shown(self.camera.level) & (np.abs(sides.offset) < ON_LINE / 2)
        return int(in_place.sum()) / max(1, int(sides.in_view.sum()))

    def ink_moved(self, cell: Cell, spared: Rect, *, away: bool) -> bool:
        """Whether the last change took ink `away`, or else added some, around a part of a cell."""
        if self._before is None:
            return False
        region, old = self._before
        sheet = self.sheet
        edges = [
            cv2.morphologyEx(grey_of(part), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
            for part in (old, self.flat[region.at])
        ]
        one, other = edges if away else edges[::-1]
        fading = cv2.subtract(one, grow(other, 1))
        for run in ((1, sheet.cell // 2), (sheet.cell // 2, 1)):  # A border, or a fill's edge.
            straight = cv2.morphologyEx(one, cv2.MORPH_OPEN, np.ones(run, np.uint8))
            fading = cv2.min(fading, cv2.subtract(one, grow(straight, 1)))
        return self._lies_near(cv2.erode(fading, np.ones((2, 2), np.uint8)), region, cell, spared)

    def stirred_near(self, cell: Cell, spared: Rect) -> bool:
        """Whether the last change touched anything at all around a part of a cell."""
        if self._before is None:
            return False
        region, old = self._before
        return self._lies_near(
            grey_of(cv2.absdiff(old, self.flat[region.at])), region, cell, spared
        )

    def _lies_near(self, change: Array, region: Rect, cell: Cell, spared: Rect) -> bool:
        sheet, box = self.sheet, self.sheet.box(*cell)
        moved = np.zeros(self.flat.shape[:2], bool)
        moved[region.at] = change > 2 * self._settings.noise
        moved[spared.moved(box.left + sheet.inset, box.top + sheet.inset).at] = False
        near = box.grown(round(self._settings.travel * sheet.cell), self._whole)
        return int(moved[near.at].sum()) >= MOVED_INK * sheet.cell

    def _sides(self) -> Sides:
        assert self._watch is not None
        if self._lines is None:
            self._lines = self.camera.sides(grey_of(self._watch.layers[0].pixels), self._to_luma)
        return self._lines

    def _aim(self) -> None:
        lattice, sheet, (width, height) = self.camera.lattice, self.sheet, self.frame.size
        to_frame = lattice.pose @ sheet.to_grid
        self._from_frame = np.linalg.inv(to_frame)
        ends = np.array(list(product((0.0, sheet.side), repeat=2)))
        low, high = np.sort(project(to_frame, ends), axis=0)[[0, -1]]
        self._extent = (np.minimum(high, (width, height)) - np.maximum(low, 0)).tolist()
        bounds = np.column_stack([np.diag((high - low) / sheet.side), low])
        viewport = Viewport.for_pose(bounds, (sheet.side, sheet.side), (width, height))
        if self._watch is None or self._watch.viewport != viewport or not self.wide:
            layers = take_layers(self.frame, viewport)
            self._watch = ChangeWatch(self.frame, viewport, layers, self._settings.noise)
        to_layers = [_from_frame(layer) for layer in self._watch.layers]
        self._to_luma, self._maps = to_layers[0], [to_layer @ to_frame for to_layer in to_layers]
        self._places, self._slack, self._lines = None, 0, None
        if lattice.bend is not None:
            straight = sheet.straightener(lattice.bend)
            self._places = [project(to_layer, straight) for to_layer in self._maps]
            self._slack = round(float(np.abs(lattice.bend).max()) * sheet.cell) + 1
        middles = lattice.project(np.array(self.cells)[:, ::-1] + 0.5)
        clear = np.minimum(middles, (width, height) - middles).min(axis=1) / lattice.pitch
        self.out_of_view = frozenset(self.cells[at] for at in np.flatnonzero(clear < IN_VIEW))
        self._paint(self._whole)

    def _paint(self, region: Rect) -> None:
        assert self._watch is not None
        self._before = region, self.flat[region.at].copy()
        planes = [layer.pixels for layer in self._watch.layers]
        if self._places is not None:
            warped = [sample(p, at[region.at]) for p, at in zip(planes, self._places, strict=True)]
        else:
            shift = np.array([[1.0, 0, region.left], [0, 1, region.top], [0, 0, 1]])
            warped = [
                cv2.warpPerspective(p, to @ shift, region.size, None, WARP, cv2.BORDER_REPLICATE)
                for p, to in zip(planes, self._maps, strict=True)
            ]
        stored = warped[0] if len(warped) == 1 else cv2.merge(warped)
        self.flat[region.at] = cv2.transform(stored, self.frame.to_rgb)

    def _span(self, start: int, stop: int) -> range:
        sheet = self.sheet
        first = (start - sheet.margin + sheet.inset) // sheet.cell
        last = (stop - sheet.margin - sheet.inset) // sheet.cell
        return range(max(0, first), min(sheet.size, last + 1))


def _from_frame(layer: Layer) -> Array:
    return np.vstack([layer.from_frame(), (0, 0, 1)])
