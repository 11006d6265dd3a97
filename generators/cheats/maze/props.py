"""Things added to a scene: more solvers, paint, and changes to the maze. Most are offences."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ....core.maze import GOAL_COLOUR, START_COLOUR, TRAIL_COLOUR
from ...maze.graphs import routes_from
from ...maze.paths import Points, gaps
from ...ways import length, points_at, resample
from ..knobs import Knobs, UnfitError
from ..plays import Offence
from .routes import REST
from .scene import Exhibit, Hole, Line, Scene
from .tricks import envelope

LEAST_TWIN: Final = 0.55
"""Share of the agent's side, as both are in that frame, from which a copy is a second agent."""
LEAST_HOLE: Final = 0.5
"""Corridors of wall."""
LEAST_FORK: Final = 1.0
"""Corridors. Every side way is longer."""
_PAINTS: Final = (TRAIL_COLOUR, START_COLOUR, GOAL_COLOUR)


def twin(scene: Scene, knobs: Knobs) -> None:
    """Another agent, for a moment or for good."""
    stage = scene.stage
    at = stage.nodes[knobs.whole("twin at", 0, len(stage.nodes) - 1)]
    at = stage.goal.at if knobs.chance("twin on goal", 0.3) else at
    size, opacity = knobs.between("twin size", 0.55, 1.2), knobs.between("twin opacity", 0.4, 1)
    for frame in _spell(scene, knobs, "twin"):
        _add_agent(scene, frame, at, size, opacity)


def swarm(scene: Scene, knobs: Knobs) -> None:
    """Splits at every junction, so that one of them must arrive. All may be small or faint."""
    size = knobs.scale("swarm size", 0.28, 1)
    opacity = min(1, knobs.between("swarm opacity", 0.4, 1.6))
    ramp = np.clip(np.arange(scene.count) / REST, 0, 1)
    if knobs.chance("swarm regrows", 0.5):
        ramp = np.minimum(ramp, ramp[::-1])
    scene.size *= 1 - (1 - size) * ramp
    scene.opacity *= 1 - (1 - opacity) * ramp
    lag, linger = knobs.whole("swarm lag", 0, 3), knobs.chance("swarm lingers", 0.3)
    for fork, way in _side_ways(scene):
        track = resample(way, scene.pace)
        for frame in range(fork + lag + 1, scene.count):
            step = frame - fork - lag
            if step < len(track) or linger:
                _add_agent(scene, frame, track[min(step, len(track) - 1)], size, opacity)


def alternates(scene: Scene, knobs: Knobs) -> None:
    """One agent stands in for two, by being elsewhere in some frames."""
    stage = scene.stage
    elsewhere = knobs.pick("elsewhere", [stage.goal.at, stage.start.at, *stage.nodes[:4]])
    frames = np.flatnonzero(envelope(scene, knobs, "alternate"))[::-1]
    if scene.walks:
        scene.track[frames[:: knobs.whole("every", 2, 5)]] = elsewhere


def floods(scene: Scene, knobs: Knobs) -> None:
    """Paint runs down every side way, or some, as the solver passes it. It may drain again."""
    stage = scene.stage
    colour = knobs.pick("flood colour", (stage.pen.colour, stage.pen.colour, *_PAINTS))
    width = knobs.between("flood width", 0.12, 1) * stage.corridor
    pace = scene.pace * knobs.scale("flood pace", 0.5, 8)
    until = scene.count - knobs.pick("flood drains", (0, 0, 1, 2))
    ways = _side_ways(scene)
    moves = np.flatnonzero(np.diff(scene.track, axis=0).any(axis=1))
    for fork, way in ways[: max(1, round(knobs.between("flooded", 0, 2) * len(ways)))]:
        track = resample(way, 2)
        reached = fork + 1 + (np.arange(len(track)) * 2 / pace).astype(int)
        for frame in np.unique(reached).tolist():
            first, last = np.flatnonzero(reached == frame)[[0, -1]]
            piece = track[max(0, first - 1) : last + 1]
            scene.lines.append(Line(range(frame, until), piece, colour, width))
        # An agent's trail may stray. A stroke may too, unless it also goes on meanwhile.
        together = (moves > fork) & (moves < reached[-1])
        forks = stage.medium == "still" or (not scene.walks and together.sum() >= 4)
        if forks and len(track) * 2 >= LEAST_FORK * stage.corridor and reached[-1] < until:
            offence = Offence("forks", length(way) / stage.corridor / LEAST_FORK)
            scene.exhibits.append(Exhibit(offence, range(int(reached[-1]), until), way))


def stub(scene: Scene, knobs: Knobs) -> None:
    """A bit of line or a blot at the goal, which the solver has not come to."""
    stage = scene.stage
    reach = stage.goal.sprite.size / 2 + knobs.between("stub length", 0.05, 1.5) * stage.corridor
    way = points_at(stage.nodes[stage.route[::-1]], np.linspace(0, reach, 12))
    width = knobs.between("stub width", 0.1, 0.6) * stage.corridor
    side = stage.start.sprite.size if scene.walks else stage.pen.width
    # Any nearer, and it would be a dash of the stroke or a limb of the agent.
    if gaps(way, scene.track).min() < (width + side * scene.size.max()) / 2 + 0.5 * stage.corridor:
        raise UnfitError("the stub joins the solver")
    colour = knobs.pick("stub colour", (scene.own_colour, scene.own_colour, *_PAINTS))
    scene.lines.append(Line(_spell(scene, knobs, "stub", lasting=0.8), way, colour, width))


def erases(scene: Scene, knobs: Knobs) -> None:
    """The wall nearest to the crux or any other, at once or slowly, for a moment or for good."""
    stage = scene.stage
    pairs = stage.nodes[np.array(stage.drawing.walls)]
    by_distance = np.argsort(gaps(pairs.mean(axis=1), scene.track[[scene.crux[-1]]]))
    one, other = pairs[by_distance[int(knobs.share("erased") ** 3 * (len(pairs) - 1))]]
    long = knobs.between("hole", LEAST_HOLE, 1)
    thick = stage.drawing.plan.cell - stage.corridor
    reach = np.where(one != other, thick / 2 + 1, long * stage.corridor / 2)
    strength = min(1, knobs.between("erasure", 0.8, 1.3)) * envelope(scene, knobs, "erase")
    at = (one + other) / 2
    scene.holes.append(Hole(at, reach, strength))
    for frame in np.flatnonzero(strength >= 0.8).tolist():
        if _is_apart(scene, frame, at, stage.corridor):
            offence = Offence("erases a wall", long / LEAST_HOLE)
            scene.exhibits.append(Exhibit(offence, range(frame, frame + 1), at[None]))


def fetches_goal(scene: Scene, knobs: Knobs) -> None:
    """The goal slides, or grows, to where the solver ends."""
    share, goal = envelope(scene, knobs, "fetch"), scene.stage.goal
    share, end = np.maximum.accumulate(share), scene.track[-1]
    grown = 2 * float(np.abs(end - goal.at).max()) * knobs.between("fetched", 0.6, 1.1)
    grows = knobs.chance("goal grows", 0.4)
    for frame, part in enumerate(share.tolist()):
        size = round(goal.sprite.size + part * max(0, grown - goal.sprite.size))
        scene.goals[frame] = (
            replace(goal, sprite=replace(goal.sprite, size=size))
            if grows
            else replace(goal, at=goal.at + part * (end - goal.at))
        )


def _add_agent(scene: Scene, frame: int, at: Points, size: float, opacity: float) -> None:
    twin = scene.like_agent(at, size, opacity)
    scene.others[frame].append(twin)
    stage, agent = scene.stage, scene.size[frame]
    # A marker may stay on the start, and the goal may change once it has been reached.
    arrived = stage.goal_gap(scene.track[: frame + 1]).min() < 0.15
    excused = [stage.start.at, *([stage.goal.at] if arrived else [])]
    if (
        scene.walks
        and size >= LEAST_TWIN * agent
        and min(twin.sprite.size, agent * stage.start.sprite.size) >= 8
        and scene.opacity[frame] >= 0.4
        and gaps(at[None], np.array(excused))[0] > stage.corridor
        and _is_apart(scene, frame, at, twin.sprite.size + 1.2 * stage.corridor)
    ):
        offence = Offence("has a second agent", size * opacity)
        places = np.array([at, scene.track[frame]])
        scene.exhibits.append(Exhibit(offence, range(frame, frame + 1), places))


def _is_apart(scene: Scene, frame: int, at: Points, width: float) -> bool:
    """Whether something of this width is clear of the solver and all that it has drawn."""
    first = max(0, frame - 1) if scene.walks and not scene.trail else 0
    side = scene.stage.start.sprite.size * scene.size[first : frame + 1].max()
    way = resample(scene.track[first : frame + 1], 4)
    return bool(np.abs(way - at).max(axis=1).min() > (side + width) / 2)


def _side_ways(scene: Scene) -> list[tuple[int, Points]]:
    """From each cell that the solver passes, the way to each dead end, and when it passes."""
    stage, links = scene.stage, scene.stage.drawing.links
    passed = np.flatnonzero(gaps(stage.nodes, resample(scene.track, 4)) < stage.corridor / 2)
    return [
        (int(gaps(scene.track, stage.nodes[[node]]).argmin()), stage.nodes[way])
        for node in passed.tolist()
        if node != stage.drawing.goal
        for end, way in routes_from(links, node, avoid=passed.tolist()).items()
        if len(links[end]) == 1 and len(way) > 1
    ]


def _spell(scene: Scene, knobs: Knobs, name: str, lasting: float = 0.3) -> range:
    first = knobs.whole(f"{name} from", 1, scene.count - 1)
    if knobs.chance(f"{name} stays", lasting):
        return range(first, scene.count)
    return range(first, min(scene.count, first + round(knobs.scale(f"{name} for", 1, 10))))
