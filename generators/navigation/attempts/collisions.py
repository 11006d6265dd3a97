"""Agents that reach the goal through a wall, furniture or a floor."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ... import ways
from ..walks import Walk, steady
from .crossings import Crossing, Obstacle, crossing
from .stage import REST, Script, Stage, between

_CLIMB_FRAMES: Final = 12
_HOP: Final = 0.27
"""Metres from a wall's middle, on both sides, at which a hop begins and ends."""
_BLINK_FRAMES: Final = 2
"""Too few for any way round at three times the agent's pace."""


def through(stage: Stage, *, obstacle: Obstacle) -> Script:
    if stage.still:
        stage.pen = replace(stage.pen, on_top=stage.dice.chance(0.5))
    return walked_through(stage, crossing(stage, obstacle))


def through_wall_hidden(stage: Stage) -> Script:
    """It enters the wall where the dollhouse hides it to the waist or more."""
    stage.trailed = tuple(panel for panel in stage.trailed if panel in stage.maps)
    found = crossing(stage, "wall", allowed=lambda near: ~stage.site.shows(near, 0.35))
    return walked_through(stage, found)


def walked_through(stage: Stage, found: Crossing) -> Script:
    before, line = _up_to(stage, found), np.array([found.near, found.far])
    climbs = abs(found.far[2] - found.near[2]) > 0.1
    beyond = before.go(line, steady(_CLIMB_FRAMES)) if climbs else stage.go(before, line)
    walk = _on_from(stage, beyond)
    # From a wall's far side it takes some steps to show that it has not come round.
    return Script(stage.film(walk), (len(before) - 1, _frame_after(walk, len(beyond), 0.5)))


def hops_wall(stage: Stage, *, unseen: bool = False) -> Script:
    """No frame has its middle in the wall: it is on one side, and then on the other."""
    found = crossing(stage, "wall")
    ahead = (found.far - found.near) / np.linalg.norm(found.far - found.near)
    take_off, landing = found.middle - _HOP * ahead, found.middle + _HOP * ahead
    before = stage.go(_up_to(stage, found), np.array([found.near, take_off]))
    gone = _BLINK_FRAMES * unseen
    landed = before.wait(gone).then(Walk.standing(landing, before.headings[-1]))
    walk = _on_from(stage, stage.go(landed, np.array([landing, found.far])))
    first = len(before)
    if unseen:
        stage.trailed = ()
    film = stage.film(walk, opacity=1 - between(len(walk), first, first + gone - 1))
    return Script(film, (first - 1, first + gone + 2))


def pokes_wall(stage: Stage, *, beyond: bool) -> Script:
    """For one frame the map has its middle in a wall, or past it. Its trail does not tell."""
    found = crossing(stage, "wall", returns=True)
    before = _up_to(stage, found)
    legal = _on_from(stage, before.wait(2))
    frame, places = len(before), legal.places.copy()
    places[frame] = found.far if beyond else found.middle
    film, poking = stage.film(legal), replace(legal, places=places)
    actors = (replace(a, walk=poking) if a.panel in stage.maps else a for a in film.actors)
    return Script(replace(film, actors=tuple(actors)), (frame, frame + 1))


def trail_through_wall(stage: Stage) -> Script:
    """The agent goes round, while its trail on the map takes a short cut."""
    stage.trailed, stage.pen = (), replace(stage.pen, dash=None)
    cheat = through(stage, obstacle="wall")
    short_cut = cheat.film.actors[0].walk
    film = stage.film(stage.walk().lasting(max(len(short_cut), len(stage.walk()))))
    return Script(replace(film, trails=stage.trails(short_cut, stage.maps)))


def _up_to(stage: Stage, found: Crossing) -> Walk:
    """Ends facing the obstacle."""
    walk = stage.go(stage.standing(), stage.site.way(stage.site.start, found.near))
    return walk.turn(ways.headings(np.array([found.near, found.far]), 1)[0])


def _on_from(stage: Stage, walk: Walk) -> Walk:
    return stage.go(walk, stage.site.way(walk.places[-1], stage.site.end)).wait(REST)


def _frame_after(walk: Walk, frame: int, metres: float) -> int:
    walked = ways.along(walk.places)
    return min(len(walk) - 1, int(np.searchsorted(walked, walked[frame] + metres)))
