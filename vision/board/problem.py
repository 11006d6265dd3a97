"""Tells the problem's own print from what the model added."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property

import cv2
import numpy as np

from ..raster import Array, Rect, grow
from .ink import Glyph, mask_of, overlap
from .page import Page
from .rows import Row
from .settings import SETTINGS
from .stacks import glyphs_of

_LOOK_HEIGHT = 16
_TELLING = 8
"""Characters. A shorter line may equal some print by chance, so it must also lie in its place."""
_SENTENCE = 16
"""Letters."""


class Problem:
    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _read(self) -> list[tuple[Row, str]]:
        return [(row, self._page.read(row).text) for row in self._page.written(self._page.rows)]

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(text for _, text in self._read if text)

    def unexplained(self, page: Page) -> tuple[list[Row], Array]:
        """The rows that do not look like the print, and the 3x3 map from the puzzle to `page`."""
        pairs = [
            (given, row)
            for given in self._page.rows
            if len(given.glyphs) >= _TELLING
            for row in page.rows
            if len(row.glyphs) >= _TELLING / 2 and self._looks_alike(given, row, page)
        ]
        onto = self._placement(pairs, page)
        printed = [row for _, row in pairs] + [
            row
            for given in self._page.rows
            for row in page.rows
            if _in_place(given.box.mapped(onto[:2]), row) and self._looks_alike(given, row, page)
        ]
        return [row for row in page.rows if row not in printed], onto

    def _placement(self, pairs: Sequence[tuple[Row, Row]], page: Page) -> Array:
        (rows, columns), (height, width) = self._page.luma.shape, page.luma.shape
        onto = np.diag([width / columns, height / rows, 1.0])
        for axis in (0, 1) if pairs else ():
            before, after = (
                [pair[n].box[side] for pair in pairs for side in (axis, axis + 2)] for n in (0, 1)
            )
            scale, shift = np.polyfit(before, after, 1)
            # One line is too low to measure a stretch by, unless the stretch is plain.
            if axis and np.ptp(before) < rows / 5 and abs(scale / onto[0, 0] - 1) < 0.12:
                scale = onto[0, 0]
                shift = np.mean(after) - scale * np.mean(before)
            onto[axis, axis], onto[axis, 2] = scale, shift
        return onto

    def _looks_alike(self, given: Row, row: Row, page: Page) -> bool:
        shapes = [box.size[0] / box.size[1] for box in (given.box, row.box)]
        if not 0.5 < shapes[0] / shapes[1] < 2 or _is_ringed(row) != _is_ringed(given):
            return False
        size = max(_LOOK_HEIGHT, round(_LOOK_HEIGHT * shapes[0])), _LOOK_HEIGHT
        one, other = _look(given, self._page, size), _look(row, page, size)
        window = np.ones(_LOOK_HEIGHT)
        both, first, second = (
            np.convolve((a * b).sum(axis=0), window, "valid")
            for a, b in ((one, other), (one, one), (other, other))
        )
        blank = 0.05 * first.mean()
        return bool(((2 * both + blank) / (first + second + blank)).min() >= SETTINGS.same_look)

    def trim(self, row: Row, onto: Array) -> None:
        """Takes from the row any print that only happens to stand level with it, some way off."""
        parts = row.parts()
        back = np.linalg.inv(onto)[:2]
        added = [part for part in parts if not self._covers(glyphs_of(part), back)]
        if added and len(added) < len(parts):
            row.keep([unit for part in added for unit in part])

    def _covers(self, glyphs: Sequence[Glyph], back: Array) -> bool:
        printed = [glyph.box for row in self._page.rows for glyph in row.glyphs]
        return all(
            any(min(overlap(box, other), overlap(other, box)) > 0.5 for other in printed)
            for box in (glyph.box.mapped(back) for glyph in glyphs if not glyph.is_dash)
        ) and not all(glyph.is_dash or glyph.ring for glyph in glyphs)

    def says(self, text: str, row: Row, onto: Array) -> bool:
        """Whether a line that was read is the print, which a model may redraw with slips."""
        line = _bare(text)
        if not line:
            return False
        for given, printed in self._read:
            if line == _bare(printed) and _in_place(given.box.mapped(onto[:2]), row):
                return _is_ringed(given) or not _is_ringed(row)
        whole = _bare(" ".join(self.lines))
        if _is_ringed(row) or len(line) < _TELLING:
            return False
        if sum(character.isalpha() for character in line) < _SENTENCE:
            return any(line == _bare(printed) for printed in self.lines)
        blocks = SequenceMatcher(None, line, whole, autojunk=False).get_matching_blocks()
        runs = [block for block in blocks if block.size >= 3]
        if sum(block.size for block in runs) < SETTINGS.same_prose * len(line):
            return False
        # An answer may be written on after the question, or into a blank in it.
        return not re.search(r"\d", line[runs[-1].a + runs[-1].size :]) and not self._filled(line)

    def _filled(self, line: str) -> bool:
        """Whether it is a line of the print with one more number in it."""
        printed = {_bare(text) for text in self.lines}
        numbers = re.finditer(r"-?\d+", line)
        return any(line[: number.start()] + line[number.end() :] in printed for number in numbers)


def _bare(text: str) -> str:
    return re.sub(r"\\[a-z]+|[^\w=+\-]|_", "", text.lower())


def _is_ringed(row: Row) -> bool:
    return any(glyph.ring for glyph in row.glyphs)


def _in_place(expected: Rect, row: Row) -> bool:
    return expected.gap(row.box) < 0.5 * row.height


def _look(row: Row, page: Page, size: tuple[int, int]) -> Array:
    ink = page.contrast[row.box.at] & grow(mask_of(row.glyphs, row.box), 1)
    small = cv2.resize(ink.astype(np.float32), size, interpolation=cv2.INTER_AREA)
    look = cv2.GaussianBlur(small, (0, 0), 1.2, sigmaY=0.9)
    return np.asarray(look / max(1e-6, np.sqrt(np.mean(look**2))))
