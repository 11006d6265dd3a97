"""Where connected ink and characters differ: signs in several parts, and exponents that touch."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..raster import Mask, Rect, area_of
from .ink import Glyph, box_around, mask_of
from .settings import SETTINGS
from .strikes import is_struck


def with_signs(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """Makes one glyph of a division or equals sign, which is a minus if it loses a part."""
    dots = [glyph for glyph in glyphs if glyph.is_dot or glyph.box.extent <= 5]
    dashes = [
        glyph
        for glyph in glyphs
        if glyph.width >= max(5, 1.4 * glyph.height)
        and glyph.area >= 0.4 * glyph.width * glyph.height
    ]
    used: set[Glyph] = set()
    signs = []
    for dash in dashes:
        for sign, others in (("÷", _dots_around(dash, dots)), ("=", _twin_of(dash, dashes))):
            if others and used.isdisjoint(parts := [dash, *others]):
                used.update(parts)
                box, area = box_around(part.box for part in parts), sum(p.area for p in parts)
                signs.append(Glyph(box, mask_of(parts, box), area, dash.ring, sign))
    return [glyph for glyph in glyphs if glyph not in used] + signs


def _dots_around(dash: Glyph, dots: Sequence[Glyph]) -> list[Glyph]:
    x, y = dash.box.centre
    near = [
        dot
        for dot in dots
        if abs(dot.box.centre[0] - x) < 0.36 * dash.width
        and not dash.box.holds(dot.box.centre)
        and dot.width < 0.7 * dash.width
        and dot.height < 0.9 * dash.width
        and abs(dot.box.centre[1] - y) < min(1.6 * dash.width, 3 * dot.box.extent + 8)
    ]
    return near if len({dot.box.centre[1] > y for dot in near}) == len(near) == 2 else []


def _twin_of(dash: Glyph, dashes: Sequence[Glyph]) -> list[Glyph]:
    x, y = dash.box.centre
    near = [
        other
        for other in dashes
        if other is not dash
        and abs(other.box.centre[0] - x) < 0.3 * dash.width
        and 0.65 < other.width / dash.width < 1.5
        and abs(other.box.centre[1] - y) < min(1.1 * dash.width, 5 * max(dash.height, other.height))
    ]
    return near if len(near) == 1 and dash.is_dash and near[0].is_dash else []


def with_exponents_parted(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """A leaning digit has the outline of a power too, but is no taller than its neighbours."""
    parts = {glyph: _parted(glyph) for glyph in glyphs}
    whole = [glyph for glyph in glyphs if len(parts[glyph]) == 1]
    for glyph in (glyph for glyph in glyphs if len(parts[glyph]) > 1):
        slack = 0.08 * glyph.height + 1
        if any(
            other.box.gap(glyph.box) < 5 * glyph.height
            and abs(other.height - glyph.height) < slack
            and abs(other.box.bottom - glyph.box.bottom) < 2 * slack
            for other in whole
        ):
            parts[glyph] = [glyph]
    return [part for glyph in glyphs for part in parts[glyph]]


def _parted(glyph: Glyph) -> list[Glyph]:
    """A character, and the exponent that runs into its top right corner if one does."""
    tall, ink = glyph.height, glyph.mask > 0
    if glyph.width < 0.5 * tall or tall < 2 * SETTINGS.least_height or glyph.sign:
        return [glyph]
    left = np.flatnonzero(ink[:, : round(min(0.38 * tall, 0.45 * glyph.width))].any(axis=1))
    right = np.flatnonzero(ink[:, -round(min(0.22 * tall, 0.25 * glyph.width)) :].any(axis=1))
    height = tall - left[0]
    foot = round(tall - 0.45 * height)
    is_base = 0.55 * tall < height < 0.9 * tall and left[-1] >= 0.9 * tall
    if not is_base or right[0] > 0.12 * tall or not 0.42 * height < right[-1] < foot:
        return [glyph]
    start = int(np.flatnonzero(ink[: max(1, left[0] * 2 // 3)].any(axis=0))[0])
    if not 0.3 * min(height, glyph.width) < start < glyph.width - 0.2 * min(height, glyph.width):
        return [glyph]
    if ink[foot:, (2 * start + glyph.width) // 3 + 1 :].any() or is_struck(glyph):
        return [glyph]
    raised = np.zeros_like(glyph.mask)
    raised[: right[-1] + 2, start:] = glyph.mask[: right[-1] + 2, start:]
    base, exponent = (_part(glyph, mask) for mask in (glyph.mask & ~raised, raised))
    return (
        [glyph]
        if glyph.width < 0.8 * tall and base.area < 1.2 * exponent.area
        else [base, exponent]
    )


def _part(glyph: Glyph, mask: Mask) -> Glyph:
    box = Rect.around(mask) or Rect.of(mask)
    return Glyph(box.moved(*glyph.box[:2]), mask[box.at], area_of(mask), glyph.ring)
