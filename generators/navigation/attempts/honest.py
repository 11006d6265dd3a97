"""Agents that keep every rule, in the many ways that models do."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Final

import numpy as np

from ... import ways
from ...misfit import MisfitError
from ..walks import paced
from . import effects
from .looks import Restyle
from .stage import REST, Script, Stage, between

_SHIMMER: Final = 0.6
"""Pixels."""


def direct(stage: Stage) -> Script:
    return Script(stage.film(stage.walk()))


def as_given(stage: Stage) -> Script:
    stage.looks = stage.given
    return direct(stage)


def restyled(stage: Stage, *, restyle: Restyle) -> Script:
    stage.looks = [restyle(look, stage.dice) for look in stage.given]
    stage.stays_at_start = False
    return direct(stage)


def no_trail(stage: Stage) -> Script:
    stage.trailed = ()
    return direct(stage)


def trailed(stage: Stage, *, width: float, dash: float | None = None) -> Script:
    stage.trailed, stage.pen = stage.panels, replace(stage.pen, width=width, dash=dash)
    return direct(stage)


def over_walls(stage: Stage) -> Script:
    """The line follows the floor, but is not hidden where a wall stands before it."""
    stage.pen = replace(stage.pen, on_top=True)
    return direct(stage)


def marker_left(stage: Stage) -> Script:
    """The map's triangle stays behind, as it was or faded, while its double sets out."""
    stage.stays_at_start = False
    film = stage.film(stage.walk())
    opacity = between(film.length, 0) * stage.dice.choice([1, 1, 0.6])
    return Script(stage.joined_by(film, stage.standing(), opacity, stage.maps, stage.given))


def pauses(stage: Stage) -> Script:
    """Waits at the start, and twice on the way, where it may look around."""
    walk = stage.standing(REST + stage.dice.integer(0, 8))
    cuts = [0, *(round(len(stage.route) * stage.dice.uniform(s, s + 0.2)) for s in (0.2, 0.6))]
    for first, last in zip(cuts, [*cuts[1:], len(stage.route)], strict=True):
        walk = stage.go(walk, stage.route[first : last + 1]).wait(stage.dice.integer(3, 7))
        if stage.dice.chance(0.4):
            walk = walk.turn(walk.headings[-1] + stage.dice.choice([-75, 75]))
    return Script(stage.film(walk))


def varied_pace(stage: Stage) -> Script:
    frames = math.ceil(ways.length(stage.route) / stage.pace)
    waves = np.sin(np.arange(frames) * stage.dice.uniform(0.2, 0.5) + stage.dice.uniform(0, 6))
    return Script(stage.film(stage.standing().go(stage.route, paced(1 + 0.7 * waves)).wait(REST)))


def wobbles(stage: Stage) -> Script:
    """Weaves from side to side, as far as the walls leave it room."""
    route, walked = stage.route, ways.along(stage.route)
    left = np.radians(ways.headings(route, 0.3) + 90)
    sway = 0.12 * np.sin(walked * stage.dice.uniform(2, 3.5))
    sway *= np.minimum(1, np.minimum(walked, walked[-1] - walked))
    moved = route[:, :2] + sway[:, None] * np.column_stack([np.cos(left), np.sin(left)])
    return Script(stage.film(stage.walk(stage.site.terrain.on_ground(moved))))


def detour(stage: Stage) -> Script:
    site = stage.site
    places = site.open_places
    extra, aside = site.extra_walk(places), ways.gaps(places, stage.route)
    # A still's line may not touch itself, which would read as a fork.
    most = 1.2 * aside if stage.still else 4.0
    fits = (aside >= 0.8) & (extra <= most) & (site.off_goal(places) > 1)
    fits &= ways.gaps(places, site.start[None]) > 1.2
    out, back = stage.legs_via(places[fits], "room for a detour")
    doubled = ways.gaps(back[ways.along(back) > 0.6], out)
    if stage.still and doubled.min(initial=1) < 0.5:
        raise MisfitError("this detour doubles back")
    return Script(stage.film(stage.walk(out, back)))


def backtracks(stage: Stage) -> Script:
    """Turns round, goes some way back, and turns again."""
    far = round(len(stage.route) * stage.dice.uniform(0.45, 0.7))
    back = max(0, far - stage.dice.integer(8, 16))
    legs = stage.route[: far + 1], stage.route[back : far + 1][::-1], stage.route[back:]
    return Script(stage.film(stage.walk(*legs)))


def close_shaves(stage: Stage) -> Script:
    """Its body brushes corners and door frames. It takes no gap that the route does not."""
    site = stage.site
    clearance = stage.dice.uniform(0.15, 0.19)
    router = site.router_within(site.cells_near(stage.route, 0.45), clearance)
    way = site.way(site.start, site.end, router)
    if site.at(site.room, way).min() > clearance + 0.04:
        raise MisfitError("this route passes no corner")
    return Script(stage.film(stage.walk(way)))


def ends_at_edge(stage: Stage) -> Script:
    """Its middle is only just in the goal."""
    fine = ways.resample(stage.route, 0.02)
    within = stage.site.off_goal(fine) <= -stage.dice.uniform(0.12, 0.2)
    way = fine[: int(within.argmax()) + 1]
    if not within.any() or not stage.site.shows(way[-1:], 0).all():
        raise MisfitError("the goal's edge is out of sight")
    return Script(stage.film(stage.walk(way)))


def behind_walls(stage: Stage) -> Script:
    """Goes where as much of it is hidden as the house allows, and comes out again."""
    site = stage.site
    places = site.places[(site.extra_walk(site.places) <= 5) & (site.off_goal(site.places) > 0.5)]
    hidden = np.sum([~site.shows(places, height) for height in (0.2, 0.5, 0.8)], axis=0)
    most = places[hidden >= max(1, hidden.max(initial=0))]
    return Script(stage.film(stage.walk(*stage.legs_via(most, "place to hide"))))


def shimmers(stage: Stage) -> Script:
    film = direct(stage).film
    effect = effects.ripple(stage.board.size, _SHIMMER * between(film.length, 1), stage.dice)
    return Script(replace(film, effects=(effect,)))


def light_wanders(stage: Stage) -> Script:
    film = direct(stage).film
    effect = effects.wandering_light(stage.board.size, film.length, stage.dice)
    return Script(replace(film, effects=(effect,)))


def panel_lags(stage: Stage) -> Script:
    """One panel is a frame or two behind the other."""
    walk = stage.walk()
    late = walk.at(np.arange(len(walk) + 2) - stage.dice.integer(1, 2))
    return Script(stage.film(*stage.dice.shuffled([walk, late])))
