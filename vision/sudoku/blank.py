"""Follows one blank through a clip: what was written in it, and what it holds at the end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ...core.media import Pixels
from ...core.sudoku import EMPTY, ILLEGIBLE
from ...core.sudoku_grid import Cell
from ..ocr.interface import Digit
from ..raster import Array, Rect, area_of, hull, pieces, shared
from .look import Look, look_at, ring_of
from .prints import print_of
from .second_look import second_look
from .sightings import Witness
from .stirring import contrast_of
from .symbols import Ending, Step

MIDDLE = 0.3
"""Of a cell, from its edge. A thing that comes further in may hide an entry."""
THICKEST_STROKE = 0.15
"""Of a cell. A marker pen writes about this wide."""
SPECK = 2.5
"""Times a codec's noise. What is this faint and no digit is left over from an erasure."""
OPENING = 16
"""Frames. A clip as short as this is a few stills, each of which counts as settled."""
_UNREAD = Digit(ILLEGIBLE, 0.0)


@dataclass(slots=True)
class Spell:
    """A run of frames in which a cell looked the same."""

    crop: Pixels
    began: int
    """The first frame of the changes that led to it."""
    first: int
    last: int | None = None
    read: Digit | None = None


class Blank:
    def __init__(self, cell: Cell, paper: Array | None, witness: Witness) -> None:
        self.cell, self._paper, self._witness = cell, paper, witness
        self.spells: list[Spell] = []

    def see(self, crop: Pixels | None, frame: int) -> None:
        """None for a cell that is out of view."""
        began = frame
        if self.spells and (latest := self.spells[-1]).last is None:
            latest.last = frame - 1
            if frame - latest.first < self._witness.settings.settled and frame > OPENING:
                began = self.spells.pop().began
        if crop is not None:
            self.spells.append(Spell(crop, began, frame))

    def refresh(self, crop: Pixels) -> None:
        """The final grid is read from the last frame, and not from when a cell last changed."""
        if self.spells and self.spells[-1].last is None:
            self.spells[-1].crop = crop

    def forget_repeats(self) -> None:
        """Of many spells that read alike, the first and the last few say all that there is."""

        def value(spell: Spell) -> int | None:
            return None if spell.read is None else spell.read.value

        runs = (list(run) for _, run in groupby(self.spells, value))
        self.spells = [spell for run in runs for spell in run[:3] + run[3:][-3:]]

    def steps(self, frames: int) -> list[Step]:
        least = 1 if frames <= OPENING else self._witness.settings.settled
        steps, held, began = [], EMPTY, None
        for spell in self.spells:
            read, began = spell.read, spell.began if began is None else began
            if read is None or (spell.last is not None and spell.last - spell.first + 1 < least):
                continue
            is_clear = read.value == EMPTY or self._witness.is_sure(read)
            if is_clear and read.value != held and (not held or self._is_open(spell.crop)):
                steps.append(Step(self.cell, read.value, began, spell.first))
                held = read.value
            began = None if is_clear else began
        return steps

    def ending(self, is_ruled: Callable[[], bool], close_up: Callable[[], Pixels]) -> Ending:
        witness = self._witness
        if not self.spells or (last := self.spells[-1]).last is not None:
            return self._as_last_shown()
        read = last.read
        assert read is not None
        if witness.is_sure(read) and _has_clear_rim(last.crop, witness.settings.noise):
            return Ending(read.value)
        look = self._look(last.crop, is_ruled)
        if self._is_intruded(look, read):
            return self._under_cover(last, read, is_ruled)
        if read.value == ILLEGIBLE and contrast_of(last.crop) < SPECK * witness.settings.noise:
            return Ending(EMPTY)
        if read.value != EMPTY and not witness.is_sure(read):
            read = self._read_closely(read, self._look(close_up(), is_ruled))
        if read.value == ILLEGIBLE and (covered := self._under_pointer(last, read, is_ruled)):
            return covered
        is_unsure = read.value == ILLEGIBLE and read.confidence < witness.settings.sure
        return Ending(read.value, is_unsure)

    def _read_closely(self, first: Digit, look: Look) -> Digit:
        """At the frame's own resolution, and without pencil marks or a pointer in a corner."""
        witness, crops = self._witness, [look.crop]
        if (main := print_of(look)) is not None:
            others = [part for part in pieces(look.ink) if not main.ink[part.box.at].any()]
            mask = np.zeros_like(look.ink)
            for part in others:
                level = min(part.box.bottom, main.box.bottom) - max(part.box.top, main.box.top)
                if level < 0.5 * main.box.size[1] or look.reaches_edge(part.box):
                    part.paste(mask)
            if area_of(mask) and not witness.digit_among(others, look, main):
                crops.append(look.without(mask))
        named = [read for read in (first, *witness.reader.read_cells(crops)) if read.value > EMPTY]
        if len({read.value for read in named}) > 1:
            return _UNREAD
        best = max(named, key=lambda read: read.confidence, default=first)
        return second_look(crops[-1], best, witness.reader)

    def _is_intruded(self, look: Look, read: Digit) -> bool:
        """Whether something that reaches in from outside lies where an entry would."""
        edge = round(MIDDLE * len(look.ink))
        middle = Rect(edge, edge, len(look.ink) - edge, len(look.ink) - edge)
        is_sure, parts = self._witness.is_sure(read), list(pieces(look.ink))
        outside = np.zeros_like(look.ink)
        for part in parts:
            if look.reaches_edge(part.box):
                part.paste(outside)
        if shared(look.solid[middle.at], outside[middle.at]):
            is_fill = look.solid[middle.grown(edge // 2, look.inner).at].all()
            return not (is_sure and is_fill)
        if is_sure or len(parts) > self._witness.settings.most_strokes:
            return False
        return read.value == ILLEGIBLE and bool(hull(outside)[middle.at].any())

    def _under_cover(self, last: Spell, read: Digit, is_ruled: Callable[[], bool]) -> Ending:
        witness, shown = self._witness, self._last_open()
        if shown is None or shown.read is None or shown.read.value <= EMPTY:
            # Written under the pen and never seen whole: only a sure reading will do.
            if witness.is_sure(read) and self._stands_clear(self._look(last.crop, is_ruled)):
                return Ending(read.value)
            return self._as_last_shown()
        value, old = shown.read.value, print_of(self._look(shown.crop))
        if old is None or (read.value == value and witness.is_sure(read)):
            return Ending(value) if old else self._as_last_shown()
        sighting = witness.sight(value, old, last.crop, read, is_ruled)
        if sighting.state == "changed":
            return Ending(sighting.digit or ILLEGIBLE, is_unsure=sighting.digit is None)
        if sighting.shown >= witness.settings.mostly_shown and sighting.digit is None:
            return Ending(value)
        return self._as_last_shown()

    def _under_pointer(
        self, last: Spell, read: Digit, is_ruled: Callable[[], bool]
    ) -> Ending | None:
        """A small thing may have come to rest on an entry, without reaching the lines."""
        witness = self._witness
        clear = (s for s in reversed(self.spells) if s.read and s.read.value != ILLEGIBLE)
        shown = next(clear, None)
        if shown is None or shown.read is None or not witness.is_sure(shown.read):
            return None
        if (old := print_of(self._look(shown.crop))) is None:
            return None
        sighting = witness.sight(shown.read.value, old, last.crop, read, is_ruled)
        if sighting.state == "changed" or not (sighting.like_thing or sighting.shown > 0.5):
            return None
        return Ending(shown.read.value, is_hidden=True, last_shown=shown.last)

    def _stands_clear(self, look: Look) -> bool:
        main = print_of(look)
        return main is not None and not look.solid[main.box.grown(2, look.inner).at].any()

    def _as_last_shown(self) -> Ending:
        shown = self._last_open()
        if shown is None or shown.read is None:
            return Ending(ILLEGIBLE, is_unsure=True, is_hidden=True)
        value = shown.read.value
        return Ending(value, value == ILLEGIBLE, is_hidden=True, last_shown=shown.last)

    def _last_open(self) -> Spell | None:
        ended = (spell for spell in reversed(self.spells) if spell.last is not None)
        return next((s for s in ended if s.read and self._is_open(s.crop, s.read)), None)

    def _is_open(self, crop: Pixels, read: Digit = _UNREAD) -> bool:
        return not self._is_intruded(self._look(crop, lambda: False), read)

    def _look(self, crop: Pixels, is_ruled: Callable[[], bool] = lambda: True) -> Look:
        stroke = THICKEST_STROKE * len(crop)
        settings = self._witness.settings
        return look_at(crop, settings, known=self._paper, stroke=stroke, is_ruled=is_ruled)


def _has_clear_rim(crop: Pixels, noise: int) -> bool:
    """Nothing reaches in from outside, which takes no more than a ring of pixels to see."""
    return int(np.ptp(ring_of(crop, 0.08), axis=0).max()) <= 2 * noise
