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

FILLED = 0.9
"""Of a digit's place. What can be read there lies on the solid colour, and not beside it."""
STICKS_OUT = 0.12
"""Of what lies on a digit. A glyph drawn in its place has less than this beyond its outline."""


@dataclass(frozen=True, slots=True)
class Print:
    """A digit as it stood in its cell."""

    ink: Mask
    area: int
    box: Rect
    stroke: float
    paper: Array
    colour: Array
    shape: Array
    """The amount of ink, within `zone`."""

    zone: Rect
    """Where another digit in its place would lie."""


@dataclass(frozen=True, slots=True)
class Comparison:
    look: Look
    asides: list[Piece]
    """Ink that is clear of the digit."""
    additions: list[Piece]
    """Ink that touches the digit and lies to one side of it."""
    lost: float
    """The share of the digit's ink that is gone where nothing could be hiding it."""
    gained: float
    """The ink that touches the digit and is none of its own, as a share of that."""
    differs: float
    """The ink that came and went on the digit, as a share of its own."""
    likeness: float
    """The correlation of its shape with the print's."""
    shown: float
    """The share of the digit's ink that is in plain sight."""
    reaches_in: bool
    """Something reaches the digit from outside the cell."""
    blocked: bool
    """And that is solid."""
    is_thing: bool
    """What touches the digit is thick or reaches in from outside, as no other digit would."""
    may_be_thing: bool
    """It is that, or an outline like a white cursor's, or it only grazes the digit."""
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
    colour = np.median(look.crop[ink > 0], axis=0).astype(np.uint8)
    reach = max(0, box.size[1] - box.size[0]) // 2
    zone = box._replace(left=box.left - reach, right=box.right + reach).grown(2, Rect.of(ink))
    return Print(ink, area_of(ink), box, stroke, look.paper, colour, _soft(look.off[zone.at]), zone)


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
    gone = gone_from(old, look)
    intrudes = shared(grow(hull(outside), halo), own) > 0 and not is_writing
    on_solid = shared(grow(solid, halo), place) > 0
    is_outline = _is_outline(added)
    on_place = shared(added, grow(place, halo))
    differs = (area_of(gone) + on_place) / old.area
    sticks_out = on_place < (1 - STICKS_OUT) * area_of(added)
    is_thing = (on_solid and sticks_out) or (shared(added, outside) > 0 and not is_writing)
    grazes = differs < settings.unlike and _mostly_beside(look, own, place, settings)
    hidden = cv2.max(gone, reach) if is_outline or on_solid else gone
    return Comparison(
        look,
        asides,
        [part for part in pieces(added, reach=1) if _lies_beside(part, place)],
        lost=area_of(without(gone, reach)) / old.area,
        gained=area_of(added) / old.area,
        differs=differs,
        likeness=_likeness(look, old),
        shown=min(1 - differs, area_of(without(old.ink, hidden)) / old.area),
        reaches_in=intrudes,
        blocked=intrudes and shared(look.solid, outside) > 0 and on_solid,
        is_thing=is_thing,
        may_be_thing=intrudes or grazes or is_thing or (sticks_out and is_outline),
        on_fill=shared(place, look.solid) >= FILLED * area_of(place),
    )


def gone_from(old: Print, look: Look) -> Mask:
    return cv2.min(old.ink, as_mask(grow(look.off, 1) < 0.6 * look.level))


def _mostly_beside(look: Look, own: Mask, place: Mask, settings: GridSettings) -> bool:
    """Whether new ink, however pale, touches the digit from outside its outline."""
    pale = np.zeros_like(own)
    pale[look.inner.at] = as_mask(look.off[look.inner.at] > 3 * settings.noise)
    joined = np.zeros_like(own)
    for part in pieces(pale):
        if shared(part.mask, place[part.box.at]):
            part.paste(joined)
    new = without(joined, own)
    return area_of(new) >= 6 and shared(new, place) < 0.5 * area_of(new)


def _lies_beside(part: Piece, place: Mask) -> bool:
    return 2 * shared(part.mask, place[part.box.at]) < part.area


def _soft(off: Array) -> Array:
    return cv2.GaussianBlur(off, (3, 3), 0.7)


def _likeness(look: Look, old: Print) -> float:
    around = _soft(look.off[old.zone.grown(1, Rect.of(look.off)).at])
    return float(cv2.matchTemplate(around, old.shape, cv2.TM_CCOEFF_NORMED).max())


def _thick(added: Mask, old: Print) -> Mask:
    """What is wider than any stroke of this hand or font."""
    deep = depth_inside(added)
    limit = max(2.0, 0.75 * old.stroke + 0.6)
    return grow(as_mask(deep > limit), round(limit))


def _is_outline(added: Mask) -> bool:
    """Thin, and lying along the rim of its own hull."""
    if (area := area_of(added)) < 8:
        return False
    deep = depth_inside(hull(added))
    reach = max(2.0, 0.5 * float(deep.max()))
    on_rim = float((deep[added > 0] <= reach).mean())
    return on_rim > 0.85 and deep.max() > 2.5 and area < 0.6 * area_of(as_mask(deep > 0))
