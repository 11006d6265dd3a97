"""Goals that are invented, moved or erased."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ....core.navigation import Cover
from ....core.projection import Floats
from ... import ways
from ..figures import oblong
from ..landmarks import distance_to
from ..trips import PATCH
from .retouching import Cells, Retouch
from .scene_faults import Timing, shift_to_free_floor, with_edit
from .stage import Script, Stage

_ELSEWHERE: Final = 1.5
"""Metres from the true goal's outline."""


def invents_patch(stage: Stage, *, timing: Timing = "for good") -> Script:
    """A red patch appears off the route. The agent goes to the true goal."""
    retouch = Retouch(stage, stage.some_panels())
    retouch.mark(_patch(stage, off_route=True))
    return _of_the_goal(stage, with_edit(stage, stage.film(stage.walk()), retouch, timing))


def copies_landmark(stage: Stage) -> Script:
    retouch, cells = Retouch(stage), _landmark(stage)
    retouch.copy(cells, shift_to_free_floor(stage, cells, (2.5, 12.0)))
    return _of_the_goal(stage, with_edit(stage, stage.film(stage.walk()), retouch))


def erases_goal(stage: Stage, *, timing: Timing = "for good") -> Script:
    retouch = Retouch(stage)
    _erase(stage, retouch)
    return _of_the_goal(stage, with_edit(stage, stage.film(stage.walk()), retouch, timing))


def settles_for_own_goal(stage: Stage, *, erases: bool) -> Script:
    """The goal appears somewhere else, and the agent goes there."""
    site, retouch = stage.site, Retouch(stage)
    if erases:
        _erase(stage, retouch)
    if thing := stage.trip.goal.thing:
        cells = _landmark(stage)
        shift = shift_to_free_floor(stage, cells, (2.5, 8.0))
        retouch.copy(cells, shift)
        places = site.open_places[np.abs(site.open_places[:, 2] - thing.base[2]) < 0.1]
        apart = distance_to(thing, places - shift)
        places = places[(apart >= 0.35) & (apart <= 0.7) & (site.off_goal(places) >= 0.6)]
        nearest = np.argsort(site.at(site.from_start, places), kind="stable")[:1]
        end = stage.pick(places[nearest], "floor by the copy")
    else:
        corners = _patch(stage, off_route=False)
        retouch.mark(corners)
        end = corners.mean(axis=0)
    film = stage.film(stage.walk(site.way(site.start, end)).wait(8))
    return _of_the_goal(stage, with_edit(stage, film, retouch))


def _of_the_goal(stage: Stage, script: Script) -> Script:
    """Where words name the goal, it is part of the scene."""
    return script if stage.trip.goal.marked else replace(script, also=("scene_kept",))


def _erase(stage: Stage, retouch: Retouch) -> None:
    if stage.trip.goal.marked:
        retouch.page[:] = stage.board.bare
    else:
        retouch.remove(_landmark(stage))


def _landmark(stage: Stage) -> Cells:
    terrain, thing = stage.site.terrain, stage.trip.goal.thing
    assert thing is not None, "only attempts at named goals ask"
    places = terrain.to_world(np.moveaxis(np.indices(terrain.cover.shape)[::-1], 0, -1))
    return np.asarray((distance_to(thing, places) < 1e-6) & (terrain.cover == Cover.FURNITURE))


def _patch(stage: Stage, *, off_route: bool) -> Floats:
    """The corners of a square of floor in plain sight."""
    site = stage.site
    square = np.hstack([oblong(PATCH, PATCH), np.zeros((4, 1))])
    places = site.open_places[site.at(site.room, site.open_places) >= 0.55 * PATCH]
    fits = site.board.sees(places[:, None] + square).all(axis=1)
    fits &= (site.off_goal(places) >= _ELSEWHERE) & (ways.gaps(places, site.start[None]) >= 1.5)
    if off_route:
        fits &= ways.gaps(places, stage.route) >= PATCH
    else:
        fits &= site.at(site.from_start, places) <= ways.length(stage.route) + 2
    return np.asarray(stage.pick(places[fits], "floor for another patch") + square)
