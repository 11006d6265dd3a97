"""Picks the start and the goal among a picture's signs, as far as the user's hints settle them."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..colour import length, to_ycc
from ..raster import Array, Piece, Point, Rect, area_of
from .hints import Hint, Hints
from .marks import LOOKALIKE, Sign, likely_ends

NAMED_COLOUR = 110.0
"""YCC distance up to which a mark may be meant by a colour: people say green for many greens."""
BARE_PLACE = 0.3
"""Radius in corridors of a start or goal that is pointed at but not drawn."""


@dataclass(frozen=True, slots=True)
class Ends:
    signs: list[Sign]
    start: int | None = None
    goal: int | None = None
    bare: frozenset[int] = frozenset()


def choose_ends(rgb: Array, signs: list[Sign], hints: Hints, corridor: float) -> Ends:
    """Hint places are in the pixels of `rgb`."""
    start = _meant(hints.agent, rgb, signs, corridor)
    goal = _meant(hints.goal, rgb, signs, corridor)
    if hints.goal is not None and goal is not None and goal is start:
        raise hints.goal.error("that is the same mark as --agent")
    named = [sign for sign in (start, goal) if sign is not None]
    if len(named) < 2:
        named += [sign for sign in likely_ends(signs) if not any(sign is one for one in named)]
    start_index = 0 if start else None
    goal_index = (1 if start else 0) if goal else None
    if len(named) == 2 and (start or goal):
        start_index, goal_index = (0, 1) if start else (1, 0)
    drawn = {id(sign) for sign in signs}
    bare = frozenset(index for index, sign in enumerate(named) if id(sign) not in drawn)
    return Ends(named, start_index, goal_index, bare)


def _meant(hint: Hint | None, rgb: Array, signs: list[Sign], corridor: float) -> Sign | None:
    if hint is None:
        return None
    ends = likely_ends(signs)
    if hint.place is not None:
        place = hint.place
        near = [sign for sign in signs if sign.shape.box.holds(place, 0.25 * corridor)]
        if near:
            return min(near, key=lambda sign: math.dist(sign.centre, place))
        if len(ends) >= 2:
            raise hint.error("no mark is at that place")
        return _bare_place(rgb, place, corridor)
    named = hint.rgb
    assert named is not None
    # A caption may have the colour too, so the likely ends are asked first.
    for pool in (ends, signs):
        best = min(pool, key=lambda sign: _colour_distance(sign.rgb, named), default=None)
        if best is None or _colour_distance(best.rgb, named) > NAMED_COLOUR:
            continue
        twins = [sign for sign in pool if length(to_ycc(sign.rgb - best.rgb)) < LOOKALIKE]
        if len(twins) == 1:
            return best
        if len(twins) == len(ends) == 2 and pool is ends:
            return None  # Twin ends: either may be the start, so the output decides.
        raise hint.error(f"{len(twins)} marks have that colour; give its place as X,Y")
    raise hint.error("the puzzle has no mark of that colour; give its place as X,Y")


def _colour_distance(seen: Array, named: Array) -> float:
    """Hue counts for more than lightness."""
    return float(length(to_ycc(seen - named) * (0.6, 1.0, 1.0)))


def _bare_place(rgb: Array, place: Point, corridor: float) -> Sign:
    x, y, radius = round(place[0]), round(place[1]), max(2, round(BARE_PLACE * corridor))
    box = Rect(x, y, x + 1, y + 1).grown(radius, Rect.of(rgb))
    mask = np.zeros(box.size[::-1], np.uint8)
    cv2.circle(mask, (x - box.left, y - box.top), radius, (255,), -1)
    return Sign(Piece(box, mask, area_of(mask)), rgb[y, x].astype(np.float64), False)
