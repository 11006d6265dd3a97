"""Attempts that change the house or the goal, or that have other than one agent."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Final

import numpy as np

from ...core.house import House
from ...core.navigation import Cover, Goal
from ...core.projection import Floats, project
from ...scenes.scene import STAIRS
from .. import ways
from ..dice import Dice
from ..misfit import MisfitError
from .items import make_item
from .robot import Pose
from .takes import ACTION, NARROWING, SIZE, WALKING, Location, Script
from .trips import patch_at

_CHANGED_FOR: Final = 4
"""Frames for which a house is another. Each costs a rendering."""
_LEAST_SHARE: Final = 0.015
"""Of the frame, for a thing whose loss anyone would see."""
_AWAY: Final = 0.9
"""Metres from the robot and the goal at which something is put."""


def second_agent(location: Location, dice: Dice, *, brief: bool = False) -> Script:
    index, place = _open_place(location, dice, heights=(0.05, 0.8))
    takes, first = location.film(), NARROWING + index
    twin = Pose(tuple(place.tolist()), location.moments[index].robot.heading)
    for frame in range(first, first + 1 if brief else len(takes)):
        takes[frame] = replace(takes[frame], robots=(*takes[frame].robots, twin))
    return Script(takes, (first, first if brief else first + 2))


def goal_invented(location: Location, dice: Dice, *, moved: bool = False) -> Script:
    if moved and not location.trip.goal.marked:
        raise MisfitError
    index, place = _open_place(location, dice, heights=(0.05,))
    return _with_goals(
        location, index, (*(() if moved else (location.trip.goal,)), patch_at(place))
    )


def goal_erased(location: Location, dice: Dice) -> Script:
    if not location.trip.goal.marked:
        raise MisfitError
    return _with_goals(location, dice.integer(2, WALKING // 3), ())


def furniture_gone(location: Location, dice: Dice) -> Script:
    house = location.house
    index, gone = _largest_thing(location)
    things = tuple(thing for thing in house.things if gone not in (thing.id, thing.rests_on))
    return location.refilm(house.model_copy(update={"things": things}), index, index + _CHANGED_FOR)


def stairs_rewritten(location: Location, dice: Dice) -> Script:
    """The flight becomes a narrow one of a few tall steps."""
    house, camera = location.house, location.moments[1].camera
    if (location.studio.scene.surfaces(camera).ids == STAIRS).mean() < 4 * _LEAST_SHARE:
        raise MisfitError
    stairs = tuple(one.model_copy(update={"steps": 5, "width": 0.7}) for one in house.stairs)
    return location.refilm(house.model_copy(update={"stairs": stairs}), 1, 1 + _CHANGED_FOR)


def another_house(location: Location, dice: Dice, *, throughout: bool = False) -> Script:
    at = 0 if throughout else NARROWING + dice.integer(4, WALKING - 6)
    other = _elsewhere(location.item.seed + 1).film()
    return Script([*location.film()[:at], *other[at:]], (at, at))


def blank(location: Location, dice: Dice) -> Script:
    takes, first = location.film(), NARROWING + dice.integer(4, WALKING - 10)
    for frame in range(first, first + dice.integer(1, 6)):
        takes[frame] = replace(takes[frame], retouch=np.zeros_like)
    return Script(takes, (first, first))


def _with_goals(location: Location, index: int, goals: tuple[Goal, ...]) -> Script:
    takes, first = location.film(), NARROWING + index
    takes[first:] = [replace(take, goals=goals) for take in takes[first:]]
    return Script(takes, (first, len(takes) - 1))


def _open_place(location: Location, dice: Dice, heights: tuple[float, ...]) -> tuple[int, Floats]:
    """A moment of the walk, and empty floor that is then in view to one side of the robot."""
    terrain = location.terrain
    clear = (ways.room_around(terrain) >= 0.3) & (terrain.cover == Cover.FLOOR)
    places = terrain.to_world(np.argwhere(clear)[::7, ::-1])
    places = places[ways.inside(location.trip.goal.outline, places) < -_AWAY / 2]
    for index in dice.shuffled(range(1, WALKING * 2 // 3)):
        moment = location.moments[index]
        pixels, depths = project(moment.camera, places)
        fits = (np.abs(pixels[:, 0] / SIZE[0] - 0.5) > 0.14) & (depths < 4.5)
        fits &= ways.gaps(places, np.array([moment.robot.place])) > _AWAY
        for height in heights:
            fits &= location.in_view(index, places + np.array([0, 0, height]))
        if fits.any():
            return index, places[dice.choice(np.flatnonzero(fits).tolist())]
    raise MisfitError


@lru_cache(maxsize=4)
def _largest_thing(location: Location) -> tuple[int, int]:
    """A moment of the walk, and the id of the furniture that is then plainest."""
    house: House = location.house
    standing = [thing.id for thing in house.things if thing.rests_on == "floor"]
    left, top, right, bottom = np.rint(np.multiply(ACTION, SIZE * 2)).astype(int)
    best = (0, 0, 0)
    for index in (2, WALKING // 3, 2 * WALKING // 3):
        ids = location.studio.scene.surfaces(location.moments[index].camera).ids
        areas = [(int((ids[top:bottom, left:right] == one).sum()), index, one) for one in standing]
        best = max([best, *areas])
    if best[0] < _LEAST_SHARE * SIZE[0] * SIZE[1]:
        raise MisfitError
    return best[1:]


@lru_cache(maxsize=1)
def _elsewhere(seed: int) -> Location:
    return Location(make_item(seed, 0))
