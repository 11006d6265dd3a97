"""What has changed in the room, apart from the thing, its old place and its shadow."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Final

import cv2
import numpy as np

from ..raster import (
    Array,
    Mask,
    Piece,
    Rect,
    area_of,
    as_mask,
    drop_thin,
    grow,
    pieces,
    shared,
    shrink,
)
from .edges import Edges
from .fixtures import Fixtures
from .settings import EditSettings
from .stage import Stage
from .symbols import Alteration, Spots
from .tones import CHROMA_GAIN, beyond, tones_of

BROAD: Final = 33
"""Pixels. Light that varies no faster than over this many is shading, and not a thing."""
_FEW_EDGES: Final = 10
_MOST_BLOTS: Final = 4
_BLEED: Final = 11
"""Levels of chroma that a codec may be out by, which in the dark are many tones."""
_THROUGH: Final = 7
"""Pixels. A shadow goes on through the fringe around the thing, and a stranger only touches it."""
_SLAT: Final = 4
"""Half the pixels of a leg or a slat, behind which a shadow may go on."""
_SPECK: Final = 12
"""Pixels across."""
_FRINGE: Final = 80
"""Pixels."""
_SHADED: Final = 0.3
"""Tones of luma from which a pixel may be part of a shadow."""
_DEEP: Final = 1.1
"""Tones. A shadow fades outwards, so what is this dark beyond a paler fringe is a thing."""


class Rest:
    def __init__(self, stage: Stage, settings: EditSettings) -> None:
        self._stage, self._settings = stage, settings
        self._outside = shrink(stage.view, 3) & ~stage.hole
        edges = Edges.of(stage.before, shrink(self._outside, 2), least=14, most=99999)
        self._strong = edges[np.linalg.norm(edges.steps, axis=1) > 30].thinned(400)
        self._other_hue = np.maximum(settings.other_hue, _BLEED * CHROMA_GAIN)
        paler = tones_of(cv2.add(stage.plate, np.array([settings.paler, 0, 0, 0], np.float64)))
        steps = np.maximum(paler[..., 0] - stage.tones[..., 0], settings.other_lightness / 2)
        self._lighter = np.minimum(steps, settings.other_lightness)
        self._fixtures = Fixtures(stage, settings, self._outside, edges, self._other_hue)
        self._shadow = round(settings.shadow_reach * stage.metre)
        self._old_shade = grow(stage.hole, self._shadow)

    def alterations(
        self, frame: int, seen: Array, shown: Mask, cover: Mask, box: Rect
    ) -> Iterator[Alteration]:
        """Within the box. `cover` is what the thing covers now."""
        free = self._outside & shown & ~cover
        if box == self._stage.canvas and self._is_blurred(seen, free):
            yield Alteration(frame, "blurred", box)
            return
        shade = self._shade(cover)
        yield from self._fixtures.alterations(frame, seen, free, shade, box)
        blots, darker = self._blots(seen, free, shade, box)
        strangers = (
            one
            for one in pieces(blots, min_area=self._settings.least_blot)
            if one.area > _FRINGE or not self._is_fringe(one, seen[box.at], cover[box.at])
        )
        for blot in islice(strangers, _MOST_BLOTS):
            yield _blot(frame, blot, darker, box)
        # The largest may all turn out to be the thing, fading in, so the others are not dropped.
        others = np.zeros_like(blots)
        for blot in strangers:
            blot.paste(others)
        if around := Rect.around(others):
            yield _blot(frame, Piece(around, others[around.at], area_of(others)), darker, box)

    def beneath(self, frame: int, seen: Array, marks: Mask, cover: Mask) -> Iterator[Alteration]:
        """Of things that lie mostly under a watermark, which may be none, but the change itself."""
        free = self._outside & marks & ~cover
        for one in self._fixtures.within(frame, seen, free, self._shade(cover)):
            yield replace(one, doubt="watermark")

    def shaded(self, seen: Array, cover: Mask) -> Mask:
        """Where a shadow lies near either of the thing's places."""
        change = tones_of(seen)[..., 0] - self._stage.tones[..., 0]
        return grow(drop_thin(as_mask(change < -_SHADED), 1) & self._shade(cover), 3)

    def _is_fringe(self, blot: Piece, seen: Array, cover: Mask) -> bool:
        """A corner of the thing that its fit missed."""
        around = blot.box.grown(2, Rect.of(cover))
        if not cover[around.at].any():
            return False
        tones = tones_of(seen[blot.box.at][blot.mask > 0][None])
        return bool(self._stage.palette.holds(tones).mean() > 0.5)

    def _shade(self, cover: Mask) -> Mask:
        """Where a shadow may have come or gone."""
        shade = self._old_shade.copy()
        if box := Rect.around(cover):
            shade[box.grown(self._shadow, self._stage.canvas).at] = 255
        return shade

    def _is_blurred(self, seen: Array, free: Mask) -> bool:
        edges = self._strong[self._strong.values(free) > 0]
        sharpness = np.median(edges.kept(seen, 2)) if len(edges) >= _FEW_EDGES else 1
        return bool(sharpness < self._settings.least_sharpness)

    def _blots(self, seen: Array, free: Mask, shade: Mask, box: Rect) -> tuple[Mask, Mask]:
        """What has changed, and where that may be no more than a shadow."""
        stage, settings, at = self._stage, self._settings, box.at
        tones, free = tones_of(seen[at]), free[at]
        luma, blue, red = cv2.split(beyond(tones, stage.low[at], stage.high[at]))
        hue = cv2.magnitude(blue, red)
        blots = as_mask(hue > cv2.LUT(cv2.extractChannel(seen[at], 0), self._other_hue))
        blots |= as_mask(np.abs(luma) > settings.deepest_shadow)
        darker = as_mask(luma < 0) & ~blots
        lightness = np.where(luma > 0, self._lighter[at], np.float32(settings.other_lightness))
        sharp = as_mask(np.abs(luma) > lightness) & free
        if area_of(sharp) >= min(settings.least_blot, settings.stark[1]):
            change = tones[..., 0] - stage.tones[at][..., 0]
            weights = free.astype(np.float32)
            broad = cv2.blur(change * weights, (BROAD,) * 2) / (cv2.blur(weights, (BROAD,) * 2) + 1)
            local = beyond(tones[..., 0] - broad, stage.low[at][..., 0], stage.high[at][..., 0])
            sharp &= as_mask(np.abs(local) > 0.6 * lightness)
            deep = as_mask(change < -_DEEP)
            for least, pixels in ((_SHADED, ~deep), (_DEEP / 2, deep)):
                if shared(sharp, pixels):
                    shaded = as_mask(change < -least) & shade[at]
                    sharp &= ~(
                        pixels & _shadow(shaded, shrink(~free, _THROUGH), stage.known.ground[at])
                    )
            lifted = as_mask(change > _SHADED) & free & self._old_shade[at]
            sharp &= ~_attached(lifted, stage.hole[at])
            blots |= sharp
        return drop_thin(blots & free, 1) | self._specks(luma, blots, free), darker

    def _specks(self, luma: Array, blots: Mask, free: Mask) -> Mask:
        """Each stands for the thing around it, which may be in the colour of its background."""
        tones, least = self._settings.stark
        stark, specks = as_mask(np.abs(luma) > tones) & blots & free, np.zeros_like(free)
        for part in pieces(stark, min_area=least):
            # A line may be a redrawn joint, and what adjoins the thing may be its foot.
            around = part.box.grown(_THROUGH, Rect.of(free))
            if max(part.box.size) <= _SPECK and free[around.at].all():
                part.paste(specks)
        return grow(specks, 2)


def _shadow(shaded: Mask, to: Mask, ground: Mask) -> Mask:
    """The parts of the first that reach the second, if need be behind something thin."""
    shaded = drop_thin(shaded, 1)
    return _attached(shaded | (grow(shaded & ground, _SLAT) & ~ground), to) & grow(shaded, 1)


def _attached(shaded: Mask, to: Mask) -> Mask:
    """The parts of the first that touch the second."""
    count, found = cv2.connectedComponents(drop_thin(shaded, 1))
    labels = np.asarray(found, np.int32)
    touching = np.zeros(count, np.uint8)
    touching[labels[grow(to, 3) > 0]] = 255
    touching[0] = 0
    return grow(touching[labels], 1)


def _blot(frame: int, blot: Piece, darker: Mask, box: Rect) -> Alteration:
    """The blot and the mask are cut out at the box."""
    dark = blot.mask & darker[blot.box.at]
    coloured, place = drop_thin(blot.mask & ~dark, 1), blot.box.moved(*box[:2])
    changed, darkened = (
        Spots.of(np.argwhere(mask)[:, ::-1] + place[:2])
        for mask in (coloured, blot.mask & ~coloured)
    )
    if around := Rect.around(coloured):
        return Alteration(frame, "blot", around.moved(*place[:2]), None, changed, darkened)
    return Alteration(frame, "shade", place, None, changed, darkened)
