"""Outlines from STIX Two Math, which comes with ziamath, so no system font is ever used."""

from __future__ import annotations

import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Final

import numpy as np

from .shapes import Contour, Outline, Shape, TypesetError, side_by_side

_CURVE_TIMES: Final = np.linspace(0, 1, 7)[1:, None]
_SLANT: Final = 0.2
_BOLD_OFFSET: Final = 0.03
_outlines: dict[int, Outline] = {}


@cache
def font() -> Any:
    from ziamath.zmath import loadedfonts

    return loadedfonts["default"]


def outlines_of(glyph: Any) -> list[Outline]:
    """A tall bracket or a long arrow is assembled from overlapping parts, each filled alone."""
    if not hasattr(glyph, "offsets"):
        return [outline_of(glyph)]
    step = np.array((0, -1) if glyph.vert else (1, 0)) / font().info.layout.unitsperem
    return [
        tuple(contour + step * offset for contour in outline_of(part))
        for part, offset in zip(glyph.glyphs, glyph.offsets, strict=True)
    ]


def outline_of(glyph: Any) -> Outline:
    """Curves become short straight pieces."""
    if glyph.index == 0:
        raise TypesetError("a character that the font lacks")
    if glyph.index not in _outlines:
        _outlines[glyph.index] = _flattened(glyph.operators)
    return _outlines[glyph.index]


def letters(text: str, *, italic: bool = False, bold: bool = False) -> Shape:
    return side_by_side(_letter(c, italic, bold) for c in unicodedata.normalize("NFC", text))


@lru_cache(maxsize=2048)
def _letter(character: str, italic: bool, bold: bool) -> Shape:
    glyph, em = font().glyph(character), font().info.layout.unitsperem
    outline = outline_of(glyph)
    if italic:
        outline = tuple(contour @ np.array([[1, 0], [-_SLANT, 1]]) for contour in outline)
    strikes = (0.0, _BOLD_OFFSET) if bold else (0.0,)
    return Shape(
        tuple((outline, x, 0, 1) for x in strikes),
        glyph.advance() / em + strikes[-1],
        glyph.bbox.ymax / em,
        -glyph.bbox.ymin / em,
    )


def _flattened(operators: list[Any]) -> Outline:
    contours: list[list[Contour]] = []
    for operator in operators:
        points = np.array([(point.x, point.y) for point in operator.points()[0]], np.float64)
        if type(operator).__name__ == "Moveto":
            contours.append([points])
        elif len(points) == 1:
            contours[-1].append(points)
        else:
            hull = [contours[-1][-1][-1], *points]
            while len(hull) > 1:
                hull = [a + (b - a) * _CURVE_TIMES for a, b in pairwise(hull)]
            contours[-1].append(hull[0])
    em = font().info.layout.unitsperem
    return tuple(np.concatenate(contour) * (1 / em, -1 / em) for contour in contours)
