"""Notices a given grid that gains a row or a column, which changes none of its cells."""

from __future__ import annotations

import numpy as np

from ...core.media import Frame
from ..raster import Array
from .borders import PAGE
from .colours import apart, distances
from .settings import SETTINGS
from .sheet import Sheet
from .symbols import Damage
from .view import View

_ALONG = 8
"""Points along each side."""
_DEPTHS = (0.25, 0.5, 0.75)
"""Cells out from the panel. A label or an arrow does not fill all three."""
_FILLED = 0.75
"""Share of a side along which new cells make a new row."""


class Growth:
    def __init__(self, sheet: Sheet) -> None:
        self._panels = sheet.panels
        sides = []
        for panel in sheet.panels:
            for side in range(4):
                axis, sign = side % 2, 1 if side >= 2 else -1
                count = panel.grid.shape[axis]
                cells = np.linspace(0, count - 1, _ALONG).round() + 0.5
                # One more past each end, where padding goes on and a new row does not.
                along = (
                    panel.area[1 - axis] + np.r_[-0.5, cells, count + 0.5] * panel.pitch[1 - axis]
                )
                points = np.empty((_ALONG + 2, len(_DEPTHS), 2), np.float32)
                points[..., axis] = panel.area[side] + sign * panel.pitch[axis] * np.array(_DEPTHS)
                points[..., 1 - axis] = along[:, None]
                sides.append(points)
        self._sides = np.array(sides)
        self.points = self._sides[:, 1:-1, 1].reshape(-1, 2)
        self._free = np.ones(self._sides.shape[:2], bool)
        for area in (*(panel.area for panel in sheet.panels), sheet.answer.area):
            self._free &= ~area.holds(self._sides).any(axis=2)
        if sheet.picture is not None:
            picture = View(Frame.from_rgb(sheet.picture))
            self._free &= ~self._painted(picture, np.vstack([sheet.palette, sheet.page]))
        self._since = np.full(len(sides), -1)

    def read(self, view: View, index: int, colours: Array) -> Damage | None:
        """Returns a new row that cannot be a sleeve: it ends with its side, in several colours."""
        painted = self._painted(view, colours) & self._free
        grown = painted[:, 1:-1].mean(axis=1) >= _FILLED
        if grown.any():
            padded = painted[:, 0] & painted[:, -1]
            # Unless the sides next to it have grown too.
            on_axis = grown.reshape(-1, 2, 2).any(axis=1)
            grown &= ~padded | np.tile(on_axis[:, ::-1], 2).ravel() & ~self._reaches_edge(view)
        self._since[grown & (self._since < 0)] = index
        self._since[~grown] = -1
        for side in np.flatnonzero(grown & painted[:, 1:-1].all(axis=1)):
            seen = view.colours(self._sides[side, :, 1])
            table = distances(seen[1:-1], colours[:PAGE])
            ends = (apart(seen[[0, -1]], colours[PAGE]) < SETTINGS.same_colour).all()
            exact = table.min(axis=1).max() < SETTINGS.exact_colour
            if ends and exact and np.ptp(table.argmin(axis=1)):
                return self._damage(view, int(side))
        return None

    def damage(self, last: View) -> Damage | None:
        """Only what is still there at the end, as a sleeve can lie along a side for a while."""
        grown = np.flatnonzero(self._since >= 0)
        return self._damage(last, grown[self._since[grown].argmin()]) if grown.size else None

    def _damage(self, view: View, side: int) -> Damage:
        place = view.pixel(self._sides[side, _ALONG // 2, 1])
        return Damage("grown", int(self._since[side]), place, self._panels[side // 4].name)

    def _reaches_edge(self, view: View) -> Array:
        """Whether the colour beside each side is also that at the frame's edge."""
        inner = view.placed(self._sides[:, _ALONG // 2, 1])
        outer, sides = inner.copy(), np.arange(len(inner))
        outer[sides, sides % 2] = np.where(sides % 4 >= 2, max(view.frame.size), 0)
        frame = View(view.frame)
        return apart(frame.colours(inner), frame.colours(outer)) < SETTINGS.same_colour

    def _painted(self, view: View, colours: Array) -> Array:
        seen = view.colours(self._sides)
        painted = (apart(seen, colours[PAGE]) > SETTINGS.same_colour).all(axis=2)
        painted &= view.shows(self._sides[:, :, -1])
        flat = seen[painted]
        even = (apart(flat, flat[:, 1:2]) < SETTINGS.same_colour).all(axis=1)
        known = distances(flat[:, 1], colours[:PAGE]).min(axis=1) < SETTINGS.answer_colour
        painted[painted] = even & known
        return np.asarray(painted)
