"""Straight lines from free floor to free floor that pass squarely through an obstacle."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from ....core.navigation import Cover
from ....core.projection import Floats
from ... import ways
from ..cells import OTHER_FLOOR
from .site import STANDING_ROOM, Site
from .stage import Stage

Obstacle = Literal["wall", "furniture", "floor"]

_STEPS: Final = np.arange(0, 2.9, 0.05)
_WAYS: Final = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
_NEAR: Final = 0.45
"""Metres from an obstacle at which a crossing may begin."""
_SIDEWAYS: Final = (-0.5, -0.25, 0.25, 0.5)
"""Metres. A wall is in the way of these lines too, so no doorway is near enough to excuse one."""
_DEEP: Final = 0.25
"""Metres into furniture, which is the whole body."""
_WAY_ROUND: Final = 2.0
"""Metres: the least legal walk between a wall's two sides."""
_MOST_EXTRA: Final = 6.0
_SHORTLIST: Final = 12


@dataclass(frozen=True, eq=False)
class Crossing:
    near: Floats
    far: Floats
    middle: Floats
    """Of the obstacle."""


def crossing(
    stage: Stage,
    obstacle: Obstacle,
    *,
    returns: bool = False,
    allowed: Callable[[Floats], NDArray[np.bool_]] | None = None,
) -> Crossing:
    """One that makes for a short trip, which goes on from its near end if it `returns`.

    By default both ends are in sight. `allowed` replaces that test of the near end.
    """
    site = stage.site
    found = crossings(site, obstacle)
    near, far = found[:, 0], found[:, 1]
    trips = site.at(site.from_start, near) + site.at(site.to_end, near if returns else far)
    fits = (allowed or site.shows)(near) & site.shows(far) & (site.off_goal(near) > 0.3)
    fits &= trips <= ways.length(site.route) + _MOST_EXTRA
    shortest = found[fits][np.argsort(trips[fits], kind="stable")[:_SHORTLIST]]
    return Crossing(*stage.pick(shortest, f"{obstacle} to cross"))


def crossings(site: Site, obstacle: Obstacle) -> Floats:
    """(n, 3, 3): the near end, the far end and the middle of each."""
    terrain = site.terrain
    starts = site.places[site.at(site.room, site.places) <= _NEAR]
    ahead = np.repeat(_WAYS, len(starts), axis=0)
    lines = np.tile(starts[:, :2], (len(_WAYS), 1))[:, None] + _STEPS[:, None] * ahead[:, None]
    room = site.at(site.room, lines)
    enters = (room == 0).argmax(axis=1)
    clear = (room >= STANDING_ROOM) & (np.arange(len(_STEPS)) > enters[:, None])
    fits = (enters > 0) & (_STEPS[enters] <= _NEAR + 0.05) & clear.any(axis=1)
    lines, ahead, last = lines[fits], ahead[fits], clear[fits].argmax(axis=1)
    # Past its far end, a line stays there.
    steps = np.minimum(np.arange(len(_STEPS)), last[:, None])
    lines = np.take_along_axis(lines, steps[..., None], axis=1)
    near, far = terrain.on_ground(lines[:, 0]), terrain.on_ground(lines[:, -1])
    cover = terrain.cover_at(lines)
    solid = Cover.FURNITURE if obstacle == "furniture" else Cover.WALL
    fits = np.isin(cover, (Cover.FLOOR, solid)).all(axis=1)
    climb = np.abs(far[:, 2] - near[:, 2])
    fits &= climb > OTHER_FLOOR if obstacle == "floor" else climb < 0.1
    fits &= np.isfinite(site.at(site.to_end, far))
    if obstacle == "furniture":
        things = (terrain.cover == solid).view(np.uint8)
        depth = cv2.distanceTransform(things, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) * terrain.cell
        fits &= site.at(depth, lines).max(axis=1) >= _DEEP + terrain.cell
    else:
        fits &= _way_round(site, near, far) >= _WAY_ROUND
        for offset in _SIDEWAYS:
            beside = lines + offset * ahead[:, None, ::-1]
            fits &= (terrain.cover_at(beside) == Cover.WALL).any(axis=1)
    within = (cover == solid)[fits, :, None]
    middles = (lines[fits] * within).sum(axis=1) / np.maximum(within.sum(axis=1), 1)
    return np.stack([near[fits], far[fits], np.hstack([middles, near[fits, 2:]])], axis=1)


def _way_round(site: Site, near: Floats, far: Floats) -> Floats:
    """At least this long, by the triangle inequality."""
    fields = (site.from_start, site.to_end)
    return np.asarray(np.max([np.abs(site.at(f, near) - site.at(f, far)) for f in fields], axis=0))
