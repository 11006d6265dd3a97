"""Decides which mark is the start, and whether the output moves an agent or draws a stroke."""

from __future__ import annotations

import math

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
            if figure.area < least or scanner.is_cover(figure) or figure.on_wall > 0.9:
                continue
            away = [math.dist(figure.centre, mark.centre) / mark.radius for mark in plan.marks]
            if figure.long or min(away) > 1.2:
                left = [index for index in marks if scan.bare[index] > 0.6 * settings.vacated]
                near = [index for index in marks if figure.gaps[index] < plan.pitch]
                if left or near:
                    return min(left or near, key=lambda index: round(figure.gaps[index] / 2))
    return marks[0]


def draws_stroke(scanner: Scanner) -> bool:
    if scanner.frames == 1:
        return True
    largest = [
        next((figure for figure in scan.figures if not figure.broad), None)
        for scan in scanner.scans
    ]
    painted = [figure for figure in largest if figure is not None]
    long = [figure for figure in painted if figure.long]
    if not long or sum(bool(figure.heads) for figure in long) >= HEADED_SHARE * len(long):
        return False
    return len(long) >= TRAIL_SHARE * len(painted)
