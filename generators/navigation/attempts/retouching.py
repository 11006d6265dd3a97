"""Changing a scene in its picture alone, by the point of the world that each pixel shows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ....core.house import Rgb
from ....core.navigation import Cover
from ....core.projection import Floats
from ....scenes.cameras import CUT
from ... import ways
from ...misfit import MisfitError
from ..board import UNDERFOOT, Panel, Window
from ..figures import Look, Solid, oblong, prism
from ..film import Edit
from ..painter import draw_figure
from .stage import Stage

Cells = NDArray[np.bool_]

PLAIN_CHANGE: Final = 40
"""Levels of some channel by which a pixel has changed for anyone to see."""
LEAST_AREA: Final = 0.09
"""Square metres of such pixels: most of a doorway's width of wall, seen from above."""
_TALLEST: Final = 2.7
_WALL_PIECE: Final = 0.15
_WALL_SIDE: Final = (245, 240, 232)
_WALL_TOP: Final = (58, 58, 64)


class Retouch:
    def __init__(self, stage: Stage, panels: tuple[int, ...] | None = None) -> None:
        self._board, self._site = stage.board, stage.site
        self._panels = [stage.board.panels[n] for n in panels or stage.panels]
        self.page, self._surface = stage.board.page.copy(), stage.board.surface.copy()

    def remove(self, cells: Cells) -> None:
        """What stands on those cells gives way to the floor around it."""
        level = self._level(cells)
        for panel, window, points, on_them in self._seen(_grown(cells), margin=0.6):
            above = points[..., 2] - level
            gone = _grown(on_them & (above > 0.04))
            floor = ((np.abs(above) <= 0.04) & ~_grown(gone, 3)).astype(np.float32)
            spread = 0.3 * panel.pixels_to_a_metre(self._site.start)
            weight = cv2.GaussianBlur(floor, (0, 0), spread) + 1e-6
            colour = cv2.GaussianBlur(self.page[window] * floor[..., None], (0, 0), spread)
            if floor.any():
                colour += 1e-6 * self.page[window][floor > 0].mean(axis=0, dtype=np.float32)
                self.page[window][gone] = (colour / weight[..., None])[gone].clip(0, 255)
                self._surface[window][gone] = level

    def copy(self, cells: Cells, shift: Floats) -> None:
        """What stands on those cells is there again, `shift` metres away."""
        level, middle = self._level(cells), self._points(cells).mean(axis=0)
        for panel, window, points, on_them in self._seen(_grown(cells)):
            rows, columns = np.nonzero(on_them & (points[..., 2] > level + 0.04))
            source = rows + window[0].start, columns + window[1].start
            across, down = np.rint(panel.pixels(middle + shift) - panel.pixels(middle)).astype(int)
            height, width = self._surface.shape
            target = (source[0] + down).clip(0, height - 1), (source[1] + across).clip(0, width - 1)
            self.page[target] = self._board.page[source]
            self._surface[target] = self._board.surface[source] + shift[2]

    def tint(self, cells: Cells, colour: Rgb) -> None:
        """Paints the ground on those cells."""
        for _, window, points, on_them in self._seen(cells):
            ground = self._site.at(self._site.terrain.heights, points)
            self.page[window][on_them & (np.abs(points[..., 2] - ground) <= 2 * UNDERFOOT)] = colour

    def mark(self, corners: Floats) -> None:
        for panel in self._panels:
            panel.mark(self.page, corners)

    def build_wall(self, start: Floats, end: Floats) -> None:
        """In short pieces from the back, since a figure is hidden as if it were slim."""
        line = np.array([start, end])
        heading, pieces = ways.headings(line, 1)[0], ways.resample(line, _WALL_PIECE)
        look = Look(_wall_piece, _WALL_SIDE)
        for panel in self._panels:
            for piece in pieces[np.argsort(panel.pixels(pieces)[:, 1], kind="stable")]:
                draw_figure(self.page, self._surface, panel, look, piece, heading)

    def edit(self, strength: Floats) -> Edit:
        """Raises MisfitError unless the change is plain to see."""
        change = cv2.absdiff(self.page, self._board.page).max(axis=2)
        areas = [
            np.count_nonzero(change[panel.window] >= PLAIN_CHANGE)
            / panel.pixels_to_a_metre(self._site.start) ** 2
            for panel in self._panels
        ]
        if max(areas) < LEAST_AREA:
            raise MisfitError("the change would be hard to see")
        left, top, width, height = cv2.boundingRect(change)
        window = slice(top, top + height), slice(left, left + width)
        return Edit(window, self.page[window], self._surface[window], strength)

    def _seen(
        self, cells: Cells, margin: float = 0.1
    ) -> Iterator[tuple[Panel, Window, Floats, Cells]]:
        """For each panel, a window's points, and which of them are over those cells."""
        ground = self._points(cells)
        ground[:, 2] = self._level(cells)
        for panel in self._panels:
            reach = margin * panel.pixels_to_a_metre(ground[0])
            window = panel.around([ground, ground + np.array([0, 0, _TALLEST])], reach)
            points = panel.shown(window, self._board.surface)
            yield panel, window, points, self._site.at(cells, points)

    def _points(self, cells: Cells) -> Floats:
        return self._site.terrain.to_world(np.argwhere(cells)[:, ::-1])

    def _level(self, cells: Cells) -> float:
        terrain = self._site.terrain
        return float(terrain.heights[cells & (terrain.cover != Cover.OUTSIDE)].min())


def _grown(mask: Cells, by: int = 1) -> Cells:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0


def _wall_piece(colour: Rgb, _: float) -> list[Solid]:
    plan = oblong(1.3 * _WALL_PIECE, 0.14)
    return [prism(plan, 0, CUT - 0.01, colour), prism(plan, CUT - 0.01, CUT, _WALL_TOP)]
