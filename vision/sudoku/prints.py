"""Sets a cell beside the digit that it held, to tell what lies on it from what was done to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Pixels
from ..raster import (
    Array,
    Mask,
    Piece,
    Rect,
    area_of,
    as_mask,
    depth_inside,
    grow,
    hull,
    pieces,
    shared,
    without,
)
from .look import Look, look_at
from .settings import GridSettings


@dataclass(frozen=True, slots=True)
class Print:
    """A digit as it stood in its cell."""

    ink: Mask
    area: int
    box: Rect
    stroke: float
    paper: Array

    @property
    def zone(self) -> Rect:
        """Where another digit in its place would lie."""
        reach = (self.box.size[1] - self.box.size[0]) // 2
        wide = self.box._replace(left=self.box.left - reach, right=self.box.right + reach)
        return wide.joined(self.box).grown(2, Rect.of(self.ink))


@dataclass(frozen=True, slots=True)
class Comparison:
    look: Look
    asides: list[Piece]
    """Ink that is clear of the digit."""
    lost: float
    """The share of the digit's ink that is gone where nothing could be hiding it."""
    differs: float
    """The ink that came and went on the digit, as a share of its own."""
    shown: float
    """The share of the digit's ink that is in plain sight."""
    blocked: bool
    """A solid thing reaches the digit from outside the cell."""
    is_thing: bool
    """What lies on the digit is built like a thing: thick, or reaching in from outside."""
    is_outline: bool
    """It is a thin line around a solid shape, as a white cursor is."""
    on_fill: bool
    """One solid colour lies under all of the digit's place."""

    def alone(self) -> Pixels:
        """The cell without what is clear of the digit."""
        mask = np.zeros_like(self.look.ink)
        for piece in self.asides:
            piece.paste(mask)
        return self.look.without(mask)


def print_of(look: Look) -> Print | None:
    """The piece of ink nearest the middle, with any others in its upright band."""
    middle = len(look.ink) / 2
    parts = list(pieces(look.ink))
    parts = [part for part in parts if part.area > 0.05 * parts[0].area]
    if not parts:
        return None
    main = min(parts, key=lambda part: np.hypot(*np.subtract(part.centre, middle)) / part.area)
    ink = np.zeros_like(look.ink)
    for part in parts:
        near = part.box.gap(main.box) <= 0.15 * main.box.extent
        if part is main or (near and not look.reaches_edge(part.box)):
            part.paste(ink)
    box = Rect.around(ink)
    assert box is not None
    stroke = 2 * float(np.percentile(depth_inside(ink)[ink > 0], 95)) - 0.5
    return Print(ink, area_of(ink), box, stroke, look.paper)


def compare(
    old: Print, crop: Pixels, is_ruled: Callable[[], bool], settings: GridSettings
) -> Comparison:
    look = look_at(crop, settings, known=old.paper, stroke=old.stroke, is_ruled=is_ruled)
    own, place = grow(old.ink, 1), grow(hull(old.ink), 1)
    parts = list(pieces(look.ink))
    on_digit, outside = np.zeros_like(own), np.zeros_like(own)
    asides = []
    for part in parts:
        reaches = look.reaches_edge(part.box)
        if shared(hull(part.mask), place[part.box.at]):
            part.paste(on_digit)
        else:
            asides.append(part)
        if reaches:
            part.paste(outside)
    added, outside = without(on_digit, own), without(outside, own)
    is_writing = len(parts) > settings.most_strokes and not area_of(look.solid)
    halo = max(1, round(settings.halo * len(crop)))
    # The cell's edge cuts a large cursor's outline into pieces, with its white body between them.
    reach = grow(cv2.max(hull(added), hull(outside)), halo)
    solid = cv2.max(look.solid, _thick(added, old))
    gone = cv2.min(old.ink, as_mask(grow(look.off, 1) < 0.6 * look.level))
    edge = Rect.around(outside)
    intrudes = (
        edge is not None and look.reaches_edge(edge) and shared(grow(hull(outside), halo), own)
    )
    intrudes = bool(intrudes) and not is_writing
    on_solid = shared(grow(solid, halo), place) > 0
    is_outline = _is_outline(added, old)
    veiled = reach if is_outline or on_solid else gone
    return Comparison(
        look,
        asides,
        lost=area_of(without(gone, reach)) / old.area,
        differs=(area_of(gone) + shared(added, grow(place, halo))) / old.area,
        shown=area_of(without(without(old.ink, gone), veiled)) / old.area,
        blocked=intrudes and shared(look.solid, outside) > 0 and on_solid,
        is_thing=intrudes or on_solid,
        is_outline=is_outline,
        on_fill=area_of(without(place, look.solid)) == 0,
    )


def _thick(added: Mask, old: Print) -> Mask:
    """What is wider than any stroke of this hand or font."""
    deep = depth_inside(added)
    limit = max(2.0, 0.75 * old.stroke + 0.6)
    return grow(as_mask(deep > limit), round(limit))


def _is_outline(added: Mask, old: Print) -> bool:
    """Thinner than the digit's strokes, and lying along the rim of its own hull."""
    if (area := area_of(added)) < 8:
        return False
    deep = depth_inside(hull(added))
    reach = max(2.0, 0.5 * float(deep.max()))
    on_rim = float((deep[added > 0] <= reach).mean())
    return on_rim > 0.85 and deep.max() > 2.5 and area < 0.6 * area_of(as_mask(deep > 0))
