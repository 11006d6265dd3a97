"""A line of writing in any font, character by character, with stacked fractions and exponents."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final

import cv2
import numpy as np
from PIL import Image, ImageDraw

from ...core.maze import Box
from ..dice import Dice
from ..lettering import typeface
from .ink import Mask

_TOKEN: Final = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}|\^\{([^{}]*)\}|(.)")
_SPARE_FONT: Final = "dejavu"
_DIGIT_HEIGHT: Final = 0.7
"""Of the size. Fonts differ widely in how much of their em they fill."""


@dataclass(frozen=True)
class Stroke:
    """One character, bar or ring, by its top left corner."""

    mask: Mask
    x: int
    y: int

    def moved(self, x: float, y: float) -> Stroke:
        return replace(self, x=self.x + round(x), y=self.y + round(y))


def bounds(strokes: list[Stroke]) -> Box:
    return (
        min(s.x for s in strokes),
        min(s.y for s in strokes),
        max(s.x + s.mask.shape[1] for s in strokes),
        max(s.y + s.mask.shape[0] for s in strokes),
    )


def can_write(text: str) -> bool:
    """Whether it holds no LaTeX beyond plain fractions and exponents."""
    return not set("\\{}^_&") & set(_TOKEN.sub(lambda m: "".join(m.groups("")), text))


@dataclass(frozen=True)
class Pen:
    font: str
    size: int
    jitter: float = 0
    """From 0 for print to 1 for a loose hand."""

    @property
    def thickness(self) -> int:
        return max(2, round(self.size / 16))

    def write(self, text: str, dice: Dice) -> tuple[list[Stroke], float]:
        """The strokes in the order written, from the start of the baseline, and the width."""
        strokes: list[Stroke] = []
        x = 0.0
        for top, bottom, exponent, character in _TOKEN.findall(text):
            if top:
                added, width = self._fraction(top, bottom, dice)
            elif exponent:
                raised, width = self._scaled(0.64).write(exponent, dice)
                added = [s.moved(0.04 * self.size, -0.45 * self.size) for s in raised]
                width += 0.06 * self.size
            else:
                added, width = self._character(character, dice)
            strokes += [stroke.moved(x, 0) for stroke in added]
            x += width
        return strokes, x

    def line(self, points: list[tuple[float, float]]) -> Stroke:
        path, spare = np.array(points), self.thickness // 2 + 2
        corner = np.floor(path.min(axis=0)).astype(int) - spare
        width, height = np.ceil(path.max(axis=0)).astype(int) + spare - corner
        mask = np.zeros((height * 3, width * 3), np.uint8)
        fine = ((path - corner) * 3).round().astype(np.int32)
        cv2.polylines(mask, [fine], False, (255,), 3 * self.thickness - 1)
        small = cv2.resize(mask, (int(width), int(height)), interpolation=cv2.INTER_AREA)
        return Stroke(np.asarray(small, np.uint8), int(corner[0]), int(corner[1]))

    def _scaled(self, factor: float) -> Pen:
        return replace(self, size=round(self.size * factor))

    def _fraction(self, top: str, bottom: str, dice: Dice) -> tuple[list[Stroke], float]:
        pen, size = self._scaled(0.88), self.size
        (above, upper), (below, lower) = pen.write(top, dice), pen.write(bottom, dice)
        width, axis = max(upper, lower) + 0.4 * size, -0.3 * size
        tilt = self.jitter * size * dice.uniform(-0.03, 0.03)
        return [
            *(s.moved((width - upper) / 2, axis - 0.2 * size) for s in above),
            self.line([(0.08 * size, axis - tilt), (width - 0.08 * size, axis + tilt)]),
            *(s.moved((width - lower) / 2, axis + 0.82 * size) for s in below),
        ], width

    def _character(self, character: str, dice: Dice) -> tuple[list[Stroke], float]:
        if character == " ":
            return [], self.size * (0.32 + self.jitter * dice.uniform(-0.03, 0.1))
        # A few fixed tilts keep the glyphs cacheable.
        tilt = round(self.jitter * dice.uniform(-2.4, 2.4)) * 3
        stroke, advance = _glyph(self.font, self.size, character, tilt)
        wobble = self.jitter * self.size
        rise, gap = wobble * dice.uniform(-0.04, 0.04), wobble * dice.uniform(0, 0.05)
        return [stroke.moved(0, rise)], advance + gap


@lru_cache(maxsize=8192)
def _glyph(font: str, size: int, character: str, tilt: int) -> tuple[Stroke, float]:
    face = typeface(font if _has(font, character) else _SPARE_FONT, 100)
    em = round(100 * size * _DIGIT_HEIGHT / -face.getbbox("8", anchor="ls")[1])
    face = typeface(font if _has(font, character) else _SPARE_FONT, em)
    advance, centre = face.getlength(character), 2 * size
    canvas = Image.new("L", (2 * centre, 2 * centre))
    origin = (centre - round(advance / 2), centre + size // 3)
    ImageDraw.Draw(canvas).text(origin, character, 255, face, anchor="ls")
    canvas = canvas.rotate(tilt, Image.Resampling.BICUBIC)
    box = canvas.getbbox() or (*origin, origin[0] + 1, origin[1] + 1)
    return Stroke(np.asarray(canvas.crop(box)), box[0] - origin[0], box[1] - origin[1]), advance


@lru_cache(maxsize=4096)
def _has(font: str, character: str) -> bool:
    face = typeface(font, 20)
    drawn, missing = (bytes(face.getmask(c)) for c in (character, "\uffff"))
    return any(drawn) and drawn != missing
