"""What lies around each panel: a cover too large for a cursor has an arm that leads out of it."""

from __future__ import annotations

import numpy as np

from ..raster import Array
from .colours import apart, drifted
from .settings import SETTINGS
from .sheet import Panel, Sheet
from .view import View

_ALONG = 48
"""Points along each side."""
_OUT = 0.02
"""Share of the sheet's shorter side from a panel to those points, which is past any blur."""
_ARM = 0.015
"""Share of that side that the thinnest arm or handle is wide."""
_SPAN = 0.75
"""Share of a panel's width and height that a cover does not span without sticking out."""


class Surroundings:
    def __init__(self, sheet: Sheet, first: View, drift: Array) -> None:
        self._side = min(sheet.size)
        self._rings = {p.name: p.area.grown(_OUT * self._side) for p in sheet.panels}
        seen = first.colours(np.array([ring.rim(_ALONG) for ring in self._rings.values()]))
        undone = np.linalg.inv(np.vstack([drift, (0, 0, 0, 1)]))[:3]
        self._before = dict(zip(self._rings, drifted(seen, undone), strict=True))

    def is_spoilt(self, view: View, panel: Panel, odd: Array, drift: Array) -> bool:
        """Whether the `odd` cells are too many for a pen, with nothing that leads up to them."""
        fat = SETTINGS.fat * self._side
        rows, columns = np.nonzero(odd)
        extent = np.array([np.ptp(columns), np.ptp(rows)]) + 1
        spans = (extent >= _SPAN * np.array(odd.shape[::-1])).all() and odd.mean() > 0.3
        large = odd.sum() * panel.pitch.prod() > fat**2 and odd.sum() > 4
        if not (large or (spans and odd.sum() > 4 and panel.area.size.min() > fat)):
            return False
        ring = self._rings[panel.name]
        points = ring.rim(_ALONG)
        before = drifted(self._before[panel.name], drift)
        crossed = apart(view.colours(points), before) > SETTINGS.same_colour / 2
        touched = [edge.any() for edge in (odd[:, 0], odd[0], odd[:, -1], odd[-1])]
        crossed = np.where(view.shows(points), crossed, np.repeat(touched, _ALONG))
        width = crossed.reshape(4, _ALONG).mean(axis=1) @ np.tile(ring.size[::-1], 2)
        return bool(width < _ARM * self._side)
