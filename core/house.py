"""A house's record: rooms, walls, stairs and things, in the world of `camera.py`."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator

from .camera import Point2, Point3, Record
from .extents import HOUSE_SPAN, check_together

_Channel = Annotated[int, Field(ge=0, le=255)]
Rgb = tuple[_Channel, _Channel, _Channel]
Length = Annotated[float, Field(gt=0, le=HOUSE_SPAN)]
Offset = Annotated[float, Field(ge=-HOUSE_SPAN, le=HOUSE_SPAN)]
_Floor = Annotated[int, Field(ge=0, le=30)]
Flooring = Literal["planks", "parquet", "tiles", "carpet", "stone"]


class Room(Record):
    name: str
    """Such as "kitchen". Two rooms may share one."""
    floor: _Floor
    outline: tuple[Point2, ...] = Field(min_length=3)
    """Anticlockwise, along the middles of its walls."""
    flooring: Flooring
    floor_colour: Rgb
    wall_colour: Rgb
    covered: bool = False
    """Another floor lies over it, so a cutaway does not show it."""
    storeys: int = Field(default=1, ge=1, le=30)
    """A room with stairs is open to the ceiling of the floor above."""


class Opening(Record):
    kind: Literal["doorway", "shut door", "window"]
    along: Offset
    """From the wall's start to its near edge."""
    width: Length
    bottom: Offset
    top: Offset
    """Both above the wall's floor."""


class Wall(Record):
    """One storey high. A wall between two rooms is listed once."""

    start: Point2
    end: Point2
    floor: _Floor
    thickness: Length = 0.14
    openings: tuple[Opening, ...] = ()


class Stairs(Record):
    """A straight, solid flight, from `floor` to a doorway of the next."""

    floor: _Floor
    foot: Point2
    head: Point2
    """The middles of its lowest and highest edge."""
    width: Length
    steps: int = Field(gt=1, le=64)


class Thing(Record):
    """An upright box, which its kind's model fills."""

    id: int = Field(gt=0, lt=2**31)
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
    storey: Length = 2.6
    """From one floor's surface to the next. The lowest is at a height of 0."""
    rooms: tuple[Room, ...] = Field(min_length=1)
    walls: tuple[Wall, ...]
    stairs: tuple[Stairs, ...] = ()
    things: tuple[Thing, ...] = ()

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        points: list[Point2 | Point3] = [corner for room in self.rooms for corner in room.outline]
        points += [end for wall in self.walls for end in (wall.start, wall.end)]
        points += [end for stairs in self.stairs for end in (stairs.foot, stairs.head)]
        points += [self.corner, *(thing.base for thing in self.things)]
        check_together(points, HOUSE_SPAN, "parts of the house")
        for thing in self.things:
            if max(thing.size) > HOUSE_SPAN:
                raise ValueError(f"the {thing.name} is over {HOUSE_SPAN:g} m long")
            if thing.room >= len(self.rooms):
                raise ValueError(f"the {thing.name} is in room {thing.room}, which the house lacks")
        return self

    @property
    def corner(self) -> Point3:
        """A point by which to tell whether something is anywhere near it."""
        return (*self.rooms[0].outline[0], 0)
