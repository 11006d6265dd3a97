"""What the rules of walking need to know of the place, be it a maze or a house."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..raster import Array, Point
from .symbols import View, view_at


@dataclass(frozen=True)
class Course:
    """Lengths and points are in the pixels of the free space's mask."""

    corridor: float
    pitch: float
    start: Point
    goal: Point
    mark_radius: float
    views: Sequence[View]

    def in_words(self, length: float) -> str:
        return f"{length / self.corridor:.1f} corridor widths"

    def obstacle(self, at: Point) -> str:
        return "wall"

    def exposed(self, route: Array, first: int, last: int) -> Array:
        """Where on the route a walker would have been seen in every one of those frames."""
        exposed = np.ones(len(route), bool)
        for view in self.views[view_at(self.views, first) : view_at(self.views, last) + 1]:
            exposed &= self.shows(view, route, self.corridor / 2)
        return exposed

    def shown_since(self, route: Array, frame: int) -> Array:
        shown = np.zeros(len(route), bool)
        for view in self.views[view_at(self.views, frame) :]:
            shown |= self.shows(view, route, 0)
        return shown

    def shows(self, view: View, route: Array, margin: float) -> Array:
        return view.shows(route, margin)
