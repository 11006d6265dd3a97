"""How many rows and columns a drawn grid has, from its pixels alone."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array
from .sheet import Area
from .view import View

MOST = 48
"""Cells a side that are still counted: enough to say how far too large an answer is."""
_LEAST_PITCH = 2.8
_LINE = 7.0
"""Tones, summed across a border and averaged along it, that make a line or a change of colour."""
_STRONG = 24.0
"""Tones from one pixel to the next but one that no codec's ringing reaches."""
_COARSE = 20
"""Pixels of pitch from which no line's blur reaches the middle of a cell."""
_OUTER_LINE = 2.5
"""Pixels that a grid seems too small by, if its lines have the colour of the page."""
_SQUARE = 0.13
"""How far a cell's proportions may be from those of the given cells, as a logarithm."""


@dataclass(frozen=True)
class Axis:
    """Indexed by the number of cells."""

    ruled: int | None
    """The count that has an edge at every border and none between."""
    leaks: Array
    """Cell sides' worth of strong edges that would run through the middle of cells."""


def measure(view: View, area: Area) -> tuple[Axis, Axis]:
    """Down, then across."""
    size = np.clip((area.size * view.scale).round(), 4, 900).astype(int)
    picture = view.picture(area, (int(size[0]), int(size[1])))
    return _axis(picture, 0), _axis(picture, 1)


def shapes(
    axes: tuple[Axis, Axis], area: Area, aspect: float, likely: list[tuple[int, int]]
) -> list[tuple[int, int]]:
    """Every size that fits, the likeliest first. `aspect` is a given cell's width over height."""
    down, across = axes
    fits = []
    if down.ruled and across.ruled:
        fits.append((down.ruled, across.ruled))
    rows, columns = np.indices((len(down.leaks), len(across.leaks)))[:, 1:, 1:]
    skew = np.abs(np.log(area.size[0] / columns / (area.size[1] / rows) / aspect))
    leak = down.leaks[1:, None] * columns + across.leaks[None, 1:] * rows
    allowed = skew < _SQUARE + min(0.2, _OUTER_LINE / area.size.min())
    for shape in likely:
        if shape[0] <= len(rows) and shape[1] <= rows.shape[1]:
            allowed[shape[0] - 1, shape[1] - 1] = True
    for axis, counts in ((down, rows), (across, columns)):
        if axis.ruled:
            allowed &= counts % axis.ruled == 0
    if not allowed.any():
        return fits or [(down.ruled or 1, across.ruled or 1)]
    # In pixels of a fixed length, so that fine and coarse lattices compare fairly.
    length = down.leaks[1:, None] * area.size[0] + across.leaks[None, 1:] * area.size[1]
    clean = allowed & ((leak < 0.3) | (length <= 1.15 * length[allowed].min()))
    order = np.argsort((rows * columns * (1 + 4 * skew))[clean], kind="stable")
    found = list(zip(rows[clean][order].tolist(), columns[clean][order].tolist(), strict=True))
    return list(dict.fromkeys([*fits, *found]))


def _axis(picture: Array, axis: int) -> Axis:
    length = picture.shape[axis]
    # A hundred or so lines across are as good as all, and every cell is still met.
    stride = max(1, picture.shape[1 - axis] // 100)
    lines = picture[:, ::stride] if axis == 0 else picture[::stride].transpose(1, 0, 2)
    lines = np.ascontiguousarray(lines)
    step = np.abs(lines[1:, :, 0] - lines[:-1, :, 0])
    wide = cv2.absdiff(lines[2:], lines[:-2])
    strong = cv2.max(wide[..., 0], cv2.max(wide[..., 1], wide[..., 2]) * 0.8) > _STRONG
    colour = cv2.absdiff(lines[1:], lines[:-1])
    mass = np.minimum(np.maximum(step, 0.5 * (colour[..., 1] + colour[..., 2])), 60).mean(axis=1)
    total = np.r_[0, np.cumsum(mass)]

    most = max(1, min(MOST, int(length / _LEAST_PITCH)))
    counts = np.repeat(np.arange(1, most + 1), np.arange(1, most + 1))
    firsts = np.flatnonzero(np.diff(counts, prepend=0))
    cells = np.arange(len(counts)) - firsts[counts - 1]

    def between(start: Array, end: Array, sums: Array, origin: float) -> Array:
        at = np.arange(len(sums)) + origin
        return np.asarray(np.interp(end, at, sums) - np.interp(start, at, sums))

    ruled, best = None, 0.0
    for inset in (0.0, 0.5, 1.0, 2.0, -0.5):
        pitch = max(length - 2 * inset, 1) / counts
        start = inset + cells * pitch
        on = between(start - pitch / 4, start + pitch / 4, total, 0.5)
        off = between(start + pitch / 4, start + 3 * pitch / 4, total, 0.5)
        inner = cells > 0
        half = np.minimum(pitch / 4, 3 + 0.05 * pitch)
        close = between(start - half, start + half, total, 0.5) - off * 4 * half / pitch
        there = np.add.reduceat(inner & (on > 1.3 * off + _LINE) & (close > _LINE), firsts)
        ons, offs = np.add.reduceat(on * inner, firsts), np.add.reduceat(off, firsts)
        borders = np.maximum(np.arange(most), 1)
        ons, offs = ons / borders, offs / (borders + 1)
        score = (ons - offs) / (ons + offs + 1e-3) * (there >= 0.9 * borders) * (ons > 1.6 * offs)
        # Of a count and its divisors, only the count itself has no line inside its cells.
        worst = np.maximum.reduceat(off, firsts)
        score *= worst < 0.75 * ons
        if score.max() > best:
            ruled, best = int(score.argmax()) + 1, float(score.max())

    pitch = length / counts
    rim = np.minimum(np.maximum(0.2 * pitch, 2.4), 0.42 * pitch)
    sums = np.r_[0, np.cumsum(strong.mean(axis=1))]
    through = between(cells * pitch + rim, (cells + 1) * pitch - rim, sums, 1.0)
    # Scaled up where little of a cell is tested, or the finest lattice would always fit.
    through *= np.maximum(0.5, 1.0 / (pitch - 2 * rim))
    leaks = np.r_[np.inf, np.add.reduceat(through, firsts)]
    # A few changes of colour can pass for the lines of a coarse lattice, but not keep to them.
    if ruled and length > _COARSE * ruled and leaks[ruled] > 0.25 + 2 * leaks[ruled:].min():
        ruled = None
    return Axis(ruled, leaks)
