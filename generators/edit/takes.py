"""What scripted attempts are made with."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import cv2
import numpy as np

from ...core.camera import Point2
from ...core.change import Move, Orbit, Remove
from ...core.dice import Dice
from ...core.house import Thing
from ...core.media.frame import Pixels
from ...scenes.edited import EditedRoom
from ...scenes.relations.boxes import heading, place_of
from ...vision.raster import Mask, area_of, as_mask, grow, hull, shrink
from ..misfit import MisfitError
from .options import CELLS, Cell
from .painting import covered, cut_out, filled, shadowed, unhidden
from .styles import relit

EVERY: Final = CELLS
MOVING: Final = tuple(cell for cell in CELLS if cell.type != "remove")
SLIDING: Final = tuple(cell for cell in CELLS if cell.type == "move")
_ROUGHLY: Final = 0.17
"""Share of the way by which an honest attempt may miss."""
PLAIN_LEVELS: Final = 40
_PLAIN_SHARE: Final = 50 / 640 / 360
"""A fault changes so much of the picture by that many levels: 14 by 14 pixels at 720p."""


@dataclass(frozen=True)
class Take:
    frames: Sequence[Pixels]
    window: tuple[int, int] | None = None
    """The frames of its fault."""


@dataclass(frozen=True)
class Script:
    play: Callable[[Studio], Take | Pixels]
    cells: Sequence[Cell] = EVERY
    """The items that it suits."""
    alternatives: tuple[str, ...] = ()


class Studio:
    def __init__(self, room: EditedRoom, dice: Dice) -> None:
        self.room, self.dice, self.change = room, dice, room.puzzle.change
        self.home, (self.target, self.turn) = place_of(room.thing), room.way()
        self.distance = math.dist(self.home, self.target)
        self.removes = isinstance(self.change, Remove)

    @cached_property
    def place(self) -> Point2:
        """Where an honest attempt puts the thing."""
        miss = heading(self.dice.uniform(0, 360)) * self.dice.uniform(0, _ROUGHLY)
        x, y = (self.target + miss * min(self.distance, 2)).tolist()
        return x, y

    @cached_property
    def emptied(self) -> Pixels:
        """Without the thing: inpainted, or with what was really hidden."""
        return filled(self.room, self.dice) if self.dice.chance(0.6) else self.room.vacated.colour

    @cached_property
    def busy(self) -> Mask:
        """Around both of the thing's places."""
        new = [] if self.removes else [self.room.alone(self.load()).ids > 0]
        places = [hull(mask) for mask in (self.room.silhouette, *map(as_mask, new))]
        return grow(np.bitwise_or.reduce(places), round(0.02 * self.room.size[0]))

    def load(self, place: Point2 | None = None) -> tuple[Thing, ...]:
        return self.room.placed(place or self.place, self.turn)

    def shadow(self, picture: Pixels, thing: Thing) -> Pixels:
        """Left out, or invented."""
        dice = self.dice
        if dice.chance(0.35):
            return picture
        x, y = (heading(dice.uniform(0, 360)) * dice.uniform(0, 0.35)).tolist()
        light, softness = dice.uniform(0.55, 0.85), dice.choice([0.002, 0.006, 0.012])
        return shadowed(self.room, picture, thing, light=light, throw=(x, y), softness=softness)

    def painted(self, picture: Pixels, things: Sequence[Thing], opacity: float = 1) -> Pixels:
        """Those things, in a light of their own."""
        drawn = self.room.alone(things)
        paint, mask = relit(self.room, drawn, self.dice), unhidden(self.room, drawn, 0.1)
        return covered(self.shadow(picture, things[0]), paint, mask, opacity)

    def pasted(self, picture: Pixels, place: Point2 | None = None, scale: float = 1) -> Pixels:
        shadow = self.shadow(picture, self.load(place)[0])
        return covered(shadow, *cut_out(self.room, place or self.place, scale))

    def put(self, picture: Pixels, place: Point2 | None = None) -> Pixels:
        """The thing at its new place, or at another, in either way."""
        if self.removes:
            return picture
        if isinstance(self.change, Move) and self.dice.chance(0.5):
            return self.pasted(picture, place)
        return self.painted(picture, self.load(place))

    def done(self) -> Pixels:
        return self.put(self.emptied)

    def beside(self, things: Sequence[Thing]) -> Pixels:
        """The change rightly made, in a room whose other things are those."""
        room = self.room
        other = room.furnished(things).colour
        self.require_plain(other, room.vacated.colour)
        return self.put(other)

    def require_plain(self, one: Pixels, other: Pixels) -> None:
        """A fault that is too faint, that the thing covers or that a zoom would crop, is none."""
        differs = as_mask(cv2.absdiff(one, other).max(axis=2) >= PLAIN_LEVELS) & ~self.busy
        differs &= shrink(as_mask(self.room.vacated.depth > 0), self.room.size[0] // 100)
        if area_of(differs) < _PLAIN_SHARE * differs.size:
            raise MisfitError

    def others(self, *, small: bool) -> list[Thing]:
        """Things in sight that are clear of the change, in any order."""
        ids = np.where(self.busy, 0, self.room.before.ids)
        counts = np.bincount(ids[ids > 0], minlength=max(t.id for t in self.room.rest) + 1)
        pivot = self.change.about if isinstance(self.change, Orbit) else None
        found = [
            thing
            for thing in self.room.rest
            if counts[thing.id] > 1.5 * _PLAIN_SHARE * ids.size
            and (max(thing.size) < 0.5) == small
            and thing.id != pivot
        ]
        if not found:
            raise MisfitError
        return self.dice.shuffled(found)
