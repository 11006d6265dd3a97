"""What lies around a row of marks, and what that says about them."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..ocr.interface import TextEngine
from ..raster import Array, Rect, grow
from .ink import Glyph, box_around, mask_of, shrunk
from .rows import Row
from .settings import SETTINGS

_DETECTED_HEIGHT = 11
"""Pixels. The detector finds writing of this height, and its cost goes with the area."""


def writing_among(
    rows: Sequence[Row], luma: Array, contrast: Array, engine: TextEngine
) -> list[Row]:
    """Those that are not the edges and highlights of things.

    The detector misses lone digits, so it is asked only where the ground leaves a doubt.
    """
    for row in rows:
        _trim(row, luma, contrast)
    roughness = {row: _roughness(row, luma, contrast) for row in rows}
    # A mark or two on a rough ground is a highlight, however much it looks like a digit.
    rows = [r for r in rows if len(r.glyphs) > 2 or roughness[r] < 2 * SETTINGS.bare_ground]
    doubtful = [r for r in rows if roughness[r] > SETTINGS.bare_ground or _is_slight(r, contrast)]
    if not doubtful:
        return list(rows)
    height = float(np.percentile([row.height for row in doubtful], 30))
    area = box_around(row.box for row in doubtful).grown(round(2 * height), Rect.of(luma))
    scale = min(1.0, _DETECTED_HEIGHT / height)
    picture = cv2.cvtColor(shrunk(luma[area.at], scale), cv2.COLOR_GRAY2RGB)
    text = np.zeros_like(luma)
    for corners in engine.detect(np.asarray(picture)):
        cv2.fillConvexPoly(text, np.rint(corners / scale + area[:2]).astype(np.int32), (255,))
    return [
        row
        for row in rows
        if row not in doubtful
        or np.mean(text[row.box.at][mask_of(row.glyphs, row.box) > 0] > 0) > 0.4
    ]


def _trim(row: Row, luma: Array, contrast: Array) -> None:
    """A piece of the board's frame or of a pen, at the end of a line, would be read as a 1."""
    for side in (0, -1):
        if len(row.units) < 4:
            return
        end, rest = row.units[side], row.units[1:] if side == 0 else row.units[:-1]
        apart = min(end.box.gap(unit.box) for unit in rest) > 0.5 * row.height
        if apart and _roughness(Row([end], end.box), luma, contrast) > max(
            1.5 * SETTINGS.bare_ground,
            2 * _roughness(Row(rest, box_around(u.box for u in rest)), luma, contrast),
        ):
            row.keep(rest)


def _roughness(row: Row, luma: Array, contrast: Array) -> float:
    """How much the ground around it varies, as a share of its ink's strength."""
    box = row.box.grown(max(3, round(0.4 * row.height)), Rect.of(luma))
    strength = max(1, int(contrast[row.box.at].max()))
    ground = luma[box.at][grow(contrast[box.at], 2) < 0.4 * strength]
    return float(np.ptp(np.percentile(ground, (2, 98)))) / strength if ground.size else 1.0


def _is_slight(row: Row, contrast: Array) -> bool:
    faint = contrast[row.box.at].max() < 2 * SETTINGS.least_ink
    return bool(faint) or row.height < 1.5 * SETTINGS.least_height


def may_go_on(row: Row, side: int, luma: Array, contrast: Array, others: Sequence[Glyph]) -> bool:
    """Whether there may be more of the line on its left (-1) or right (1) than was gathered.

    The picture may end there, something may cover it, or a character may have gone to another row.
    """
    end = max(row.glyphs, key=lambda glyph: glyph.box.right if side > 0 else -glyph.box.left)
    if end.ring:
        return False
    height, (top, bottom) = row.height, map(round, row.band_near(end.box.centre[0]))
    edge = end.box.right if side > 0 else end.box.left
    near, far = (edge + side * round(share * height) for share in (0.15, 0.6))
    if not 0 < edge + side < luma.shape[1]:
        return True
    beside = Rect(min(near, far), top, max(near, far), bottom).grown(0, Rect.of(luma))
    if min(beside.size) <= 0:
        return False
    ground = np.median(
        luma[row.box.at][contrast[row.box.at] <= np.percentile(contrast[row.box.at], 20)]
    )
    unlike = np.abs(luma[beside.at] - ground)
    if np.mean(unlike > max(SETTINGS.least_ink, 0.25 * contrast[row.box.at].max())) > 0.75:
        return True
    return any(
        glyph.box.gap(end.box) < 0.4 * height
        and side * (glyph.box.centre[0] - edge) > 0
        and top - 0.3 * height < glyph.box.centre[1] < bottom + 0.15 * height
        and 0.4 * height < glyph.box.extent < 1.6 * height
        for glyph in others
    )
