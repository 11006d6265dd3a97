"""One picture of a board, laid out into lines that are read only when asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..ocr.interface import TextEngine
from ..raster import Array, Rect, grow
from .ink import (
    Glyph,
    box_around,
    contrast_of,
    glyphs_in,
    ink_of,
    mask_of,
    overlap,
    shrunk,
    without_ruling,
)
from .joins import with_exponents_parted, with_signs
from .marks import is_struck, struck_in, take_rings
from .rows import Row, rows_of
from .settings import SETTINGS
from .stacks import glyphs_of, stacked
from .strip import read_line

_DETECTED_HEIGHT = 11
"""Pixels. The detector finds writing of this height, and its cost goes with the area."""
_MOST_GLYPHS = 4000
"""A picture with more is texture, of which only the largest marks are tried."""


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    confidences: tuple[float, ...]
    struck: bool = False


class Page:
    def __init__(self, luma: Array, engine: TextEngine) -> None:
        self.luma, self._engine = luma, engine
        self.contrast = without_ruling(contrast_of(luma))
        glyphs = sorted(glyphs_in(ink_of(self.contrast)), key=lambda glyph: -glyph.area)
        glyphs = take_rings(self._strong(glyphs[:_MOST_GLYPHS]))
        glyphs = with_signs([glyph for glyph in glyphs if not self._is_figure(glyph)])
        self.rows = rows_of(stacked(with_exponents_parted(glyphs)))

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

    def _is_figure(self, glyph: Glyph) -> bool:
        height, width = self.luma.shape
        sparse = glyph.area < 0.08 * glyph.width * glyph.height and glyph.height > 0.2 * height
        edge = glyph.height > max(0.1 * height, 8 * glyph.width)
        sparse = sparse and not is_struck(glyph)
        return sparse or edge or glyph.height > 0.75 * height or glyph.width > 0.92 * width

    def written(self, rows: Sequence[Row]) -> list[Row]:
        """Those that are writing, and not the edges and highlights of things.

        The detector misses lone digits, so it is asked only where the ground leaves a doubt.
        """
        roughness = {row: self._roughness(row) for row in rows}
        # A mark or two on a rough ground is a highlight, however much it looks like a digit.
        rows = [r for r in rows if len(r.glyphs) > 2 or roughness[r] < 2 * SETTINGS.bare_ground]
        doubtful = [r for r in rows if roughness[r] > SETTINGS.bare_ground or self._is_slight(r)]
        if not doubtful:
            return list(rows)
        height = float(np.percentile([row.height for row in doubtful], 30))
        area = box_around(row.box for row in doubtful).grown(round(2 * height), Rect.of(self.luma))
        scale = min(1.0, _DETECTED_HEIGHT / height)
        picture = cv2.cvtColor(shrunk(self.luma[area.at], scale), cv2.COLOR_GRAY2RGB)
        text = np.zeros_like(self.luma)
        for corners in self._engine.detect(np.asarray(picture)):
            cv2.fillConvexPoly(text, np.rint(corners / scale + area[:2]).astype(np.int32), (255,))
        return [
            row
            for row in rows
            if row not in doubtful
            or np.mean(text[row.box.at][mask_of(row.glyphs, row.box) > 0] > 0) > 0.4
        ]

    def _roughness(self, row: Row) -> float:
        """How much the ground around it varies, as a share of its ink's strength."""
        box = row.box.grown(max(3, round(0.4 * row.height)), Rect.of(self.luma))
        ink = self.contrast[box.at]
        strength = int(self.contrast[row.box.at].max())
        ground = self.luma[box.at][grow(ink, 2) < 0.4 * strength]
        return float(np.ptp(np.percentile(ground, (2, 98)))) / strength if ground.size else 1.0

    def _is_slight(self, row: Row) -> bool:
        faint = self.contrast[row.box.at].max() < 2 * SETTINGS.least_ink
        return bool(faint) or row.height < 1.5 * SETTINGS.least_height

    def _is_character(self, glyph: Glyph, row: Row) -> bool:
        """Some signs and letters have a bar of their own, and a 2, a 4 or an 8 a diagonal."""
        if glyph.width > 2.2 * glyph.height:
            return False
        text = read_line([replace(glyph, ring=0)], self.contrast, self._engine)
        confidence = min(text.confidences, default=0)
        if not any(character.isdigit() for character in text.text):
            small = glyph.height < 0.85 * row.height
            return small or (len(text.text) == 1 and confidence > SETTINGS.doubt)
        widths = [other.width for other in row.glyphs if other.height > 0.6 * row.height]
        usual = max(0.95 * glyph.height, 1.35 * np.percentile(widths, 70))
        return confidence >= SETTINGS.clean_digit and glyph.width < usual * len(text.text) ** 0.5

    def read(self, row: Row, overdrawn: Sequence[Glyph] = ()) -> Line:
        """`overdrawn` are glyphs that a clip has shown being struck out."""
        text = read_line(row.units, self.contrast, self._engine)
        struck = [
            glyph
            for glyph in struck_in(row.glyphs, row.height)
            if not self._is_character(glyph, row)
        ]
        if not (struck := [*struck, *overdrawn]):
            return Line(text.text, text.confidences)
        kept = [
            unit for unit in row.units if not any(overlap(unit.box, g.box) > 0.3 for g in struck)
        ]
        end = max(glyph.box.right for glyph in struck)
        if not any(g.box.left >= end and g.height > 0.6 * row.height for g in glyphs_of(kept)):
            return Line(text.text, text.confidences, struck=True)
        # A correction follows on the same line.
        text = read_line(kept, self.contrast, self._engine)
        return Line(text.text, text.confidences)
