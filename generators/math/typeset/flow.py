"""Wrap words into lines, and shrink the print until it fits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final

from .shapes import Shape, TypesetError, placed

SPACE: Final = 0.3
_ASCENT: Final = 0.8
_DESCENT: Final = 0.25
_LEADING: Final = 0.25
_EDGE: Final = 0.15
"""Room for letters that lean out of their box."""


@dataclass
class Paragraph:
    words: list[Shape] = field(default_factory=list)
    """A line may break between any two."""
    centred: bool = False


def fit(
    paragraphs: Sequence[Paragraph], width: int, height: int, sizes: Iterable[int]
) -> tuple[Shape, int]:
    """The first of `sizes`, in pixels to the em, at which the text fits, and the text so set."""
    widest = max((word.width for p in paragraphs for word in p.words), default=0) + 2 * _EDGE
    for size in sizes:
        if widest * size <= width:
            shape = _wrapped(paragraphs, width / size - 2 * _EDGE)
            if shape.height * size <= height:
                return shape, size
    raise TypesetError("too long for the board")


def _wrapped(paragraphs: Sequence[Paragraph], width: float) -> Shape:
    rows: list[tuple[Shape, float, float]] = []
    y = 0.0
    for paragraph in paragraphs:
        for line in _lines(paragraph.words, width):
            y += max(line.ascent, _ASCENT)
            rows.append((line, _EDGE + (width - line.width) / 2 * paragraph.centred, y))
            y += max(line.descent, _DESCENT) + _LEADING
    block = placed(rows)
    return Shape(block.parts, min(block.width, width + _EDGE) + _EDGE * 0.99, 0, y - _LEADING)


def _lines(words: Sequence[Shape], width: float) -> list[Shape]:
    lines: list[list[tuple[Shape, float, float]]] = []
    x = 0.0
    for word in words:
        if not lines or x + word.width > width:
            lines.append([])
            x = 0.0
        lines[-1].append((word, x, 0))
        x += word.width + SPACE
    return [placed(line) for line in lines]
