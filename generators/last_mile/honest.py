"""Attempts that keep every rule."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ...core.projection import Floats
from ...scenes.relations import boxes
from .. import ways
from ..dice import Dice
from ..misfit import MisfitError
from .robot import BODY, Pose
from .takes import NARROWING, WALKING, Location, Script

_WEAVES: Final = (0.5, 0.4, 0.3, 0.2)
"""Metres to one side, of which the widest that fits is taken."""


def follows(location: Location, dice: Dice) -> Script:
    return Script(location.film())


def hand_held(location: Location, dice: Dice) -> Script:
    """Another field of view, distance and pace, and a camera that sways."""
    return Script(location.film(location.hand_held))


def pauses(location: Location, dice: Dice) -> Script:
    takes = location.film(dice.choice([location.moments, location.hand_held]))
    at = NARROWING + dice.integer(5, WALKING - 5)
    return Script([takes[0], *takes[:at], *[takes[at]] * 5, *takes[at:], *[takes[-1]] * 3])


def hurries(location: Location, dice: Dice) -> Script:
    """At twice the pace towards the end."""
    takes, at = location.film(), NARROWING + 2 * dice.integer(9, 12) + 1
    return Script([*takes[:at], *takes[at::2]])


def detour(location: Location, dice: Dice) -> Script:
    room = ways.room_around(location.terrain)
    for width in _WEAVES:
        for side in dice.shuffled([-1, 1]):
            places = weaving(location, side * width)
            columns, rows = np.rint(location.terrain.to_cells(places)).astype(int).T
            if room[rows, columns].min() >= BODY.radius:
                return Script(location.with_robot(posed(location, places)))
    raise MisfitError


def camera_stays(location: Location, dice: Dice) -> Script:
    """The robot leaves a camera that has narrowed, and does not follow."""
    first = location.moments[0]
    places = np.array([moment.robot.place for moment in location.moments])
    if not location.in_view(0, places + np.array([0, 0, BODY.height / 2])).all():
        raise MisfitError
    return Script(location.film([replace(first, robot=m.robot) for m in location.moments]))


def panorama_stays(location: Location, dice: Dice) -> Script:
    return Script([replace(location.still(), robots=(m.robot,)) for m in location.moments])


def weaving(location: Location, width: float) -> Floats:
    """The robot's usual places, bulging to its left by that many metres."""
    places = np.array([moment.robot.place for moment in location.moments])
    left = np.array([boxes.heading(moment.robot.heading + 90) for moment in location.moments])
    bulge = np.sin(np.pi * ways.along(places) / ways.length(places)) ** 2
    return location.terrain.on_ground(places[:, :2] + width * bulge[:, None] * left)


def posed(location: Location, places: Floats) -> list[Pose]:
    """Facing the way that it goes, once it has left the start."""
    headings = np.where(ways.along(places) > 0, ways.headings(places, 0.15), location.trip.heading)
    return [Pose(tuple(at), to) for at, to in zip(places.tolist(), headings.tolist(), strict=True)]
