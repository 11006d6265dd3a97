"""Parts one cell into paper, thin ink and solid things, whatever their colours."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Pixels
from ..raster import Array, Mask, Rect, area_of, as_mask, drop_thin, grow, pieces, shrink
from .settings import GridSettings

INKED = 0.4
"""Of the strongest ink in the cell."""
FLAT = 9
"""Levels of 255 by which one colour's brightness may vary. Its hue bleeds three times as far."""
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
RINGS = (0.1, 0.17)
"""Of a cell, from its edge: clear of a large digit, or else of a border and of bleeding colour."""
ALL_ROUND = 0.75
"""Of the way round a cell. A pointer that reaches in takes up less than the rest."""
RULED = 0.8
"""Of a row or column of the rim, for it to be a line."""
NEUTRAL = 0.07
"""How far a shadow may darken one channel more than another."""
SOFT = 0.9
"""Of the paper's brightness, per cell. A shadow's edge is no steeper than this."""


@dataclass(frozen=True, slots=True)
class Look:
    crop: Pixels
    paper: Array
    off: Array
    """How far each pixel is from the paper's colour."""
    level: float
    """From which `off` is ink."""
    ink: Mask
    """All that is not paper, solid things included."""
    solid: Mask
    inner: Rect
    """Within the lines. Whatever reaches its edge may come from outside."""

    def reaches_edge(self, box: Rect) -> bool:
        return _reaches(box, self.inner)

    def without(self, mask: Mask) -> Pixels:
        """The cell with some of its ink, and all of its lines, painted out."""
        cleaned = np.full_like(self.crop, self.paper)
        cleaned[self.inner.at] = self.crop[self.inner.at]
        cleaned[grow(mask, 1) > 0] = self.paper
        return cleaned


def paper_of(crop: Pixels) -> Array:
    """The colour all around the middle, or failing that the commonest."""
    around = _colour_around(crop)
    return _median(crop[2:-2:3, 2:-2:3].reshape(-1, 3)) if around is None else around


def ring_of(crop: Pixels, depth: float) -> Array:
    """The pixels that lie this share of a cell from its edge."""
    at = max(2, round(depth * len(crop)))
    return rim_of(crop[at:-at, at:-at])


def rim_of(part: Array) -> Array:
    return np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]])


def flat_colour(pixels: Array) -> Array | None:
    """The colour of most of them, if they have one. A fill has, and a hand has not."""
    colour = _median(pixels)
    offsets = pixels - colour.astype(np.float32)
    is_near = (np.abs(offsets @ LUMA) <= FLAT) & (np.abs(offsets).max(axis=1) <= 3 * FLAT)
    return colour if is_near.mean() >= ALL_ROUND else None


def look_at(
    crop: Pixels,
    settings: GridSettings,
    *,
    known: Array | None = None,
    stroke: float = 0.0,
    is_ruled: Callable[[], bool] = lambda: True,
) -> Look:
    """`known` is the colour that its paper had, and `stroke` the width of its digit's strokes."""
    side, faint = len(crop), settings.noise + 4
    paper = paper_of(crop) if known is None else known
    if known is not None and (around := _colour_around(crop)) is not None:
        is_same = cv2.norm(around, known, cv2.NORM_INF) <= FLAT
        paper = around if is_same or is_ruled() else known
        if paper is around and cv2.norm(around, known, cv2.NORM_INF) > 2 * faint:
            crop = _filled_to_corners(crop, known, paper)
    off = _distance(crop, paper)
    radius = max(2, round(0.075 * side), round(0.7 * stroke + 0.5))
    solid = _solid(off, faint, radius)
    if area_of(solid) and (ground := _shaded_ground(crop, paper, radius, settings)) is not None:
        evened = cv2.divide(crop, ground, scale=1.0, dtype=cv2.CV_32F) * paper
        crop = np.clip(evened, 0, 255).astype(np.uint8)
        off = _distance(crop, paper)
        solid = _solid(off, faint, radius)
    rim = round(settings.rim * side)
    level = max(faint, INKED * float(off[rim:-rim, rim:-rim].max()))
    ink = cv2.max(as_mask(off > level), solid)
    inner = _within_lines(ink, rim)
    inside = np.zeros_like(ink)
    inside[inner.at] = 255
    look = Look(crop, paper, off, level, cv2.min(ink, inside), cv2.min(solid, inside), inner)
    _drop_slivers(look, max(2, side // 20))
    return look


def _reaches(box: Rect, within: Rect) -> bool:
    return box.grown(1, within).size != (box.size[0] + 2, box.size[1] + 2)


def _median(pixels: Array) -> Array:
    middle: Array = np.sort(pixels, axis=0)[len(pixels) // 2]
    return middle


def _colour_around(crop: Pixels) -> Array | None:
    colours = (flat_colour(ring_of(crop, depth)) for depth in RINGS)
    return next((colour for colour in colours if colour is not None), None)


def _distance(crop: Array, colour: Array) -> Array:
    red, green, blue = cv2.split(cv2.absdiff(crop, np.full_like(crop, colour)))
    return cv2.max(cv2.max(red, green), blue)


def _filled_to_corners(crop: Pixels, bare: Array, fill: Array) -> Pixels:
    """A rounded fill leaves old paper in the corners, which is no thing lying on it."""
    filled, whole = crop.copy(), Rect.of(crop)
    for piece in pieces(as_mask(_distance(crop, bare) <= 2 * FLAT)):
        if _reaches(piece.box, whole):
            mask = np.zeros(crop.shape[:2], np.uint8)
            piece.paste(mask)
            filled[grow(mask, 1) > 0] = fill
    return filled


def _solid(off: Array, faint: int, radius: int) -> Mask:
    """Opened in grey, so that the blur around a dark stroke does not thicken it."""
    body = drop_thin(off, radius)
    return as_mask((body > faint) & (body > 0.2 * grow(off, 1)))


def _shaded_ground(crop: Pixels, paper: Array, radius: int, settings: GridSettings) -> Array | None:
    """The paper under the ink, if all that darkens it is soft and has no colour of its own."""
    ground = shrink(grow(crop, radius), radius)
    if paper.min() < 64:
        return None
    lit = ground[radius:-radius, radius:-radius] / paper
    light = lit.mean(axis=2)
    step = max(2, len(crop) // 12)
    rises = np.abs(light[step:] - light[:-step]), np.abs(light[:, step:] - light[:, :-step])
    steepest = max(rise.max() for rise in rises) * len(crop) / step
    is_grey = np.abs(lit - light[..., None]).max() < NEUTRAL
    return ground if is_grey and steepest < SOFT and light.min() > settings.deepest_shadow else None


def _within_lines(ink: Mask, rim: int) -> Rect:
    depths = []
    for axis in (0, 1):
        ruled = ink.mean(axis=axis) > RULED * 255
        for from_edge in (ruled[:rim], ruled[: -rim - 1 : -1]):
            depths.append(int(np.flatnonzero(from_edge).max(initial=-2)) + 2)
    left, right, top, bottom = depths
    return Rect(left, top, ink.shape[1] - right, ink.shape[0] - bottom)


def _drop_slivers(look: Look, width: int) -> None:
    """Specks, and what a line that is bent or askew leaves along an edge."""
    for piece in list(pieces(look.ink)):
        if piece.area < 3 or (look.reaches_edge(piece.box) and min(piece.box.size) <= width):
            look.ink[piece.box.at][piece.mask > 0] = 0
