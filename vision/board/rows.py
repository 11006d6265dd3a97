"""Glyphs and stacks, gathered into lines in reading order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from ..raster import Rect
from .ink import Glyph, box_around, overlap, tall_height
from .settings import SETTINGS
from .stacks import Unit, glyphs_of

Band = tuple[float, float]
"""Top and bottom."""


@dataclass(eq=False)
class Row:
    units: list[Unit]
    box: Rect
    band: Band = field(init=False)
    """Where its last few tall characters stand, so that a slanting line is followed."""

    def __post_init__(self) -> None:
        self.band = band_of(self.units[0])

    @property
    def glyphs(self) -> list[Glyph]:
        return glyphs_of(self.units)

    @property
    def height(self) -> float:
        return tall_height(self.glyphs)

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        self.box = self.box.joined(unit.box)
        self.band = _common_band(self.units[-6:])

    def keep(self, units: list[Unit]) -> None:
        self.units, self.box = units, box_around(unit.box for unit in units)

    def parts(self) -> list[list[Unit]]:
        """Split wherever a gap is wider than one between words."""
        parts: list[list[Unit]] = []
        right, height = -math.inf, self.height
        for unit in sorted(self.units, key=lambda unit: unit.box.left):
            if unit.box.left - right > height:
                parts.append([])
            parts[-1].append(unit)
            right = max(right, unit.box.right)
        return parts

    def band_near(self, x: float) -> Band:
        return _common_band(sorted(self.units, key=lambda u: abs(u.box.centre[0] - x))[:8])


def band_of(unit: Unit) -> Band:
    """A fraction stands in its line as one character at the height of its bar would."""
    if isinstance(unit, Glyph) or len(unit.parts) == 1:
        return unit.box.top, unit.box.bottom
    half, level = 0.55 * tall_height(glyphs_of([unit])), unit.sign.box.centre[1]
    return level - half, level + half


def _common_band(units: Sequence[Unit]) -> Band:
    bands = [band_of(unit) for unit in units]
    heights = sorted(bottom - top for top, bottom in bands)
    usual = heights[-2] if len(heights) > 3 and heights[-1] > 1.7 * heights[-2] else heights[-1]
    usual = min(usual, 1.3 * heights[-2]) if len(heights) > 5 else usual
    tall = [band for band in bands if band[1] - band[0] >= 0.73 * usual]
    return median(top for top, _ in tall), median(bottom for _, bottom in tall)


def rows_of(units: Sequence[Unit]) -> list[Row]:
    rows: list[Row] = []
    for unit in sorted(units, key=lambda unit: unit.box.left):
        fit, row = max(((_fit(unit, r), r) for r in rows), key=lambda p: p[0], default=(0, None))
        if row and fit > 0:
            row.add(unit)
        else:
            rows.append(Row([unit], unit.box))
    rows = _with_small_marks(rows)
    for row in rows:
        row.units.sort(key=lambda unit: unit.box.left + unit.box.right)
    return in_reading_order([row for row in rows if row.height >= SETTINGS.least_height])


def _fit(unit: Unit, row: Row) -> float:
    if unit.box.top >= row.band[1] or unit.box.bottom <= row.band[0]:
        return 0
    top, bottom = band_of(unit)
    small, large = sorted((bottom - top, row.band[1] - row.band[0]))
    gap = unit.box.left - row.box.right
    shared = min(bottom, row.band[1]) - max(top, row.band[0])
    if gap > SETTINGS.word_gap * small or shared < 0.45 * small or large > 2.6 * small:
        return 0
    return shared / large / (1 + max(gap, 0) / large)


def _with_small_marks(rows: list[Row]) -> list[Row]:
    """Points, dashes and exponents join the line that they lie by, and so do its broken parts."""
    hosts = _joined([row for row in rows if _is_line(row)])
    for row in sorted((r for r in rows if not _is_line(r)), key=lambda r: r.band[0] - r.band[1]):
        left = []
        for unit in row.units:
            if host := _nearest(unit, hosts):
                host.units.append(unit)
                host.box = host.box.joined(unit.box)
            else:
                left.append(unit)
        if left:
            row.keep(left)
            hosts.append(row)
    return _joined(hosts)


def _is_line(row: Row) -> bool:
    """Whether it holds a word or a long number, and so is no scatter of marks."""
    boxes = [
        u.box for u in row.units if u.box.size[1] >= max(SETTINGS.least_height, u.box.size[0] / 2)
    ]
    close = sum(b.left - a.right < 0.6 * a.size[1] for a, b in pairwise(boxes))
    return close >= 3


def _joined(rows: Sequence[Row]) -> list[Row]:
    joined: list[Row] = []
    for row in sorted(rows, key=lambda row: row.box.left):
        if host := _continued(row, joined):
            host.units += row.units
            host.box = host.box.joined(row.box)
        else:
            joined.append(row)
    return joined


def _nearest(unit: Unit, hosts: Sequence[Row]) -> Row | None:
    best, found = 1.0, None
    (x, y), (width, height) = unit.box.centre, unit.box.size
    for host in hosts:
        if unit.box.gap(host.box) > 2 * (host.band[1] - host.band[0]):
            continue
        top, bottom = host.band_near(x)
        tall = bottom - top
        if height > 1.1 * tall or (width > 2.5 * tall and height < 0.5 * tall):
            continue
        aside = min(unit.box.gap(other.box) for other in host.units) / tall
        off = max((top - y) / 0.5, (y - bottom) / 0.35, 0) / tall
        inline = top + 0.15 * tall < y < bottom - 0.15 * tall and width > 0.25 * tall
        cost = max(off, aside / (2.0 if inline else 0.8))
        cost += 0.05 * abs(y - (top + bottom) / 2) / tall
        if cost < best:
            best, found = cost, host
    return found


def _continued(row: Row, hosts: Sequence[Row]) -> Row | None:
    for host in hosts:
        if row.box.gap(host.box) > SETTINGS.word_gap * host.box.size[1]:
            continue
        if min(row.box.bottom, host.box.bottom) <= max(row.box.top, host.box.top):
            continue
        if _touches(host, row):
            return host
        one, other = row.band_near(host.box.centre[0]), host.band_near(row.box.centre[0])
        small, large = sorted((one[1] - one[0], other[1] - other[0]))
        shared = min(one[1], other[1]) - max(one[0], other[0])
        near = row.box.gap(host.box) <= SETTINGS.word_gap * small
        among = overlap(row.box, host.box) > 0.4 or overlap(host.box, row.box) > 0.4
        if near and shared > (0.4 if among else 0.6) * small and large < 2.2 * small:
            return host
    return None


def _touches(host: Row, row: Row) -> bool:
    """Whether `row` begins just after a character, as a long exponent or a bracket does."""
    start = min(row.units, key=lambda unit: unit.box.left).box
    start = (
        start
        if start.size[1] > 0.5 * row.height
        else Rect(start.left, row.box.top, start.right, row.box.bottom)
    )
    least = 0.4 * host.height
    before = [u.box for u in host.units if u.box.left < start.centre[0] and u.box.size[1] > least]
    if not before:
        return False
    end = max(before, key=lambda box: box.right)
    small, large = sorted((end.size[1], start.size[1]))
    beside = -0.3 * min(small, start.size[0]) < start.left - end.right < 0.7 * large
    shared = min(end.bottom, start.bottom) - max(end.top, start.top)
    raised = start.top < end.top and row.height < 0.85 * end.size[1]
    return (
        beside
        and shared > (0 if raised else 0.3 * small)
        and small > 0.22 * large
        and row.box.size[1] < 6 * host.height
    )


def in_reading_order(rows: list[Row]) -> list[Row]:
    levels: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: row.box.centre[1]):
        if levels and row.box.centre[1] - levels[-1][0].box.centre[1] < 0.5 * row.height:
            levels[-1].append(row)
        else:
            levels.append([row])
    return [row for level in levels for row in sorted(level, key=lambda row: row.box.left)]
