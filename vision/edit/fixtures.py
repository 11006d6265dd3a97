"""Whether the room's other things still have their edges and their colours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, Literal

import numpy as np

from ..raster import Array, Mask, Rect, area_of, as_mask, grow, pieces, shared, shrink
from .edges import KEPT, Edges
from .likeness import off_colour
from .settings import EditSettings
from .stage import Stage
from .symbols import Alteration, Spots

_FEW_EDGES: Final = 10
_FEW_PIXELS: Final = 12
_SMALL: Final = 24
"""Pixels."""
_SPINDLY: Final = 0.3
"""Share of a thing that is more than two pixels from its edge."""
_BOLD: Final = 30
"""Levels."""
_WIPED: Final = 0.2
"""Share of its step. Neither a shadow nor a soft focus leaves so little of an edge."""


@dataclass(frozen=True)
class _Fixture:
    id: int
    box: Rect
    mask: Mask
    """Cut out at the box."""
    is_slight: bool
    """Small or spindly, so that a codec washes its colour towards that of its background."""
    edges: Edges
    inside: tuple[Array, Array]
    """The rows and columns of a sample of its pixels."""

    @classmethod
    def of(cls, id: int, mask: Mask, edges: Edges) -> _Fixture:
        core, box = shrink(mask, 2), Rect.around(mask) or Rect.of(mask)
        rows, columns = np.nonzero(core if area_of(core) >= _FEW_PIXELS else shrink(mask, 1))
        some = np.linspace(0, len(rows) - 1, min(len(rows), 120)).astype(int)
        own = edges[edges.values(grow(mask, 1)) > 0].thinned(100)
        is_slight = min(box.size) < _SMALL or area_of(core) < _SPINDLY * area_of(mask)
        return cls(id, box, mask[box.at].copy(), is_slight, own, (rows[some], columns[some]))


class Fixtures:
    def __init__(
        self, stage: Stage, settings: EditSettings, outside: Mask, edges: Edges, other_hue: Array
    ) -> None:
        """`edges` are those `outside` the old place. `other_hue` is for each level of luma."""
        self._stage, self._settings, self._other_hue = stage, settings, other_hue
        ids = np.where(outside, stage.known.before.ids, 0)
        shown = np.flatnonzero(np.bincount(ids[ids > 0]) > settings.speck).tolist()
        self._fixtures = [_Fixture.of(id, as_mask(ids == id), edges) for id in shown]
        edges = edges[edges.values(grow(as_mask(ids > 0), 1)) > 0]
        edges = edges[np.linalg.norm(edges.steps, axis=1) > _BOLD]
        layers = np.where(stage.known.ground, 0, stage.known.before.ids + 0.5).astype(np.float32)
        self._outlines = as_mask(grow(layers, 2) != shrink(layers, 2))
        """Where a shadow may fall on one side of an edge alone, and so wipe it out."""
        # Less those of the thing's own shadow.
        self._bold = edges[edges.kept(stage.vacated, 1) > 0.6]

    def alterations(
        self, frame: int, seen: Array, free: Mask, shade: Mask, box: Rect
    ) -> Iterator[Alteration]:
        for fixture in self._fixtures:
            if fixture.box.gap(box) < 0:
                yield from self._of_fixture(frame, fixture, seen, free, shade)
        yield from self._wiped(frame, seen, free, shade, box)

    def within(self, frame: int, seen: Array, free: Mask, shade: Mask) -> Iterator[Alteration]:
        """Of those that lie mostly in `free`."""
        for fixture in self._fixtures:
            if 2 * shared(fixture.mask, free[fixture.box.at]) > area_of(fixture.mask):
                yield from self._of_fixture(frame, fixture, seen, free, shade)

    def _wiped(
        self, frame: int, seen: Array, free: Mask, shade: Mask, box: Rect
    ) -> Iterator[Alteration]:
        """A corner may be all that shows of a rug, and bare a floor of much the same colours."""
        where = np.zeros_like(free)
        where[box.at] = shrink(free[box.at], 2) & ~(shade[box.at] & self._outlines[box.at])
        edges = self._bold[self._bold.values(where) > 0]
        xs, ys = edges.points[edges.kept(seen, 2) < _WIPED].astype(int).T
        lost = np.zeros_like(free)
        lost[ys, xs] = 255
        for part in pieces(lost, reach=2, min_area=self._settings.wiped_edges):
            yield Alteration(
                frame, "blot", part.box, changed=Spots.of(np.column_stack(part.pixels()))
            )

    def _of_fixture(
        self, frame: int, fixture: _Fixture, seen: Array, free: Mask, shade: Mask
    ) -> Iterator[Alteration]:
        edges_gone, lost = self._edges_gone(fixture, seen, free, shade)
        repainted, painted = self._repainted(fixture, seen, free, shade)
        if edges_gone > 1:
            yield _of_thing(frame, "thing gone", fixture.id, lost)
        elif repainted > 1:
            yield _of_thing(frame, "thing repainted", fixture.id, painted)
        elif min(edges_gone, repainted) > self._settings.both_signs:
            yield _of_thing(frame, "thing gone", fixture.id, lost)

    def _edges_gone(
        self, fixture: _Fixture, seen: Array, free: Mask, shade: Mask
    ) -> tuple[float, Array]:
        """As a share of the limit, and where."""
        edges = fixture.edges[fixture.edges.values(free) > 0]
        # The few edges that peep out beside the moving thing may be those of a shadow on it.
        if len(edges) < max(_FEW_EDGES, len(fixture.edges) / 4):
            return 0, edges.points
        lost = edges.kept(seen, 2) < KEPT * np.where(edges.values(shade), 0.7, 1)
        return float(lost.mean()) / self._settings.lost_edges, edges.points[lost]

    def _repainted(
        self, fixture: _Fixture, seen: Array, free: Mask, shade: Mask
    ) -> tuple[float, Array]:
        """Likewise."""
        rows, columns = (axis[free[fixture.inside] > 0] for axis in fixture.inside)
        points = np.column_stack([columns, rows])
        if len(rows) < max(_FEW_PIXELS, len(fixture.inside[0]) / 4):
            return 0, points
        was = self._stage.before[rows, columns]
        luma, chroma = off_colour(seen[rows, columns], was)
        most_luma, most_chroma = self._settings.repainted
        bleed = float(np.median(self._other_hue[was[:, 0]]))
        most_chroma = max(most_chroma, bleed * (1.3 if fixture.is_slight else 0.7))
        if shade[rows, columns].mean() > 127:
            most_luma = self._settings.deepest_shadow / 1.5
        return max(chroma / most_chroma, luma / most_luma), points


def _of_thing(
    frame: int, kind: Literal["thing gone", "thing repainted"], id: int, points: Array
) -> Alteration:
    box = Rect(*map(int, points.min(axis=0)), *map(int, points.max(axis=0) + 1))
    return Alteration(frame, kind, box, id, Spots.of(points))
