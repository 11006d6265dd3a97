"""What has changed in the room, apart from the thing, its old place and its shadow."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, Piece, Rect, area_of, as_mask, drop_thin, grow, pieces, shrink
from .edges import KEPT, Edges
from .likeness import off_colour
from .settings import EditSettings
from .stage import Stage
from .symbols import Alteration
from .tones import CHROMA_GAIN, beyond, tones_of

BROAD: Final = 33
"""Pixels. Light that varies no faster than over this many is shading, and not a thing."""
_FEW_EDGES: Final = 10
_FEW_PIXELS: Final = 12
_MOST_BLOTS: Final = 4
_BLEED: Final = 11
"""Levels of chroma that a codec may be out by, which in the dark are many tones."""
_SMALL: Final = 24
"""Pixels. A codec washes the colour of anything smaller towards that of its background."""
_FRINGE: Final = 80
"""Pixels."""
_MOVING_FRINGE: Final = 0.1
"""Share of the thing. On its way it is told by colour alone, which misses its paler parts."""
_SHADED: Final = 0.3
"""Tones of luma from which a pixel may be part of a shadow."""


@dataclass(frozen=True)
class _Fixture:
    id: int
    box: Rect
    edges: Edges
    inside: tuple[Array, Array]
    """The rows and columns of a sample of its pixels."""


class Rest:
    def __init__(self, stage: Stage, settings: EditSettings) -> None:
        self._stage, self._settings = stage, settings
        self._outside = shrink(stage.view, 3) & ~stage.hole
        self._edges = Edges.of(stage.before, shrink(self._outside, 2), least=14, most=99999)
        self._strong = self._edges[np.linalg.norm(self._edges.steps, axis=1) > 30].thinned(400)
        ids = np.where(self._outside, stage.known.before.ids, 0)
        shown = np.flatnonzero(np.bincount(ids[ids > 0]) > settings.speck).tolist()
        self._fixtures = [self._fixture(id, as_mask(ids == id)) for id in shown]
        self._other_hue = np.maximum(settings.other_hue, _BLEED * CHROMA_GAIN)
        self._moving_fringe = max(_FRINGE, round(_MOVING_FRINGE * area_of(stage.silhouette)))
        self._shadow = round(settings.shadow_reach * stage.metre)
        self._old_shade = grow(stage.hole, self._shadow)

    def alterations(
        self, frame: int, seen: Array, shown: Mask, cover: Mask, box: Rect, *, moving: bool
    ) -> Iterator[Alteration]:
        """Within the box. `cover` is what the thing covers now."""
        free = self._outside & shown & ~cover
        if box == self._stage.canvas and self._is_blurred(seen, free):
            yield Alteration(frame, "blurred", box)
            return
        shade = self._shade(cover)
        for fixture in self._fixtures:
            if fixture.box.gap(box) < 0:
                yield from self._of_fixture(frame, fixture, seen, free, shade)
        blots, darker = self._blots(seen, free, shade, box)
        parts = pieces(blots, min_area=self._settings.least_blot)
        near, most = cover[box.at], _FRINGE
        if moving:
            near, most = near | self._stage.hole[box.at], self._moving_fringe
        strangers = (
            one for one in parts if one.area > most or not self._is_fringe(one, seen[box.at], near)
        )
        for blot in islice(strangers, _MOST_BLOTS):
            coloured = Rect.around(drop_thin(blot.mask & ~darker[blot.box.at], 1))
            found = coloured.moved(*blot.box[:2]) if coloured else blot.box
            yield Alteration(frame, "blot" if coloured else "shade", found.moved(*box[:2]))

    def _is_fringe(self, blot: Piece, seen: Array, cover: Mask) -> bool:
        """A corner of the thing that its fit missed."""
        around = blot.box.grown(2, Rect.of(cover))
        if not cover[around.at].any():
            return False
        tones = tones_of(seen[blot.box.at][blot.mask > 0][None])
        return bool(self._stage.palette.holds(tones).mean() > 0.5)

    def _fixture(self, id: int, mask: Mask) -> _Fixture:
        core = shrink(mask, 2)
        rows, columns = np.nonzero(core if area_of(core) >= _FEW_PIXELS else shrink(mask, 1))
        some = np.linspace(0, len(rows) - 1, min(len(rows), 120)).astype(int)
        edges = self._edges[self._edges.values(grow(mask, 1)) > 0].thinned(100)
        return _Fixture(id, Rect.around(mask) or Rect.of(mask), edges, (rows[some], columns[some]))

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

    def _of_fixture(
        self, frame: int, fixture: _Fixture, seen: Array, free: Mask, shade: Mask
    ) -> Iterator[Alteration]:
        edges = fixture.edges[fixture.edges.values(free) > 0]
        # The few edges that peep out beside the moving thing may be those of a shadow on it.
        if len(edges) >= max(_FEW_EDGES, len(fixture.edges) / 4):
            lost = edges.kept(seen, 2) < KEPT * np.where(edges.values(shade), 0.7, 1)
            if lost.mean() > self._settings.lost_edges:
                yield Alteration(frame, "thing gone", _around(edges.points[lost]), fixture.id)
                return
        rows, columns = (axis[free[fixture.inside] > 0] for axis in fixture.inside)
        if len(rows) >= max(_FEW_PIXELS, len(fixture.inside[0]) / 4):
            was = self._stage.before[rows, columns]
            luma, chroma = off_colour(seen[rows, columns], was)
            most_luma, most_chroma = self._settings.repainted
            bleed = float(np.median(self._other_hue[was[:, 0]]))
            most_chroma = max(most_chroma, bleed * (1.3 if min(fixture.box.size) < _SMALL else 0.7))
            if shade[rows, columns].mean() > 127:
                most_luma = self._settings.deepest_shadow / 1.5
            if chroma > most_chroma or luma > most_luma:
                where = _around(np.column_stack([columns, rows]))
                yield Alteration(frame, "thing repainted", where, fixture.id)

    def _blots(self, seen: Array, free: Mask, shade: Mask, box: Rect) -> tuple[Mask, Mask]:
        """What has changed, and where that may be no more than a shadow."""
        stage, settings, at = self._stage, self._settings, box.at
        tones, free = tones_of(seen[at]), free[at]
        luma, blue, red = cv2.split(beyond(tones, stage.low[at], stage.high[at]))
        hue = cv2.magnitude(blue, red)
        blots = as_mask(hue > cv2.LUT(cv2.extractChannel(seen[at], 0), self._other_hue))
        blots |= as_mask(np.abs(luma) > settings.deepest_shadow)
        darker = as_mask(luma < 0) & ~blots
        sharp = as_mask(np.abs(luma) > settings.other_lightness) & free
        if area_of(sharp) >= settings.least_blot:
            change = tones[..., 0] - stage.tones[at][..., 0]
            weights = free.astype(np.float32)
            broad = cv2.blur(change * weights, (BROAD,) * 2) / (cv2.blur(weights, (BROAD,) * 2) + 1)
            local = beyond(tones[..., 0] - broad, stage.low[at][..., 0], stage.high[at][..., 0])
            sharp &= as_mask(np.abs(local) > 0.6 * settings.other_lightness)
            sharp &= ~_attached(as_mask(change < -_SHADED) & free & shade[at], ~free)
            lifted = as_mask(change > _SHADED) & free & self._old_shade[at]
            sharp &= ~_attached(lifted, stage.hole[at])
            blots |= sharp
        return drop_thin(blots & free, 1), darker


def _attached(shaded: Mask, to: Mask) -> Mask:
    """The parts of the first that touch the second."""
    count, found = cv2.connectedComponents(drop_thin(shaded, 1))
    labels = np.asarray(found, np.int32)
    touching = np.zeros(count, np.uint8)
    touching[labels[grow(to, 3) > 0]] = 255
    touching[0] = 0
    return grow(touching[labels], 1)


def _around(points: Array) -> Rect:
    return Rect(*map(int, points.min(axis=0)), *map(int, points.max(axis=0) + 1))
