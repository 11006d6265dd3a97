"""A house's walls and stairs as boxes."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...core.house import House, Wall
from .boxes import Box, heading


def shell_of(house: House) -> tuple[Box, ...]:
    """Only doorways are open. Floors and ceilings are left out, so keep to one floor."""
    walls = (piece for wall in house.walls for piece in _pieces(wall, house.storey))
    return (*walls, *_steps(house))


def _pieces(wall: Wall, storey: float) -> Iterator[Box]:
    along = math.degrees(math.atan2(wall.end[1] - wall.start[1], wall.end[0] - wall.start[0]))

    def piece(start: float, end: float, bottom: float) -> Box:
        x, y = (heading(along) * (start + end) / 2 + wall.start).tolist()
        size = wall.thickness, end - start, storey - bottom
        return Box((x, y, wall.floor * storey + bottom), size, along)

    # Each end runs on by half a thickness, to fill the corner.
    done = -wall.thickness / 2
    for opening in sorted(wall.openings, key=lambda opening: opening.along):
        if opening.kind != "doorway":
            continue
        if opening.along > max(done, 0):
            yield piece(done, opening.along, 0)
        done = opening.along + opening.width
        if opening.top < storey:
            yield piece(opening.along, done, opening.top)
    if done < (length := math.dist(wall.start, wall.end)):
        yield piece(done, length + wall.thickness / 2, 0)


def _steps(house: House) -> Iterator[Box]:
    for stairs in house.stairs:
        run = stairs.head[0] - stairs.foot[0], stairs.head[1] - stairs.foot[1]
        front = math.degrees(math.atan2(run[1], run[0]))
        for step in range(stairs.steps):
            share = (step + 0.5) / stairs.steps
            x, y = stairs.foot[0] + share * run[0], stairs.foot[1] + share * run[1]
            rise = house.storey * (step + 1) / stairs.steps
            size = stairs.width, math.hypot(*run) / stairs.steps, rise
            yield Box((x, y, stairs.floor * house.storey), size, front)
