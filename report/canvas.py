"""Drawing on a picture in its own pixel coordinates, smoothly and at a size fit to be shown."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..core.media.frame import Pixels

Point = Sequence[float]
Colour = tuple[int, int, int]

WHITE: Final = (255, 255, 255)
_INK: Final = (24, 28, 36)
_FAINT_TEXT: Final = (205, 211, 222)
_LONG_SIDES: Final = (960, 1920)
"""Smaller pictures are enlarged and larger ones reduced, so that captions look alike."""
_LEAST_WIDTH: Final = 720
_SUBPIXEL_BITS: Final = 4


class Canvas:
    """Positions and lengths are given in the pixels of the original picture."""

    def __init__(self, rgb: Pixels) -> None:
        height, width = rgb.shape[:2]
        long_side = max(height, width)
        self._scale = min(max(long_side, _LONG_SIDES[0]), _LONG_SIDES[1]) / long_side
        size = max(1, round(width * self._scale)), max(1, round(height * self._scale))
        method = cv2.INTER_AREA if self._scale < 1 else cv2.INTER_LINEAR
        self._pixels = cv2.resize(np.ascontiguousarray(rgb), size, interpolation=method)
        self.unit = math.sqrt(height * width) / 100
        """A length that looks the same on any picture: a hundredth of its side."""

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """The white casing keeps it visible on any background."""
        if len(points) > 1:
            corners = [np.array([self._fixed(point) for point in points], np.int32)]
            for ink, thickness in self._cased(colour, width):
                cv2.polylines(
                    self._pixels, corners, False, ink, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
                )

    def trail(
        self, points: Sequence[Point], colour: Colour, width: float, leap: float | None
    ) -> None:
        """A line that is dotted across any step longer than `leap`."""
        begin = 0
        for end, (one, other) in enumerate(pairwise(points), start=1):
            if leap is not None and (gap := math.dist(one, other)) > leap:
                self.line(points[begin:end], colour, width)
                for spot in np.linspace(one, other, max(2, round(gap / (2.5 * width)))):
                    self.dot(spot, width / 2, colour)
                begin = end
        self.line(points[begin:], colour, width)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float) -> None:
        for ink, thickness in self._cased(colour, width):
            self._circle(centre, radius, ink, thickness)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self._circle(centre, radius * 1.35, WHITE, cv2.FILLED)
        self._circle(centre, radius, colour, cv2.FILLED)

    def captioned(self, badge: str, colour: Colour, title: str, details: Sequence[str]) -> Pixels:
        """The picture above a caption, which so covers none of it."""
        height, picture_width = self._pixels.shape[:2]
        width = max(picture_width, _LEAST_WIDTH)
        em = round(math.sqrt(width * max(height, _LEAST_WIDTH)) / 40)
        large, small = ImageFont.load_default(em * 1.2), ImageFont.load_default(em * 0.9)
        badge_right = 2 * em + large.getlength(badge)
        titles = _wrap(title, large, width - badge_right - 2 * em)
        lines = [line for text in details for line in _wrap(text, small, width - 2 * em)]
        details_top = height + em * (1.2 + 1.7 * len(titles))
        page = Image.new("RGB", (width, round(details_top + em * (1.3 * len(lines) + 0.6))), _INK)
        page.paste(Image.fromarray(self._pixels), ((width - picture_width) // 2, 0))
        draw = ImageDraw.Draw(page)
        middle = height + 1.6 * em
        box = (em, middle - 0.85 * em, badge_right, middle + 0.85 * em)
        draw.rounded_rectangle(box, em // 4, colour)
        draw.text((1.5 * em, middle), badge, WHITE, large, anchor="lm")
        for row, line in enumerate(titles):
            draw.text((badge_right + 0.7 * em, middle + 1.7 * em * row), line, WHITE, large, "lm")
        for row, line in enumerate(lines):
            draw.text((em, details_top + 1.3 * em * row), line, _FAINT_TEXT, small)
        return np.asarray(page)

    def _fixed(self, point: Point) -> tuple[int, int]:
        factor = self._scale * (1 << _SUBPIXEL_BITS)
        return round(point[0] * factor), round(point[1] * factor)

    def _cased(self, colour: Colour, width: float) -> list[tuple[Colour, int]]:
        core = max(2, round(width * self._scale))
        return [(WHITE, core + max(2, core * 2 // 3)), (colour, core)]

    def _circle(self, centre: Point, radius: float, colour: Colour, thickness: int) -> None:
        size, _ = self._fixed((radius, 0))
        cv2.circle(
            self._pixels, self._fixed(centre), size, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
        )


def _wrap(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, room: float) -> list[str]:
    lines = []
    while text:
        fits = next((n for n in range(1, len(text)) if font.getlength(text[: n + 1]) > room), None)
        if fits is None:
            return [*lines, text]
        cut = space if (space := text.rfind(" ", 0, fits + 1)) > 0 else fits
        lines.append(text[:cut])
        text = text[cut:].lstrip()
    return lines
