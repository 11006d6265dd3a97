"""Reads every given cell of a frame, and keeps the first damage."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..raster import Array, grow
from .borders import PAGE, Borders, Fit
from .colours import apart, class_colours, distances, drifted, fit_drift, middle, weights
from .covers import Cover, repainted
from .growth import Growth
from .patches import Patches
from .settings import SETTINGS
from .sheet import Area, Panel, Sheet
from .surroundings import Surroundings
from .symbols import Damage
from .veils import is_veiled
from .view import View

_BLEED = 0.3
"""Share of its contrast with its neighbours by which a codec may tint the smallest cell."""
_COVER_REACH = 0.06
"""Share of the sheet's longer side that a hand moves in a frame."""


@dataclass(frozen=True)
class _Span:
    panel: Panel
    cells: slice


class Givens:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        ends = np.cumsum([panel.grid.size for panel in sheet.panels])
        self._spans = [
            _Span(panel, slice(end - panel.grid.size, end))
            for panel, end in zip(sheet.panels, ends.tolist(), strict=True)
        ]
        self.centres = np.concatenate(
            [panel.area.centres(panel.grid.shape).reshape(-1, 2) for panel in sheet.panels]
        )
        self.pitches = np.repeat(
            [panel.pitch for panel in sheet.panels], np.diff(ends, prepend=0), axis=0
        )
        self._symbols = np.concatenate([panel.grid.ravel() for panel in sheet.panels])
        self._drawn = np.vstack([sheet.palette, sheet.page])
        self.colours = self._drawn
        """The palette followed by the page, as last seen."""
        self.drift: Array = np.eye(3, 4)
        self._shade: Array | None = None
        self._tints = np.full((len(self._symbols), 3), np.nan, np.float32)
        """How each cell differed from its colour when it was first seen intact."""
        self.growth = Growth(sheet)
        self._contrast = np.concatenate([_contrast(p.grid, sheet).ravel() for p in sheet.panels])
        self._unseen_since = np.full(len(self._symbols), -1)
        self._covered = np.zeros(len(self._symbols), bool)
        self._cover_colours = np.empty((0, 3), np.float32)
        self._surroundings: Surroundings | None = None
        self._patches: Patches | None = None
        self._stage: Area | None = None
        self._damage: Damage | None = None

    @property
    def is_damaged(self) -> bool:
        return self._damage is not None

    def read(self, fit: Fit, index: int, before: View | None) -> None:
        """`before` is the frame before this one."""
        view = fit.view
        if self._stage is None:
            self._stage = Area.around(view.placed(self._sheet.content.corners))
        seen = view.cell_colours(self.centres, self.pitches)
        shown = view.shows(self.centres)
        if fit.agreement >= SETTINGS.gone:
            self._follow_colours(view, seen, shown)
        if self._damage:
            return
        self._surroundings = self._surroundings or Surroundings(self._sheet, view, self.drift)
        self._patches = self._patches or Patches(self._sheet, view, self.drift)
        self._damage = self._patches.read(view, before, index, self.colours, self.drift)
        if self._damage:
            return
        odd = shown & self._odd(view, seen, slice(None))
        barred = self._behind_bars(view, odd)
        odd &= ~barred
        if odd.any():
            self._damage = self._examine(fit, index, seen, odd)
        self._covered, self._cover_colours = odd, seen[odd][:: int(odd.sum()) // 200 + 1]
        unseen = odd | barred | ~shown
        self._unseen_since[unseen & (self._unseen_since < 0)] = index
        self._unseen_since[~unseen] = -1
        fresh = ~unseen & np.isnan(self._tints[:, 0])
        self._tints[fresh] = seen[fresh] - self.colours[self._symbols[fresh]]
        self._damage = self._damage or self.growth.read(view, index, self.colours)

    def damage(self, last: View) -> Damage | None:
        """Once the clip has ended, which is when a covered cell counts."""
        if self._damage:
            return self._damage
        width, height = last.frame.size
        placed = last.placed(self.centres)
        from_corner = np.minimum(placed, (width, height) - placed) / (width, height)
        marked = self._covered & (from_corner < SETTINGS.watermark).all(axis=1)
        unseen = np.flatnonzero((self._unseen_since >= 0) & ~marked)
        if not unseen.size:
            assert self._patches is not None
            return self.growth.damage(last) or self._patches.damage(last, self.colours, self.drift)
        cell = int(unseen[self._unseen_since[unseen].argmin()])
        span = next(span for span in self._spans if cell < span.cells.stop)
        return Damage(
            "covered" if self._covered[cell] else "out of view",
            int(self._unseen_since[cell]),
            last.pixel(self.centres[cell]),
            span.panel.name,
            divmod(cell - span.cells.start, span.panel.grid.shape[1]),
        )

    def _follow_colours(self, view: View, seen: Array, shown: Array) -> None:
        found = np.vstack([class_colours(seen[shown], self._symbols[shown]), self._page(view)])
        counts = np.append(np.bincount(self._symbols[shown], minlength=PAGE), 8)
        there = ~np.isnan(found[:, 0])
        self.drift = fit_drift(self._drawn[there], found[there], counts[there])
        colours = drifted(self._drawn, self.drift)
        # A model or a codec may shade one colour on its own, but not as far as another.
        table = distances(np.nan_to_num(found), colours)
        slack = np.where(counts >= 6, SETTINGS.answer_colour, 0.6 * SETTINGS.same_colour)
        own = there & (table.diagonal() < slack) & (table.diagonal() <= table[:, :PAGE].min(axis=1))
        own[PAGE] = there[PAGE] and table[PAGE, PAGE] < SETTINGS.answer_colour
        shade = found - colours
        if self._shade is None:
            self._shade = np.zeros_like(colours)
        else:  # It does so gradually. A jump is a hand over most cells of that colour.
            own &= apart(shade, self._shade) < SETTINGS.exact_colour
        self._shade[own] = shade[own]
        self.colours = colours + self._shade

    def _page(self, view: View) -> Array:
        points = self.growth.points[view.shows(self.growth.points)]
        return middle(view.colours(points)) if len(points) else np.full(3, np.nan)

    def _odd(self, view: View, seen: Array, cells: slice) -> Array:
        """The cells that do not show their colour."""
        pitch = self._sheet.pitch * float(view.scale.min())
        weight, symbols = weights(pitch), self._symbols[cells]
        off = apart(seen, self.colours[symbols], weight)
        bleed = _BLEED * min(1.0, max(0.0, (SETTINGS.fine_pitch - pitch) / 5))
        odd: Array = off > SETTINGS.same_colour + bleed * self._contrast[cells]
        doubtful = np.flatnonzero(~odd & (off > 0.4 * SETTINGS.same_colour))
        nearest = distances(seen[doubtful], self.colours[:PAGE], weight).min(axis=1)
        odd[doubtful] = nearest < (0.4 if bleed else 0.6) * off[doubtful]
        # A small cell keeps little of a new colour, but far more than it ever had of it.
        usual = self.colours[symbols[doubtful]] + self._tints[cells][doubtful]
        jumped = apart(seen[doubtful], usual) > SETTINGS.answer_colour
        odd[doubtful] |= jumped & (nearest < 0.9 * off[doubtful])
        return odd

    def _behind_bars(self, view: View, odd: Array) -> Array:
        """Cells that the camera has moved under the padding, which is flat out to the edge."""
        barred = np.zeros(len(odd), bool)
        assert self._stage is not None
        if not odd.any():
            return barred
        placed = view.placed(self.centres)
        frame, reach = View(view.frame), view.inner(self.pitches) * view.scale
        for side, limit in enumerate(self._stage):
            axis = side % 2
            past = np.flatnonzero(odd & ((placed[:, axis] > limit) == (side >= 2)))
            if past.size:
                points = np.repeat(placed[past, None], 6, axis=1)
                edge = view.frame.size[axis] * (side >= 2)
                # From the outer part of the cell, as a bar may cover only that.
                start = placed[past, axis] + reach[past, axis] * (1 if side >= 2 else -1)
                points[..., axis] = np.linspace(start, edge, 6, axis=1)
                gaps = apart(frame.colours(points), frame.colours(points[:, -1:]))
                barred[past] |= (gaps < SETTINGS.same_colour).all(axis=1)
        return barred

    def _examine(self, fit: Fit, index: int, seen: Array, odd: Array) -> Damage | None:
        """Clears from `odd` the cells of a panel that has only shifted a little."""
        if fit.agreement < SETTINGS.gone:
            return Damage("gone", index, fit.view.pixel(self.centres[odd].mean(axis=0)))
        for span in self._spans:
            panel, cells, view = span.panel, span.cells, fit.view
            if odd[cells].sum() > 1:
                nudged = Borders([panel], self.colours).fit(view).view
                again = nudged.cell_colours(self.centres[cells], panel.pitch)
                if not (self._odd(nudged, again, cells) & odd[cells]).any():
                    odd[cells] = False
            if not odd[cells].any():
                continue
            shape = panel.grid.shape
            wrong, earlier = odd[cells].reshape(shape), self._cover(span)
            colours = seen[cells].reshape(*shape, 3)
            paint = repainted(view, panel, colours, wrong, self.colours, earlier)
            assert self._surroundings is not None
            if not paint.any() and self._surroundings.is_spoilt(view, panel, wrong, self.drift):
                paint = wrong
            if paint.any() and not is_veiled(colours, panel.grid, wrong, self.colours):
                row, column = np.argwhere(paint)[0].tolist()
                place = view.pixel(self.centres[cells][row * shape[1] + column])
                return Damage("changed", index, place, panel.name, (row, column))
        return None

    def _cover(self, span: _Span) -> Cover:
        covered = self._covered[span.cells].reshape(span.panel.grid.shape).astype(np.uint8)
        reach = round(_COVER_REACH * max(self._sheet.size) / span.panel.pitch.min())
        return Cover(grow(covered, reach) > 0, self._cover_colours)


def _contrast(grid: Array, sheet: Sheet) -> Array:
    """Tones between each cell and the mean of the four around it."""
    colours = np.empty((*np.add(grid.shape, 2), 3), np.float32)
    colours[:] = sheet.page
    colours[1:-1, 1:-1] = sheet.palette[grid]
    around = colours[:-2, 1:-1] + colours[2:, 1:-1] + colours[1:-1, :-2] + colours[1:-1, 2:]
    return apart(colours[1:-1, 1:-1], around / 4)
