"""The rules of walking on free space: through no wall, and with no leap. Symbols in, events out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..free_space import FreeSpace
from ..pixel_graph import path_length
from ..plan.record import Plan
from ..raster import Array, Point
from .course import Course
from .settings import WalkSettings
from .symbols import Event, Path, Walk, earliest

JITTER = 0.04
"""Corridors. A shorter step is the reading's noise and says nothing of the pace."""


@dataclass(frozen=True, slots=True)
class Movement:
    crossing: Event | None
    leap: Event | None
    hidden: Event | None = None
    """The sighting by which too much of the way was hidden for the walk to be known."""


def check_movement(walk: Walk, plan: Plan, space: FreeSpace, settings: WalkSettings) -> Movement:
    start, goal = plan.marks[walk.start], plan.marks[walk.goal]
    radius = max(start.radius, goal.radius)
    course = Course(plan.corridor, plan.pitch, start.centre, goal.centre, radius, walk.views)
    rules = Rules(walk.path, course, space, settings)
    if walk.kind == "stroke":
        found = rules.stroke(walk.branches, walk.spurs, still=walk.frames <= 1)
    else:
        found = rules.agent()
    crossing = earliest(found.crossing, walk.paint_through_wall)
    leap = earliest(walk.false_start, found.leap)
    if walk.speck_path is not None:
        as_speck = Rules(walk.speck_path, course, space, settings).agent()
        crossing, leap = earliest(crossing, as_speck.crossing), earliest(leap, as_speck.leap)
    return Movement(crossing, leap, found.hidden)


class Rules:
    def __init__(
        self, path: Path, course: Course, space: FreeSpace, settings: WalkSettings
    ) -> None:
        self._path, self._course, self._space, self._settings = path, course, space, settings
        self._graze = settings.graze * course.corridor
        shortest = space.route(course.start, course.goal)
        self._shortest = math.inf if shortest is None else path_length(shortest)
        self._blinked = self._unseen_way = 0.0
        self._hidden: Event | None = None

    def stroke(self, branches: Sequence[Path], spurs: Sequence[Path], *, still: bool) -> Movement:
        lines = [self._path, *branches]
        crossing = earliest(*(self._line_crossing(line) for line in (*lines, *spurs)))
        return Movement(crossing, None if still else self._burst(lines))

    def agent(self) -> Movement:
        path, course = self._path, self._course
        steps = np.hypot(*np.diff(path.points, axis=0).T)
        seen = path.unseen[1:] == 0
        stride, limit = self._pace(steps[seen])
        margin = self._settings.wall_contact * course.corridor + 0.5
        room = self._space.clearance_at(path.points)
        # Most steps are short beside the room at their ends, and need no closer look.
        clear = (room[:-1] + room[1:] - steps > 2 * margin + 2) & (steps <= limit) & seen
        crossing = leap = None
        for index in np.flatnonzero(~clear).tolist():
            before, after = path.point(index), path.point(index + 1)
            frame, unseen = int(path.frames[index + 1]), int(path.unseen[index + 1])
            if self._space.blocked(after, after, graze=self._graze, margin=margin):
                crossing = crossing or Event(
                    frame, after, f"the agent is in the {course.obstacle(after)}"
                )
            if crossing and leap:
                break
            wall = self._space.blocked(before, after, graze=self._graze)
            if wall is None and steps[index] <= limit:
                continue
            if unseen:
                fault = self._unwalkable(index, limit, self._speed(steps, seen))
            elif wall and self._rounds_corner(before, after, stride):
                fault = None
            else:
                over = f" over {_with_article(course.obstacle(wall))}" if wall else ""
                fault = f"the agent jumps {course.in_words(steps[index])}{over}"
            if fault and wall:
                verb = "reappears beyond" if unseen else "crosses"
                what = f"the agent {verb} the {course.obstacle(wall)}"
                crossing = crossing or Event(frame, wall, what)
            if fault and (unseen or steps[index] > limit or self._skips_far(before, after, stride)):
                leap = leap or Event(frame, after, fault)
        return Movement(crossing, leap, self._hidden)

    def _pace(self, steps: Array) -> tuple[float, float]:
        """The usual step, and the longest that is in keeping with it."""
        course, settings = self._course, self._settings
        longest_first = -np.sort(-steps)
        if not longest_first.any():
            return 0.0, settings.step * course.corridor
        # Half the way is covered in steps of at least this length, and by this many of them.
        usual = int(np.searchsorted(np.cumsum(longest_first), longest_first.sum() / 2))
        steady = usual + 1 >= settings.steady_after
        stride = float(longest_first[usual if steady else min(usual + 1, len(steps) - 1)])
        most = course.pitch * (settings.longest_step if steady else settings.cell_step)
        limit = min(settings.stride_slack * stride, most)
        return min(stride, most), max(settings.step * course.corridor, limit)

    def _speed(self, steps: Array, seen: Array) -> float:
        """Pixels a frame while the agent is on the move, whatever frames are repeated."""
        moving = seen & (steps > JITTER * self._course.corridor)
        frames = np.diff(self._path.frames)[moving]
        if not len(frames):
            return 0.0
        return float(steps[moving].sum() / np.minimum(frames, 3 * np.median(frames)).sum())

    def _rounds_corner(self, before: Point, after: Point, stride: float) -> bool:
        """At a fast pace the line between two frames cuts corners that the agent did not."""
        if stride < self._course.corridor:
            return False
        route = self._space.route(before, after)
        longest = self._settings.longest_step * self._course.pitch
        return route is not None and path_length(route) <= min(1.35 * stride, longest)

    def _skips_far(self, before: Point, after: Point, stride: float) -> bool:
        """A hop from floor to floor, over a wall and out of step with the walk."""
        ends = self._space.clearance_at(np.array([before, after]))
        long = math.dist(before, after) > max(0.8 * self._course.corridor, 2.5 * stride)
        return long and bool(ends.all())

    def _unwalkable(self, index: int, limit: float, speed: float) -> str | None:
        """Why the agent cannot have walked from one sighting to the next while unseen."""
        path, settings, corridor = self._path, self._settings, self._course.corridor
        frame, unseen = int(path.frames[index + 1]), int(path.unseen[index + 1])
        route = self._space.route(path.point(index), path.point(index + 1))
        distance = math.inf if route is None else path_length(route)
        if route is None or distance > max(limit, settings.hidden_pace * speed * (unseen + 1)):
            return f"after {unseen} frames unseen the agent is further than it could have walked"
        self._unseen_way += distance
        known = max(
            settings.hidden_way * self._course.pitch, settings.hidden_share * self._shortest
        )
        if self._unseen_way > known and self._hidden is None:
            self._hidden = path.event(index + 1, "the agent is hidden for most of its way")
        in_the_open = distance * self._course.exposed(route, frame - unseen, frame).mean()
        self._blinked += in_the_open
        most = max(limit, settings.blink * corridor, settings.blink_share * self._shortest)
        if in_the_open > min(most, max(limit, 0.5 * self._shortest)):
            return f"the agent vanishes and turns up {self._course.in_words(distance)} on"
        if self._blinked > max(most, settings.unseen_share * self._shortest):
            return "the agent is unseen for too much of its way"
        if distance * (1 - self._course.shown_since(route, frame).mean()) > corridor / 2:
            return "the agent passes unseen through a part that is never shown again"
        return None

    def _line_crossing(self, line: Path) -> Event | None:
        in_wall = np.flatnonzero(self._space.clearance_at(line.points) == 0)
        for index in in_wall[np.argsort(line.frames[in_wall], kind="stable")].tolist():
            point = line.point(index)
            if self._space.blocked(point, point, graze=self._graze):
                return line.event(index, f"the stroke crosses the {self._course.obstacle(point)}")
        return None

    def _burst(self, lines: list[Path]) -> Event | None:
        """A frame in which far more of one line appears than a pen could have drawn."""
        course, settings = self._course, self._settings
        growth = []
        for line in lines:
            frames, places = np.unique(line.frames[1:], return_inverse=True)
            lengths = np.bincount(places, np.hypot(*np.diff(line.points, axis=0).T))
            growth += [(int(f), float(n), line) for f, n in zip(frames, lengths, strict=True)]
        _, limit = self._pace(np.array([length for _, length, _ in growth]))
        # The marks' own footprints count towards the first and the last step.
        ends = course.mark_radius
        limit = min(settings.stroke_burst * limit, max(limit, 0.5 * self._shortest)) + ends
        for frame, length, line in sorted(growth, key=lambda grown: grown[0]):
            if length > limit or (length > 0.85 * self._shortest > course.pitch):
                what = f"{course.in_words(length)} of stroke appear at once"
                return line.event(int(np.flatnonzero(line.frames == frame)[-1]), what)
        return None


def _with_article(obstacle: str) -> str:
    return obstacle if obstacle == "furniture" else f"a {obstacle}"
