"""Agents that do not end in the goal."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ....core.navigation import Cover
from ....core.projection import Floats
from ... import ways
from ...misfit import MisfitError
from ..landmarks import distance_to
from .stage import REST, Script, Stage

CLEAR_OF_GOAL: Final = 0.55
"""Metres outside the goal's outline at which no part of the largest figure touches it."""
_FROZEN_FRAMES: Final = 40


def frozen(stage: Stage) -> Script:
    stage.looks = stage.given
    return Script(stage.film(stage.standing(_FROZEN_FRAMES)))


def stops_short(stage: Stage, *, narrowly: bool = False) -> Script:
    return Script(stage.film(stage.walk(_short_way(stage, narrowly=narrowly)).wait(REST)))


def vanishes(stage: Stage) -> Script:
    """Fades out in plain sight, and is not seen again."""
    walk = stage.walk(_short_way(stage, narrowly=False))
    gone = len(walk) - REST
    opacity = np.clip((gone - np.arange(len(walk) + 12)) / stage.dice.choice([1, 6]), 0, 1)
    return Script(stage.film(walk.wait(12), opacity=opacity))


def leaves_goal(stage: Stage) -> Script:
    site = stage.site
    places = site.open_places
    fits = (site.off_goal(places) >= 0.9) & (site.at(site.to_end, places) <= 3.5)
    onward = site.way(site.end, stage.pick(places[fits], "floor past the goal"))
    return Script(stage.film(stage.walk(stage.route, onward)))


def wrong_landmark(stage: Stage) -> Script:
    site = stage.site
    places = site.open_places
    ahead = places[:, None, :2] + 0.45 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    fits = (site.terrain.cover_at(ahead) == Cover.FURNITURE).any(axis=1)
    fits &= (site.off_goal(places) >= 1.2) & (site.at(site.from_start, places) >= 2.5)
    return _ends_among(stage, places[fits], "other thing to go to")


def across_wall(stage: Stage) -> Script:
    """As near to the goal as the crow flies as can be, but in another room."""
    site, goal = stage.site, stage.trip.goal
    places = site.places[site.shows(site.places)]
    places = places[np.abs(places[:, 2] - goal.height) < 0.1]
    off = site.off_goal(places)
    near = distance_to(goal.thing, places) <= 1.5 if goal.thing else off <= 1.3
    middle = goal.thing.base if goal.thing else site.end
    lines = np.linspace(places[:, :2], np.array(middle[:2]), 60)
    fits = near & (off >= 0.4) & (site.terrain.cover_at(lines) == Cover.WALL).any(axis=0)
    fits &= site.at(site.to_end, places) >= 2.5
    return _ends_among(stage, places[fits], "room behind the goal's wall")


def trail_alone(stage: Stage) -> Script:
    """The trail grows to the goal, and the agent never moves."""
    walk = stage.walk()
    film = stage.film(stage.standing(len(walk)))
    return Script(replace(film, trails=stage.trails(walk, stage.panels)))


def _short_way(stage: Stage, *, narrowly: bool) -> Floats:
    site, fine = stage.site, ways.resample(stage.route, 0.05)
    least = CLEAR_OF_GOAL if narrowly else CLEAR_OF_GOAL + 0.5
    short = np.minimum.accumulate(site.off_goal(fine)) >= least
    ends = np.flatnonzero(short & site.shows(fine, 0) & (ways.along(fine) >= 0.5))
    if narrowly:
        ends = ends[site.off_goal(fine[ends]) <= least + 0.15]
    return fine[: int(stage.pick(ends[len(ends) // 2 :], "place to stop in sight")) + 1]


def _ends_among(stage: Stage, places: Floats, needed: str) -> Script:
    site = stage.site
    places = places[site.at(site.from_start, places) <= ways.length(stage.route) + 5]
    way = site.way(site.start, stage.pick(places, needed))
    if stage.still and site.off_goal(way).min() < 0.3:
        raise MisfitError("this line passes through the goal")
    return Script(stage.film(stage.walk(way)))
