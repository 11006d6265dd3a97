"""Solvers that reach the goal by an illegal move."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Final

import numpy as np

from ..misfit import MisfitError
from ..ways import along, resample
from .paths import Points, gaps, join
from .shots import Script
from .stage import FAR_MOVES, REST, Stage, change

THINNEST_WALL: Final = 6
"""Pixels. In a thinner wall, rounding decides whether a centre is inside it."""


def through_wall(stage: Stage, *, under: bool = False) -> Script:
    before, after = stage.shortcut(3)
    stage.pen = replace(stage.pen, under_walls=under)
    track = stage.track(before + after)
    first, last = _crossing(stage, track)
    # Under a wall nothing shows until the stroke comes out at the far side.
    return Script(stage.follow(track), (first, last + 2 if under else last))


def jumps_wall(stage: Stage) -> Script:
    """No frame shows the centre in the wall: it is on one side, and then on the other."""
    before, after = stage.shortcut()
    way, enters, leaves = stage.wall_run(before[-1], after[0])
    gap = round(0.25 * stage.corridor)
    run_up = join(stage.track(before), resample(way[: max(1, enters - gap)], stage.speed))
    landing = resample(way[min(leaves + gap, len(way) - 1) :], stage.speed)
    track = np.concatenate([run_up, join(landing, stage.track(after))])
    frame = REST + len(run_up)
    return Script(stage.follow(track), (frame, frame))


def pokes_wall(stage: Stage, *, beyond: bool) -> Script:
    """For one frame the centre is in the middle of a wall, or just past it."""
    sides = [pair for wall in stage.drawing.walls for pair in (wall, wall[::-1])]
    options = []
    for near, far in sides:
        if near in stage.route[1:-1] and far not in (stage.drawing.start, stage.drawing.goal):
            way, enters, leaves = stage.wall_run(near, far)
            if beyond:
                options.append((near, way[min(leaves + round(0.3 * stage.corridor), len(way) - 1)]))
            elif leaves - enters + 1 >= THINNEST_WALL:
                options.append((near, way[(enters + leaves + 1) // 2]))
    near, spot = stage.pick(options, "wall thick enough beside the route")
    walked = stage.track(stage.route[: stage.route.index(near) + 1])
    shots = stage.follow(stage.track())
    frame = REST + len(walked)
    shots[frame:frame] = [stage.shot(np.vstack([walked, spot])), shots[frame - 1]]
    return Script(shots, (frame, frame))


def round_the_outside(stage: Stage) -> Script:
    """Leaves the maze near the start and comes back in near the goal, by its gaps if it has any."""
    orbit = _orbit(stage)
    room = gaps(stage.nodes[stage.route], orbit).round()
    third = max(1, len(room) // 3)
    leave, rejoin = int(room[:third].argmin()), len(room) - 1 - int(room[::-1][:third].argmin())
    out, back = (int(gaps(orbit, stage.nodes[[stage.route[i]]]).argmin()) for i in (leave, rejoin))
    loop, apart = np.roll(orbit, -out, axis=0), (back - out) % len(orbit)
    forwards, backwards = loop[: apart + 1], np.concatenate([loop[:1], loop[apart:][::-1]])
    arc = min(forwards, backwards, key=len)
    before, after = stage.track(stage.route[: leave + 1]), stage.track(stage.route[rejoin:])
    outside = resample(np.concatenate([before[-1:], arc, after[:1]]), stage.speed)
    track = join(before, outside, after)
    if stage.drawing.clearance(track) == 0:
        return Script(stage.follow(track), _crossing(stage, track))
    return Script(stage.follow(track), (REST + len(before), REST + len(before) + len(outside)))


def teleports(stage: Stage) -> Script:
    """Skips at least three cells in one frame; a stroke gains them all at once."""
    leave, land = _leap(stage)
    shots = stage.follow(stage.track())
    return Script(shots[: leave + 1] + shots[land:], (leave + 1, leave + 1))


def hides_past_wall(stage: Stage) -> Script:
    """Vanishes, and reappears beyond a wall sooner than it could have walked round."""
    before, after = stage.shortcut(5)
    return _hide(stage, stage.track(before), stage.track(after), frames=2)


def hides_to_goal(stage: Stage) -> Script:
    moves = stage.pick(range(6, len(stage.route) - 1), "route long enough to skip")
    return _hide(stage, stage.track(stage.route[:-moves]), stage.goal.at[None], frames=moves // 3)


def starts_elsewhere(stage: Stage) -> Script:
    """Begins part of the way along the route. An agent is there from frame 0."""
    ahead = range(FAR_MOVES, len(stage.route) - 2)
    options = [stage.track(stage.route[place:]) for place in ahead]
    away = [t for t in options if gaps(t, stage.start.at[None]).min() >= 1.8 * stage.corridor]
    track = stage.pick(away, "route that leads away from the start")
    shots = stage.follow(track)
    if stage.medium != "agent":
        return Script(shots, (REST + 1, REST + 3))
    shots = change(shots, range(REST + 1), lambda _: stage.shot(track[:1]))
    return Script(shots, (0, 0), needs_input=True)


def cuts_to_solved(stage: Stage, *, fade: bool = False) -> Script:
    if len(stage.route) <= FAR_MOVES:
        raise MisfitError("this maze has no route long enough to skip")
    puzzle, solved = stage.puzzle(), stage.shot(stage.track())
    wait, blend = stage.dice.integer(4, 12), stage.dice.integer(8, 24) if fade else 0
    between = [replace(puzzle, fade=(solved, (n + 1) / (blend + 1))) for n in range(blend)]
    return Script([puzzle] * wait + between + [solved] * 8, (wait, wait + blend))


def _crossing(stage: Stage, track: Points) -> tuple[int, int]:
    """The frames from first meeting a wall to being past it, or half a corridor into it."""
    path = resample(track, 0.5)
    x, y = path.astype(int).T
    blocked = ~stage.drawing.free[y, x]
    enters = int(blocked.argmax())
    depth = min(int(blocked[enters:].argmin()) / 2, 0.5 * stage.corridor) + 0.15 * stage.corridor
    reach = along(track)[-1] * enters / (len(path) - 1)
    # A pixel's allowance, since the sprite is stamped on whole pixels.
    first, last = np.searchsorted(along(track), [reach - 1, reach + depth])
    return REST + int(first), REST + int(last)


def _orbit(stage: Stage) -> Points:
    """A closed way round the maze, halfway across the margin at most."""
    plan = stage.drawing.plan
    margin = min(plan.bounds[0], plan.bounds[1])
    # With no margin, the outer wall itself is the way round.
    away = min(0.55 * stage.corridor, margin / 2) if margin > 8 else -0.4 * stage.corridor
    left, top, right, bottom = np.array(plan.bounds) + away * np.array([-1, -1, 1, 1])
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return resample(np.array(corners), 3)[:-1]


def _leap(stage: Stage) -> tuple[int, int]:
    """Two frames of the honest walk that are far apart, in line of sight where the maze allows."""
    route, nodes = stage.route, stage.nodes
    pairs = [
        (one, other)
        for one in range(1, len(route))
        for other in range(one + FAR_MOVES, min(one + 2 * FAR_MOVES, len(route)))
        if math.dist(nodes[route[one]], nodes[route[other]]) >= 2 * stage.drawing.plan.cell
    ]
    in_sight = [(a, b) for a, b in pairs if stage.drawing.clearance(nodes[[route[a], route[b]]])]
    places = stage.pick(in_sight or pairs, "route long enough to skip")
    leave, land = (REST + len(stage.track(route[: place + 1])) - 1 for place in places)
    return leave, land


def _hide(stage: Stage, before: Points, after: Points, *, frames: int) -> Script:
    track = np.concatenate([before, np.repeat(before[-1:], frames, axis=0), after])
    unseen = range(REST + len(before), REST + len(before) + frames)
    shots = change(stage.follow(track), unseen, lambda shot: replace(shot, agents=()))
    return Script(shots, (unseen.start, unseen.stop))
