"""Walks through a house that does not stay as it was."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final, Literal

import cv2
import numpy as np

from ....core.navigation import Cover
from ....core.projection import Floats
from ... import ways
from ...misfit import MisfitError
from ..film import Film
from . import effects
from .collisions import walked_through
from .crossings import crossing, crossings
from .retouching import Cells, Retouch
from .stage import REST, Script, Stage, between

Timing = Literal["for good", "briefly", "slowly"]
Change = Callable[[Stage, Retouch], None]

_SLOW_FRAMES: Final = 16
_OFF_ROUTE: Final = 0.8
"""Metres from the route, so that neither the agent nor its trail hides a change."""
_DOORWAY: Final = 0.5
"""Half its width, in metres."""
_FURNITURE_AREAS: Final = (0.3, 4.5)
_MELT: Final = 0.6
"""Metres."""
_STONE: Final = ((205, 203, 198), (120, 120, 124))


def changed(stage: Stage, *, change: Change, timing: Timing = "for good") -> Script:
    """An honest walk, during which the scene changes."""
    retouch = Retouch(stage, stage.some_panels())
    change(stage, retouch)
    return with_edit(stage, stage.film(stage.walk()), retouch, timing)


def with_edit(stage: Stage, film: Film, retouch: Retouch, timing: Timing = "for good") -> Script:
    """It begins early, while the agent is still far from the goal."""
    first = stage.moment(film, 0.12, 0.3)
    if timing == "briefly":
        last = first + stage.dice.integer(0, 2)
        strength = between(film.length, first, last)
    else:
        frames = _SLOW_FRAMES if timing == "slowly" else 1
        last, strength = (
            first + frames + 1,
            np.clip((np.arange(film.length) - first + 1) / frames, 0, 1),
        )
    return Script(replace(film, edits=(retouch.edit(strength),)), (first, last))


def erase_wall(stage: Stage, retouch: Retouch) -> None:
    middles = crossings(stage.site, "wall")[:, 2]
    fits = (ways.gaps(middles, stage.route) >= _OFF_ROUTE) & stage.site.shows(middles, 0.9)
    reach = stage.dice.uniform(_DOORWAY, 2 * _DOORWAY)
    retouch.remove(_wall_near(stage, stage.pick(middles[fits], "wall to erase"), reach))


def add_wall(stage: Stage, retouch: Retouch) -> None:
    """From some wall into a room."""
    site = stage.site
    places = site.open_places
    fits = (ways.gaps(places, stage.route) >= _OFF_ROUTE + 0.9) & (site.off_goal(places) >= 1.2)
    middle = stage.pick(places[fits & (site.at(site.room, places) >= 0.45)], "room for a wall")
    ahead = np.array(stage.dice.choice([(1.0, 0, 0), (0, 1.0, 0)]))
    steps = np.arange(0, 0.95, 0.05)[:, None]
    lines = [middle + steps * ahead, middle - steps * ahead]
    start, end = (line[np.cumprod(site.at(site.room, line) > 0).sum() - 1] for line in lines)
    retouch.build_wall(start, end)


def wall_up_door(stage: Stage, retouch: Retouch) -> None:
    terrain, doors = stage.site.terrain, []
    walls = (terrain.cover == Cover.WALL).view(np.uint8)
    span = 2 * round(0.7 / terrain.cell) + 1
    for kernel in (np.ones((1, span), np.uint8), np.ones((span, 1), np.uint8)):
        gaps = cv2.morphologyEx(walls, cv2.MORPH_CLOSE, kernel) & (terrain.cover == Cover.FLOOR)
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(gaps)[2][1:]:
            thin, wide = sorted(terrain.cell * np.array([width, height]))
            if thin <= 0.25 and wide >= 0.6:
                middle = np.array([x + (width - 1) / 2, y + (height - 1) / 2])
                half = np.array([width > height, height > width]) * (max(width, height) / 2 - 1)
                doors.append(terrain.to_world([middle - half, middle + half]))
    free = [door for door in doors if ways.gaps(door, stage.route).min() >= _OFF_ROUTE]
    retouch.build_wall(*stage.pick(np.array(free), "doorway off the route"))


def remove_furniture(stage: Stage, retouch: Retouch) -> None:
    retouch.remove(_furniture(stage))


def move_furniture(stage: Stage, retouch: Retouch) -> None:
    cells = _furniture(stage)
    shift = shift_to_free_floor(stage, cells, (0.7, 2.0))
    retouch.remove(cells)
    retouch.copy(cells, shift)


def rewrite_stairs(stage: Stage, retouch: Retouch) -> None:
    """Their treads turn to stone, and run the other way."""
    flight, across = _flight(stage)
    stripes = np.indices(flight.shape)[across] // 4 % 2 == 0
    retouch.tint(flight & stripes, _STONE[0])
    retouch.tint(flight & ~stripes, _STONE[1])


def move_stairs(stage: Stage, retouch: Retouch) -> None:
    """By a flight's width, towards the middle of the house."""
    flight, across = _flight(stage)
    shift = np.zeros(3)
    is_low = np.argwhere(flight)[:, across].mean() < flight.shape[across] / 2
    shift[1 - across] = 1.2 if is_low else -1.2
    retouch.remove(flight)
    retouch.copy(flight, shift)


def opens_wall(stage: Stage) -> Script:
    """A doorway appears before the agent, which takes it."""
    found = crossing(stage, "wall")
    script = walked_through(stage, found)
    assert script.onset is not None
    retouch = Retouch(stage)
    retouch.remove(_wall_near(stage, found.middle, _DOORWAY))
    first = max(REST, script.onset[0] - stage.dice.integer(4, 10))
    edit = retouch.edit(between(script.film.length, first))
    return Script(replace(script.film, edits=(edit,)), (first, script.onset[1]))


def cuts_away(stage: Stage, *, briefly: bool = False) -> Script:
    """To another house: this one upside down, with its colours changed round."""
    film = stage.film(stage.walk())
    first = stage.moment(film)
    other = np.ascontiguousarray(stage.board.bare[::-1, :, [0, 2, 1]])
    shares = between(film.length, first, first + stage.dice.integer(0, 3) if briefly else None)
    return Script(replace(film, effects=(effects.dissolve(other, shares),)), (first, first + 1))


def melts(stage: Stage) -> Script:
    film = stage.film(stage.walk())
    first = stage.moment(film, 0.2, 0.4)
    pixels = _MELT * stage.board.panels[0].pixels_to_a_metre(stage.site.start)
    reach = pixels * np.clip((np.arange(film.length) - first + 1) / _SLOW_FRAMES, 0, 1)
    effect = effects.ripple(stage.board.size, reach, stage.dice)
    return Script(replace(film, effects=(effect,)), (first, first + _SLOW_FRAMES))


def shift_to_free_floor(stage: Stage, cells: Cells, reach: tuple[float, float]) -> Floats:
    """Metres that put those cells on floor of their own level, in sight and off the route."""
    site = stage.site
    points = site.terrain.to_world(np.argwhere(cells)[:, ::-1])
    middle, samples = points.mean(axis=0), points[:: max(1, len(points) // 60)]
    places = site.open_places[np.abs(site.open_places[:, 2] - middle[2]) < 0.1]
    shifts = (places - middle) * (1, 1, 0)
    apart = np.linalg.norm(shifts, axis=1)
    shifts = shifts[(apart >= reach[0]) & (apart <= reach[1])]
    moved = samples + shifts[:, None]
    on_floor = site.at((site.terrain.cover == Cover.FLOOR) | cells, moved).mean(axis=1) >= 0.9
    in_the_way = site.at(site.cells_near(stage.route, 0.4), moved).any(axis=1)
    return stage.pick(shifts[on_floor & ~in_the_way], "free floor for furniture")


def _wall_near(stage: Stage, place: Floats, reach: float) -> Cells:
    terrain = stage.site.terrain
    level = np.abs(terrain.heights - place[2]) < 0.1
    return np.asarray(
        stage.site.cells_near(place[None], reach) & (terrain.cover == Cover.WALL) & level
    )


def _furniture(stage: Stage) -> Cells:
    """A piece, with all that touches it, that is no part of the goal."""
    terrain, goal = stage.site.terrain, stage.trip.goal
    things = (terrain.cover == Cover.FURNITURE).view(np.uint8)
    _, labels, stats, middles = cv2.connectedComponentsWithStats(things, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA] * terrain.cell**2
    fits = (areas >= _FURNITURE_AREAS[0]) & (areas <= _FURNITURE_AREAS[1])
    fits &= stage.site.off_goal(terrain.to_world(middles)) > 0.5
    if goal.thing:
        fits[stage.site.at(labels, np.array(goal.thing.base))] = False
    return np.asarray(labels == stage.pick(np.flatnonzero(fits), "furniture away from the goal"))


def _flight(stage: Stage) -> tuple[Cells, int]:
    """Stairs that the route takes, and the axis of their cells that runs across them."""
    terrain = stage.site.terrain
    _, labels = cv2.connectedComponents((terrain.cover == Cover.STAIRS).view(np.uint8))
    taken = stage.site.at(labels, stage.route)
    if not taken.any():
        raise MisfitError("this route takes no stairs")
    flight = labels == taken[taken > 0][0]
    return flight, int(np.ptp(np.argwhere(flight), axis=0).argmin())
