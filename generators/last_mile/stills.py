"""Routes drawn into the panorama, honest and not."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...core.media import Pixels
from ...core.navigation import Cover
from ...core.projection import Floats
from .. import ways
from ..dice import Dice
from ..misfit import MisfitError
from .solutions import with_line
from .studio import Studio
from .takes import Location
from .trips import behind_robot
from .walking_faults import inside_of, other_way

_WOBBLE: Final = 0.06
_GAP: Final = 0.8
_APART: Final = 0.5
"""Metres."""


def drawn(location: Location, lines: list[Floats]) -> Pixels:
    return with_line(Studio(location.studio.puzzle), lines)


def line(location: Location, dice: Dice) -> list[Floats]:
    sway = np.sin(ways.along(location.route)[:, None] * [dice.uniform(2, 5) for _ in "xy"])
    return [location.terrain.on_ground(location.route[:, :2] + _WOBBLE * sway)]


def nothing(location: Location, dice: Dice) -> list[Floats]:
    return []


def stops_short(location: Location, dice: Dice) -> list[Floats]:
    is_far = ways.inside(location.trip.goal.outline, location.route) < -_GAP
    # On the plan, a descent may start beside its goal.
    if not is_far[:2].all():
        raise MisfitError
    return [location.route[np.logical_and.accumulate(is_far)]]


def broken(location: Location, dice: Dice) -> list[Floats]:
    walked = ways.along(location.route)
    before, after = location.route[walked < walked[-1] - 0.5 - _GAP], location.route[-5:]
    if _is_behind_robot(location, before[-2:]):
        raise MisfitError
    return [before, after]


def forks(location: Location, dice: Dice) -> list[Floats]:
    branch = location.terrain.on_ground(ways.resample(other_way(location, dice), 0.1))
    if _is_behind_robot(location, branch[ways.gaps(branch, location.route) > _APART]):
        raise MisfitError
    return [location.route, branch]


def over_furniture(location: Location, dice: Dice) -> list[Floats]:
    route, within = location.route, inside_of(location, Cover.FURNITURE)
    near = within[ways.gaps(within, route[len(route) // 2 :]) < 1.5]
    near = near[np.abs(near[:, 2] - route[-1, 2]) < 0.5]
    if not len(near):
        raise MisfitError
    target = near[dice.integer(0, len(near) - 1)]
    # It ends there in the picture, or else the way there and back could be read as one line.
    return [np.vstack([route[: len(route) // 2], target])]


def _is_behind_robot(location: Location, places: Floats) -> bool:
    """A fault that the picture does not show is none."""
    eye = np.array(location.studio.puzzle.camera.position)
    return bool(behind_robot(eye, location.route[0], places).any())
