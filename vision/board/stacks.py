"""Writing that is built upward: fractions and roots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..raster import Rect
from .ink import Glyph, box_around, glyphs_in, overlap
from .settings import SETTINGS
from .strikes import is_struck


@dataclass(eq=False, slots=True)
class Stack:
    sign: Glyph
    """The bar, or the root sign."""
    parts: tuple[list[Unit], ...]
    """A numerator and a denominator, or what stands under the root."""
    box: Rect


Unit = Glyph | Stack


def glyphs_of(units: Sequence[Unit]) -> list[Glyph]:
    found: list[Glyph] = []
    for unit in units:
        if isinstance(unit, Glyph):
            found.append(unit)
        else:
            found += [unit.sign, *(glyph for part in unit.parts for glyph in glyphs_of(part))]
    return found


def stacked(glyphs: Sequence[Glyph]) -> list[Unit]:
    """Narrow signs come first, so that an inner fraction is whole before its outer bar is tried."""
    units: list[Unit] = list(glyphs)
    for sign in sorted(glyphs, key=lambda glyph: glyph.width):
        if sign.width < SETTINGS.least_height or sign.sign or sign not in units:
            continue
        reach = sign.box.grown(3 * max(sign.width, 20), Rect(-1, -1, 10**6, 10**6))
        if _is_bar(sign) and not _is_root(sign):
            stack = _fraction(sign, [u for u in units if u is not sign and u.box.gap(reach) < 0])
        elif _is_root(sign):
            under = [u for u in units if u is not sign and overlap(u.box, sign.box) > 0.7]
            tall = any(unit.box.size[1] > 0.4 * sign.height for unit in under)
            stack = _stack(sign, under) if tall else None
        else:
            stack = _joined_fraction(sign, units)
        if stack and not is_struck(sign):
            used = {sign, *(unit for part in stack.parts for unit in part)}
            units = [unit for unit in units if unit not in used] + [stack]
    return units


def _stack(sign: Glyph, *parts: list[Unit]) -> Stack:
    return Stack(sign, parts, box_around([sign.box, *(u.box for part in parts for u in part)]))


def _is_bar(glyph: Glyph) -> bool:
    if glyph.width < 2.5 * glyph.height:
        return False
    return glyph.is_dash or np.count_nonzero(glyph.mask, axis=0).max() < 0.15 * glyph.width


def _is_root(glyph: Glyph) -> bool:
    """A roof on the right, and a tick on the left whose lowest point is not its leftmost."""
    if glyph.height < 2 * SETTINGS.least_height or glyph.width < 0.7 * glyph.height:
        return False
    if glyph.mask[glyph.height // 3 :, -max(2, glyph.width * 2 // 5) :].any():
        return False
    if (
        glyph.mask[-2:, :2].any()
        or not glyph.mask[-2:, : glyph.height].any()
        or glyph.height < 4 * glyph.stroke
    ):
        return False
    roof = glyph.mask[: glyph.height // 3, min(glyph.height, glyph.width - 2) :].any(axis=0).all()
    return bool(roof) and not glyph.mask[: glyph.height // 4, : max(1, glyph.height // 6)].any()


def _fraction(bar: Glyph, near: Sequence[Unit]) -> Stack | None:
    above, below = _term(bar, near, -1), _term(bar, near, 1)
    if not above or not below:
        return None
    if all(g.is_dot and g.box.extent < 0.6 * bar.width for g in glyphs_of([*above, *below])):
        return None
    spans = [box_around(unit.box for unit in term).size for term in (above, below)]
    heights = sorted(height for _, height in spans)
    if heights[0] < 0.28 * heights[1] or bar.width > 2 * max(w for w, _ in spans) + 2 * heights[1]:
        return None
    return _stack(bar, above, below)


def _term(bar: Glyph, near: Sequence[Unit], side: int) -> list[Unit]:
    """What stands on one side of the bar, and ends where the bar ends."""
    level = bar.box.centre[1]

    def distance(unit: Unit) -> float:
        return unit.box.top - level if side > 0 else level - unit.box.bottom

    beside = [unit for unit in near if distance(unit) > -bar.height / 2 - 1.5]
    over = [unit for unit in beside if bar.box.left <= unit.box.centre[0] < bar.box.right]
    first = [
        unit
        for unit in over
        if not (isinstance(unit, Glyph) and unit.sign)
        and unit.box.size[1] >= max(SETTINGS.least_height - 1, 1.5 * bar.area / bar.width)
        and distance(unit) - bar.height / 2 <= SETTINGS.fraction_gap * unit.box.size[1]
    ]
    if not first:
        return []
    closest = min(first, key=distance)
    first = [u for u in first if distance(u) < distance(closest) + 0.7 * closest.box.size[1]]
    far = max(distance(unit) + unit.box.size[1] for unit in first)
    height = max(unit.box.size[1] for unit in first)
    term = [unit for unit in over if distance(unit) < far - 0.12 * height]
    box = box_around(unit.box for unit in term)
    slack = 0.3 * height
    if box.left < bar.box.left - slack or box.right > bar.box.right + slack:
        return []
    if any(u not in first and distance(u) < 0.6 * distance(closest) - 1 for u in term):
        return []  # The other bar of an equals sign lies between.
    runs_on = any(
        unit not in term
        and unit.box.gap(box) < slack
        and 0.45 * height < unit.box.size[1] < 1.3 * height
        and abs(unit.box.centre[1] - box.centre[1]) < 0.3 * height
        for unit in beside
    )
    return [] if runs_on else term


def _joined_fraction(glyph: Glyph, units: Sequence[Unit]) -> Stack | None:
    """A bar that touches its numerator or its denominator."""
    if glyph.width < 0.7 * glyph.height or glyph.height < 1.5 * SETTINGS.least_height:
        return None
    filled = np.count_nonzero(glyph.mask, axis=1)
    rows = np.flatnonzero(filled > 0.8 * glyph.width)
    if not rows.size or rows[-1] - rows[0] > 0.2 * glyph.height:
        return None
    top, bottom = max(0, rows[0] - 1), rows[-1] + 2
    if top > 1 and bottom < glyph.height - 1:
        return None
    rest, bar = glyph.mask.copy(), np.zeros_like(glyph.mask)
    bar[top:bottom], rest[top:bottom] = rest[top:bottom], 0
    if rest[:, :1].any() or rest[:, -1:].any():
        return None
    pieces = glyphs_in(rest, *glyph.box[:2])
    sign = max(glyphs_in(bar, *glyph.box[:2]), key=lambda piece: piece.area)
    for piece in (sign, *pieces):
        piece.ring = glyph.ring
    near = [u for u in units if u is not glyph and u.box.gap(glyph.box) < glyph.height]
    stack = _fraction(sign, [*near, *pieces])
    if stack is None:
        return None
    # A digit with a flat foot or top is as far from the next line as lines are from each other.
    gap = max(min(unit.box.gap(sign.box) for unit in part) for part in stack.parts)
    return stack if gap < 0.3 * glyph.height else None
