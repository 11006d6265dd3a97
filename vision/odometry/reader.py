"""Reads a clip frame by frame, and keeps a few numbers for each."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array, grow, pieces
from .canvas import Canvas
from .changes import changes_in, is_like
from .comparison import Comparison
from .figure import Figure, Finder
from .settings import OdometrySettings
from .symbols import Change, Glimpse, Sighting, World
from .tracker import Tracker
from .views import is_shown

_REPEAT: Final = 9
"""Levels within which every pixel of a frame repeats the last one read."""
_ELSEWHERE: Final = 3
_FADING: Final = 4
_IN_SIGHT: Final = 0.25
"""Share of the agent that would be noticed, if not placed."""
_LEAST_HEIGHT: Final = 12
"""Pixels, under which the agent may be there and not be found."""
_KNEE: Final = np.array([0, 0, 0.15])


class Reader:
    def __init__(self, world: World, settings: OdometrySettings) -> None:
        self._world, self._settings = world, settings
        self._tracker = Tracker(world, settings)
        self.glimpses: list[Glimpse] = []
        self._last: Array | None = None
        self._place: Array = np.array(world.start)
        self._palette: Array | None = None
        self._back: Figure | None = None
        self._borne_out: set[tuple[str, bool]] = set()

    def read(self, frame: Frame) -> None:
        canvas, number = Canvas(frame, self._settings.clip_pixels), len(self.glimpses)
        if self._last is not None and cv2.norm(canvas.rgb, self._last, cv2.NORM_INF) <= _REPEAT:
            self.glimpses.append(replace(self.glimpses[-1], frame=number))
            return
        self._last = canvas.rgb
        if canvas.is_blank:
            self.glimpses.append(Glimpse(number, 0.0, blank=True))
            return
        found = self._tracker.locate(canvas)
        if found is None or not found.is_known:
            self.glimpses.append(Glimpse(number, found.match if found else 0.0))
        else:
            self.glimpses.append(self._glimpse(number, found))

    def _glimpse(self, number: int, found: Comparison) -> Glimpse:
        figure, changes = self._sorted(found)
        # Warping may be to blame, so each kind of trouble is believed only of a fresh rendering.
        is_veiled = found.unexplained >= self._settings.doubtful_change
        if is_veiled or self._troubles(figure, changes) - self._borne_out:
            if (again := self._tracker.afresh(found)).is_known:
                found = again
                figure, changes = self._sorted(found)
            self._borne_out |= self._troubles(figure, changes)
        self._tracker.agent = figure.mask
        self._tracker.accept(found, figure.mask)
        agent = self._sighting(figure, found) if self._is_agent(figure) else None
        vanished = self._has_vanished(figure, changes) and self._would_show(found)
        return Glimpse(number, found.match, found.view.optics, agent, vanished, changes)

    def _has_vanished(self, figure: Figure, changes: tuple[Change, ...]) -> bool:
        """At once into something that hides it, or within a few frames into nothing."""
        recent, settings = self.glimpses[-_FADING:], self._settings
        if not (
            figure.exposed > _IN_SIGHT and recent and all(glimpse.optics for glimpse in recent)
        ):
            return False
        if figure.visible < settings.least_visible < figure.exposed and recent[-1].agent:
            return True
        is_elsewhere = any(change.kind == "figure" for change in changes)
        was_seen = any(glimpse.agent for glimpse in recent)
        return was_seen and figure.filled < settings.empty and not is_elsewhere

    def _would_show(self, found: Comparison) -> bool:
        optics = found.view.optics
        away = max(math.dist(optics[:3], self._place), 0.1)
        is_large = self._world.body.height * optics.focal / away >= _LEAST_HEIGHT
        return is_large and found.match >= self._settings.close_match

    def _troubles(self, figure: Figure, changes: tuple[Change, ...]) -> set[tuple[str, bool]]:
        missing = set() if self._is_agent(figure) else {("no agent", figure.exposed > _IN_SIGHT)}
        return missing | {(change.kind, change.plain) for change in changes}

    def _is_agent(self, figure: Figure) -> bool:
        settings = self._settings
        return figure.filled >= settings.filled and figure.visible >= settings.least_visible

    def _sorted(self, found: Comparison) -> tuple[Figure, tuple[Change, ...]]:
        finder = Finder(self._world, found)
        figure = finder.near(self._place)
        if not self._is_agent(figure):
            figure = self._elsewhere(finder, found) or figure
        if not self._is_agent(figure) and figure.filled < self._settings.empty:
            figure = replace(figure, mask=np.zeros_like(figure.mask))
        palette = figure.colours.astype(np.int16) if self._palette is None else self._palette
        changes = changes_in(found, figure.mask, palette, self._settings)
        if not self._is_agent(figure):
            changes = tuple(replace(c, plain=c.plain and c.kind != "figure") for c in changes)
        return figure, changes

    def _elsewhere(self, finder: Finder, found: Comparison) -> Figure | None:
        """Under the foot of each of the largest things that the scene lacks."""
        least = round(self._settings.doubtful_change * finder.foreign.size)
        largest = pieces(grow(finder.foreign, 1), min_area=least)
        for piece, _ in zip(largest, range(_ELSEWHERE), strict=False):
            foot = found.view.points_at(
                np.array(round(piece.centre[0])), np.array(piece.box.bottom - 1)
            )
            figure = finder.near(self._world.terrain.on_ground(foot))
            is_known = self._palette is None or is_like(figure.colours, self._palette)
            if self._is_agent(figure) and is_known:
                return figure
        return None

    def _sighting(self, figure: Figure, found: Comparison) -> Sighting:
        self._place = figure.place
        if self._back is None or self._back.middle is None:
            self._palette, self._back = figure.colours.astype(np.int16), figure
        shows_back = figure.shows_side_of(self._back, self._settings.other_side)
        xs, ys, _ = found.view.optics.pixels(figure.place[None])
        at = found.canvas.in_frame(float(xs[0]), float(ys[0]))
        shown = is_shown(self._world, figure.place + _KNEE)
        return Sighting(tuple(figure.place.tolist()), at, shown, shows_back)
