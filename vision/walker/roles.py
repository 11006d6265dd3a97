"""Decides which mark is the start, and whether the output moves an agent or draws a stroke."""

from __future__ import annotations

import math
from itertools import pairwise

from .figures import Figure, likeness
from .scan import Scanner

TRAIL_SHARE = 0.3
"""Share of the frames with paint in which it is long and headless, for it to be a stroke."""
HEADED_SHARE = 0.6
"""Share of the long figures that need a head, for an agent to be dragging the trail."""


def find_start(scanner: Scanner) -> int:
    """The mark that the first real movement comes from. Colours say nothing: red may be either."""
    plan, settings = scanner.plan, scanner.settings
    if plan.start is not None:
        return plan.start
    marks = [index for index in range(len(plan.marks)) if index != plan.goal]
    # Green is the commonest start, which only matters when the output favours neither mark.
    marks.sort(key=lambda index: plan.marks[index].rgb[0] - plan.marks[index].rgb[1])
    least = settings.least_rival * min(0.3 * plan.corridor**2, *(m.area for m in plan.marks))
    for scan in scanner.scans:
        for figure in scan.figures:
            if figure.area < least or figure.cover or figure.in_wall:
                continue
            away = [math.dist(figure.centre, mark.centre) / mark.radius for mark in plan.marks]
            if figure.long or min(away) > 1.2:
                left = [index for index in marks if scan.bare[index] > 0.6 * settings.vacated]
                near = [index for index in marks if figure.gaps[index] < plan.pitch]
                if left or near:
                    return min(left or near, key=lambda index: round(figure.gaps[index] / 2))
        if left := [index for index in marks if scan.bare[index] > 1.5 * settings.vacated]:
            return left[0]
    return marks[0]


def draws_stroke(scanner: Scanner, start: int) -> bool:
    if scanner.frames == 1:
        return True
    painted = [
        (scan.frame, figure)
        for scan in scanner.scans
        for figure in [one for one in scan.figures if not one.broad and not one.in_wall][:1]
    ]
    long = [(frame, figure) for frame, figure in painted if figure.long]
    if not long or len(long) < TRAIL_SHARE * len(painted):
        return False
    if _merges_into_trail(scanner, start, [figure for _, figure in long]):
        return True
    walkers = sum(any(_is_start(scanner, start, head) for head in one.heads) for _, one in long)
    growing = [now for before, now in pairwise(long) if now[1].area > before[1].area + 2]
    leaders = sum(any(_leads(scanner, frame, head) for head in one.heads) for frame, one in growing)
    return walkers < HEADED_SHARE * len(long) and leaders <= HEADED_SHARE * len(growing)


def _merges_into_trail(scanner: Scanner, start: int, long: list[Figure]) -> bool:
    """An agent that is often not to be told from a trail of its own colour is that trail's tip."""
    same = likeness(long[-1].hue, scanner.finder.mark_hues[start]) > scanner.settings.same_hue
    return same and sum(len(figure.heads) != 1 for figure in long) > 0.1 * len(long)


def _is_start(scanner: Scanner, start: int, head: Figure) -> bool:
    """The start mark itself, away from its place."""
    mark = scanner.plan.marks[start]
    return (
        likeness(head.hue, scanner.finder.mark_hues[start]) > scanner.settings.same_hue
        and 0.6 < head.area / mark.area < 1.7
        and head.gaps[start] > 0
        and scanner.scans[-1].intact[start] < 0.8
    )


def _leads(scanner: Scanner, frame: int, head: Figure) -> bool:
    """A head at the trail's tip has the newest paint around it; a blot on the way has not."""
    around = scanner.first_painted[head.box.grown(1, scanner.changes.canvas).at]
    return bool((around == frame).any())
