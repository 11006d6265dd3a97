"""What is read off an edited picture or clip. Boxes are on the canvas."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal

import numpy as np

from ...core.camera import Point2
from ..raster import Array, Mask, Rect
from ..walker.symbols import View

_MOST_SPOTS: Final = 1500


@dataclass(frozen=True)
class Sighting:
    """The thing, or something of its colours and roughly its shape, away from its old place."""

    place: Point2
    """On the floor, in metres."""
    doubt: float
    """Metres by which that may be out."""
    box: Rect
    turn: float
    """Degrees, since the picture before."""
    scale: float
    """Over its right size at that place."""
    outline: float
    detail: float | None
    """Shares of its outer and inner edges that are there. It may have no inner ones."""
    novelty: float
    """The length of the inner edges that it should not have, over its size."""
    off_colour: tuple[float, float]
    """Tones of luma and of chroma."""
    opacity: float | None
    carried: Mapping[int, bool | None]
    """Whether each thing in sight that rested on it still does. None if that would not show."""


@dataclass(frozen=True)
class Remains:
    """Of one thing, at its old place."""

    opacity: float
    standing: float
    """The share of its edges that are as strong as they were."""
    box: Rect


@dataclass(frozen=True)
class Vacancy:
    box: Rect
    remains: Mapping[int, Remains | None]
    """For each thing of the load that was in sight. None if it left no edge to look for."""
    smear: float
    """From 0 to 1: how like it is to a blur of what stood there."""
    strange: int
    """Pixels in colours that neither lie around it nor were hidden there."""
    unjoined: float
    """The share of its rim whose colour is none of those nearby."""
    patched: float
    """The same, of the rim in one colour that covers most of the place."""
    enclosing: int
    """The length in pixels of its sharp new edges that close something in."""


@dataclass(frozen=True)
class Ending:
    """A frame of those through which the change must stand."""

    frame: int
    found: bool
    """Whether it shows the room at all."""
    sighting: Sighting | None
    cover: Mask
    """All that the sighting may cover."""
    shaded: Mask
    """Where the room around that is darker than it was."""
    vacancy: Vacancy


@dataclass(frozen=True)
class Spots:
    """A sample of some pixels."""

    points: Array
    area: int

    @classmethod
    def of(cls, points: Array) -> Spots:
        return cls(points[:: len(points) // _MOST_SPOTS + 1].astype(np.int16), len(points))

    def outside(self, mask: Mask) -> float:
        """How many of the pixels."""
        xs, ys = self.points.T
        return self.area * float((mask[ys, xs] == 0).mean()) if self.area else 0


_NOWHERE: Final = Spots.of(np.empty((0, 2)))


@dataclass(frozen=True)
class Alteration:
    frame: int
    kind: Literal["room gone", "blurred", "blot", "shade", "thing gone", "thing repainted"]
    box: Rect
    thing: int | None = None
    changed: Spots = _NOWHERE
    darkened: Spots = _NOWHERE
    """The pixels that show it: those that no shadow could change so, and those that one could."""
    doubt: Literal["watermark", "mover"] | None = None
    """What else it may be: the second is the moving thing, in a shape that was not recognised."""


@dataclass(frozen=True)
class Edited:
    frames: int
    endings: tuple[Ending, ...]
    """In order. A frame that looks like the one before it is left out."""
    alterations: tuple[Alteration, ...]
    views: tuple[View, ...]
