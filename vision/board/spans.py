"""A line of two-dimensional writing, spelled out as level runs of glyphs with markup between."""

from __future__ import annotations

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..raster import Rect
from .ink import Glyph, box_around, tall_height
from .settings import SETTINGS
from .stacks import Stack, Unit, glyphs_of

OVER = "}{"
RAISED, LOWERED = "^{", "_{"
_SLOPES = np.linspace(-0.2, 0.2, 81)


@dataclass(frozen=True, slots=True)
class Run:
    glyphs: list[Glyph]
    height: float
    baseline: float
    """At the run's left end."""
    slope: float = 0
    widening: float = 1
    """How much wider than it was written it is shown to the recogniser."""

    @property
    def box(self) -> Rect:
        return box_around(glyph.box for glyph in self.glyphs)

    def base_at(self, x: float) -> float:
        return self.baseline + self.slope * (x - self.box.left)


Span = Run | str


def spans_of(units: Sequence[Unit], plain: Set[Unit] = frozenset()) -> list[Span]:
    """Units in `plain` are known to be no exponent or subscript, wherever they stand."""
    spans: list[Span] = []
    for ring, group in groupby(units, key=lambda unit: glyphs_of([unit])[0].ring):
        inner = _spelled(list(group), plain)
        spans += [" \\boxed{", *inner, "} "] if ring else inner
    return spans


def _spelled(units: Sequence[Unit], plain: Set[Unit]) -> list[Span]:
    units = sorted(units, key=lambda unit: unit.box.left + unit.box.right)
    level = [unit for unit in units if isinstance(unit, Glyph)]
    height = tall_height(level) if level else 0
    if len(level) < len(units):
        height = tall_height(
            [glyph for glyph in glyphs_of(units) if glyph not in level]
            + [g for g in level if g.width > 0.4 * g.height]
        )
    slope = _slope(level, height)
    found = zip(units, _scripts(units, height, slope), strict=True)
    scripts = ["" if unit in plain else script for unit, script in found]
    if any(scripts) and len(level) == len(units):
        height = tall_height([g for g, script in zip(level, scripts, strict=True) if not script])
    spans: list[Span] = []
    for script, group in groupby(zip(units, scripts, strict=True), key=lambda pair: pair[1]):
        members = [unit for unit, _ in group]
        if script:
            spans += [script, *_spelled(members, plain), "}"]
            continue
        for is_glyph, same in groupby(members, key=lambda unit: isinstance(unit, Glyph)):
            if is_glyph:
                spans += _runs(glyphs_of(list(same)), height, slope)
            else:
                spans += [s for u in same if isinstance(u, Stack) for s in _stack(u, plain)]
    return spans


def _stack(stack: Stack, plain: Set[Unit]) -> list[Span]:
    parts = [_spelled(part, plain) for part in stack.parts]
    if len(parts) == 1:
        return ["\\sqrt{", *parts[0], "}"]
    return [" \\frac{", *parts[0], OVER, *parts[1], "} "]


def _slope(glyphs: Sequence[Glyph], height: float) -> float:
    """That of the line on which most characters stand. Descenders and exponents stand off it."""
    feet = np.array([(g.box.centre[0], g.box.bottom) for g in glyphs if g.height > 0.55 * height])
    if len(feet) < 5:
        return 0.0
    levels = feet[:, 1] - _SLOPES[:, None] * feet[:, 0]
    apart = (levels[:, :, None] - levels[:, None, :]) / (0.1 * height + 0.5)
    support = np.exp(-(apart**2)).sum(axis=2).max(axis=1) - 12 * np.abs(_SLOPES)
    return float(_SLOPES[support.argmax()])


def _runs(glyphs: list[Glyph], height: float, slope: float) -> list[Run]:
    """A tall bracket is a run of its own, which brings it down to the size of the rest."""
    runs = []
    for is_tall, group in groupby(glyphs, key=lambda g: g.height > max(1.7 * height, 2 * g.width)):
        if is_tall:
            runs += [Run([g], 0.75 * g.height, g.box.bottom - 0.15 * g.height) for g in group]
        else:
            runs.append(_run(list(group), height, slope))
    return runs


def _run(glyphs: list[Glyph], height: float, slope: float) -> Run:
    box = box_around(glyph.box for glyph in glyphs)
    feet = [
        glyph.box.bottom - slope * (glyph.box.centre[0] - box.left)
        for glyph in glyphs
        if glyph.height > 0.55 * height
    ]
    if feet:
        return Run(glyphs, height, sorted(feet)[(len(feet) - 1) // 2], slope)
    is_point = max(box.size) < 0.4 * height and not glyphs[0].is_dash
    return Run(glyphs, height, box.bottom if is_point else box.centre[1] + 0.42 * height, slope)


def _scripts(units: Sequence[Unit], height: float, slope: float) -> list[str]:
    """For each unit, the markup that it opens if it is raised or lowered, or else nothing."""
    scripts = [""] * len(units)
    bases: list[Unit] = []
    for index, unit in enumerate(units):
        tall = unit.box.size[1]
        is_dot = isinstance(unit, Glyph) and (unit.sign or (tall < 0.42 * height and unit.is_dot))
        if bases and tall >= 0.33 * height and not is_dot:
            before = max(other.box.right for other in units[max(0, index - 2) : index])
            near = unit.box.left - before < 0.6 * height
            is_open = scripts[index - 1] or units[index - 1] is bases[-1]
            if near and (is_open or units[index - 1].box.size[1] < 0.33 * height):
                scripts[index] = _script(
                    unit, bases, _axis_near(unit, units, height, slope), height, slope
                )
        if scripts[index] == RAISED and _stands_with_most(unit, bases[-1], units, height, slope):
            scripts[index] = ""
        if index and scripts[index - 1] == LOWERED and not scripts[index]:
            lower = units[index - 1].box
            level = abs(unit.box.centre[1] - lower.centre[1]) < 0.15 * height
            if level and tall < 0.85 * height and lower.gap(unit.box) < 0.25 * height:
                scripts[index] = LOWERED
        if not scripts[index] and tall >= 0.5 * height and not is_dot:
            bases.append(unit)
    # A sign or point belongs to an exponent if it is as high as the one beside it.
    for index, unit in enumerate(units):
        if unit.box.size[1] < 0.33 * height:
            for other in (index + 1, index - 1):
                if 0 <= other < len(units) and scripts[other] == RAISED:
                    box = units[other].box
                    within = box.top < unit.box.centre[1] < box.bottom - 0.2 * box.size[1]
                    broken_off = box.gap(unit.box) <= 1 and unit.box.bottom <= box.bottom + 2
                    if broken_off or (within and box.gap(unit.box) < 0.35 * height):
                        scripts[index] = RAISED
    return scripts


def _stands_with_most(
    unit: Unit, base: Unit, units: Sequence[Unit], height: float, slope: float
) -> bool:
    """Whether it only seems raised, because the character before it hangs below the line."""
    x, foot = unit.box.centre[0], unit.box.bottom
    if base.box.bottom - foot > 0.55 * height:
        return False
    drops = [
        (other.box.bottom + slope * (x - other.box.centre[0]) - foot) / height
        for other in units
        if other.box.gap(unit.box) < 6 * height and other.box.size[1] > 0.5 * height
    ]
    level = sum(abs(drop) < 0.14 for drop in drops)
    hangs = -0.1 * height < base.box.top - unit.box.top < 0.15 * height
    hangs = hangs or base.box.size[1] <= unit.box.size[1]
    return hangs and level >= 5 and level > 1.5 * sum(drop > 0.3 for drop in drops)


def _axis_near(unit: Unit, units: Sequence[Unit], height: float, slope: float) -> float:
    """The level of the nearest equals sign or fraction bar, which no descender lowers."""
    signs = [
        other.sign.box if isinstance(other, Stack) else other.box
        for other in units
        if other is not unit
        and (len(other.parts) == 2 if isinstance(other, Stack) else other.sign == "=")
    ]
    nearest = min(signs, key=unit.box.gap, default=None)
    if nearest is None or nearest.gap(unit.box) > 4 * height:
        return math.inf
    return nearest.centre[1] + slope * (unit.box.centre[0] - nearest.centre[0])


def _script(unit: Unit, bases: Sequence[Unit], axis: float, height: float, slope: float) -> str:
    base, box = bases[-1].box, unit.box
    feet = [
        other.box.bottom + slope * (box.centre[0] - other.box.centre[0])
        for other in bases[-4:]
        if isinstance(other, Glyph)
    ]
    if not isinstance(bases[-1], Glyph) or box.centre[0] < base.right - 0.1 * base.size[0]:
        return ""
    baseline = min(sorted(feet)[len(feet) // 2], feet[-1] + 0.15 * height, axis + 0.62 * height)
    tall = max(min(height, 1.4 * base.size[1]), 1)
    if (
        baseline - box.bottom >= SETTINGS.raised * tall
        and box.top < base.top + 0.1 * tall
        and box.bottom < base.top + 0.7 * base.size[1]
    ):
        return RAISED
    hangs = box.bottom - baseline >= SETTINGS.lowered * tall and box.top > baseline - 0.55 * tall
    return LOWERED if hangs and 0.45 * tall <= box.size[1] <= 0.85 * tall else ""
