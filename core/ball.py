"""The ball puzzle's record: a side view of fixed solids, and a ball about to be let go.

Lengths are in pixels of the picture, whose first pixel spans 0 to 1. Gravity points down it.
"""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .camera import Point2, Record, Side

Channel = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[Channel, Channel, Channel]
Material = Literal["plain", "wood", "brick"]


class Ball(Record):
    centre: Point2
    radius: float = Field(ge=2)
    colour: Colour


class Solid(Record):
    """Something that never moves and that the ball cannot enter."""

    outline: tuple[Point2, ...] = Field(min_length=3, max_length=1000)
    """A polygon, which may be concave."""
    colour: Colour
    material: Material = "plain"
    """How it is drawn. It says nothing of how the ball bounces."""


class BallPuzzle(Record):
    size: tuple[Side, Side]
    background: Colour
    solids: tuple[Solid, ...] = Field(min_length=1, max_length=200)
    ball: Ball

    @model_validator(mode="after")
    def _fits_its_picture(self) -> Self:
        width, height = self.size
        (x, y), radius = self.ball.centre, self.ball.radius
        if not (radius <= x <= width - radius and radius <= y <= height - radius):
            raise ValueError("the ball is not inside the picture")
        for solid in self.solids:
            if not all(0 <= x <= width and 0 <= y <= height for x, y in solid.outline):
                raise ValueError("a solid is not inside the picture")
        return self
