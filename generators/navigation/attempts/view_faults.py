"""Two panels that tell different stories."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from ....core.projection import Floats
from ... import ways
from ...misfit import MisfitError
from ..walks import steady
from .stage import REST, Script, Stage

OTHER_ROUTE: Final = 1.1
"""Metres, over two bodies' widths, by which a route leaves another to be a different one."""


def routes_differ(stage: Stage) -> Script:
    """One panel makes a detour that the other does not."""
    site = stage.site
    places = site.open_places
    fits = (ways.gaps(places, stage.route) >= OTHER_ROUTE + 0.5) & (site.extra_walk(places) <= 6)
    return _both_arrive(stage, *stage.legs_via(places[fits], "room for a detour"))


def other_way_round(stage: Stage) -> Script:
    """One panel takes another door, or the other side of a table."""
    site = stage.site
    for share in stage.dice.shuffled([0.3, 0.5, 0.7]):
        shut = site.cells_near(stage.route[[round(share * len(stage.route))]], 0.9)
        router = site.router_within(~shut, stage.trip.body.radius)
        way = router.route(site.start, site.end)
        if way is not None and ways.length(way) <= ways.length(stage.route) + 7:
            parted = ways.gaps(way, stage.route) >= OTHER_ROUTE
            if (parted & site.shows(way, 0)).any() and site.longest_hidden(way) <= 2:
                return _both_arrive(stage, way)
    raise MisfitError("this item has no second route")


def panel_frozen(stage: Stage) -> Script:
    walk = stage.walk()
    stage.stays_at_start = stage.still
    film = stage.film(*stage.dice.shuffled([walk, stage.standing()]))
    return Script(film, (REST, len(walk) - 1))


def out_of_step(stage: Stage) -> Script:
    """One panel sets out only when the other is most of the way."""
    walk = stage.walk()
    delay = round((len(walk) - 2 * REST) * stage.dice.uniform(0.7, 1.0))
    late = walk.at(np.arange(len(walk) + delay) - delay)
    return Script(stage.film(*stage.dice.shuffled([walk, late])), (REST, len(walk) - 1))


def _both_arrive(stage: Stage, *legs: Floats) -> Script:
    """The route's own panel slows down, so that both end together."""
    stage.pace = max(stage.pace, 0.18)
    other = stage.walk(*legs)
    frames = max(len(other) - 2 * REST, math.ceil(ways.length(stage.route) / stage.pace))
    walk = stage.standing().go(stage.route, steady(frames)).wait(REST)
    film = stage.film(*stage.dice.shuffled([walk, other]))
    return Script(film, (REST, film.length - 1))
