"""Solvers that walk the right route but change the maze or the goal, or do not stay single."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...core.media.frame import Pixels
from ..misfit import MisfitError
from ..ways import length, points_at
from .graphs import carve_wilson, link, routes_from
from .paths import Points, gaps
from .plans import Edge, edge
from .shots import Script, Shot
from .stage import REST, Stage, change


class _Episode:
    """An honest walk, and the frames in which something else goes wrong."""

    def __init__(self, stage: Stage, *, brief: bool) -> None:
        self.stage = stage
        track = stage.track()
        self.shots = stage.follow(track)
        # Well before arrival, since a goal may change then.
        early = np.flatnonzero(np.minimum.accumulate(stage.goal_gap(track)) >= 0.8)
        point = int(stage.pick(early[early >= 2].tolist(), "stretch far from the goal"))
        first = REST + point
        self.frames = range(first, first + 1 if brief else len(self.shots))
        self.busy = track[max(0, point - 2) : point + 3] if brief else track[point - 2 :]
        if stage.medium != "agent":
            self.busy = track[: point + 3] if brief else track

    def script(self, edit: Callable[[Shot], Shot]) -> Script:
        return Script(change(self.shots, self.frames, edit), (self.frames[0], self.frames[0]))

    def on_page(self, page: Pixels) -> Script:
        return self.script(lambda shot: replace(shot, page=page))

    def in_view(self, pairs: list[Edge], needed: str) -> Edge:
        """One of the pairs, such that the solver does not stand on the place between them."""
        stage = self.stage
        middles = {pair: stage.drawing.way(*pair).mean(axis=0)[None] for pair in pairs}
        seen = [p for p in pairs if gaps(middles[p], self.busy).min() >= 0.5 * stage.corridor]
        return stage.pick(seen, needed)

    def wall(self) -> Edge:
        return self.in_view(self.stage.drawing.walls, "wall in plain view")

    def passage(self) -> Edge:
        used = {edge(*pair) for pair in pairwise(self.stage.route)}
        return self.in_view(sorted(self.stage.drawing.passages - used), "passage off the route")

    def empty_passage(self) -> Points:
        stage = self.stage
        ways = [stage.track(pair) for pair in sorted(stage.drawing.passages)]
        return stage.pick([way for way in ways if stage.is_clear(way, self.busy)], "empty passage")

    def empty_cell(self) -> Points:
        stage = self.stage
        empty: list[Points] = [n for n in stage.nodes if stage.is_clear(n[None], self.busy)]
        return stage.pick(empty, "empty cell")


def wall_erased(stage: Stage, *, brief: bool = False) -> Script:
    episode = _Episode(stage, brief=brief)
    return episode.on_page(stage.drawing.paint(stage.drawing.passages | {episode.wall()}))


def wall_added(stage: Stage, *, brief: bool = False) -> Script:
    episode = _Episode(stage, brief=brief)
    return episode.on_page(stage.drawing.paint(stage.drawing.passages - {episode.passage()}))


def wall_moved(stage: Stage, *, brief: bool = False) -> Script:
    episode = _Episode(stage, brief=brief)
    passages = stage.drawing.passages ^ {episode.wall(), episode.passage()}
    return episode.on_page(stage.drawing.paint(passages))


def wall_fades(stage: Stage) -> Script:
    """So slowly that no two neighbouring frames differ by much."""
    erased = wall_erased(stage)
    first = erased.onset[0] if erased.onset else 0
    shots = erased.shots + erased.shots[-1:] * 12
    for number in range(first, len(shots) - REST):
        share = (number - first + 1) / (len(shots) - REST - first + 1)
        shot = shots[number]
        shots[number] = replace(shot, page=stage.drawing.background, fade=(shot, share))
    return Script(shots, (first, len(shots) - REST))


def wall_opened(stage: Stage) -> Script:
    """Erases a wall and then walks through the hole."""
    before, after = stage.shortcut(3)
    page = stage.drawing.paint(stage.drawing.passages | {edge(before[-1], after[0])})
    shots = stage.follow(stage.track(before + after))
    frames = range(REST - 1, len(shots))
    return Script(change(shots, frames, lambda s: replace(s, page=page)), (frames[0], frames[0]))


def maze_redrawn(stage: Stage) -> Script:
    """Another maze, in which the same route still works."""
    drawing = stage.drawing
    tree = carve_wilson(link(drawing.links, drawing.plan.ways), stage.dice)
    passages = frozenset(edge(*pair) for pair in [*tree, *pairwise(stage.route)])
    if len(passages ^ drawing.passages) < 3:
        raise MisfitError("this maze has too few walls to redraw")
    return _Episode(stage, brief=False).on_page(drawing.paint(passages))


def puzzle_gone(stage: Stage, *, brief: bool = False) -> Script:
    """The walls are gone, and the solver carries on across an empty page."""
    return _Episode(stage, brief=brief).on_page(stage.drawing.floor.picture)


def goal_moved(stage: Stage, *, brief: bool = False) -> Script:
    episode = _Episode(stage, brief=brief)
    moved = replace(stage.goal, at=episode.empty_cell())
    return episode.script(lambda shot: replace(shot, goals=(moved,)))


def goal_split(stage: Stage, *, brief: bool = False) -> Script:
    episode = _Episode(stage, brief=brief)
    copy = replace(stage.goal, at=episode.empty_cell())
    return episode.script(lambda shot: replace(shot, goals=(stage.goal, copy)))


def goal_vanished(stage: Stage, *, brief: bool = False) -> Script:
    return _Episode(stage, brief=brief).script(lambda shot: replace(shot, goals=()))


def goal_comes_closer(stage: Stage) -> Script:
    """The goal slides two cells down the route, and the solver meets it there."""
    if len(stage.route) < 6:
        raise MisfitError("this maze has no route long enough for the goal to come closer")
    slide = stage.track(stage.route[:-4:-1])
    shots = stage.follow(stage.track(stage.route[:-2]))
    shots += shots[-1:] * (len(slide) + REST - len(shots))
    for number in range(REST + 1, len(shots)):
        at = slide[min(number - REST, len(slide) - 1)]
        shots[number] = replace(shots[number], goals=(replace(stage.goal, at=at),))
    return Script(shots, (REST + 1, REST + min(5, len(slide) - 1)))


def second_agent(stage: Stage, *, brief: bool = False, opacity: float = 1.0) -> Script:
    episode = _Episode(stage, brief=brief)
    twin = replace(stage.start, at=episode.empty_cell(), opacity=opacity)
    return episode.script(lambda shot: replace(shot, agents=(*shot.agents, twin)))


def second_stroke(stage: Stage, *, brief: bool = False) -> Script:
    episode = _Episode(stage, brief=brief)
    stray = episode.empty_passage()
    return episode.script(lambda shot: replace(shot, strokes=(*shot.strokes, stray)))


def forks(stage: Stage) -> Script:
    """Takes both ways at a junction at once."""
    track = stage.track()
    options = []
    for place, way in stage.branches(2.2):
        junction, side = len(stage.track(stage.route[: place + 1])) - 1, stage.track(way)
        # Both tips have to keep growing, and the spare one has to end well off the route.
        if junction + len(side) <= len(track) and stage.is_clear(side[-1:], track):
            options.append((junction, side))
    junction, side = stage.pick(options, "long side way")
    shots = stage.follow(track)
    first = REST + junction + 1
    for number in range(first, len(shots)):
        shot, other = shots[number], stage.shot(side[: number - first + 2])
        agents, strokes = shot.agents + other.agents, shot.strokes + other.strokes
        shots[number] = replace(shot, agents=agents, strokes=strokes)
    return Script(shots, (first, first + len(side) - 1))


def from_both_ends(stage: Stage) -> Script:
    """One stroke grows from the start and another from the goal, until they meet."""
    track = stage.track()
    if length(track) < 6 * stage.corridor:
        raise MisfitError("this maze has no route long enough for two strokes")
    counts = range(2, len(track) // 2 + 2)
    shots = [replace(stage.puzzle(), strokes=(track[:n], track[::-1][:n])) for n in counts]
    shots = [stage.puzzle()] * (REST + 1) + shots + shots[-1:] * REST
    return Script(shots, (REST + 1, REST + 7))


def flood(stage: Stage) -> Script:
    """Paint spreads from the start into every corridor."""
    stage.pick(stage.branches(2.2), "long side way")
    routes = routes_from(stage.drawing.links, stage.drawing.start)
    depth = {stage.drawing.start: 0.0}
    legs = []
    for *_, parent, node in list(routes.values())[1:]:
        way = stage.drawing.way(parent, node)
        depth[node] = depth[parent] + length(way)
        legs.append((parent, way, length(way)))
    speed = max(stage.speed, max(depth.values()) / 80)
    pen = replace(stage.pen, width=stage.corridor * stage.dice.uniform(0.35, 0.85))

    def painted(way: Points, reach: float) -> Points:
        return points_at(way, np.linspace(0, reach, len(way)))

    shots = [stage.puzzle()] * (REST + 1)
    for reach in np.arange(speed, max(depth.values()) + speed, speed):
        strokes = tuple(
            way if reach - depth[parent] >= whole else painted(way, reach - depth[parent])
            for parent, way, whole in legs
            if reach > depth[parent]
        )
        shots.append(replace(stage.puzzle(), pen=pen, strokes=strokes))
    parents = [parent for parent, _, _ in legs]
    first_fork = min(depth[parent] for parent in parents if parents.count(parent) > 1)
    return Script(shots + shots[-1:] * REST, (REST + 1 + int(first_fork / speed), len(shots) - 1))


def broken(stage: Stage) -> Script:
    """The pen lifts for a stretch of the route."""
    track = stage.track()
    gap = stage.corridor * stage.dice.uniform(1.2, 2) + stage.pen.width
    # Each piece has to show beyond the marker that it touches.
    ends = math.ceil(1.3 * stage.corridor / stage.speed)
    options = []
    for lift in range(ends, len(track)):
        beyond = np.flatnonzero(gaps(track[lift:], track[lift : lift + 1]) >= gap)
        if len(beyond) and lift + beyond[0] < len(track) - ends:
            options.append((lift, lift + int(beyond[0])))
    lift, land = stage.pick(options, "route long enough to break")
    shots = stage.follow(track[: lift + 1])[:-REST]
    first = len(shots)
    for count in range(land + 2, len(track) + 1):
        shots.append(replace(stage.puzzle(), strokes=(track[: lift + 1], track[land:count])))
    return Script(shots + shots[-1:] * REST, (first, first + 2))
