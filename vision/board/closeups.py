"""Writing that is no thin ink on the board: very large type, and captions on a small panel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ..ocr.interface import TextEngine
from ..raster import Array, Mask, Rect, as_mask, drop_thin, grow, pieces
from .ink import Glyph, mask_of, overlap, shrunk, side_of
from .settings import SETTINGS

_SURVEY_SIDES = (360, 120)
"""Pixels. Such writing is large enough to be found in a small copy."""
_HEIGHT, _MARGIN = 60, 150
"""Pixels of a close-up, in which the writing is of an ordinary size."""


def is_panel(glyph: Glyph) -> bool:
    solid = glyph.area > 0.55 * glyph.width * glyph.height and glyph.stroke > 0.12 * glyph.height
    if not solid or glyph.height < 3 * SETTINGS.least_height or glyph.width < 1.3 * glyph.height:
        return False
    return bool(np.mean(glyph.mask[[1, -2]] > 0, axis=1).min() > 0.72)


def closeups(
    luma: Array, glyphs: Sequence[Glyph], engine: TextEngine
) -> Iterator[tuple[Rect, Array]]:
    """Each line that `glyphs` do not account for, alone on a board of its own ground."""
    if not _has_solids(shrunk(luma, _SURVEY_SIDES[0] / side_of(luma))):
        return
    inked = grow(mask_of((glyph for glyph in glyphs if not is_panel(glyph)), Rect.of(luma)), 1)
    found: list[Rect] = []
    for side in _SURVEY_SIDES:
        scale = min(1.0, side / side_of(luma))
        for corners in engine.detect(
            np.asarray(cv2.cvtColor(shrunk(luma, scale), cv2.COLOR_GRAY2RGB))
        ):
            low, high = (np.rint(at / scale).astype(int) for at in (corners.min(0), corners.max(0)))
            box = Rect(*low.tolist(), *high.tolist()).grown(0, Rect.of(luma))
            if min(box.size) < 3 * SETTINGS.least_height or _explained(box, luma, inked):
                continue
            if not any(overlap(other, box) > 0.3 for other in found):
                found.append(box)
                yield box, _alone(luma[box.at])


def _has_solids(luma: Array) -> bool:
    """Padding and a board's frame, which reach the edge, are not worth the detector's time."""
    apart = as_mask(np.abs(luma - np.median(luma)) > SETTINGS.least_ink)
    reach = max(1, round(SETTINGS.widest_stroke * side_of(luma) / 4))
    whole = Rect.of(luma)
    return any(
        piece.box.grown(1, whole).size == (piece.box.size[0] + 2, piece.box.size[1] + 2)
        and (
            piece.area > 0.5 * piece.box.size[0] * piece.box.size[1]
            or drop_thin(piece.mask, reach).any()
        )
        and min(piece.box.size) > 4 * reach
        for piece in pieces(apart, min_area=(6 * reach) ** 2)
    )


def _explained(box: Rect, luma: Array, inked: Mask) -> bool:
    apart = np.abs(luma[box.at] - np.median(luma[box.at]))
    marked = apart > max(SETTINGS.least_ink, 0.5 * apart.max())
    return not marked.any() or bool(np.mean(inked[box.at][marked] > 0) > 0.5)


def _alone(crop: Array) -> Array:
    scale = _HEIGHT / len(crop)
    size = max(1, round(crop.shape[1] * scale)), _HEIGHT
    line = cv2.resize(crop, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    ground = int(np.median(line))
    # The box may take in some of the board beyond the panel.
    apart = as_mask(np.abs(line.astype(np.int16) - ground) > SETTINGS.least_ink / 2)
    for piece in pieces(apart):
        if piece.box.size[0] > 0.9 * size[0] or (
            piece.box.top == 0 and piece.box.bottom == _HEIGHT
        ):
            line[piece.box.at][piece.mask > 0] = ground
    return np.pad(line, _MARGIN, constant_values=ground)
