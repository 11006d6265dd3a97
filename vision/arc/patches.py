"""Notices paint that ignores the cells' borders.

A cover has an arm that leads out of the picture, or comes from somewhere else. Flat colour of the
palette that appears in place, with neither, is paint.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..raster import Array, as_mask, drop_thin, grow
from .borders import PAGE, Borders
from .colours import apart, distances, drifted
from .settings import SETTINGS
from .sheet import Area, Panel, Sheet
from .symbols import Damage
from .view import View

_FIVE = np.array([(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32) / 4
_FOUND = 0.75
"""Share of a patch that those points of each cell find, as some fall on its edge."""
_SAMPLES = 8
"""Along a cell, in the picture of the whole sheet."""
_LARGEST = 720
"""Pixels along the longer side of that picture."""
_FOREIGN = 0.2
"""Share of a patch in no colour of the palette that makes it a thing, such as a pen in a hand."""
_LEFT_BEHIND = 0.3
"""Share of a patch that its colour must have left elsewhere for it to have moved."""


@dataclass(frozen=True)
class _Marks:
    """Points of one panel that show one colour of the palette in place of their own."""

    panel: Panel
    symbol: int
    points: Array


class Patches:
    def __init__(self, sheet: Sheet, first: View, drift: Array) -> None:
        self._sheet, self._zone = sheet, Area(0, 0, *sheet.size)
        self._scale = min(1.0, _SAMPLES / sheet.pitch, _LARGEST / max(sheet.size))
        self._first: tuple[View, Array] = first, drift
        points = [p.area.centres(p.grid.shape).reshape(-1, 1, 2) for p in sheet.panels]
        if sheet.pitch * first.scale.min() >= SETTINGS.fine_pitch:
            points = [at + _FIVE * p.pitch for at, p in zip(points, sheet.panels, strict=True)]
        self._each = points[0].shape[1]
        self._points = np.concatenate(points).reshape(-1, 2).astype(np.float32)
        sizes = [panel.grid.size * self._each for panel in sheet.panels]
        self._panels = np.repeat(np.arange(len(sizes)), sizes)
        self._symbols = np.concatenate([p.grid.ravel() for p in sheet.panels]).repeat(self._each)
        self._marks: dict[tuple[int, int], _Marks] = {}
        self._since: dict[tuple[int, int], int] = {}
        self._visitors: set[tuple[int, int]] = set()
        self._fresh: tuple[Damage, _Marks] | None = None
        self._doubt: Damage | None = None

    def read(
        self, view: View, before: View | None, index: int, colours: Array, drift: Array
    ) -> Damage | None:
        """`before` is the frame before. Returns paint once it has kept its place for a frame."""
        if self._fresh:
            (damage, marks), self._fresh = self._fresh, None
            there = apart(view.colours(marks.points), colours[marks.symbol]) < SETTINGS.same_colour
            if index > damage.frame + 1 or there.all():
                return damage
            self._doubt = self._doubt or replace(damage, kind="doubtful")
        self._marks = self._find(view, colours)
        self._since = {key: self._since.get(key, index) for key in self._marks}
        self._visitors &= self._marks.keys()
        new = {key: marks for key, marks in self._marks.items() if key not in self._visitors}
        if before is None:
            self._visitors.update(new)
        elif new:
            now, clean = self._picture(view), self._clean(colours, drift)
            changed = _changed(now, clean)
            for key, marks in new.items():
                paint = self._paint(view, marks, now, changed, colours)
                if paint is None:
                    continue
                if self._has_arm(view, paint, now, changed, colours, marks) or _has_moved(
                    paint, self._picture(before), changed, clean, colours[marks.symbol]
                ):
                    self._visitors.add(key)
                else:
                    self._fresh = _damage(view, marks, index), marks
                    break
        return None

    def damage(self, last: View, colours: Array, drift: Array) -> Damage | None:
        """Once the clip has ended, when it no longer matters how a patch got there."""
        if self._fresh:
            return self._fresh[0]
        if self._marks:
            now = self._picture(last)
            changed = _changed(now, self._clean(colours, drift))
            for key, marks in self._marks.items():
                if self._paint(last, marks, now, changed, colours) is not None:
                    return replace(_damage(last, marks, self._since[key]), kind="covered")
        return self._doubt

    def _find(self, view: View, colours: Array) -> dict[tuple[int, int], _Marks]:
        seen = view.colours(self._points)
        at = np.flatnonzero(apart(seen, colours[self._symbols]) > SETTINGS.answer_colour)
        if not at.size:
            return {}
        table = distances(seen[at], colours[:PAGE])
        size, placed = np.array(view.frame.size), view.placed(self._points[at])
        inward = np.minimum(placed, size - placed) / size
        counts = (inward > 0).all(axis=1) & (inward >= SETTINGS.watermark).any(axis=1)
        counts &= table.min(axis=1) < SETTINGS.exact_colour
        at, keys = at[counts], (self._panels[at] * PAGE + table.argmin(axis=1))[counts]
        found = {}
        for key in np.unique(keys).tolist():
            number, symbol = divmod(key, PAGE)
            panel, points = self._sheet.panels[number], self._points[at[keys == key]]
            surface = len(points) * panel.pitch.prod() / self._each
            if surface >= _FOUND * self._least(panel, colours[symbol]):
                found[number, symbol] = _Marks(panel, symbol, points)
        return found

    def _least(self, panel: Panel, colour: Array) -> float:
        """The surface of the smallest patch in that colour."""
        vivid = np.hypot(*colour[1:]) > SETTINGS.vivid
        side = (SETTINGS.speck if vivid else SETTINGS.cursor) * min(self._sheet.size)
        return max(SETTINGS.least_patch * float(panel.pitch.prod()), side**2)

    def _picture(self, view: View) -> Array:
        width, height = np.round(self._zone.size * self._scale).astype(int).tolist()
        return view.picture(self._zone, (width, height))

    def _clean(self, colours: Array, drift: Array) -> Array:
        """The sheet with nothing on it, and no lines in its given grids."""
        first, first_drift = self._first
        undone = np.linalg.inv(np.vstack([first_drift, (0, 0, 0, 1)]))
        picture = drifted(self._picture(first), drift @ undone)
        for panel in self._sheet.panels:
            part = picture[self._window(panel.area)]
            if part.size:
                cells = colours[panel.grid].astype(np.float32)
                part[:] = cv2.resize(cells, part.shape[1::-1], None, 0, 0, cv2.INTER_NEAREST_EXACT)
        return picture

    def _window(self, area: Area) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(side * self._scale)) for side in area)
        return slice(top, bottom), slice(left, right)

    def _paint(
        self, view: View, marks: _Marks, now: Array, changed: Array, colours: Array
    ) -> Array | None:
        """Where the marks' colour lies thick on their panel, if that is enough for a patch."""
        panel, colour = marks.panel, colours[marks.symbol]
        paint, window = np.zeros_like(changed), self._window(panel.area)
        paint[window] = drop_thin(changed[window] & _like(now[window], colour), 1)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(grow(paint, 1))
        largest = 1 + stats[1:, cv2.CC_STAT_AREA].argmax() if len(stats) > 1 else 1
        paint[labels != largest] = 0
        if np.count_nonzero(paint) < self._least(panel, colour) * self._scale**2:
            return None
        # A panel that has shifted a little shows its own colours in the neighbouring cells.
        nudged = Borders([panel], colours).fit(view).view
        still = apart(nudged.colours(marks.points), colour) < SETTINGS.same_colour
        return paint if still.mean() > 0.4 else None

    def _has_arm(
        self, view: View, paint: Array, now: Array, changed: Array, colours: Array, marks: _Marks
    ) -> bool:
        # An arm does not show where it crosses cells of its own colour.
        joined = grow(changed | drop_thin(_like(now, colours[marks.symbol]), 1), 2)
        labels = cv2.connectedComponents(joined)[1]
        rows, columns = np.nonzero((labels == labels[paint > 0][0]) & (changed > 0))
        off = distances(now[rows, columns], colours).min(axis=1) > SETTINGS.same_colour
        foreign = np.zeros_like(changed)
        foreign[rows[off], columns[off]] = 255
        if np.count_nonzero(drop_thin(foreign, 1)) > _FOREIGN * len(rows):
            return True
        points, margin = np.column_stack([columns, rows]) / self._scale, 3 / self._scale
        framed = Area(0, 0, *view.frame.size).grown(-margin * float(view.scale.max()))
        inside = self._zone.grown(-margin).holds(points) & framed.holds(view.placed(points))
        return not inside.all()


def _like(picture: Array, colour: Array) -> Array:
    return as_mask(apart(picture, colour) < SETTINGS.same_colour)


def _changed(picture: Array, clean: Array) -> Array:
    """Without lines, and edges that are a little off."""
    return drop_thin(~_like(picture, clean), 1)


def _has_moved(paint: Array, before: Array, changed: Array, clean: Array, colour: Array) -> bool:
    left = drop_thin(_like(before, colour) & ~_like(before, clean), 1) & ~changed
    return bool(np.count_nonzero(left) >= _LEFT_BEHIND * np.count_nonzero(paint))


def _damage(view: View, marks: _Marks, index: int) -> Damage:
    panel, point = marks.panel, marks.points[0]
    column, row = ((point - panel.area[:2]) // panel.pitch).astype(int).tolist()
    return Damage("changed", index, view.pixel(point), panel.name, (row, column))
