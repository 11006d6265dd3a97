"""Choosing where the panorama is taken, and a goal that it shows with all the way there."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera
from ...core.house import Thing
from ...core.navigation import Cover, Goal, Trip
from ...core.projection import Floats, project
from ...core.terrain import Terrain
from ...scenes.cameras import panorama_camera
from ...scenes.relations import boxes
from ...scenes.routes import Router
from ...scenes.scene import Scene, Surfaces
from .. import ways
from ..dice import Dice
from ..navigation.cells import OTHER_FLOOR, Cell
from ..navigation.landmarks import distance_to, goal_by, landmarks
from ..navigation.trips import MAJOR_TURN, PATCH
from .follow import EYE
from .robot import BODY

LENGTHS: Final = {"short": (2.2, 4.6), "long": (3.2, 6.5)}
_DESCENT: Final = 1.0
"""Metres on the plan, and those by which a trip that takes the stairs may be longer."""
_BENT: Final = 1.07
"""A way with a major turn is at least so many times its beeline."""
_SHORT_TURN: Final = 45.0
_SHARPEST_TURN: Final = 115.0
"""Degrees from the first heading. Any further, and the robot would come back at its camera."""
_ROUND_THE_NEWEL: Final = 165.0
"""The same for a descent to a named thing, since most that show from a flight stand beside it."""
_CLEARANCE: Final = BODY.radius + 0.08
_BEHIND: Final = 1.3
_ASIDE: Final = 0.3
"""Metres from the robot back to the camera, and from there to one side: over its shoulder."""
_ON_FLIGHT: Final = (0.8, 1.3)
"""Metres below the top of the stairs at which a descent starts. No floor shows from under it."""
_STANDING_OFF: Final = 0.55
_LEAST_WALK: Final = 1.5
_MOST_WITHIN: Final = 0.95
"""Metres from the start to the goal's edge, and of the route beyond that edge."""
_BESIDE_FLIGHT: Final = 0.5
"""On the plan, a goal on the floor below may be this near the start."""
_STEP: Final = 0.1
_SURVEY: Final = (480, 240)
_LEAST_PIXELS: Final = 55
"""Of the survey, in which a named thing can be recognised: about 6 degrees square."""
_STARTS: Final = {"one": 12, "several": 6}
_ENDS: Final = 6
_MOST_ENDS: Final = 400
_LONGEST_HIDDEN: Final = 4
"""Points of the route in a row, a decimetre apart: what a banister hides."""
_UNDER_LINTEL: Final = 1.8
"""Metres above its floor at which a look from the start must enter a room."""
_SURVEYS: Final = 6


@dataclass(frozen=True, eq=False)
class _Option:
    route: Floats
    heading: float
    eye: Floats
    goal: Goal
    thing: Thing | None


def choose(
    scene: Scene, cell: Cell, dice: Dice, size: tuple[int, int]
) -> tuple[Trip, Camera] | None:
    """A trip and its panorama's camera. The plan is consulted first, since building is dear."""
    for option in islice(_options(scene, cell, dice), _SURVEYS):
        position, yaw = tuple(option.eye.round(3).tolist()), round(option.heading % 360, 1)
        survey = panorama_camera(position, yaw, _SURVEY)
        if _is_shown(scene, option, survey, scene.surfaces(survey)):
            route = option.route.round(3).tolist()
            ground, goal = scene.terrain.record(), option.goal
            trip = Trip(
                ground=ground, start=route[0], heading=yaw, body=BODY, goal=goal, route=route
            )
            return trip, panorama_camera(position, yaw, size)
    return None


def turn_of(route: Floats, heading: float) -> float:
    """Degrees between the most different headings, the robot's first one included."""
    return float(np.ptp(np.unwrap(np.append(heading, ways.headings(route, 0.3)), period=360)))


def _options(scene: Scene, cell: Cell, dice: Dice) -> Iterator[_Option]:
    terrain, room = scene.terrain, ways.room_around(scene.terrain)
    descends, named = cell.floors == "several", cell.goal == "words"
    starts = _stair_tops(terrain, room) if descends else _floor(terrain, room, _CLEARANCE + 0.1)
    ends = _floor(terrain, room, _CLEARANCE if named else PATCH * 0.75)[::3]
    nameable = _nameable(scene) if named else []
    router, beside = Router(terrain, _CLEARANCE), cache(partial(goal_by, scene))
    for _ in range(_STARTS[cell.floors] if len(starts) else 0):
        start = starts[dice.integer(0, len(starts) - 1)]
        things = _shown_from_stairs(scene, start, nameable) if descends and named else nameable
        if named and not things:
            continue
        near = _ends_from(start, ends, things if named else None, cell, terrain, router)
        for end in dice.shuffled(near)[:_ENDS]:
            found = router.route(start[:2], end[:2])
            thing = min(things, key=partial(_gap, end), default=None)
            goal = beside(thing) if thing else patch_at(end)
            if found is None or goal is None:
                continue
            route = terrain.on_ground(ways.resample(found, _STEP))
            route = _until_within(goal, route) if thing else route
            if ways.length(route) < LENGTHS[cell.distance][0]:
                continue
            stand = _stand(terrain, room, route, cell, dice)
            if stand and _suits(goal, route, stand[1]):
                yield _Option(route, *stand, goal, thing)
                break


def _until_within(goal: Goal, route: Floats) -> Floats:
    """A shortest way stops once the robot is well beside the thing."""
    within = np.flatnonzero(ways.inside(goal.outline, route) >= BODY.radius + _STEP)
    return route[: max(within[0], 1) + 1] if len(within) else route


def _ends_from(
    start: Floats,
    ends: Floats,
    things: list[Thing] | None,
    cell: Cell,
    terrain: Terrain,
    router: Router,
) -> Floats:
    """Those that suit the cell, and that are beside one of `things`. The cheap tests come first."""
    descends, (least, most) = cell.floors == "several", LENGTHS[cell.distance]
    most += _DESCENT * descends
    drop = start[2] - ends[:, 2]
    is_level = (drop > OTHER_FLOOR / 2) if descends else (np.abs(drop) < OTHER_FLOOR / 2)
    ends = ends[is_level & (ways.gaps(ends, start[None]) <= most)]
    if things is not None:
        gaps = [np.full(len(ends), np.inf), *(distance_to(thing, ends) for thing in things)]
        ends = ends[np.min(gaps, axis=0) <= _STANDING_OFF]
    ends = ends[:: len(ends) // _MOST_ENDS + 1]
    ends = ends[_in_sight(terrain, start, ends)]
    if not len(ends):
        return np.empty((0, 3))
    columns, rows = np.rint(terrain.to_cells(ends)).astype(int).T
    metres = router.distances_from(start[:2])[rows, columns]
    fits = (metres >= least) & (metres <= most)
    if descends or cell.distance == "short":
        fits &= (metres > _BENT * ways.gaps(ends, start[None])) == (cell.distance == "long")
    return np.asarray(ends[fits])


def _shown_from_stairs(scene: Scene, start: Floats, things: list[Thing]) -> list[Thing]:
    """From up there the flight hides what stands by it, and a lintel most of the next room."""
    middles = np.reshape([np.add(one.base, (0, 0, one.size[2] / 2)) for one in things], (-1, 3))
    in_sight = (middles[:, 2] <= start[2]) & _in_sight(scene.terrain, start, middles)
    return [
        things[at]
        for at in np.flatnonzero(in_sight)
        if _clears_lintel(scene, start, things[at], middles[at])
    ]


def _clears_lintel(scene: Scene, start: Floats, thing: Thing, middle: Floats) -> bool:
    room = scene.rooms[thing.room]
    outline = np.array(room.outline, np.float32)
    line = np.linspace(start + np.array([0, 0, EYE]), middle, 40).tolist()
    entry = next(z for *at, z in line if cv2.pointPolygonTest(outline, at, False) >= 0)
    return bool(room.storeys > 1 or entry - thing.base[2] < _UNDER_LINTEL)


def _gap(place: Floats, thing: Thing) -> float:
    return float(distance_to(thing, place))


def _floor(terrain: Terrain, room: Floats, needed: float) -> Floats:
    level = Terrain(terrain.origin, terrain.cell, terrain.cover.copy(), terrain.heights)
    level.cover[level.cover == Cover.STAIRS] = Cover.DROP
    clear = np.minimum(room, ways.room_around(level)) >= needed
    return terrain.to_world(np.argwhere(clear)[:, ::-1])


def _stair_tops(terrain: Terrain, room: Floats) -> Floats:
    on_stairs = (terrain.cover == Cover.STAIRS) & (room >= _CLEARANCE + 0.1)
    places = terrain.to_world(np.argwhere(on_stairs)[:, ::-1])
    levels = np.unique(terrain.heights[terrain.cover == Cover.FLOOR].round(1))
    below = levels[None] - places[:, 2:]
    return np.asarray(places[((below >= _ON_FLIGHT[0]) & (below <= _ON_FLIGHT[1])).any(axis=1)])


def _stand(
    terrain: Terrain, room: Floats, route: Floats, cell: Cell, dice: Dice
) -> tuple[float, Floats] | None:
    """The robot's first heading and the camera's place, if the route has the cell's shape."""
    heading = float(ways.headings(route, 0.3)[0])
    if cell.distance == "long" and cell.floors == "one" and turn_of(route, heading) < MAJOR_TURN:
        heading += dice.choice([-1, 1]) * dice.uniform(MAJOR_TURN + 5, 90)
    is_hemmed_in = (cell.floors, cell.goal) == ("several", "words")
    sharpest = _ROUND_THE_NEWEL if is_hemmed_in else _SHARPEST_TURN
    least, most = (MAJOR_TURN + 2, sharpest) if cell.distance == "long" else (0, _SHORT_TURN)
    if not least <= turn_of(route, heading) < most:
        return None
    aside = boxes.heading(heading + dice.choice([-90, 90])) * _ASIDE
    foot = terrain.on_ground(route[0, :2] - boxes.heading(heading) * _BEHIND + aside)
    lead_in = ways.resample(np.array([foot, route[0]]), terrain.cell)
    columns, rows = np.rint(terrain.to_cells(lead_in)).astype(int).T
    if room[rows.clip(0, len(room) - 1), columns.clip(0, room.shape[1] - 1)].min() < 0.15:
        return None
    if not _in_sight(terrain, foot, route[::3]).all():
        return None
    return heading, foot + np.array([0, 0, EYE])


def _in_sight(terrain: Terrain, foot: Floats, places: Floats) -> NDArray[np.bool_]:
    """As far as the plan tells: past no wall, and over the stairs."""
    lines = np.linspace(foot + np.array([0, 0, EYE]), places + np.array([0, 0, 0.1]), 100)
    walled = np.isin(terrain.cover_at(lines), (Cover.WALL, Cover.OUTSIDE))
    return np.asarray(~(walled | (terrain.on_ground(lines)[..., 2] > lines[..., 2])).any(axis=0))


def _nameable(scene: Scene) -> list[Thing]:
    """The words name a room too, so a thing need only be alone in rooms of that name."""
    return [
        thing
        for name in sorted({room.name for room in scene.rooms})
        for thing in landmarks(
            scene, [one for one in scene.things if scene.rooms[one.room].name == name]
        )
    ]


def patch_at(middle: Floats) -> Goal:
    corners = middle[:2] + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * PATCH / 2
    outline, words = corners.round(3).tolist(), "the red patch on the floor"
    return Goal(outline=outline, height=round(middle[2], 3), marked=True, words=words)


def _suits(goal: Goal, route: Floats, eye: Floats) -> bool:
    if behind_robot(eye, route[0], route[-3:]).any():
        return False
    inside = ways.inside(goal.outline, route)
    lingers = np.count_nonzero(inside > 0) * _STEP > _MOST_WITHIN
    away = _BESIDE_FLIGHT if route[0, 2] - goal.height > OTHER_FLOOR / 2 else _LEAST_WALK
    return bool(inside[0] < -away and inside[-1] >= BODY.radius and not lingers)


def _is_shown(scene: Scene, option: _Option, camera: Camera, survey: Surfaces) -> bool:
    way = option.route + np.array([0, 0, 0.12])
    hidden = ~sees(camera, survey.depth, way)
    if hidden[-1] or any(last - first >= _LONGEST_HIDDEN for first, last in ways.runs(hidden)):
        return False
    if option.thing:
        ids = np.unique(survey.ids)
        in_view = [thing for thing in scene.things if thing.id in ids]
        is_large = np.count_nonzero(survey.ids == option.thing.id) >= _LEAST_PIXELS
        return bool(is_large and option.thing in landmarks(scene, in_view))
    corners = np.array([(*corner, option.goal.height + 0.05) for corner in option.goal.outline])
    return bool(sees(camera, survey.depth, corners).mean() > 0.5)


def sees(camera: Camera, depth: Floats, points: Floats) -> NDArray[np.bool_]:
    pixels, ranges = project(camera, points)
    columns, rows = np.rint(pixels).astype(int).clip(0, np.subtract(camera.size, 1)).T
    return np.asarray(depth[rows, columns] > ranges - 0.1)


def behind_robot(eye: Floats, start: Floats, points: Floats) -> NDArray[np.bool_]:
    share = math.dist(eye[:2], start[:2]) / np.hypot(*(points - eye)[:, :2].T)
    passing = eye + (points - eye) * share[:, None] - start
    return np.asarray((np.hypot(*passing[:, :2].T) < BODY.radius) & (passing[:, 2] < BODY.height))
