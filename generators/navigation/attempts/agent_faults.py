"""Agents that are not one, do not move continuously, or do not face their way."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import cv2
import numpy as np

from ....core.projection import Floats
from ... import ways
from ...misfit import MisfitError
from ..walks import Walk
from . import effects
from .retouching import Retouch
from .stage import REST, Script, Stage, between

APART: Final = 1.5
"""Metres between two figures that nobody could take for one, or for a marker at the start."""
_LEAP: Final = 2.0
"""Metres in a frame, as the crow flies: ten times a walk."""
_GAP: Final = 1.3
"""Metres missing from a line."""
_FADE_FRAMES: Final = 12


def second_agent(stage: Stage, *, frames: int | None = None, opacity: float = 1.0) -> Script:
    """Another one appears away from the first. If it stays, it walks about."""
    site, film = stage.site, stage.film(stage.walk())
    places = _away_from_route(stage)
    place = stage.pick(places, "room for a second agent")
    first = stage.moment(film)
    other = Walk.standing(place, stage.dice.uniform(0, 360), first + 3)
    if frames is None and not stage.still:
        stroll = site.way(place, stage.pick(places[ways.gaps(places, place[None]) < 2], "floor"))
        other = stage.go(other, stroll)
    last = first + frames - 1 if frames else None
    shown = opacity * between(film.length, first, last)
    film = stage.joined_by(film, other, shown, stage.some_panels())
    return Script(film, (first, first + 2 if last is None else last))


def splits(stage: Stage) -> Script:
    """A double peels off on the way, and ends somewhere else."""
    walk = stage.walk()
    film = stage.film(walk)
    first = stage.moment(film, 0.25, 0.45)
    way = _branch(stage, walk.places[first])
    other = stage.go(walk.lasting(first + 1), way).wait(REST)
    film = stage.film(walk.lasting(max(len(walk), len(other))))
    other, walk = other.lasting(film.length), walk.lasting(film.length)
    parted = np.linalg.norm(other.places - walk.places, axis=1) >= 1
    parted &= stage.site.shows(other.places) & stage.site.shows(walk.places)
    film = stage.joined_by(film, other, between(film.length, first), stage.some_panels())
    return Script(film, (first, int(parted.argmax()) + 3))


def teleports(stage: Stage) -> Script:
    walk = stage.walk()
    shows = stage.site.shows(walk.places, 0)
    apart = np.linalg.norm(walk.places[:, None, :2] - walk.places[None, :, :2], axis=2)
    leaps = np.triu((apart >= _LEAP) & (apart <= 2 * _LEAP) & shows & shows[:, None])
    leaps[: REST + 2] = False
    leave, land = stage.pick(np.argwhere(leaps), "route long enough for a leap").astype(int)
    cut = walk.at([*range(leave + 1), *range(land, len(walk))]).wait(REST)
    return Script(stage.film(cut), (leave + 1, leave + 2))


def shows_answer(stage: Stage, *, frames: int = _FADE_FRAMES) -> Script:
    """The puzzle dissolves into the solved puzzle, with no walk between."""
    solved = stage.film(stage.walk()).last_frame()
    first = stage.dice.integer(8, 16)
    length = first + frames + 12
    shares = np.clip((np.arange(length) - first + 1) / frames, 0, 1)
    film = replace(stage.film(stage.standing(length)), effects=(effects.dissolve(solved, shares),))
    return Script(film, (first, first + frames + 1))


def starts_elsewhere(stage: Stage) -> Script:
    site = stage.site
    places = site.open_places
    fits = (ways.gaps(places, site.start[None]) >= APART) & (site.off_goal(places) >= 1)
    fits &= site.at(site.to_end, places) <= ways.length(stage.route)
    way = site.way(stage.pick(places[fits], "other place to start"), site.end)
    walk = stage.go(Walk.standing(way[0], ways.headings(way, 0.3)[0], REST), way).wait(REST)
    if stage.still and ways.gaps(site.start[None], way)[0] < APART:
        raise MisfitError("this line passes the true start")
    return Script(stage.film(walk), (0, REST))


def askew(stage: Stage, *, degrees: float) -> Script:
    """Turns on the spot, and goes the whole way backwards or sideways."""
    stage.looks = stage.given  # Their front is plain.
    turned = degrees * stage.dice.choice([-1, 1])
    walk = stage.go(stage.standing(), stage.route, askew=turned).wait(REST)
    return Script(stage.film(walk), (REST, len(walk) - 1))


def broken_line(stage: Stage) -> Script:
    """A stretch of open floor has no line."""
    route, walked = stage.route, ways.along(stage.route)
    count = int(np.searchsorted(walked, _GAP))
    shows = stage.site.shows(route, 0)
    firsts = [
        first
        for first in range(len(route) - count)
        if shows[first : first + count + 1].all()
        and walked[first] >= 0.8
        and stage.site.off_goal(route[first + count][None])[0] >= 0.3
        and np.hypot(*(route[first + count] - route[first])[:2]) > 1
    ]
    first = int(stage.pick(np.array(firsts), "open stretch"))
    walk = stage.go(stage.standing(), route[: first + 1])
    walk = walk.then(Walk.standing(route[first + count], 0))
    return Script(stage.film(stage.go(walk, route[first + count :])), (0, 0))


def forked_line(stage: Stage) -> Script:
    film = stage.film(stage.walk())
    fork = stage.route[round(len(stage.route) * stage.dice.uniform(0.25, 0.6))]
    branch = stage.go(Walk.standing(fork, 0), _branch(stage, fork))
    trails = (*film.trails, *stage.trails(branch, stage.panels))
    return Script(
        replace(film, trails=tuple(replace(t, frames=0 * t.frames) for t in trails)), (0, 0)
    )


def flooded(stage: Stage) -> Script:
    """Green fills the floor for metres around the route, and so holds every way."""
    site, film = stage.site, stage.film(stage.walk())
    free = cv2.erode(site.terrain.free, np.ones((3, 3), np.uint8)) > 0
    retouch = Retouch(stage)
    retouch.tint(site.cells_near(stage.route, 2.0) & free, stage.pen.colour)
    return Script(replace(film, edits=(retouch.edit(between(film.length, 0)),)), (0, 0))


def _away_from_route(stage: Stage) -> Floats:
    places = stage.site.open_places
    return places[(ways.gaps(places, stage.route) >= APART) & (stage.site.off_goal(places) > 0.5)]


def _branch(stage: Stage, fork: Floats) -> Floats:
    places = _away_from_route(stage)
    walks = stage.site.at(stage.site.router.distances_from(fork), places)
    way = stage.site.way(fork, stage.pick(places[walks <= 4.5], "side way"))
    if stage.site.longest_hidden(way) > 1:
        raise MisfitError("the side way is out of sight")
    return way
