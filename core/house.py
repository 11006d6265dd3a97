"""A house's record: rooms, walls, stairs and things, in the world of `camera.py`."""

from __future__ import annotations

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat

from .camera import Point2, Point3, Record

Rgb = tuple[int, int, int]
Flooring = Literal["planks", "parquet", "tiles", "carpet", "stone"]


class Room(Record):
    name: str
    """Such as "kitchen". Two rooms may share one."""
    floor: NonNegativeInt
    outline: tuple[Point2, ...] = Field(min_length=3)
    """Anticlockwise, along the middles of its walls."""
    flooring: Flooring
    floor_colour: Rgb
    wall_colour: Rgb
    covered: bool = False
    """Another floor lies over it, so a cutaway does not show it."""
    storeys: int = Field(default=1, ge=1)
    """A room with stairs is open to the ceiling of the floor above."""


class Opening(Record):
    kind: Literal["doorway", "shut door", "window"]
    along: float
    """From the wall's start to its near edge."""
    width: PositiveFloat
    bottom: float
    top: float
    """Both above the wall's floor."""


class Wall(Record):
    """One storey high. A wall between two rooms is listed once."""

    start: Point2
    end: Point2
    floor: NonNegativeInt
    thickness: PositiveFloat = 0.14
    openings: tuple[Opening, ...] = ()


class Stairs(Record):
    """A straight, solid flight, from `floor` to a doorway of the next."""

    floor: NonNegativeInt
    foot: Point2
    head: Point2
    """The middles of its lowest and highest edge."""
    width: PositiveFloat
    steps: int = Field(gt=1, le=64)


class Thing(Record):
    """An upright box, which its kind's model fills."""

    id: int = Field(gt=0)
    """Its value in a rendering's `ids`."""
    name: str
    """A common noun in lower case, such as "coffee table"."""
    colour: str
    """The word for its main colour."""
    room: NonNegativeInt
    """An index into the house's rooms."""
    base: Point3
    """The middle of its underside."""
    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat]
    """From side to side, from back to front, and its height."""
    front: float
    """The heading that its front faces."""
    rests_on: int | Literal["floor", "wall"] = "floor"
    """A number is another thing's id."""


class House(Record):
    storey: PositiveFloat = 2.6
    """From one floor's surface to the next. The lowest is at a height of 0."""
    rooms: tuple[Room, ...] = Field(min_length=1)
    walls: tuple[Wall, ...]
    stairs: tuple[Stairs, ...] = ()
    things: tuple[Thing, ...] = ()
