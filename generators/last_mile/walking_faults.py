"""Attempts whose robot moves as it may not, or does not arrive."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import cv2
import numpy as np

from ...core.navigation import Cover
from ...core.projection import Floats
from ...scenes.relations import boxes
from ...scenes.routes import Router
from .. import ways
from ..dice import Dice
from ..misfit import MisfitError
from .follow import Style
from .honest import posed
from .robot import BODY, Pose
from .takes import NARROWING, WALKING, Location, Script
from .trips import sees

_SWERVE: Final = 7
"""Frames in which the robot reaches an obstacle, and again in which it comes back."""
_REACH: Final = 1.5
_DEEP: Final = {Cover.FURNITURE: 0.17, Cover.WALL: 0.04}
"""Metres within an obstacle. A wall is passed right through."""
_PLAINLY_SHORT: Final = 0.6
_LEAP: Final = 1.3


def through(location: Location, dice: Dice, *, cover: Cover) -> Script:
    """It swerves into an obstacle beside its way, and comes out again."""
    places = np.array([moment.robot.place for moment in location.moments])
    within = inside_of(location, cover)
    for index in dice.shuffled(range(_SWERVE + 1, WALKING - _SWERVE)):
        apart = np.linalg.norm(within - places[index], axis=1)
        for target in within[np.argsort(apart)[: int((apart < _REACH).sum()) : 9]]:
            pull = (target - places[index]) * (1, 1, 0)
            ahead = places[index] + pull * np.linspace(0.3, 1, 8)[:, None]
            face = ahead[location.terrain.cover_at(ahead) != cover]
            if len(face) and location.in_view(index, face + np.array([0, 0, 0.4])).all():
                pull *= 1 + (0.3 if cover == Cover.WALL else 0) / np.linalg.norm(pull)
                share = np.maximum(1 - np.abs(np.arange(WALKING) - index) / _SWERVE, 0)
                takes = location.with_robot(posed(location, places + share[:, None] * pull))
                return Script(takes, (NARROWING + index - _SWERVE, NARROWING + index + _SWERVE))
    raise MisfitError


def through_floor(location: Location, dice: Dice) -> Script:
    """It sinks where it is, and comes up further on."""
    middle = dice.integer(WALKING // 3, 2 * WALKING // 3)
    depths = np.maximum(1.5 - 0.35 * np.abs(np.arange(WALKING) - middle), 0).tolist()
    poses = [
        replace(moment.robot, place=(*moment.robot.place[:2], moment.robot.place[2] - depth))
        for moment, depth in zip(location.moments, depths, strict=True)
    ]
    return Script(location.with_robot(poses), (NARROWING + middle - 4, NARROWING + middle + 5))


def teleports(location: Location, dice: Dice, *, with_camera: bool = False) -> Script:
    places = np.array([moment.robot.place for moment in location.moments])
    first = dice.integer(3, WALKING // 3)
    beyond = np.flatnonzero(ways.gaps(places, places[[first]])[first:] > _LEAP)
    if not len(beyond):
        raise MisfitError
    last, frame = first + int(beyond[0]), NARROWING + first + 1
    if with_camera:
        takes = location.film()
        return Script([*takes[:frame], *takes[NARROWING + last :]], (frame, frame + 1))
    order = [last if first < index < last else index for index in range(WALKING)]
    takes = location.with_robot([location.moments[index].robot for index in order])
    return Script(takes, (frame, frame + 2))


def backwards(location: Location, dice: Dice) -> Script:
    """It arrives, backs up towards a camera that gives way, and arrives again."""
    places = np.array([moment.robot.place for moment in location.moments])
    turned = np.abs(
        [m.robot.heading - location.moments[-1].robot.heading for m in location.moments]
    )
    last = WALKING - 1
    first = int(np.flatnonzero(ways.along(places) < ways.length(places) - _LEAP)[-1])
    if turned[first:].max() > 45:
        raise MisfitError
    takes = location.film()
    again = takes[NARROWING + first : -1]
    frame = NARROWING + last
    return Script([*takes, *again[::-1], *again[1:], takes[-1]], (frame, frame + len(again)))


def faces_camera(location: Location, dice: Dice) -> Script:
    """It turns round, and goes all the way in reverse."""
    turns = np.clip(np.arange(WALKING) * 60.0, 0, 180).tolist()
    poses = [
        Pose(moment.robot.place, moment.robot.heading + turn)
        for moment, turn in zip(location.moments, turns, strict=True)
    ]
    return Script(location.with_robot(poses))


def played_backwards(location: Location, dice: Dice) -> Script:
    return Script(location.film()[::-1])


def wrong_way(location: Location, dice: Dice) -> Script:
    """It sets off for other floor that the panorama shows."""
    takes, way = [], other_way(location, dice)
    for moment in location.studio.walk(Style(), WALKING, way):
        takes.append(replace(location.still(), robots=(moment.robot,)))
    return Script(takes)


def stops_short(location: Location, dice: Dice) -> Script:
    places = np.array([moment.robot.place for moment in location.moments])
    short = int((ways.inside(location.trip.goal.outline, places) < -_PLAINLY_SHORT).sum())
    takes = location.film()[: NARROWING + max(short - dice.choice([0, 0, 3, 6]), 2)]
    return Script([*takes, *[takes[-1]] * 4])


def frozen(location: Location, dice: Dice) -> Script:
    return Script([location.still()] * WALKING)


def zoom_only(location: Location, dice: Dice) -> Script:
    """The view narrows and closes in, and nothing travels."""
    takes = location.film()[:NARROWING]
    narrowed = location.studio.narrowing(location.moments[0].camera, 1)
    zooms = np.linspace(0, 0.15, 6).tolist()
    return Script(
        [*takes, *(location.still(narrowed._replace(zoom=narrowed.zoom + z)) for z in zooms)]
    )


def inside_of(location: Location, cover: Cover) -> Floats:
    terrain = location.terrain
    depth = cv2.distanceTransform((terrain.cover == cover).view(np.uint8), cv2.DIST_L2, 3)
    return terrain.to_world(np.argwhere((depth - 0.5) * terrain.cell >= _DEEP[cover])[:, ::-1])


def other_way(location: Location, dice: Dice) -> Floats:
    """A legal way from the start that ends well away from the goal and from the right way."""
    terrain, start = location.terrain, location.route[0]
    router = Router(terrain, BODY.radius + 0.05)
    metres = router.distances_from(start[:2])
    places = terrain.to_world(np.argwhere((metres > _LEAP) & (metres < 3))[::5, ::-1])
    places = places[ways.gaps(places, location.route) > 0.9]
    ahead = (places - start)[:, :2] @ boxes.heading(location.trip.heading) > 0
    places = places[ahead & (ways.inside(location.trip.goal.outline, places) < -_PLAINLY_SHORT)]
    camera, depth = location.studio.puzzle.camera, location.studio.depth
    for place in dice.shuffled(places)[:8]:
        way = router.route(start[:2], place[:2])
        if way is not None and sees(camera, depth, way + np.array([0, 0, 0.1])).all():
            return way
    raise MisfitError
