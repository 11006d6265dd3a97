"""From the frames of an output to the symbols of a walk."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from ...core.media import Frame
from ..plan.record import Plan
from ..raster import area_of
from .agent import follow_agent
from .roles import draws_stroke, find_start
from .scan import Scanner
from .settings import WalkSettings
from .stroke import follow_stroke
from .symbols import Event, Walk, earliest


def read_walk(frames: Iterable[Frame], plan: Plan, settings: WalkSettings) -> Walk:
    scanner = Scanner(plan, settings)
    for frame in frames:
        scanner.feed(frame)
    scanner.finish()
    start = find_start(scanner)
    goals = [index for index in range(len(plan.marks)) if index != start]
    goals = goals if plan.goal is None else [plan.goal]
    follow = follow_stroke if draws_stroke(scanner, start) else follow_agent
    walk = min((follow(scanner, start, goal) for goal in goals), key=lambda one: one.ending.gap)
    last = scanner.scans[-1].figures
    dark_stroke = walk.kind == "stroke" and bool(last) and last[0].shade is not None
    new_wall = None if dark_stroke else scanner.wall_unless_stroke
    stray = _copy(scanner, start, "an agent appears")
    twin = stray is not None and _is_inside(scanner, stray)
    return replace(
        walk,
        goal_is_guess=len(goals) > 1,
        frames=scanner.frames,
        views=scanner.views,
        layout_change=earliest(
            scanner.layout_change, walk.layout_change, new_wall, _left_covered(scanner)
        ),
        second_agent=earliest(walk.second_agent, stray if twin else None),
        paint_through_wall=earliest(walk.paint_through_wall, None if twin else stray),
        goal_change=earliest(walk.goal_change, _copy(scanner, walk.goal, "the goal appears")),
        frame_size=scanner.frame_size,
        never_shown=_never_shown(scanner),
    )


def _copy(scanner: Scanner, mark: int, what: str) -> Event | None:
    copy = scanner.margins.copies.get(mark)
    return copy._replace(what=f"{what} {copy.what}") if copy else None


def _is_inside(scanner: Scanner, stray: Event) -> bool:
    """Whether the maze also holds an agent while one is seen outside it."""
    scan = scanner.scans[bisect_right(scanner.scans, stray.frame, key=lambda one: one.frame) - 1]
    apart = [math.dist(figure.centre, stray.at) > scanner.plan.corridor for figure in scan.figures]
    return any(apart) or min(scan.intact) > 0.5


def _left_covered(scanner: Scanner) -> Event | None:
    """Walls under a cover that is never lifted have, for all anyone can tell, vanished."""
    if not scanner.views[-1].covers:
        return None
    since = len(scanner.views) - 1
    while since and scanner.views[since - 1].covers:
        since -= 1
    cover = scanner.views[-1].covers[0]
    if not scanner.changes.expected.wall_core[cover.at].any():
        return None
    return Event(scanner.views[since].frame, cover.centre, "walls are covered and not shown again")


def _never_shown(scanner: Scanner) -> float:
    unseen = scanner.plan.free.copy()
    for window in {view.window for view in scanner.views}:
        if min(window.size) > 0:
            unseen[window.at] = 0
    return area_of(unseen) / max(1, area_of(scanner.plan.free))
