"""One picture of a board, laid out into lines that are read only when asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from ..ocr.interface import Text, TextEngine
from ..raster import Array, grow
from .closeups import closeups, is_panel
from .columns import column_sums
from .ink import (
    Glyph,
    contrast_of,
    glyphs_in,
    ink_of,
    overlap,
    without_ruling,
)
from .joins import with_exponents_parted, with_signs
from .rings import take_rings
from .rows import Row, in_reading_order, rows_of
from .settings import SETTINGS
from .stacks import glyphs_of, stacked
from .strikes import is_struck, stands_apart, sticks_out, struck_in
from .strip import read_line
from .surround import may_go_on, writing_among

_MOST_GLYPHS = 4000
"""A picture with more is texture, of which only the largest marks are tried."""


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    confidences: tuple[float, ...]
    struck: bool = False


def _figures(text: Text) -> int:
    return sum(character.isdigit() for character in text.text)


class Page:
    def __init__(self, luma: Array, engine: TextEngine, *, is_closeup: bool = False) -> None:
        self.luma, self._engine = luma, engine
        self.contrast = without_ruling(contrast_of(luma))
        glyphs = sorted(glyphs_in(ink_of(self.contrast)), key=lambda glyph: -glyph.area)
        marks = self._strong(glyphs[:_MOST_GLYPHS])
        strong = set(marks)
        self._pale = [g for g in glyphs[:_MOST_GLYPHS] if g.area > 12 and g not in strong]
        """Too faint beside their neighbours to be read, and yet not to be passed over."""
        glyphs = take_rings(marks)
        heights = [glyph.height for glyph in glyphs if glyph.height >= SETTINGS.least_height]
        usual = float(np.median(heights)) if len(heights) > 15 else len(luma)
        glyphs = with_signs([glyph for glyph in glyphs if not self._is_figure(glyph, usual)])
        self.rows = rows_of(stacked(with_exponents_parted(glyphs)))
        self.ready: dict[Row, Line] = {}
        """Rows that had to be read to be found: close-ups, and sums in columns."""
        if not is_closeup:
            self._add_closeups(marks)
            self._join_columns()

    def _join_columns(self) -> None:
        read = partial(read_line, contrast=self.contrast, engine=self._engine)
        for above, row, text in list(column_sums(self.rows, read)):
            row.keep([*above.units, *row.units])
            self.rows = [other for other in self.rows if other is not above]
            self.ready[row] = Line(text.text, text.confidences)

    def _strong(self, glyphs: Sequence[Glyph]) -> list[Glyph]:
        """Ringing and smudges beside real ink are far fainter than it."""
        nearby = grow(self.contrast, max(self.luma.shape) // 60)
        return [
            glyph
            for glyph in glyphs
            if (peak := int(cv2.bitwise_and(self.contrast[glyph.box.at], glyph.mask).max()))
            >= max(SETTINGS.least_ink, 0.33 * int(nearby[glyph.box.at].max()))
            and (glyph.area > 3 or peak > 1.5 * SETTINGS.least_ink)
        ]

    def _is_figure(self, glyph: Glyph, usual: float) -> bool:
        """A drawing, a panel or the edge of something. `usual` is the page's character height."""
        height, width = self.luma.shape
        if glyph.height > 0.75 * height or glyph.width > 0.92 * width or is_panel(glyph):
            return True
        if glyph.height < min(0.1 * height, 4.5 * usual):
            return False
        large = glyph.height > min(0.2 * height, 4.5 * usual)
        wiry = glyph.area < 0.08 * glyph.width * glyph.height or glyph.stroke < 0.04 * glyph.height
        return glyph.height > 8 * glyph.width or (large and wiry and not is_struck(glyph))

    def _add_closeups(self, marks: Sequence[Glyph]) -> None:
        for box, picture in list(closeups(self.luma, marks, self._engine)):
            page = Page(picture, self._engine, is_closeup=True)
            widest = max(page.rows, key=lambda row: row.box.size[0], default=None)
            line = page.read(widest) if widest else Line("", ())
            if line.text and np.mean(line.confidences) >= SETTINGS.sure:
                mask = np.full(box.size[::-1], 255, np.uint8)
                row = Row([Glyph(box, mask, mask.size)], box)
                self.rows = [other for other in self.rows if overlap(other.box, box) < 0.7]
                self.rows = in_reading_order([*self.rows, row])
                self.ready[row] = line

    def written(self, rows: Sequence[Row]) -> list[Row]:
        """Those that are writing."""
        inked = [row for row in rows if row not in self.ready]
        found = writing_among(inked, self.luma, self.contrast, self._engine)
        return [row for row in rows if row in found or row in self.ready]

    def _is_character(self, glyph: Glyph, row: Row, line: Text) -> bool:
        """Some signs and letters have a bar of their own, and a 2, a 4 or an 8 a diagonal."""
        if glyph.width > 2.2 * glyph.height:
            return False
        alone = read_line([replace(glyph, ring=0)], self.contrast, self._engine)
        if _figures(alone):
            clean = min(alone.confidences) >= SETTINGS.clean_digit
            if len(alone.text) > 1:
                usual = len(alone.text) == 2 and glyph.height < 1.15 * row.height
                return clean and usual and not sticks_out(glyph)
            return clean and (alone.text == "4" or not sticks_out(glyph))
        # A struck digit may be read as a digit only in company.
        rest = [unit for unit in row.units if glyph not in glyphs_of([unit])]
        if _figures(read_line(rest, self.contrast, self._engine)) < _figures(line):
            return False
        return len(alone.text) <= 1

    def _with_open_ends(self, text: Text, row: Row) -> tuple[float, ...]:
        """Half of a number is another number, so a line that may go on ends in doubt."""
        confidences = list(text.confidences)
        around = [r for r in self.rows if r is not row and r.box.gap(row.box) < row.height]
        others = [*self._pale, *(glyph for other in around for glyph in other.glyphs)]
        figures = [index for index, character in enumerate(text.text) if character.isdigit()]
        for side, index in ((-1, figures[0]), (1, figures[-1])) if figures else ():
            rest = text.text[:index] if side < 0 else text.text[index + 1 :]
            if not rest.strip("} ") and may_go_on(row, side, self.luma, self.contrast, others):
                confidences[index] = min(confidences[index], SETTINGS.doubt)
        return tuple(confidences)

    def read(self, row: Row, overdrawn: Sequence[Glyph] = ()) -> Line:
        """`overdrawn` are glyphs that a clip has shown being struck out."""
        if row in self.ready:
            return self.ready[row]
        text = read_line(row.units, self.contrast, self._engine)
        suspects = struck_in(row.glyphs, row.height)
        others = [glyph for glyph in row.glyphs if glyph not in (*suspects, *overdrawn)]
        struck = [
            glyph
            for glyph in (*overdrawn, *suspects)
            if stands_apart(glyph, others, row.height)
            and (glyph in overdrawn or not self._is_character(glyph, row, text))
        ]
        if not struck:
            return Line(text.text, self._with_open_ends(text, row))
        kept = [
            unit for unit in row.units if not any(overlap(unit.box, g.box) > 0.3 for g in struck)
        ]
        end = max(glyph.box.right for glyph in struck)
        if not any(g.box.left >= end and g.height > 0.6 * row.height for g in glyphs_of(kept)):
            return Line(text.text, text.confidences, struck=True)
        # A correction follows on the same line.
        text = read_line(kept, self.contrast, self._engine)
        return Line(text.text, text.confidences)
