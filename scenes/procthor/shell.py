"""A ProcTHOR house's rooms and walls."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from typing import Final, Literal, NamedTuple

from ...core.camera import Point2
from ...core.dice import Dice
from ...core.errors import UsageError
from ...core.house import House, Opening, Room, Wall
from ..ground import check_extent
from ..houses.finishes import Finishes
from ..houses.programme import NEEDS
from .schema import Hole, HouseEntry, RoomEntry, Vector, WallEntry
from .things import WALL_THICKNESS, things_of

_USUAL_NAMES: Final = {name.replace(" ", ""): name for name in NEEDS}
_IN_LINE: Final = 0.02
"""Metres. The files round their corners to the millimetre."""
_AJAR: Final = 0.5
"""A door that is open less than this is shut."""
_LOWEST_CEILING: Final = 2.2


class _Gap(NamedTuple):
    kind: Literal["doorway", "shut door", "window"]
    ends: tuple[Point2, Point2]
    bottom: float
    top: float


def house_of(entry: HouseEntry, sizes: Mapping[str, Vector]) -> House:
    finishes = Finishes(Dice("procthor", [_outline(room) for room in entry.rooms]))
    rooms = tuple(_room(room, finishes) for room in entry.rooms)
    check_extent(rooms)
    lines = {wall.id: _line(wall) for wall in entry.walls}
    gaps = list(_gaps(entry, lines))
    # Each side of a wall is listed apart, and either may say that it is left out.
    left_out = {frozenset(lines[wall.id]) for wall in entry.walls if wall.empty}
    built = {frozenset(line): line for line in lines.values() if line[0] != line[1]}
    walls = tuple(_wall(*line, gaps) for ends, line in built.items() if ends not in left_out)
    ceiling = max([_LOWEST_CEILING, *(corner.y for wall in entry.walls for corner in wall.polygon)])
    things = things_of(entry.objects or [], rooms, sizes)
    return House(storey=round(ceiling, 2), rooms=rooms, walls=walls, things=things)


def _outline(room: RoomEntry) -> list[Point2]:
    corners = list(dict.fromkeys(corner.on_plan for corner in room.floor_polygon))
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    anticlockwise = sum(ax * by - ay * bx for (ax, ay), (bx, by) in sides) > 0
    return corners if anticlockwise else corners[::-1]


def _room(room: RoomEntry, finishes: Finishes) -> Room:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", room.room_type).lower().split()
    name = _USUAL_NAMES.get("".join(words), " ".join(words) or "room")
    flooring, floor_colour, wall_colour = finishes.of(name)
    return Room(
        name=name,
        floor=0,
        outline=tuple(_outline(room)),
        flooring=flooring,
        floor_colour=floor_colour,
        wall_colour=wall_colour,
    )


def _line(wall: WallEntry) -> tuple[Point2, Point2]:
    start, end = sorted(wall.polygon, key=lambda corner: round(corner.y, 2))[:2]
    return start.on_plan, end.on_plan


def _gaps(entry: HouseEntry, lines: Mapping[str, tuple[Point2, Point2]]) -> Iterator[_Gap]:
    def place(hole: Hole) -> tuple[tuple[Point2, Point2], float, float]:
        if hole.wall0 not in lines:
            raise UsageError(f"a door or window is in {hole.wall0!r}, which is not among its walls")
        (ax, ay), (bx, by) = line = lines[hole.wall0]
        shares = (corner.x / (math.dist(*line) or 1) for corner in hole.hole_polygon)
        one, other = ((ax + (bx - ax) * share, ay + (by - ay) * share) for share in shares)
        bottom, top = sorted(round(corner.y, 3) for corner in hole.hole_polygon)
        return (one, other), bottom, top

    for door in entry.doors or ():
        yield _Gap("doorway" if door.openness >= _AJAR else "shut door", *place(door))
    for window in entry.windows or ():
        yield _Gap("window", *place(window))


def _wall(start: Point2, end: Point2, gaps: list[_Gap]) -> Wall:
    """With every gap that lies on it, whichever of the wall's sides named it."""
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    openings = []
    for kind, ends, bottom, top in gaps:
        offsets = [(x - start[0], y - start[1]) for x, y in ends]
        near, far = sorted(min(max(x * dx + y * dy, 0), length) for x, y in offsets)
        if far - near > _IN_LINE and all(abs(y * dx - x * dy) < _IN_LINE for x, y in offsets):
            along, width = round(near, 3), round(far - near, 3)
            openings.append(Opening(kind=kind, along=along, width=width, bottom=bottom, top=top))
    openings.sort(key=lambda opening: opening.along)
    return Wall(start=start, end=end, floor=0, thickness=WALL_THICKNESS, openings=tuple(openings))
