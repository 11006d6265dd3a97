"""Reads a ball and its solids from a picture with a plain background."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ..raster import (
    Array,
    Mask,
    Point,
    Rect,
    area_of,
    as_mask,
    depth,
    drop_thin,
    grow,
    pieces,
    shrink,
    without,
)
from .symbols import Stage

PLAIN: Final = 14
"""Levels within which a pixel is the background, after a codec."""
STRONG: Final = 36
"""Levels from which it is a thing. What lies between could be a cloud as well as a shelf."""
BOLD: Final = 90
"""Levels that no shadow reaches."""
SHADOW_REACH: Final = 2.0
"""Radii from the ball's centre."""
LEAST_BACKGROUND: Final = 0.4
MOST_FAINT: Final = 0.01
"""Shares of the picture."""
RADII: Final = (0.007, 0.12)
"""Of the picture's longer side."""
STRIPE: Final = 0.005
"""Of the same side: half the width of a pale stripe that may part the ball."""
RAYS: Final = 48
ROUND: Final = 0.7
"""Share of the rays from a ball's centre that end on its outline. The rest may meet a solid."""
MOST_ALIKE: Final = 0.05
"""Share of a disc's surroundings that may have its colour, or it is only a part of something."""
CANDIDATES: Final = 200


@dataclass(frozen=True, slots=True)
class NoStage:
    reason: str
    blank: bool = False


def read_stage(rgb: Array, *, padded: bool) -> Stage | NoStage:
    """`padded` says that the picture is a frame, which may have bars around it."""
    sample = rgb[::4, ::4].reshape(-1, 3)
    bins = (sample >> 4).astype(np.int32) @ (256, 16, 1)
    background = np.median(sample[bins == np.bincount(bins).argmax()], axis=0)
    apart = _distance(rgb, background)
    bounds = _inside_bars(rgb, apart) if padded else Rect.of(apart)
    inside = np.zeros_like(apart)
    inside[bounds.at] = 255
    apart &= inside
    things = as_mask(apart > STRONG)
    faint = drop_thin(without(as_mask(apart > PLAIN), grow(things, 2)), 2)
    if area_of(things) + area_of(faint) == 0:
        return NoStage("there is no ball", blank=True)
    area = area_of(inside)
    if area_of(things) > (1 - LEAST_BACKGROUND) * area or area_of(faint) > MOST_FAINT * area:
        return NoStage("the background is not plain, so solids cannot be told from scenery")
    # Half way up each edge, wherever blur has spread it.
    things &= as_mask(apart >= grow(apart, 2) // 2) | shrink(things, 2)
    gap = max(1, round(STRIPE * max(things.shape)))
    balls = _discs(shrink(grow(things, gap), gap)) or _discs(things)
    if not balls and len(balls := _discs(things & as_mask(apart > BOLD))) == 1:
        shadow = _shadow_of(balls[0], as_mask(apart > PLAIN // 2), as_mask(apart > BOLD))
        things, rgb = without(things, shadow), rgb.copy()
        rgb[shadow > 0] = background
    if len(balls) != 1:
        return NoStage("several discs could be the ball" if balls else "no ball can be made out")
    return _stage(rgb, things, background, *balls[0], bounds)


def _shadow_of(ball: tuple[Point, Point], marked: Mask, bold: Mask) -> Mask:
    """Pale paint that stays by the ball. A pale solid goes on beyond it."""
    (x, y), radii = ball
    shadow = np.zeros_like(bold)
    for piece in pieces(without(marked, grow(bold, 1))):
        xs, ys = piece.pixels()
        if np.hypot(xs - x, ys - y).max() < SHADOW_REACH * max(radii):
            piece.paste(shadow)
    return without(grow(shadow, 2), bold)


def _stage(
    rgb: Array, things: Mask, background: Array, centre: Point, radii: Point, bounds: Rect
) -> Stage | NoStage:
    ys, xs = np.ogrid[: things.shape[0], : things.shape[1]]
    out = np.hypot((xs - centre[0]) / radii[0], (ys - centre[1]) / radii[1]) * min(radii)
    colour = np.median(rgb[out < 0.8 * min(radii)], axis=0)
    around = (out > 1.3 * min(radii)) & (out < 2.8 * min(radii))
    if (np.abs(rgb[around] - colour).max(axis=1) < STRONG).mean() > MOST_ALIKE:
        return NoStage("the ball cannot be told from what lies beside it")
    solid = np.zeros_like(things)
    others = drop_thin(without(things, as_mask(out < min(radii) + 1.5)), 1)
    for piece in pieces(others, min_area=round(radii[0] * radii[1])):
        piece.paste(solid)
    if not solid.any():
        return NoStage("no solid can be made out")
    bare = _without_bars(rgb, bounds, background)
    bare[(out < min(radii) + 4) & (solid == 0)] = background
    contours, _ = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    outlines = [cv2.approxPolyDP(line, 1.2, True).reshape(-1, 2).astype(float) for line in contours]
    outlines = [outline for outline in outlines if len(outline) > 1]
    return Stage(bare, background, solid, outlines, centre, radii, colour, bounds)


def _without_bars(rgb: Array, bounds: Rect, background: Array) -> Array:
    """A bar keeps its place while the camera moves, so its edge must not count as the scene's.

    One that borders on ground stays, since a frame's ground cannot be told from a bar.
    """
    bare, plain = rgb.copy(), _distance(rgb[bounds.at], background) <= PLAIN
    left, top, right, bottom = bounds
    bars = (bare[:top], bare[bottom:], bare[:, :left], bare[:, right:])
    for bar, edge in zip(bars, (plain[0], plain[-1], plain[:, 0], plain[:, -1]), strict=True):
        if edge.mean() > 0.5:
            bar[:] = background
    return bare


def _distance(rgb: Array, colour: Array) -> Array:
    red, green, blue = cv2.split(cv2.absdiff(rgb, np.array([*colour, 0], float)))
    return cv2.max(cv2.max(red, green), blue)


def _inside_bars(rgb: Array, apart: Array) -> Rect:
    """Bars have the colour of the top left corner. Ground that fills the bottom is none."""
    whole = Rect.of(apart)
    if apart[0, 0] <= PLAIN // 2:
        return whole
    other = _distance(rgb, rgb[0, 0]) > PLAIN // 2
    # A watermark may lie in a bar.
    columns, rows = (np.flatnonzero(other.mean(axis=axis) > 0.2) for axis in (0, 1))
    if not (len(columns) and len(rows)):
        return whole
    box = np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1])
    inset = Rect(*(box + np.array([3, 3, -3, -3]) * (box != whole)).tolist())
    return inset if min(inset.size) > 0 else whole


def _discs(things: Mask) -> list[tuple[Point, Point]]:
    """The centre and radii of everything that is an upright ellipse for most of its outline."""
    least, most = (share * max(things.shape) for share in RADII)
    filled = things.copy()
    for hole in pieces(~things):  # A highlight or a pale patch.
        if hole.box.extent < most / 2:
            hole.paste(filled)
    deep = depth(filled)
    peaks = as_mask((deep >= grow(deep, 3)) & (deep > least) & (deep < most))
    discs: list[tuple[Point, Point]] = []
    for x, y in cv2.connectedComponentsWithStats(peaks)[3][1:CANDIDATES].tolist():
        if any(np.hypot(x - cx, y - cy) < max(radii) for (cx, cy), radii in discs):
            continue
        if disc := _disc_at(filled, (x, y), float(deep[round(y), round(x)])):
            discs.append(disc)
    return discs


def _disc_at(things: Mask, centre: Point, inner: float) -> tuple[Point, Point] | None:
    turns = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
    rays, reaches = np.stack([np.cos(turns), np.sin(turns)]), np.arange(0, 2.2 * inner + 1, 0.25)
    xs, ys = (np.array(centre)[:, None, None] + rays[..., None] * reaches).astype(np.float32)
    outside = cv2.remap(things, xs, ys, cv2.INTER_LINEAR, borderValue=(255,)) < 128
    x, y = (rays * reaches[outside.argmax(axis=1)])[:, outside.any(axis=1)]
    if len(x) < ROUND * RAYS:
        return None
    # Rays that cross a plank beneath the ball are the longest, and so are those along a stretch.
    reach = np.hypot(x, y)
    found = _ellipse(x, y, reach <= np.quantile(reach, ROUND)) or _ellipse(x, y, reach > 0)
    return found and ((centre[0] + found[0][0], centre[1] + found[0][1]), found[1])


def _ellipse(x: Array, y: Array, kept: Array) -> tuple[Point, Point] | None:
    for slack in (0.15, 0.08, 0.05, 0.03):
        if kept.sum() < RAYS / 2:
            return None
        design = np.column_stack([x * x, y * y, x, y])[kept]
        a, b, c, d = np.linalg.lstsq(design, np.ones(len(design)), rcond=None)[0].tolist()
        if min(a, b) <= 0:
            return None
        dx, dy = -c / (2 * a), -d / (2 * b)
        across, down = np.sqrt((1 + a * dx * dx + b * dy * dy) / np.array([a, b])).tolist()
        kept = np.abs(np.hypot((x - dx) / across, (y - dy) / down) - 1) < max(slack, 0.7 / down)
    if kept.sum() < ROUND * RAYS or max(across, down) > 2 * min(across, down):
        return None
    return (dx, dy), (across, down)
