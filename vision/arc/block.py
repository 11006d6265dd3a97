"""Finds the rectangle that was drawn as the answer."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array, as_mask, drop_thin, grow, shrink
from .borders import PAGE
from .colours import drifted
from .sheet import Area, Sheet
from .view import View

_INK = 26.0
"""Tones from the page at which a pixel is drawn on."""
_LARGEST = 900
"""Pixels along the longer side of the picture that is searched."""
_FULL = 0.5
"""Share of the fullest row that a row of the grid reaches, and a pen that sticks out does not."""
_RIVAL = 0.3
"""Share of the answer's surface from which a second block is a second answer."""


@dataclass(frozen=True)
class Block:
    area: Area
    rival: Area | None


def find_block(view: View, sheet: Sheet, colours: Array, drift: Array) -> Block | None:
    place = sheet.answer
    inverse = View(view.frame, cv2.invertAffineTransform(view.pose))
    everywhere = Area.around(inverse.placed(Area(0, 0, *view.frame.size).corners))
    everywhere = everywhere.within(Area(0, 0, *sheet.size).grown(0.1 * max(sheet.size)))
    if not place.boxed:
        return _search(view, sheet, colours, drift, everywhere)
    near = place.area.grown(max(12.0, 0.8 * sheet.pitch)).within(everywhere)
    block = _search(view, sheet, colours, drift, near)
    if block and block.area.shared(place.area.grown(8)) < 0.99 * block.area.surface:
        return _search(view, sheet, colours, drift, everywhere) or block
    return block


def _search(view: View, sheet: Sheet, colours: Array, drift: Array, zone: Area) -> Block | None:
    pixels = zone.size * view.scale
    if pixels.min() < 4:
        return None
    size = np.maximum(pixels * min(1.0, _LARGEST / pixels.max()), 4).round().astype(int)
    scale = size / zone.size

    def at(area: Area) -> tuple[slice, slice]:
        (left, top), (right, bottom) = np.maximum((area.corners[::3] - zone[:2]) * scale, 0).round()
        return slice(int(top), int(bottom)), slice(int(left), int(right))

    place = sheet.answer
    picture = view.picture(zone, (int(size[0]), int(size[1])))
    ink = _differs(picture, colours[PAGE])
    if place.blank is not None and not place.is_grid:
        ink &= _differs(picture, drifted(place.blank, drift))
    inside = ink[at(place.area)].copy()
    if sheet.picture is not None:
        # Labels, arrows and frames were there before.
        before = View(Frame.from_rgb(sheet.picture)).picture(zone, (int(size[0]), int(size[1])))
        fresh = _differs(picture, cv2.transform(before, drift))
        old = grow(_differs(before, sheet.page), 1)
        ink &= ~old | drop_thin(fresh, 1)
    if place.boxed and place.is_grid:
        ink[at(place.area)] = inside
    elif place.boxed:
        # The frame's own line must not join what is drawn in it.
        solid = drop_thin(ink, 2)
        ink[at(place.area.grown(4))] = solid[at(place.area.grown(4))]
        ink[at(place.area)] = inside
        edge = np.zeros_like(ink)
        edge[at(place.area.grown(-1.5 / scale.min()))] = 255
        ink[at(place.area)] &= (edge | solid)[at(place.area)]
    for panel in sheet.panels:
        ink[at(panel.area.grown(2))] = 0
    _clear_padding(ink, picture, view, zone)

    gap = max(1, round(0.08 * sheet.pitch * scale.min())) if sheet.ruled else 1
    found = [
        Area(*(np.reshape(box, (2, 2)) / scale + zone[:2]).ravel().tolist())
        for box in _rectangles(ink, gap)
    ]
    if place.boxed:
        found = [
            area
            for area in found
            if area.shared(place.area) > 0.2 * min(area.surface, place.area.surface)
        ]
    if not found:
        return None
    reach = float(place.area.size.max())
    found.sort(key=lambda area: -area.surface / (1 + 4 * area.gap(place.area) / reach) ** 2)
    best, *others = found
    rivals = [a for a in others if a.surface > _RIVAL * best.surface and not a.gap(place.area)]
    return Block(best, rivals[0] if rivals else None)


def _differs(picture: Array, colour: Array) -> Array:
    if colour.ndim == 1:
        low, high = (tuple((colour + reach).tolist()) for reach in (-_INK, _INK))
        return ~np.asarray(cv2.inRange(picture, low, high), np.uint8)
    return _differs(cv2.absdiff(picture, colour), np.zeros(3))


def _clear_padding(ink: Array, picture: Array, view: View, zone: Area) -> None:
    """A bar is one colour along the whole of the frame, which no answer is."""
    width, height = view.frame.size
    frame = View(view.frame)
    for axis, (lines, mask) in enumerate(((picture.transpose(1, 0, 2), ink.T), (picture, ink))):
        if not (mask[0].any() or mask[-1].any()):
            continue
        count = len(lines)
        middles = np.tile(zone.centre, (count, 1))
        middles[:, axis] = zone[axis] + (np.arange(count) + 0.5) * zone.size[axis] / count
        points = np.repeat(view.placed(middles)[:, None], 48, axis=1)
        points[..., 1 - axis] = np.linspace(0, (height, width)[axis], 48)
        seen = frame.colours(points)
        flat = np.ptp(seen[:, 6:-6], axis=1).max(axis=1) < _INK
        mask[np.minimum.accumulate(flat) | np.minimum.accumulate(flat[::-1])[::-1]] = 0


def _rectangles(ink: Array, gap: int) -> list[tuple[int, int, int, int]]:
    """Around the largest drawn things, without what sticks out of them."""
    room = gap + 1
    closed = shrink(grow(np.pad(ink, room), gap), gap)[room:-room, room:-room]
    outlines, _ = cv2.findContours(closed.copy(), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = []
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True)[:6]:
        x, y, width, height = cv2.boundingRect(outline)
        filled = np.zeros((height, width), np.uint8)
        cv2.drawContours(filled, [outline], 0, (1,), cv2.FILLED, offset=(-x, -y))
        if min(width, height) < 4 or not drop_thin(as_mask(filled), 1).any():
            continue
        left, top, right, bottom = 0, 0, width, height
        for _ in range(2):
            left, right = _full(filled[top:bottom].sum(axis=0))
            top, bottom = _full(filled[:, left:right].sum(axis=1))
        boxes.append((x + left, y + top, x + right, y + bottom))
    return boxes


def _full(counts: Array) -> tuple[int, int]:
    full = np.flatnonzero(counts >= _FULL * counts.max())
    return int(full[0]), int(full[-1]) + 1
