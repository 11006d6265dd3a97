"""A house as a scene."""

from __future__ import annotations

import math
from functools import cached_property

from ..core.camera import Camera
from ..core.errors import UsageError
from ..core.house import House, Room, Thing
from ..core.terrain import Terrain
from .furniture.models import kit_of
from .ground import terrain_of
from .render.kit import Kit
from .render.quads import quads_of
from .render.shell.floors import floor_kits
from .render.shell.stairs import stairs_kit
from .render.shell.walls import Walls
from .render.stage import Stage
from .scene import Rendering, Surfaces


class Built:
    """The first picture at each `cut` builds and lights the house. Later ones only look at it."""

    def __init__(self, house: House) -> None:
        self.house = house
        self._stages: dict[float | None, Stage] = {}

    @property
    def rooms(self) -> tuple[Room, ...]:
        return self.house.rooms

    @property
    def things(self) -> tuple[Thing, ...]:
        return self.house.things

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.house)

    def render(self, camera: Camera, *, cut: float | None = None, smooth: bool = True) -> Rendering:
        return self._stage(cut).render(camera, smooth=smooth)

    def surfaces(self, camera: Camera) -> Surfaces:
        return self._stage(None).surfaces(camera)

    def _stage(self, cut: float | None) -> Stage:
        if cut is not None and not 0 < cut < math.inf:
            raise UsageError(f"walls are cut at some metres above their floor, not at {cut:g}")
        if cut not in self._stages:
            quads = quads_of(self._kits(cut))
            self._stages[cut] = Stage(quads, self.house.storey, cut)
        return self._stages[cut]

    def _kits(self, cut: float | None) -> list[Kit]:
        house, walls, roofed = self.house, Walls(self.house), cut is None
        things = house.things if cut is None else self._left_by(cut, walls)
        return [
            *(kit for room in house.rooms for kit in floor_kits(room, house.storey, roofed=roofed)),
            *walls.kits(cut),
            *(stairs_kit(stairs, house.storey, railed=roofed) for stairs in house.stairs),
            *map(kit_of, things),
        ]

    def _left_by(self, cut: float, walls: Walls) -> tuple[Thing, ...]:
        """A cutaway loses what is in covered rooms or on cut walls, and all that rests on that."""
        gone = {
            thing.id
            for thing in self.things
            if self.rooms[thing.room].covered
            or (thing.rests_on == "wall" and not walls.keep(thing, cut))
        }
        while more := {thing.id for thing in self.things if thing.rests_on in gone} - gone:
            gone |= more
        return tuple(thing for thing in self.things if thing.id not in gone)
