"""What the thing covers while it is on its way, by any route and at any heading."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, Piece, Rect, area_of, as_mask, grow, hull, pieces
from .stage import Stage
from .tones import Palette, tones_of

_EVERY: Final = 2
"""It is followed on every so many pixels."""
_CHIEF: Final = 0.7
"""Its chief colours are those that make up this share of it."""
_PAINTED: Final = 0.3
"""Share of a changed part that has the thing's colours. The rest may be its shadow."""
_LEAST: Final = 0.1
"""Share of its first area that a part needs to be the thing after a leap."""
_GROWTH: Final = 3.5
"""How many times its first area it may cover, as it turns and comes nearer."""
_SAME: Final = 0.6
"""Share of both that a changed part and another thing have in common, if it is that thing."""
_FRINGE: Final = 6
"""Pixels of blur and bleeding around it."""


class Mover:
    """It is told by its colours, and by touching the place where it last was."""

    def __init__(self, stage: Stage, is_at_home: Callable[[Array], bool]) -> None:
        self._stage, self._is_at_home = stage, is_at_home
        self._chief = Palette(stage.colours, share=_CHIEF)
        # The old place is free in any case, and what fills it must not be followed.
        self._open = np.ascontiguousarray((stage.view & ~stage.hole)[::_EVERY, ::_EVERY])
        self._home = grow(np.ascontiguousarray(stage.hole[::_EVERY, ::_EVERY]), _FRINGE)
        self._rim = grow(np.ascontiguousarray(stage.hole[::_EVERY, ::_EVERY]), 1)
        """While it has hardly left, only what adjoins its old place can be a part of it."""
        self._last = self._home
        self._ids = np.where(self._open, stage.known.before.ids[::_EVERY, ::_EVERY].clip(0), 0)
        self._sizes = np.bincount(self._ids.ravel())
        across = np.hypot(*stage.thing.size[:2]) * stage.thing.size[2] * stage.metre**2
        self._area = area_of(stage.silhouette) / _EVERY**2
        self._most = _GROWTH * max(self._area, across / _EVERY**2)
        self.box: Rect | None = None
        """Around what it covers outside its old place."""

    def cover(self, seen: Array, differs: Mask) -> Mask:
        changed = differs[::_EVERY, ::_EVERY] & self._open
        parts = list(pieces(changed, reach=2, min_area=3))
        parts = [part for part in parts if part.area <= self._most and not self._is_another(part)]
        own = [one for one in parts if _touches(one, self._last) and self._is_painted(seen, one)]
        if not own and not self._stage.known.removed:
            large = (part for part in parts if part.area >= _LEAST * self._area)
            own = [part for part in large if self._is_painted(seen, part, chiefly=True)][:1]
        if not all(_touches(part, self._rim) for part in own) and self._is_at_home(seen):
            own = [part for part in own if _touches(part, self._rim)]
        small = np.zeros_like(changed)
        for part in own:
            part.paste(small)
        cover, found, self.box = np.zeros_like(differs), Rect.around(small), None
        if found:
            small[found.at] = hull(small[found.at])
            self._last = grow(small, 2 * _FRINGE) | self._home
            cover = cv2.resize(grow(small, _FRINGE // _EVERY + 1), self._stage.canvas.size)
            cover, self.box = as_mask(cover > 0), Rect.around(cover)
        return cover

    def _is_another(self, part: Piece) -> bool:
        """It has another thing's outline: a lost rug may bare a floor in the mover's colour."""
        ids = self._ids[part.box.at][part.mask > 0]
        counts = np.bincount(ids, minlength=len(self._sizes))[1:]
        return bool((counts > _SAME * np.maximum(self._sizes[1:], part.area)).any())

    def _is_painted(self, seen: Array, part: Piece, *, chiefly: bool = False) -> bool:
        """A large part needs the chief colours. A sliver may be any corner of the thing."""
        xs, ys = (axis[:: part.area // 200 + 1] * _EVERY for axis in part.pixels())
        is_large = chiefly or part.area >= _LEAST * self._area
        tones = tones_of(seen[ys, xs][None])
        if is_large and self._chief.holds(tones).mean() < _PAINTED / 2:
            return False
        return bool(self._stage.palette.holds(tones).mean() >= _PAINTED)


def _touches(part: Piece, mask: Mask) -> bool:
    return bool((part.mask & mask[part.box.at]).any())
