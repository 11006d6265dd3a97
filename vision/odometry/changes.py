"""Sorts what a frame shows beyond the scene and the agent."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final

import cv2
import numpy as np

from ..overlays import LOGO_CORNER, corners
from ..raster import Array, Mask, Piece, area_of, as_mask, grow, pieces, shrink, without
from .canvas import Canvas
from .comparison import Comparison
from .settings import OdometrySettings
from .symbols import Change, ChangeKind

_LIKE_AGENT: Final = (38, 0.6)
"""Within so many levels of one of the agent's colours, for this share of a piece."""
_LIKE_OVERALL: Final = 60
"""Levels between mean colours, so that a thing with the colour of its wheels is not its twin."""
_WATERMARK: Final = 0.006
"""Share of the frame up to which something in a corner is no part of the scene."""
_MOST_PIECES: Final = 6
_RESTYLED: Final = 0.3
"""With this share of a frame changed, no one change stands out."""
_ASKEW: Final = 0.015
"""With this share of it in thin lines of change, the camera or the drawing is off."""
_RIM: Final = 4
_OUTSKIRTS: Final = 0.055
"""Share of the picture's longer side."""
_BEYOND_PINHOLE: Final = 1.05
"""A flatness that no lens has, and that a fit reaches only to make up for a wrong place."""
_TOO_NEAR: Final = 0.9
"""Metres within which a camera that is a finger off moves a banister by its own width."""
_BORDER: Final = (12, 0.6)
"""Levels within which a border has one colour, and the share of the frame's side that has it."""
_SHADOW_REACH: Final = 0.05
"""Share of the frame's width around the agent in which it may darken things."""


def changes_in(
    found: Comparison, agent: Mask, palette: Array | None, settings: OdometrySettings
) -> tuple[Change, ...]:
    """`palette` holds the agent's colours."""
    rest = without(found.changed, agent)
    rest = without(rest, found.shaded & grow(agent, round(_SHADOW_REACH * agent.shape[1])))
    outlines = without(rest, grow(shrink(rest, 2), 4))
    is_close = (
        found.match >= settings.close_match
        and found.view.optics.flatness < _BEYOND_PINHOLE
        and area_of(rest) < _RESTYLED * rest.size
        and area_of(outlines) < _ASKEW * rest.size
    )
    changes = []
    for kind, piece, plain in (
        *_marks(found, agent, settings),
        *_others(found, without(rest, grow(found.red | found.view.mark, 2)), palette, settings),
    ):
        if not (_is_watermark(piece, found.canvas.size) or _is_border(piece, found.canvas)):
            x, y = piece.centre
            place = found.view.points_at(np.array(round(x)), np.array(round(y))).tolist()
            apart = kind != "figure" or not (grow(agent, 3)[piece.box.at] & piece.mask).any()
            at = found.canvas.in_frame(x, y)
            is_near = kind == "scene" and math.dist(place, found.view.optics[:3]) < _TOO_NEAR
            is_clear = is_close and apart and not (is_near or _is_on_rim(piece, found.canvas))
            changes.append(Change(kind, at, tuple(place), plain and is_clear))
    return tuple(changes)


def is_like(colours: Array, palette: Array | None) -> bool:
    if palette is None or not len(palette) or not len(colours):
        return False
    some = colours[:: len(colours) // 64 + 1].astype(np.int16)
    gaps = np.abs(some[:, None] - palette[None]).max(axis=2).min(axis=1)
    overall = np.abs(some.mean(axis=0) - palette.mean(axis=0)).max()
    return bool((gaps < _LIKE_AGENT[0]).mean() >= _LIKE_AGENT[1] and overall < _LIKE_OVERALL)


def _marks(
    found: Comparison, agent: Mask, settings: OdometrySettings
) -> Iterator[tuple[ChangeKind, Piece, bool]]:
    mark, least = found.view.mark, round(settings.least_mark * agent.size)
    added = without(found.red & found.changed, grow(mark, 3) | agent)
    for piece in pieces(added, min_area=least):
        yield "mark added", piece, True
    due = without(shrink(mark, 1) & found.checked, agent)
    gone = without(due, grow(found.red, 1))
    for piece in pieces(gone & found.changed, reach=2, min_area=least):
        yield "mark gone", piece, area_of(gone) >= settings.mark_gone * area_of(due)


def _others(
    found: Comparison, changed: Mask, palette: Array | None, settings: OdometrySettings
) -> Iterator[tuple[ChangeKind, Piece, bool]]:
    """A thin line of changed pixels is an outline that is a little off."""
    dense, solid = (as_mask(cv2.blur(changed, (side, side)) > 140) for side in (5, 9))
    least = round(settings.least_mark * changed.size)
    for piece, _ in zip(pieces(dense, reach=2, min_area=least), range(_MOST_PIECES), strict=False):
        at, share = piece.box.at, piece.area / changed.size
        if is_like(found.canvas.rgb[at][piece.mask & changed[at] > 0], palette):
            yield "figure", piece, share >= settings.doubtful_change
        elif share >= settings.doubtful_change:
            known = area_of(piece.mask & solid[at] & found.view.shown[at]) / changed.size
            yield "scene", piece, known >= settings.plain_change


def _is_border(piece: Piece, canvas: Canvas) -> bool:
    """A sliver at the picture's edge, or a bar that is so like the wall as not to be found."""
    box, inside, rgb = piece.box, canvas.inside, canvas.rgb
    colour = np.median(rgb[box.at][piece.mask > 0], axis=0)
    for near, far, line in (
        (box.left - inside.left, box.right - inside.left, rgb[:, inside.left]),
        (box.top - inside.top, box.bottom - inside.top, rgb[inside.top]),
        (inside.right - box.right, inside.right - box.left, rgb[:, inside.right - 1]),
        (inside.bottom - box.bottom, inside.bottom - box.top, rgb[inside.bottom - 1]),
    ):
        is_plain = (np.abs(line - colour).max(axis=1) <= _BORDER[0]).mean() >= _BORDER[1]
        if far <= _RIM + 2 or (near <= _RIM and is_plain and far < len(line) / 5):
            return True
    return False


def _is_on_rim(piece: Piece, canvas: Canvas) -> bool:
    """There it may be a border that is too thin, or too like the wall, to be peeled."""
    inner = canvas.inside.grown(-round(_OUTSKIRTS * max(canvas.inside.size)), canvas.inside)
    xs, ys = piece.pixels()
    within = (xs >= inner.left) & (xs < inner.right) & (ys >= inner.top) & (ys < inner.bottom)
    return bool(within.mean() < 0.2)


def _is_watermark(piece: Piece, size: tuple[int, int]) -> bool:
    in_corner = any(piece.box.joined(zone) == zone for zone in corners(size, LOGO_CORNER))
    return in_corner and piece.area < _WATERMARK * size[0] * size[1]
