"""Tells the end of a stroke from a goal that grew or shifted to meet it."""

from __future__ import annotations

import cv2
import numpy as np

from ..colour import length
from ..raster import Array, Mask, as_mask, depth_inside, drop_thin, grow, pieces, without
from .scan import Scanner

BROADER = 1.3
"""Times as broad as a pen of its colour that the goal must be, for the two to be told apart."""
FURTHEST = 1.5
"""Corridors. Paint that runs on further from the goal is a stroke, and no part of it."""


def spread_goal(scanner: Scanner, line: Array, goal: int) -> Mask | None:
    """Where the last frame has goal and no stroke, if that is beyond the goal's own place."""
    changes, plan = scanner.changes, scanner.plan
    state, away = changes.marks[goal], scanner.finder.mark_distances[goal]
    if not plan.marks[goal].drawn:
        return None
    coloured = changes.coloured_like(changes.tones, state.tone)
    xs, ys = np.rint(line).astype(np.intp).T
    ink = np.median(changes.tones[ys, xs], axis=0)
    if not changes.coloured_like(ink[None, None], state.tone).any():
        # A pen that is nearly the goal's colour drifts in and out of it.
        coloured &= as_mask(length(changes.tones - state.tone) < length(changes.tones - ink))
    pen = float(np.median(depth_inside(coloured)[ys, xs]))
    radius = max(2, round(float(depth_inside(state.drawn).max())) - 2, round(BROADER * pen))
    for part in pieces(drop_thin(coloured, radius)):
        nearest, furthest, _, _ = cv2.minMaxLoc(away[part.box.at], part.mask)
        if nearest <= 2 * scanner.finder.reach and 2 < furthest < FURTHEST * plan.corridor:
            spread = np.zeros_like(coloured)
            part.paste(spread)
            return without(grow(spread, 1), _drawn_first(scanner, spread, line, away))
    return None


def _drawn_first(scanner: Scanner, spread: Mask, line: Array, away: Array) -> Mask:
    """As much of the line as was already there when the goal swelled over it."""
    first, drawn = scanner.first_painted, np.zeros_like(spread)
    for x, y in np.rint(line).astype(np.intp).tolist():
        if spread[y, x]:
            as_far = (spread > 0) & (np.abs(away - away[y, x]) < 1)
            if first[y, x] >= np.median(first[as_far]):
                break
            drawn[y, x] = 255
    return drawn
