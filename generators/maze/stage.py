"""What scripted solvers share: walking a drawing, and finding places in it to misbehave."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Final, Literal, TypeVar

import numpy as np

from ...core.maze import TRAIL_COLOUR
from ..dice import Dice
from ..misfit import MisfitError
from ..ways import length, resample
from .drawing import Drawing
from .graphs import routes_from
from .paths import Points, gaps, join
from .shots import Pen, Shot, Token
from .sprites import Colour, Sprite, contrasting

T = TypeVar("T")
Medium = Literal["agent", "stroke", "still"]

REST: Final = 3
"""Frames held before and after a walk."""
FAR_MOVES: Final = 4
"""A jump of this many moves skips three cells, which no step can be mistaken for."""


class Stage:
    """One solver on one drawing. A track is its position in each frame."""

    def __init__(self, drawing: Drawing, medium: Medium, dice: Dice) -> None:
        self.drawing = drawing
        self.medium = medium
        self.dice = dice
        self.route = drawing.route
        self.nodes = drawing.plan.nodes
        self.corridor = drawing.plan.corridor
        self.start = Token(drawing.start_sprite, self.nodes[drawing.start])
        self.goal = Token(drawing.goal_sprite, self.nodes[drawing.goal])
        self.speed = self.corridor * dice.uniform(0.3, 0.4)
        usual = TRAIL_COLOUR if drawing.style == "own" else drawing.start_sprite.colour
        ink = dice.choice([usual, usual, self.new_colour(), drawing.goal_sprite.colour])
        self.pen = Pen(ink, max(3, self.corridor * dice.uniform(0.14, 0.42)), dice.chance(0.5))

    def new_colour(self) -> Colour:
        parts = (self.drawing.floor, self.drawing.wall, self.start.sprite, self.goal.sprite)
        return contrasting(self.dice, [part.colour for part in parts])

    def pick(self, options: Sequence[T], needed: str) -> T:
        if not options:
            raise MisfitError(f"this maze has no {needed}")
        return self.dice.choice(options)

    def track(self, nodes: Sequence[int] | None = None, step: float | None = None) -> Points:
        """A walk through these nodes, by default the solution, that lands on each of them."""
        nodes = nodes or self.route
        legs = (resample(self.drawing.way(a, b), step or self.speed) for a, b in pairwise(nodes))
        return join(self.nodes[[nodes[0]]], *legs)

    def puzzle(self) -> Shot:
        """The picture as it was given."""
        shot = Shot(self.drawing.background, self.pen, goals=(self.goal,))
        if self.medium == "agent":
            return replace(shot, agents=(self.start,))
        return replace(shot, markers=(self.start,))

    def shot(self, walked: Points) -> Shot:
        """The solver at the end of what it has walked so far."""
        if self.medium == "agent":
            return replace(self.puzzle(), agents=(replace(self.start, at=walked[-1]),))
        return replace(self.puzzle(), strokes=(walked,))

    def follow(self, track: Points) -> list[Shot]:
        """Frame `REST + i` shows point `i` of the track."""
        shots = [self.shot(track[: count + 1]) for count in range(1, len(track))]
        return [self.puzzle()] * (REST + 1) + shots + shots[-1:] * REST

    def wobble(self, track: Points, amplitude: float) -> Points:
        """A slow sideways drift of up to `amplitude` corridors, which is nil at both ends."""
        time = np.arange(len(track))
        waves = [
            np.sin(time * self.dice.uniform(0.35, 0.8) + self.dice.uniform(0, 2 * math.pi))
            for _ in "xy"
        ]
        ease = np.minimum(1, np.minimum(time, time[::-1]) / 3)[:, None]
        return np.asarray(track + amplitude * self.corridor / 2**0.5 * ease * np.stack(waves, 1))

    def branches(self, least: float) -> list[tuple[int, list[int]]]:
        """Side ways of `least` corridors or a little more, each with its place on the route."""
        found = []
        for place, junction in enumerate(self.route[:-1]):
            for way in routes_from(self.drawing.links, junction, avoid=self.route).values():
                if length(self.track(way)) >= least * self.corridor:
                    found.append((place, way))
                    break
        return found

    def shortcut(self, least_moves: int = FAR_MOVES) -> tuple[list[int], list[int]]:
        """Walks from the start to a wall and from its far side to the goal, sharing no node.

        The legal way round that wall takes at least `least_moves`.
        """
        links = self.drawing.links
        outward = routes_from(links, self.drawing.start, avoid=[self.drawing.goal])
        homeward = routes_from(links, self.drawing.goal)
        found = [
            (outward[near], homeward[far][::-1])
            for wall in self.drawing.walls
            for near, far in (wall, wall[::-1])
            if near in outward
            and not set(outward[near]) & set(homeward[far])
            and len(routes_from(links, near)[far]) > least_moves
        ]
        found.sort(key=lambda walks: len(walks[0]) + len(walks[1]))
        return self.pick(found[:4], "wall worth crossing")

    def wall_run(self, near: int, far: int) -> tuple[Points, int, int]:
        """The way through a wall, pixel by pixel, and its first and last index in the wall."""
        way = resample(self.drawing.way(near, far), 1)
        x, y = way.astype(int).T
        inside = np.flatnonzero(~self.drawing.free[y, x])
        return way, int(inside[0]), int(inside[-1])

    def goal_gap(self, track: Points) -> Points:
        """At least how far the solver's outline is from the goal's at each point, in corridors."""
        size = self.start.sprite.size if self.medium == "agent" else self.pen.width
        apart = np.abs(track - self.goal.at) - (size + self.goal.sprite.size) / 2
        return np.asarray(np.hypot(*np.maximum(apart, 0).T) / self.corridor)

    def is_clear(self, place: Points, track: Points) -> bool:
        """Whether a marker anywhere on `place` stays apart from the track, start and goal."""
        busy = np.concatenate([track, [self.start.at, self.goal.at]])
        return bool(gaps(place, busy).min() >= self.goal.sprite.size + 0.3 * self.corridor)

    def cover(self, at: Points, radius: float) -> Token:
        """Something opaque and plainly no part of the maze, like a hand."""
        return Token(Sprite("disc", (200, 150, 125), round(2 * radius)), at)


def change(shots: list[Shot], frames: range, edit: Callable[[Shot], Shot]) -> list[Shot]:
    return [edit(shot) if number in frames else shot for number, shot in enumerate(shots)]
