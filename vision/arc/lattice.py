"""How many rows and columns a drawn grid has, from its pixels alone."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array
from .colours import apart
from .settings import SETTINGS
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
    allowed = skew < _SQUARE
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


def snapped(view: View, area: Area, shape: tuple[int, int]) -> Area:
    """Moved by a pixel or two, so that its borders run along the middle of the drawn ones."""
    pitch = area.pitch(shape)
    reach = np.minimum(0.3 * pitch, np.maximum(0.1 * pitch, 2.5 / view.scale))
    around = Area(*(area[:2] - 2 * reach).tolist(), *(area[2:] + 2 * reach).tolist())
    size = np.clip((around.size * view.scale).round(), 8, 900).astype(int)
    picture = view.picture(around, (int(size[0]), int(size[1])))
    sides = list(area)
    for axis, lines in enumerate((picture.transpose(1, 0, 2), picture)):
        some = np.ascontiguousarray(lines[:, :: lines.shape[1] // 100 + 1])
        steps = cv2.absdiff(some[1:], some[:-1]) @ np.array([1, 0.4, 0.4], np.float32)
        unit = around.size[axis] / size[axis]
        # Blurred, so that the two edges of a line are one.
        blur = max(1.0, 0.12 * pitch[axis] / unit)
        profile = cv2.GaussianBlur(np.minimum(steps, 90).mean(axis=1)[None], (0, 0), blur)[0]
        at = around[axis] + unit * np.arange(1, size[axis])
        moves = np.linspace(-1, 1, 17) * reach[axis]
        along = np.linspace(0, 1, shape[1 - axis] + 1)
        first, last = moves[:, None, None], moves[None, :, None]
        borders = area[axis] + along * area.size[axis] + first * (1 - along) + last * along
        score = np.interp(borders, at, profile).mean(axis=2)
        score -= 0.01 * (np.abs(first) + np.abs(last))[..., 0] / unit
        start, end = np.unravel_index(score.argmax(), score.shape)
        sides[axis] += float(moves[start])
        sides[axis + 2] += float(moves[end])
    return Area(*sides)


def shows_lines(view: View, area: Area, shape: tuple[int, ...]) -> bool | None:
    """Whether lines part neighbours of one colour. None if no two neighbours have one colour."""
    centres, pitch = area.centres(shape), area.pitch(shape)
    colours = view.colours(centres)
    seams = []
    for axis, (one, other) in enumerate(((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:]))):
        alike = apart(colours[one], colours[other]) < SETTINGS.same_colour / 2
        reach = max(1.5 / view.scale[axis], 0.06 * pitch[axis])
        steps = np.outer(pitch[axis] / 2 + np.linspace(-reach, reach, 7), np.eye(2)[axis])
        some = np.s_[:: int(alike.sum()) // 100 + 1]
        across = view.colours(centres[one][alike][some][:, None] + steps)
        seams.append(np.abs(across[..., 0] - colours[one][alike][some][:, :1]).max(axis=1))
    found = np.concatenate(seams)
    return bool((found > 14).mean() > 0.7) if found.size else None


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
        pitch = (length - 2 * inset) / counts
        start = inset + cells * pitch
        on = between(start - pitch / 4, start + pitch / 4, total, 0.5)
        off = between(start + pitch / 4, start + 3 * pitch / 4, total, 0.5)
        inner = cells > 0
        there = np.add.reduceat(inner & (on > 1.3 * off + _LINE), firsts)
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
