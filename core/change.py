"""What may be done to a scene. A thing takes along all that rests on it."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from .camera import Point2, Record
from .house import Offset


class Move(Record):
    kind: Literal["move"] = "move"
    thing: int
    by: tuple[Offset, Offset]
    """Metres east and north. It does not turn."""


class Orbit(Record):
    """It goes round another thing's centre, and turns by as much as it goes round."""

    kind: Literal["orbit"] = "orbit"
    thing: int
    about: int
    degrees: float
    """Anticlockwise, seen from above."""


class Remove(Record):
    kind: Literal["remove"] = "remove"
    thing: int


class Turn(Record):
    """Of the whole layout, walls included. Cameras and the compass stay as they are."""

    kind: Literal["turn"] = "turn"
    about: Point2
    degrees: float


Change = Annotated[Move | Orbit | Remove | Turn, Field(discriminator="kind")]
