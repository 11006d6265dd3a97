"""An edit puzzle's view: of its house with any things in it, and of things on their own."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..core.camera import Camera, Point2
from ..core.change import Move, Orbit, Remove
from ..core.edit import EditPuzzle
from ..core.house import House, Thing
from .built import Built
from .catalogue import blocks_ground
from .furniture.models import kit_of
from .relations.boxes import place_of
from .relations.changes import changed_things, find
from .relations.support import load_of
from .render.quads import quads_of
from .render.stage import Stage
from .scene import FLOOR, NOTHING, Rendering

PAPER: Final = 255
"""The grey level of the margin."""


class EditedRoom:
    """Every picture has the puzzle's margin, and is `scale` times its size."""

    def __init__(self, puzzle: EditPuzzle, scale: float = 1) -> None:
        self.puzzle, self.scale = puzzle, scale
        self.margin = tuple(round(side * scale) for side in puzzle.margin)
        # The whole is rounded, and not the view, so that the sum is the size that was asked for.
        width, height = (
            max(1, round(side * scale) - 2 * margin)
            for side, margin in zip(puzzle.size, self.margin, strict=True)
        )
        self.view = puzzle.camera.model_copy(update={"size": (width, height)})
        self.size = width + 2 * self.margin[0], height + 2 * self.margin[1]
        slope = math.tan(math.radians(puzzle.camera.span / 2)) * self.size[0] / width
        self.camera: Camera = puzzle.camera.model_copy(
            update={"size": self.size, "span": 2 * math.degrees(math.atan(slope))}
        )
        """It projects onto the whole picture, margin included."""
        things = puzzle.house.things
        self.thing = find(things, puzzle.change.thing)
        ids = load_of(things, self.thing.id)
        self.load = (self.thing, *(t for t in things if t.id in ids and t is not self.thing))
        """The thing, and then all that rests on it."""
        self.rest = tuple(thing for thing in things if thing.id not in ids)

    @cached_property
    def before(self) -> Rendering:
        return self.furnished(self.puzzle.house.things)

    @cached_property
    def vacated(self) -> Rendering:
        return self.furnished(self.rest)

    @cached_property
    def after(self) -> Rendering:
        return self.furnished(changed_things(self.puzzle.house.things, self.puzzle.change))

    @cached_property
    def silhouette(self) -> NDArray[np.uint8]:
        """A mask of the load, where the picture before shows it."""
        return _mask(self.before.ids, [thing.id for thing in self.load])

    @cached_property
    def ground(self) -> NDArray[np.uint8]:
        """A mask of the floor and its rugs, with the load gone."""
        rugs = [t.id for t in self.rest if t.rests_on == "floor" and not blocks_ground(t)]
        return _mask(self.vacated.ids, [FLOOR, *rugs])

    def furnished(self, things: Sequence[Thing]) -> Rendering:
        house = self.puzzle.house.model_copy(update={"things": tuple(things)})
        return self._framed(_built(house).render(self.view))

    def alone(self, things: Sequence[Thing]) -> Rendering:
        """Lit as if nothing else were there, which takes a fraction of the time."""
        stage = Stage(quads_of(map(kit_of, things)), self.puzzle.house.storey, None)
        return self._framed(stage.render(self.view, smooth=False))

    def way(self, share: float = 1) -> tuple[Point2, float]:
        """The thing's place, and the degrees that it has turned, that far through the change."""
        change = self.puzzle.change
        if isinstance(change, Remove):
            return place_of(self.thing), 0
        change = part_of(change, share)
        moved = find(changed_things(self.puzzle.house.things, change), change.thing)
        return place_of(moved), change.degrees if isinstance(change, Orbit) else 0

    def placed(self, place: Point2, degrees: float = 0) -> tuple[Thing, ...]:
        """The load, with the thing at that place and turned by that much."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def carried(thing: Thing) -> Thing:
            x, y = thing.base[0] - self.thing.base[0], thing.base[1] - self.thing.base[1]
            base = place[0] + cos * x - sin * y, place[1] + sin * x + cos * y, thing.base[2]
            return thing.model_copy(update={"base": base, "front": thing.front + degrees})

        return tuple(map(carried, self.load))

    def _framed(self, view: Rendering) -> Rendering:
        pad = (self.margin[1],) * 2, (self.margin[0],) * 2
        return Rendering(
            # The margin is in front of everything.
            np.pad(view.depth, pad, constant_values=0),
            np.pad(view.ids, pad, constant_values=NOTHING),
            np.pad(view.colour, (*pad, (0, 0)), constant_values=PAPER),
        )


def part_of(change: Move | Orbit, share: float) -> Move | Orbit:
    if isinstance(change, Move):
        return change.model_copy(update={"by": (share * change.by[0], share * change.by[1])})
    return change.model_copy(update={"degrees": share * change.degrees})


def _mask(ids: NDArray[np.int32], wanted: Sequence[int]) -> NDArray[np.uint8]:
    return np.isin(ids, wanted).astype(np.uint8) * np.uint8(255)


@lru_cache(maxsize=4)
def _built(house: House) -> Built:
    return Built(house)
