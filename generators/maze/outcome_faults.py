"""Solvers that move legally and do not end on the goal."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ..ways import resample
from .graphs import routes_from
from .paths import Points, gaps, join
from .shots import Script
from .stage import REST, Stage, change

CLEAR_MISS: Final = 0.8
"""Corridors between the solver's outline and the goal's: the nearest miss seen in real clips."""


def frozen(stage: Stage) -> Script:
    return Script([stage.puzzle()] * 24)


def stops_short(stage: Stage) -> Script:
    return Script(stage.follow(_short_track(stage, stage.dice.uniform(CLEAR_MISS, 1.5))))


def overshoots(stage: Stage) -> Script:
    """Passes over the goal and stops beyond it."""
    beyond = routes_from(stage.drawing.links, stage.drawing.goal, avoid=stage.route).values()
    tracks = [stage.track(way) for way in beyond]
    far = [track for track in tracks if stage.goal_gap(track)[-1] >= CLEAR_MISS]
    return Script(stage.follow(join(stage.track(), stage.pick(far[:2], "way past the goal"))))


def turns_back(stage: Stage) -> Script:
    """Reaches the goal and walks away again."""
    track = stage.track()
    back = track[len(_short_track(stage, CLEAR_MISS)) - 1 :][::-1]
    return Script(stage.follow(join(track, back)))


def swells(stage: Stage) -> Script:
    """Stops short, and grows until its edge is on the goal."""
    shots = stage.follow(_short_track(stage, CLEAR_MISS))
    (agent,) = shots[-1].agents
    # Only these shapes are sure to reach the goal in whichever direction it lies.
    full = agent.sprite.shape in ("disc", "square", "robot")
    widest = (2 if full else 3) * float(np.linalg.norm(agent.at - stage.goal.at))
    for size in np.linspace(agent.sprite.size, widest, 12)[1:]:
        swollen = replace(agent, sprite=replace(agent.sprite, size=round(size)))
        shots.append(replace(shots[-1], agents=(swollen,)))
    return Script(shots + shots[-1:] * REST)


def stops_across_wall(stage: Stage) -> Script:
    """Ends as near the goal as it can get, on the wrong side of a wall."""
    drawing = stage.drawing
    outward = routes_from(drawing.links, drawing.start, avoid=[drawing.goal])
    homeward = routes_from(drawing.links, drawing.goal)
    beside = [sum(wall) - drawing.goal for wall in drawing.walls if drawing.goal in wall]
    options = [n for n in beside if len(outward.get(n, ())) > 1 and len(homeward[n]) > 3]
    near = stage.pick(options, "reachable cell across a wall from the goal")
    way, enters, _ = stage.wall_run(near, drawing.goal)
    standoff = max(0.3 * stage.corridor, stage.start.sprite.size / 2)
    lean = resample(way[: max(1, enters - round(standoff))], stage.speed)
    return Script(stage.follow(join(stage.track(outward[near]), lean)))


def end_covered(stage: Stage) -> Script:
    """Something hides the goal and the way to it for good, and the solver disappears under it."""
    track = stage.track()
    radius = stage.goal.sprite.size + 1.3 * stage.corridor
    apart = gaps(track, stage.goal.at[None])
    in_the_open = np.flatnonzero(np.minimum.accumulate(apart) > radius + stage.corridor / 2)
    first = REST + int(stage.pick(in_the_open[1:].tolist(), "start far enough from the goal"))
    under = int(np.argmax(apart < radius - 0.75 * stage.start.sprite.size))
    shots = stage.follow(track[: under + 1])
    shots += shots[-1:] * 8
    cover = stage.cover(stage.goal.at, radius)
    return Script(change(shots, range(first, len(shots)), lambda s: replace(s, covers=(cover,))))


def _short_track(stage: Stage, gap: float) -> Points:
    """The solution up to its last point that is `gap` corridors from touching the goal."""
    track = stage.track()
    far = np.flatnonzero(stage.goal_gap(track) >= gap)
    return track[: stage.pick(far[far >= 3][-1:].tolist(), "route long enough to stop on") + 1]
