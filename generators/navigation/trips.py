"""Choosing a start and a goal in a scene."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.navigation import Body, Cover, Goal, Trip
from ...core.projection import Floats
from ...core.terrain import Terrain
from ...scenes.routes import Router
from ...scenes.scene import Scene
from .. import ways
from ..dice import Dice
from .cells import OTHER_FLOOR, Cell
from .landmarks import distance_to, goal_by, landmarks

LENGTHS: Final = {
    ("one", "short"): (3.0, 6.0),
    ("one", "long"): (8.0, 14.0),
    ("several", "short"): (5.0, 8.5),
    ("several", "long"): (9.5, 15.0),
}
"""Metres. A flight of stairs alone is about four, and the longest is a jog for an 8 s clip."""
MAJOR_TURN: Final = 60.0
"""Degrees between the two most different headings of a route, each taken over a metre."""
PATCH: Final = 0.8
"""The side of the red square, in metres."""
ELBOW_ROOM: Final = 0.05
"""Metres that a route keeps between the body and any obstacle."""
_START_ROOM: Final = 0.2
_STANDING_OFF: Final = 0.55
"""Metres from a named thing at which the route ends."""
_LEAST_WALK: Final = 1.5
"""Metres from the start to the goal's edge, as the crow flies."""
_LONGEST_HIDDEN: Final = 1.5
_MOST_HIDDEN_SHARE: Final = 0.25
_STEP: Final = 0.1
_GOALS_TRIED: Final = 8
_STARTS_TRIED: Final = 5


@dataclass(frozen=True)
class Sight:
    """What the item's picture shows."""

    sees: Callable[[Floats], NDArray[np.bool_]]
    """Whether each of the points (..., 3) is in every view."""
    things: Collection[int]
    """Those that can be recognised in it."""


@dataclass(frozen=True, eq=False)
class _Target:
    goal: Goal
    end: Floats


def choose_trip(
    scene: Scene, cell: Cell, dice: Dice, *, body: Body, sight: Sight | None = None
) -> Trip | None:
    """None if this scene has no room for it."""
    terrain = scene.terrain
    least, most = LENGTHS[cell.floors, cell.distance]
    router = Router(terrain, body.radius + ELBOW_ROOM)
    starts = _open_floor(terrain, body.radius + _START_ROOM, sight)
    if not len(starts):
        return None
    columns, rows = np.rint(terrain.to_cells(starts)).astype(int).T
    marked = cell.goal == "marked"
    targets = _patches(terrain, dice, sight) if marked else _named(scene, body, dice, sight)
    for target, _ in zip(targets, range(_GOALS_TRIED), strict=False):
        distances = router.distances_from(target.end)[rows, columns]
        climb = np.abs(starts[:, 2] - target.end[2]) > OTHER_FLOOR
        fits = (distances >= least) & (distances <= most) & (climb == (cell.floors == "several"))
        options = starts[fits]
        for _ in range(_STARTS_TRIED if len(options) else 0):
            route = _route(router, options[dice.integer(0, len(options) - 1)], target)
            if (
                route is not None
                and least <= ways.length(route) <= most
                and _has_shape(terrain, route, cell)
                and (sight is None or _is_mostly_seen(route, body, sight))
            ):
                return _trip(terrain, route, target.goal, body)
    return None


def turn_of(route: Floats) -> float:
    return float(np.ptp(ways.headings(route, 0.5)))


def _open_floor(terrain: Terrain, half_side: float, sight: Sight | None) -> Floats:
    """The middles of squares of floor that are empty, level and wholly seen."""
    floor = terrain.cover == Cover.FLOOR
    if sight:
        floor[floor] = sight.sees(terrain.to_world(np.argwhere(floor)[:, ::-1]))
    side = 2 * int(np.ceil(half_side / terrain.cell)) + 1
    middles = cv2.erode(floor.view(np.uint8), np.ones((side, side), np.uint8))
    return terrain.to_world(np.argwhere(middles)[:, ::-1])


def _patches(terrain: Terrain, dice: Dice, sight: Sight | None) -> Iterator[_Target]:
    middles = _open_floor(terrain, PATCH / 2 + terrain.cell, sight)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * PATCH / 2
    while len(middles):
        middle = middles[dice.integer(0, len(middles) - 1)]
        outline = (middle[:2] + corners).round(3).tolist()
        words = "the red patch on the floor"
        yield _Target(
            Goal(outline=outline, height=round(middle[2], 3), marked=True, words=words), middle
        )


def _named(scene: Scene, body: Body, dice: Dice, sight: Sight | None) -> Iterator[_Target]:
    places = _open_floor(scene.terrain, body.radius + ELBOW_ROOM, sight)
    things = [thing for thing in landmarks(scene) if sight is None or thing.id in sight.things]
    for thing in dice.shuffled(things):
        beside = places[distance_to(thing, places) <= _STANDING_OFF]
        if len(beside) and (goal := goal_by(scene, thing)):
            beside = beside[ways.inside(goal.outline, beside) >= body.radius]
            if len(beside):
                yield _Target(goal, beside[dice.integer(0, len(beside) - 1)])


def _route(router: Router, start: Floats, target: _Target) -> Floats | None:
    if ways.inside(target.goal.outline, start[None])[0] > -_LEAST_WALK:
        return None
    found = router.route(start, target.end)
    if found is None:
        return None
    route = ways.resample(found, _STEP)
    if target.goal.thing is None:
        return route
    # It stops at the first side of the thing that it comes to.
    depth = ways.inside(target.goal.outline, route)
    there = (distance_to(target.goal.thing, route) <= _STANDING_OFF) & (
        depth >= min(0.25, depth[-1])
    )
    return route[: int(there.argmax()) + 1] if there.any() else None


def _has_shape(terrain: Terrain, route: Floats, cell: Cell) -> bool:
    if cell.floors == "one" and np.ptp(route[:, 2]) > OTHER_FLOOR:
        return False
    if cell.distance == "short":
        # Stairs rarely lie in line with both ends.
        return cell.floors == "several" or turn_of(route) < MAJOR_TURN
    beeline = terrain.cover_at(ways.resample(route[[0, -1]], terrain.cell / 2))
    is_blocked = not np.isin(beeline, (Cover.FLOOR, Cover.STAIRS)).all()
    return is_blocked and turn_of(route) >= MAJOR_TURN


def _is_mostly_seen(route: Floats, body: Body, sight: Sight) -> bool:
    hidden = ~sight.sees(route + np.array([0, 0, 0.1]))
    longest = max((last - first + 1 for first, last in ways.runs(hidden)), default=0)
    ends_show = not hidden[-max(1, round(body.radius / _STEP)) :].any()
    return ends_show and longest * _STEP <= _LONGEST_HIDDEN and hidden.mean() <= _MOST_HIDDEN_SHARE


def _trip(terrain: Terrain, route: Floats, goal: Goal, body: Body) -> Trip:
    points = terrain.on_ground(route).round(3).tolist()
    heading = round(float(ways.headings(route, 0.5)[0]) % 360, 1)
    return Trip(
        ground=terrain.record(),
        start=points[0],
        heading=heading,
        body=body,
        goal=goal,
        route=points,
    )
