"""The people of a filmed scene: how each looks, and where each stops and what they do there."""

from __future__ import annotations

from itertools import pairwise
from typing import Final, Literal, Self

from pydantic import Field, model_validator

from .camera import Point2, Record
from .house import Rgb

Gesture = Literal["wave", "raise both arms", "squat", "bow", "kick", "spread both arms"]
Deed = Gesture | Literal["stand", "pick up"]
Load = Literal["ball", "box", "suitcase", "umbrella", "broom", "bucket"]
Shirt = Literal["red", "blue", "green", "yellow", "orange", "purple", "pink", "white", "black"]

FIRST_ID: Final = 1_000_000
"""In a rendering's `ids`, above those of any house's things."""


class Look(Record):
    shirt: Shirt
    """No two people of a cast share it."""
    trousers: Rgb
    skin: Rgb
    hair: Rgb
    hat: bool = False
    long_sleeves: bool = False
    height: float = Field(gt=1, lt=2)


class Stop(Record):
    place: Point2
    heading: float
    start: float = Field(ge=0)
    end: float
    deed: Deed = "stand"


class Person(Record):
    """Between two stops they walk in a straight line, on the lowest floor."""

    look: Look
    stops: tuple[Stop, ...] = Field(min_length=1)
    load: Load | None = None
    """It lies at the stop where they pick it up. With no such stop, they carry it throughout."""

    @model_validator(mode="after")
    def _stops_are_in_order(self) -> Self:
        times = [time for stop in self.stops for time in (stop.start, stop.end)]
        if any(later <= earlier for earlier, later in pairwise(times)):
            raise ValueError("each stop must end after it starts, and before the next starts")
        return self


def person_id(place: int) -> int:
    """Of the person at that place in a cast. Their load has the next number."""
    return FIRST_ID + 2 * place
