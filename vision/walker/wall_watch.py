"""Decides which changed wall pixels amount to a wall that came or went."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

import numpy as np

from ..plan.record import Plan
from ..raster import Mask, Piece, Rect, area_of, grow, pieces, without
from .changes import Changes
from .figures import Figure
from .settings import WalkSettings

MAX_SUSPECTS = 6
BARE_SHARE = 0.2
"""Share of a change that must lie clear of every figure, for it not to be a figure's own rim."""


class Suspect(NamedTuple):
    part: Piece
    added: bool

    @property
    def what(self) -> str:
        return "a wall appears" if self.added else "a wall vanishes"


class WallWatch:
    def __init__(self, plan: Plan, changes: Changes, settings: WalkSettings, reach: int) -> None:
        """`reach` is how far a figure's outline or shadow may lie from its paint."""
        self._plan, self._changes, self._reach = plan, changes, reach
        self._least = settings.wall_change * plan.corridor

    def suspects(self, region: Rect, figures: list[Figure]) -> list[Suspect]:
        changes, least = self._changes, self._least
        found: list[Suspect] = []
        if not changes.watching_walls:
            return found
        for mask, added in ((changes.wall_gone, False), (changes.wall_added, True)):
            if not area_of(mask[region.at]) or area_of(mask) < least / 2:
                continue
            rims = self._rims(figures)
            # A trail may run across the change and leave only its two ends.
            for part in islice(pieces(mask, reach=round(least), min_area=3), MAX_SUSPECTS):
                bare = area_of(without(part.mask, rims[part.box.at]))
                if part.box.extent >= least and bare >= max(least / 2, BARE_SHARE * part.area):
                    found.append(Suspect(part, added))
        return found

    def _rims(self, figures: list[Figure]) -> Mask:
        """Where a figure's outline, shadow or white parts lie, and where two paints blend."""
        paint = self._changes.paint.copy()
        bodies = np.zeros_like(paint)
        for figure in figures:
            if figure.shade is not None and not figure.broad and not self._changes.dark_paint:
                paint[figure.box.at] = 0  # Grey specks on a new wall are that wall.
                continue
            for body in figure.heads if figure.long and not figure.broad else (figure,):
                bodies[body.box.at] = paint[body.box.at]
        rims: Mask = grow(paint, max(1, self._reach // 2)) | grow(bodies, self._reach)
        for mark in self._plan.marks:
            mark.footprint.paste(rims)
        return rims
