"""Whether the old place is empty, and filled in as a floor or a wall could be."""

from __future__ import annotations

from itertools import product
from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, Rect, area_of, as_mask, depth, drop_thin, grow, shrink
from .edges import REACH, Edges, sample
from .patches import Patches
from .settings import EditSettings
from .smear import Smears
from .stage import Stage
from .symbols import Remains, Vacancy
from .tones import beyond, norm, range_of, tones_of

_FEW_EDGES: Final = 10
_STANDING: Final = 0.6
"""Share of its step."""
_FAINT: Final = 0.15
"""Likewise."""
_RADII: Final = (10, 20, 40, 80)
"""Pixels. The deeper in the old place, the further from which a fill may borrow its colour."""
_RING: Final = 8
"""Pixels around the old place, from which a fill takes its colours."""
_AXES: Final = np.array(
    [one for one in product((1, 0, -1), repeat=3) if one > (0, 0, 0)], np.float32
)
"""Along each, a mixture of some colours lies within their range."""
_STRANGE: Final = 0.9
"""Tones."""
_SAME: Final = 0.3
"""Tones."""
_BLENDED: Final = 0.5
"""Tones."""
_SEAM: Final = 22
"""Levels."""
_SHARP: Final = 0.6
"""Share of a step that is taken within a few pixels. A blend of two fills takes longer."""
_PARALLEL: Final = 0.96
"""The cosine of 16 degrees."""
_NEARBY: Final = np.mgrid[-16:17:2, -16:17:2].reshape(2, -1).T
"""Pixels from the rim of the old place, among which a fill there finds its colour."""
_CONTINUED: Final = 8
"""Pixels by which an invented edge may miss the one that was really hidden."""


class OldPlace:
    def __init__(self, stage: Stage, settings: EditSettings) -> None:
        self._stage = stage
        self._box = (Rect.around(stage.hole) or Rect(0, 0, 1, 1)).grown(0, stage.canvas)
        self._edges = {
            thing.id: self._telling_edges(thing.id)
            for thing in stage.known.load
            if thing is stage.thing or (stage.known.before.ids == thing.id).sum() > settings.speck
        }
        self._smears = Smears(stage)
        self._low, self._high = self._colours_around()
        self._blend = self._blend_across()
        ring = grow(stage.hole, _RING) & stage.view > 0
        around = np.concatenate(
            [stage.tones[ring][::2], tones_of(stage.vacated[ring][None, ::2])[0]]
        )
        along = _along_axes(around)
        self._mixtures = along.min(axis=1, initial=np.inf), along.max(axis=1, initial=-np.inf)
        self._hidden = _flat(stage.vacated[self._box.at]), _flat(stage.plate[self._box.at])
        outlines, _ = cv2.findContours(
            shrink(stage.hole, _RING), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
        )
        self._rim = np.concatenate([np.empty((0, 1, 2), np.int32), *outlines])[::3]
        self._nearby = sample(stage.tones, self._rim + _NEARBY)
        self._patches = Patches(stage, self._rim[:, 0], _NEARBY)

    def is_occupied(self, seen: Array) -> bool:
        """By the thing itself, which may have been copied."""
        edges = self._edges[self._stage.thing.id]
        return len(edges) >= _FEW_EDGES and float(np.median(edges.kept(seen, 1))) > _STANDING

    def is_whole(self, seen: Array) -> bool:
        """The thing is there, if only faintly. One that slides along its length keeps fewer."""
        edges = self._edges[self._stage.thing.id]
        return len(edges) >= _FEW_EDGES and float(np.quantile(edges.kept(seen, 1), 0.1)) > _FAINT

    def read(self, seen: Array, free: Mask) -> Vacancy:
        """`free` is all that the output shows, but for the thing in its new place."""
        at = self._box.at
        open_to_view = shrink(free & self._stage.view, 3)[at] & self._stage.hole[at]
        return Vacancy(
            box=self._box,
            remains={id: self._remains(edges, seen, free) for id, edges in self._edges.items()},
            smear=self._smears.likeness(seen, free),
            strange=self._strange(seen[at], open_to_view),
            unjoined=self._unjoined(seen, free),
            patched=self._patches.share(seen, free, seen[at][open_to_view > 0]),
            enclosing=self._enclosing(_flat(seen[at]), open_to_view),
        )

    def _unjoined(self, seen: Array, free: Mask) -> float:
        xs, ys = self._rim[:, 0].T
        if (open_to_view := free[ys, xs] > 0).sum() < _FEW_EDGES:
            return 0
        apart = norm(self._nearby - tones_of(seen[ys, xs][:, None])).min(axis=1)
        return float((apart[open_to_view] > _STRANGE).mean())

    def _strange(self, seen: Array, where: Mask) -> int:
        tones = tones_of(seen)
        along, (low, high) = _along_axes(tones.reshape(-1, 3)), self._mixtures
        unmixed = (
            np.abs(beyond(along, low[:, None], high[:, None])).max(axis=0).reshape(where.shape)
        )
        outside = np.maximum(norm(beyond(tones, self._low, self._high)), unmixed)
        is_blend = norm(tones - self._blend) < _BLENDED
        return area_of(drop_thin(as_mask((outside > _STRANGE) & ~is_blend) & where, 1))

    def _enclosing(self, seen: Array, where: Mask) -> int:
        edges = Edges.of(seen, where, least=_SEAM, most=5000)
        for hidden in self._hidden:
            edges = edges[edges.kept(hidden, _CONTINUED) < 0.5]
        edges = edges[edges.kept(seen, reach=3 * REACH) < 1 / _SHARP]
        edges = edges[~self._is_pattern(edges, seen)]
        return round(len(edges) * _share_enclosing(edges.thinned(500)))

    def _is_pattern(self, edges: Edges, seen: Array) -> Array:
        """Both of its colours were hidden nearby, as in a rug whose pattern is laid out anew."""
        nearby = sample(tones_of(self._hidden[0]), edges.points[:, None] + _NEARBY[::2])
        tones = tones_of(seen)
        sides = (sample(tones, edges.points + side * edges.normals) for side in (REACH, -REACH))
        apart = [norm(nearby - side[:, None]).min(axis=1, initial=np.inf) for side in sides]
        return np.asarray(np.maximum(*apart) < _SAME)

    def _telling_edges(self, thing: int) -> Edges:
        """The strong ones, in which a faint ghost stands out from grain, if it has enough."""
        strong = self._stage.own_edges(thing, least=36)
        return strong if len(strong) >= 6 * _FEW_EDGES else self._stage.own_edges(thing, least=16)

    def _remains(self, edges: Edges, seen: Array, free: Mask) -> Remains | None:
        edges = edges[edges.values(free) > 0]
        if len(edges) < _FEW_EDGES:
            return None
        kept = edges.kept(seen, 1)
        low, high = edges.points.min(axis=0), edges.points.max(axis=0) + 1
        box = Rect(*map(int, low), *map(int, high))
        return Remains(float(np.median(kept)), float((kept > _STANDING).mean()), box)

    def _blend_across(self) -> Array:
        """Walls and floors run level, so a fill may carry either side's colour right across."""
        stage = self._stage
        blend, columns = stage.plate[self._box.at].copy(), np.arange(stage.canvas.size[0])
        sources = stage.view & ~shrink(stage.hole, 2) > 0
        for row, y in zip(blend, range(self._box.top, self._box.bottom), strict=True):
            for channel in range(3 if sources[y].any() else 0):
                known = columns[sources[y]], stage.before[y, sources[y], channel]
                row[:, channel] = np.interp(columns[self._box.at[1]], *known)
        return tones_of(cv2.blur(blend, (5, 5)))

    def _colours_around(self) -> tuple[Array, Array]:
        stage = self._stage
        wide = self._box.grown(_RADII[-1], Rect.around(stage.view) or stage.canvas).joined(
            self._box
        )
        at = self._box.moved(-wide.left, -wide.top).at
        both = stage.tones[wide.at], tones_of(stage.vacated[wide.at])
        least, most = np.minimum(*both), np.maximum(*both)
        deep = depth(grow(stage.hole, 1) | ~stage.view)[self._box.at][..., None]
        low, high = least[at], most[at]
        for nearer, radius in zip((-1, *_RADII), _RADII, strict=False):
            if (within := 1.5 * deep + 6 > nearer).any():
                low = np.where(within, range_of(least, radius)[0][at], low)
                high = np.where(within, range_of(most, radius)[1][at], high)
        return low, high


def _share_enclosing(edges: Edges) -> float:
    """Those that face an opposite step, as a thing's two sides do, and are not just stripes.

    Where two fills meet there is one edge, and a skirting board that is carried on has two.
    """
    offsets = edges.points[None] - edges.points[:, None]
    ahead = np.abs(np.einsum("ijk,ik->ij", offsets, edges.normals))
    aside = np.abs(
        np.einsum("ijk,ik->ij", offsets, edges.normals[:, ::-1] * np.array([1, -1], np.float32))
    )
    steps = edges.steps / norm(edges.steps)[:, None]
    aligned = np.einsum("ik,jk->ij", edges.normals, edges.normals)
    opposed = aligned * np.einsum("ik,jk->ij", steps, steps) < -0.7
    facing = (opposed & (aside < 2 + 0.15 * ahead)).any(axis=1)
    # Upright stripes may be the legs of a thing, but nothing stands in a room as level ones alone.
    discounts = np.where(np.abs(edges.normals[facing, 1]) > _PARALLEL, 1, 0.8)
    stripes = discounts * (np.abs(aligned[facing][:, facing]) > _PARALLEL).sum(axis=1)
    return float(facing.sum() - stripes.max(initial=0)) / max(len(edges), 1)


def _flat(ycc: Array) -> Array:
    """Without thin lines, such as the joints of an invented floor."""
    return cv2.medianBlur(np.ascontiguousarray(ycc), 3)


def _along_axes(tones: Array) -> Array:
    """(axes, n), of colours (n, 3)."""
    along: Array = np.einsum(
        "aj,jn->an", _AXES / norm(_AXES)[:, None], np.ascontiguousarray(tones.T)
    )
    return along
