"""Whether the answer was built in steps, from a thumbnail of its place in each frame."""

from __future__ import annotations

import numpy as np

from ...core.media import Frame
from ..colour import length
from ..raster import Array
from .probes import Probes, by_point, differ
from .settings import SETTINGS
from .sheet import Area, Sheet
from .view import View

_SIDE = 40
"""Points along each side of a place whose cells are not known yet."""
_MOST_KEPT = 600


class Steps:
    def __init__(self, sheet: Sheet) -> None:
        place = sheet.answer
        self._points = place.area.centres(place.shape or (_SIDE, _SIDE)).reshape(-1, 2)
        self._probes: Probes | None = None
        self._history: list[Array] = []

    def aim(self, view: View) -> None:
        self._probes = Probes(view, self._points)

    def note(self, frame: Frame) -> None:
        assert self._probes is not None
        taken = self._probes.take(frame)
        if not self._history or differ(taken, self._history[-1], SETTINGS.stir):
            if len(self._history) == _MOST_KEPT:
                del self._history[1::2]
            self._history.append(taken)

    def stepwise(self, area: Area, shape: tuple[int, ...]) -> bool | None:
        """For the answer that was read in `area`. None if it lies outside of what was watched."""
        place = (self._points - area[:2]) / area.pitch(shape)
        inside = np.flatnonzero(area.grown(-0.01).holds(self._points))
        if not inside.size:
            return None
        # One point stands for each cell: the one nearest to its centre.
        inside = inside[np.abs(place[inside] % 1 - 0.5).max(axis=1).argsort()]
        cells = place[inside].astype(int) @ (1, shape[1])
        chosen = inside[np.unique(cells, return_index=True)[1]][:: inside.size // 400 + 1]
        history = np.array([by_point(taken)[chosen] for taken in self._history], np.float32)
        change = history[-1] - history[0]
        moved = length(change) > SETTINGS.same_colour
        if moved.sum() < 2:
            return bool(moved.any())
        change, history = change[moved], history[:, moved]
        progress = np.einsum("tpc,pc->tp", history - history[0], change) / length(change) ** 2
        blending = (np.abs(progress - 0.5) < 0.25).mean(axis=1).max()
        arrivals = len(progress) - (progress[::-1] < 0.5).argmax(axis=0)
        # Laying the background in one go is a step like any other.
        common = np.median(history[-1], axis=0)
        figures = length(history[-1] - common) > SETTINGS.same_colour
        shares = [
            np.bincount(arrivals[some]).max() / some.sum()
            for some in (np.ones_like(figures), figures)
            if some.any()
        ]
        return bool(max(min(shares), blending) <= SETTINGS.largest_step)
