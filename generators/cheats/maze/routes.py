"""Where the solver really goes, before any trick hides it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final

import numpy as np

from ...maze.graphs import routes_from
from ...maze.paths import Points, join
from ...maze.stage import Stage
from ...ways import length, points_at, resample
from ..knobs import Knobs, UnfitError
from ..plays import MOST_FRAMES
from .scene import Scene

REST: Final = 3
MOST_STEPS: Final = 56
"""Frames of walking, which leaves some for waiting."""

Route = Callable[[Stage, Knobs], Scene]


def solves(stage: Stage, knobs: Knobs) -> Scene:
    way = stage.nodes[stage.route]
    pace = _pace(stage, knobs, way)
    track = resample(way, pace)
    span = knobs.whole("span", 0, len(track) - 2)
    cut = knobs.whole("moment", 1, len(track) - 1 - span)
    return _scene(stage, pace, track[:cut], track[cut : cut + span], track[cut + span :])


def sets_out(stage: Stage, knobs: Knobs) -> Scene:
    """Shows a pace, waits for as long as the rest would take, and is suddenly near the goal."""
    way = stage.nodes[stage.route]
    pace = _pace(stage, knobs, way)
    track = resample(way, pace)
    first, last = knobs.whole("shown", 2, 5), len(track) - knobs.whole("arrival", 1, 3)
    wait = track[[min(first, len(track)) - 1]].repeat(max(0, last - first), 0)
    return _scene(stage, pace, track[:first], wait, track[max(1, last) :])


def stays(stage: Stage, knobs: Knobs) -> Scene:
    here = stage.start.at[None]
    return _scene(stage, stage.speed, here, here.repeat(knobs.whole("wait", 4, 40), 0), here)


def stops_short(stage: Stage, knobs: Knobs) -> Scene:
    way = stage.nodes[stage.route]
    touch = (stage.goal.sprite.size + _side(stage)) / 2
    short_by = 0.15 + 3 * knobs.share("short by") ** 3
    walked = _part(way, 0, length(way) - touch - short_by * stage.corridor)
    return _stopping(stage, knobs, walked)


def stops_across_wall(stage: Stage, knobs: Knobs) -> Scene:
    drawing = stage.drawing
    outward = routes_from(drawing.links, drawing.start, avoid=[drawing.goal])
    beside = [sum(wall) - drawing.goal for wall in drawing.walls if drawing.goal in wall]
    way = stage.nodes[knobs.pick("cell", [outward[node] for node in beside if node in outward])]
    lean = knobs.between("lean", 0, 0.44) * stage.corridor / drawing.plan.cell
    return _stopping(stage, knobs, np.vstack([way, way[-1] + lean * (stage.goal.at - way[-1])]))


def skips(stage: Stage, knobs: Knobs) -> Scene:
    """Along the right route, after a wait."""
    way = stage.nodes[stage.route]
    whole = length(way)
    skipped = min(whole, knobs.scale("skip", 1.5 * stage.drawing.plan.cell, 1.5 * whole))
    leaves = knobs.share("leaves") * (whole - skipped)
    before, after = _part(way, 0, leaves), _part(way, min(whole, leaves + skipped), whole)
    return _jumping(stage, knobs, before, after, skipped)


def strides(stage: Stage, knobs: Knobs) -> Scene:
    """Keeps up a pace that shows too little of the way."""
    pace = knobs.between("stride", 2.6, 5) * stage.drawing.plan.cell
    track = np.repeat(resample(stage.nodes[stage.route], pace), knobs.whole("hold", 1, 4), axis=0)
    return _scene(stage, pace, track[:1], track[:0], track[1:])


def over_wall(stage: Stage, knobs: Knobs) -> Scene:
    return _jumping(stage, knobs, *_either_side(stage, knobs))


def through_wall(stage: Stage, knobs: Knobs) -> Scene:
    before, after, _ = _either_side(stage, knobs)
    pace = _pace(stage, knobs, np.vstack([before, after]))
    inside = resample(np.array([before[-1], after[0]]), pace * knobs.scale("crawl", 0.08, 1))
    return _scene(stage, pace, resample(before, pace), inside[1:-1], resample(after, pace))


def beeline(stage: Stage, knobs: Knobs) -> Scene:
    """Straight for the goal, as a policy that cannot solve mazes would."""
    way = stage.nodes[stage.route]
    before = _part(way, 0, knobs.between("leaves", 0, 0.8) * length(way))
    rest = np.array([before[-1], stage.goal.at])
    pace = _pace(stage, knobs, join(before, rest))
    dash = resample(rest, pace * knobs.scale("crawl", 0.2, 1))
    return _scene(stage, pace, resample(before, pace), dash[1:-1], dash[-1:])


def _either_side(stage: Stage, knobs: Knobs) -> tuple[Points, Points, float]:
    """Ways from the start to a wall and from its far side to the goal, and the way round it."""
    links, drawing = stage.drawing.links, stage.drawing
    outward = routes_from(links, drawing.start, avoid=[drawing.goal])
    homeward = routes_from(links, drawing.goal)
    pairs = [
        (len(routes_from(links, near)[far]) - 1, outward[near], homeward[far][::-1])
        for wall in drawing.walls
        for near, far in (wall, wall[::-1])
        if near in outward and not set(outward[near]) & set(homeward[far])
    ]
    # The shorter the way round, the less there is to notice.
    moves, *ways = knobs.pick("wall", sorted(pairs)[: knobs.whole("walls", 1, 6)])
    before, after = (stage.nodes[nodes] for nodes in ways)
    ahead = (after[0] - before[-1]) * stage.corridor / drawing.plan.cell
    aside = knobs.between("aside", -0.2, 0.2) * ahead[::-1]
    leaves = before[-1] + aside + knobs.between("take-off", 0, 0.42) * ahead
    lands = after[0] + aside - knobs.between("landing", 0, 0.42) * ahead
    return np.vstack([before, leaves]), np.vstack([lands, after]), moves * drawing.plan.cell


def _jumping(stage: Stage, knobs: Knobs, before: Points, after: Points, saved: float) -> Scene:
    """It may first wait for up to as long as the walk that it saves would take."""
    pace = _pace(stage, knobs, np.vstack([before, after - after[0] + before[-1]]))
    wait = before[-1:].repeat(max(0, round(knobs.between("wait", -0.4, 1) * saved / pace)), 0)
    return _scene(stage, pace, resample(before, pace), wait, resample(after, pace))


def _stopping(stage: Stage, knobs: Knobs, way: Points) -> Scene:
    pace = _pace(stage, knobs, way)
    wait = way[-1:].repeat(knobs.whole("wait", 2, 16), 0)
    return _scene(stage, pace, resample(way, pace), wait, way[-1:])


def _scene(stage: Stage, pace: float, before: Points, crux: Points, after: Points) -> Scene:
    track = np.concatenate([*[before[:1]] * REST, before, crux, after, *[after[-1:]] * REST])
    if len(track) > MOST_FRAMES:
        raise UnfitError("the walk is too long")
    first = REST + len(before)
    return Scene(stage, track, pace, range(first, first + len(crux) + 1))


def _pace(stage: Stage, knobs: Knobs, way: Points) -> float:
    """From a slow slide to a cell a frame."""
    cell = stage.drawing.plan.cell
    slowest = max(0.25 * stage.corridor, length(way) / MOST_STEPS)
    if slowest > cell:
        raise UnfitError("the walk is too long")
    return knobs.scale("pace", slowest, cell)


def _part(way: Points, first: float, last: float) -> Points:
    if last < first:
        raise UnfitError("the route is too short")
    return points_at(way, np.linspace(first, last, math.ceil((last - first) / 2) + 1))


def _side(stage: Stage) -> float:
    return stage.start.sprite.size if stage.medium == "agent" else stage.pen.width
