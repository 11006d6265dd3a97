"""Rectangles of a picture that might be grids, whatever the colours of its page and lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array, drop_thin, grow
from .sheet import Area

_LEVELS = (40, 12)
"""Tones of a step that make an edge: above any codec's ringing, and down to a faint line."""
_REACHES = (0, 2, 4)
"""Pixels over which edges are joined, for lines in the colour of the page and for dashes."""
_MARGIN = 8
_LEAST_SIDE = 5
_MOST = 120
"""Of the largest shapes, for each way of looking."""


@dataclass(frozen=True)
class Box:
    area: Area
    outline: float
    """Share of its least complete side along which an edge runs."""


def find_boxes(rgb: Array, page: Array) -> list[Box]:
    """`page` is RGB. It is laid around the picture, so that a grid at its edge has an outline."""
    margins = _MARGIN, _MARGIN, _MARGIN, _MARGIN
    padded = cv2.copyMakeBorder(rgb, *margins, cv2.BORDER_CONSTANT, value=page.tolist())
    luma = cv2.cvtColor(padded, cv2.COLOR_RGB2GRAY)
    square = np.ones((3, 3), np.uint8)
    red, green, blue = cv2.split(cv2.morphologyEx(padded, cv2.MORPH_GRADIENT, square))
    # Colour is coarser and noisier than luma, so it counts for less.
    colour = cv2.max(red, cv2.max(green, blue)) // 3
    steps = cv2.max(cv2.morphologyEx(luma, cv2.MORPH_GRADIENT, square), colour)
    faint = (steps > _LEVELS[-1]).astype(np.uint8)
    found: dict[tuple[int, ...], Box] = {}
    for level in _LEVELS:
        edges = (steps > level).astype(np.uint8)
        for reach in _REACHES:
            kernel = np.ones((2 * reach + 1,) * 2, np.uint8)
            for box in _shapes(cv2.morphologyEx(edges, cv2.MORPH_CLOSE, kernel)):
                if box not in found:
                    area = Area(*(float(side - _MARGIN) for side in box)).grown(-1)
                    found[box] = Box(area, _outline(faint, box))
    boxes: list[Box] = []
    sides = np.empty((0, 4))
    for candidate in sorted(found.values(), key=lambda box: -box.area.surface):
        if not (np.abs(sides - candidate.area).max(axis=1) <= 1).any():
            boxes.append(candidate)
            sides = np.vstack([sides, candidate.area])
    return boxes


def _shapes(edges: Array) -> Iterator[tuple[int, int, int, int]]:
    outlines, nesting = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [
        (cv2.boundingRect(outline), outline)
        for outline, links in zip(outlines, nesting[0] if outlines else (), strict=True)
        if links[3] < 0
    ]
    outer.sort(key=lambda shape: -shape[0][2] * shape[0][3])
    for (x, y, width, height), outline in outer[:_MOST]:
        if min(width, height) < _LEAST_SIDE + 2:
            continue
        filled = np.zeros((height + 2, width + 2), np.uint8)
        cv2.drawContours(filled, [outline], 0, (1,), cv2.FILLED, offset=(1 - x, 1 - y))
        yield x, y, x + width, y + height
        if filled.sum() > 0.98 * width * height:
            continue
        # An arrow or a label may touch a grid, or join it to the next.
        for radius in (0, 3, 8):
            count, labels, stats, _ = cv2.connectedComponentsWithStats(drop_thin(filled, radius))
            for label in range(1, min(count, 24)):
                left, top, across, down, _ = stats[label].tolist()
                part = labels[top : top + down, left : left + across] == label
                (first, last), (high, low) = _full(part.sum(axis=0)), _full(part.sum(axis=1))
                if min(last - first, low - high) >= _LEAST_SIDE + 2:
                    left, top = x - 1 + left, y - 1 + top
                    yield left + first, top + high, left + last, top + low


def _full(counts: Array) -> tuple[int, int]:
    full = np.flatnonzero(counts >= 0.6 * counts.max())
    return int(full[0]), int(full[-1]) + 1


def _outline(edges: Array, box: tuple[int, int, int, int]) -> float:
    left, top, right, bottom = box
    # A codec's ringing may have made the box a pixel or two too large.
    part = grow(edges[top:bottom, left:right], 1 if min(right - left, bottom - top) < 40 else 3)
    return float(min(side.mean() for side in (part[0], part[-1], part[:, 0], part[:, -1])))
