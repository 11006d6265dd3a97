"""The parts of a ProcTHOR house that we use, as its files spell them."""

from __future__ import annotations

from typing import Annotated

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from ...core.camera import Point2, Record

_Number = Annotated[float, Field(gt=-1e6, lt=1e6)]


class _Entry(Record):
    model_config = ConfigDict(alias_generator=to_camel)


class Vector(_Entry):
    """In Unity's axes: x east, y up and z north."""

    x: _Number
    y: _Number
    z: _Number = 0

    @property
    def on_plan(self) -> Point2:
        """Swapping two axes turns left-handed into right-handed, and mirrors nothing."""
        return round(self.x, 3), round(self.z, 3)


class RoomEntry(_Entry):
    room_type: str
    floor_polygon: list[Vector] = Field(min_length=3)


class WallEntry(_Entry):
    id: str
    polygon: list[Vector] = Field(min_length=4)
    empty: bool = False
    """Left out, between two rooms of an open plan."""


class Hole(_Entry):
    wall0: str = Field(alias="wall0")
    hole_polygon: tuple[Vector, Vector]
    """Opposite corners: x is along `wall0`."""
    openness: float = 1


class ObjectEntry(_Entry):
    asset_id: str
    position: Vector
    """The centre of its box."""
    rotation: Vector
    """Degrees. Seen from above, y is clockwise from north."""
    children: list[ObjectEntry] | None = None


class HouseEntry(_Entry):
    rooms: list[RoomEntry] = Field(min_length=1)
    walls: list[WallEntry]
    doors: list[Hole] | None = None
    windows: list[Hole] | None = None
    objects: list[ObjectEntry] | None = None


class Asset(_Entry):
    asset_id: str
    bounding_box: Vector
