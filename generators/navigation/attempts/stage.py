"""What scripted agents share: a pace, a look and a pen, and the film of a walk."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ....core.projection import Floats
from ... import ways
from ...dice import Dice
from ...misfit import MisfitError
from ..figures import Look, given_look
from ..film import Actor, Film
from ..trails import Trail
from ..walks import Walk, steady
from . import looks
from .site import Site

REST: Final = 4
"""Frames held before and after a walk."""
_PACES: Final = (0.16, 0.22)
"""Metres a frame: the longest trip in a clip of 81 frames."""
_FEWEST_STEPS: Final = 30
_JUMP: Final = 0.9
"""Metres in a frame. No trail is drawn along more."""
_LONGEST_HIDDEN: Final = 2.0


@dataclass(frozen=True)
class Script:
    film: Film
    onset: tuple[int, int] | None = None
    """The earliest and latest frame that may be named as the first offence."""
    also: tuple[str, ...] = ()
    """Gates that name the fault as fairly, the way that it came out on this item."""


class Stage:
    def __init__(self, site: Site, dice: Dice, *, still: bool) -> None:
        self.site, self.dice, self.still = site, dice, still
        self.board = board = site.board
        self.trip, self.route = self.site.trip, self.site.route
        self.panels = tuple(range(len(board.panels)))
        self.maps = tuple(n for n in self.panels if board.panels[n].is_map)
        self.pace = min(dice.uniform(*_PACES), ways.length(self.route) / _FEWEST_STEPS)
        self.given = [given_look(on_map=panel.is_map) for panel in board.panels]
        self.looks = [looks.any_look(look, dice) for look in self.given]
        self.pen = looks.any_pen(dice, still=still)
        # A map's prompt asks for a trail, and models add one to other views unasked.
        self.trailed = tuple(
            n for n in self.panels if still or dice.chance(0.8 if n in self.maps else 0.25)
        )
        self.stays_at_start = still and dice.chance(0.5)

    def pick(self, options: NDArray[Any], needed: str) -> NDArray[Any]:
        if not len(options):
            raise MisfitError(f"this item has no {needed}")
        return np.asarray(options[self.dice.integer(0, len(options) - 1)])

    def some_panels(self) -> tuple[int, ...]:
        """All of them, or as often only one."""
        return self.panels if self.dice.chance(0.5) else (self.dice.choice(self.panels),)

    def standing(self, frames: int = REST) -> Walk:
        return Walk.standing(self.trip.start, self.trip.heading, frames)

    def go(self, walk: Walk, *legs: Floats, askew: float = 0) -> Walk:
        """On from `walk` at an even pace, with a turn on the spot before each leg."""
        for leg in legs:
            if (metres := ways.length(leg)) > 1e-3:
                walk = walk.go(leg, steady(math.ceil(metres / self.pace)), askew=askew)
        return walk

    def walk(self, *legs: Floats) -> Walk:
        """From the start along these legs, by default the route, with a rest at both ends."""
        return self.go(self.standing(), *legs or [self.route]).wait(REST)

    def legs_via(self, places: Floats, needed: str) -> tuple[Floats, Floats]:
        """From the start to one of these places and on to the goal, mostly in sight."""
        for _ in range(6):
            place = self.pick(places, needed)
            legs = self.site.way(self.site.start, place), self.site.way(place, self.site.end)
            if max(map(self.site.longest_hidden, legs)) <= _LONGEST_HIDDEN:
                return legs
        raise MisfitError(f"this item has no {needed} in sight")

    def film(self, *walks: Walk, opacity: Floats | None = None) -> Film:
        """One walk for all panels, or one for each."""
        frames = max(map(len, walks))
        shown = np.ones(frames) if opacity is None else opacity
        actors: list[Actor] = []
        trails: list[Trail] = []
        for panel in self.panels:
            walk = walks[panel % len(walks)].lasting(frames)
            if panel in self.trailed:
                trails += self.trails(walk, [panel])
            if self.stays_at_start:
                walk = self.standing(frames)
            actors += self._redrawn(panel, walk, shown)
        return Film(self.board, frames, tuple(actors), tuple(trails))

    def trails(self, walk: Walk, panels: Sequence[int]) -> tuple[Trail, ...]:
        points, frames = walk.track()
        jumps = np.flatnonzero(np.diff(ways.along(points)) > _JUMP) + 1
        pieces = zip(np.split(points, jumps), np.split(frames, jumps), strict=True)
        return tuple(
            Trail(panel, piece, times, self.pen)
            for piece, times in pieces
            for panel in panels
            if len(piece) > 1
        )

    def joined_by(
        self,
        film: Film,
        walk: Walk,
        opacity: Floats,
        panels: Sequence[int],
        looks: Sequence[Look] | None = None,
    ) -> Film:
        """The film with one more figure, under the agent."""
        others = (
            Actor(n, (looks or self.looks)[n], walk.lasting(film.length), opacity) for n in panels
        )
        return replace(film, actors=(*others, *film.actors))

    def moment(self, film: Film, early: float = 0.2, late: float = 0.6) -> int:
        return max(REST + 1, round(film.length * self.dice.uniform(early, late)))

    def _redrawn(self, panel: int, walk: Walk, opacity: Floats) -> list[Actor]:
        """A model's first frame is the given picture, and then its own style takes over."""
        given, look = self.given[panel], self.looks[panel]
        if look == given:
            return [Actor(panel, given, walk, opacity)]
        change = np.minimum(np.arange(len(walk)) / (REST - 1), 1)
        return [
            Actor(panel, given, walk, opacity * np.minimum(1, 2 - 2 * change)),
            Actor(panel, look, walk, opacity * np.minimum(1, 2 * change)),
        ]


def between(length: int, first: int, last: int | None = None) -> Floats:
    """For each frame, 1 from `first` to `last` or the end, and else 0."""
    frames = np.arange(length)
    return ((frames >= first) & (frames <= (length if last is None else last))).astype(np.float64)
