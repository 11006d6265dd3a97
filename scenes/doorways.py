"""The ways from one room of a floor to another."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Final

import numpy as np

from ..core.camera import Point2
from ..core.house import House, Room
from .relations.boxes import Box, heading, reach
from .relations.placing import is_in
from .relations.shell import shell_of

_STEP: Final = 0.05
"""Metres between the places at which a room's edge is tested for a wall."""
_BEYOND: Final = 0.2
"""Metres past an edge at which the next room is looked for."""
_NARROWEST: Final = 0.5
"""Metres. A narrower gap is a flaw in the plan."""


@dataclass(frozen=True)
class Doorway:
    """Passed in one direction. A side of a room that has no wall is one too."""

    source: int
    target: int
    """Indices into the house's rooms."""
    centre: Point2
    width: float
    ahead: float
    """The heading straight into the target."""

    @property
    def back(self) -> Doorway:
        return Doorway(self.target, self.source, self.centre, self.width, (self.ahead + 180) % 360)

    @property
    def box(self) -> Box:
        return Box((*self.centre, 0), (self.width, 0.01, 2), self.ahead)


def doorways_of(house: House) -> tuple[Doorway, ...]:
    """Each once, from the room with the lower index. For a house of one floor."""
    walls = [box for box in shell_of(house) if box.base[2] == 0]
    return tuple(
        doorway
        for source, room in enumerate(house.rooms)
        for start, end in _sides(room)
        for doorway in _gaps(house, walls, source, start, end)
    )


def _sides(room: Room) -> list[tuple[Point2, Point2]]:
    """Edges that are in line count as one."""
    before, after = room.outline[-1:] + room.outline[:-1], room.outline[1:] + room.outline[:1]
    corners = [
        corner
        for last, corner, following in zip(before, room.outline, after, strict=True)
        if math.dist(last, corner) + math.dist(corner, following)
        > math.dist(last, following) + 1e-4
    ]
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def _gaps(
    house: House, walls: list[Box], source: int, start: Point2, end: Point2
) -> Iterator[Doorway]:
    count = max(round(math.dist(start, end) / _STEP), 1)
    places = np.linspace(start, end, 2 * count + 1)[1::2]
    # The outline runs anticlockwise, so outwards is to its right.
    ahead = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) - 90, 3) % 360
    walled = np.zeros(count, bool)
    for wall in walls:
        walled |= reach(wall, places) == 0

    def beyond(step: int) -> int | None:
        if walled[step]:
            return None
        x, y = (places[step] + heading(ahead) * _BEYOND).tolist()
        return next((at for at, room in enumerate(house.rooms) if is_in(room, (x, y))), None)

    for target, steps in groupby(range(count), beyond):
        run = places[list(steps)]
        width = round(len(run) * math.dist(start, end) / count, 2)
        if target is not None and target > source and width >= _NARROWEST:
            x, y = run.mean(axis=0).round(2).tolist()
            yield Doorway(source, target, (x, y), width, ahead)
