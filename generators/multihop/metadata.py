"""A walk's house as text: its things and walls, and then its rooms, doorways and order."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ...core.camera import Point2
from ...scenes.relations.metadata import metadata_text
from .tours import Tour

_LEGEND: Final = (
    "Rooms are outlines on the floor. A doorway has a centre (x, y), a width, and the heading "
    "straight through it from its first room to its second. Only the objects of the rooms that "
    "the walk visits are listed."
)


@lru_cache(maxsize=8)
def tour_text(tour: Tour) -> str:
    doors = tour.ways[::2]
    numbers = {way: place // 2 + 1 for place, way in enumerate(tour.ways)}
    steps = (f"doorway {numbers[way]}, room {way.target + 1}" for way in tour.passed)
    lines = [
        metadata_text(tour.things, tour.shell),
        _LEGEND,
        *(
            f"room {number}: {room.name}, outline {' '.join(map(_pair, room.outline))}"
            for number, room in enumerate(tour.house.rooms, start=1)
        ),
        *(
            f"doorway {numbers[door]}: room {door.source + 1} to room {door.target + 1}, centre "
            f"{_pair(door.centre)}, width {door.width:.2f}, heading {round(door.ahead) % 360}"
            for door in doors
        ),
        f"walk: room {tour.rooms[0] + 1}, {', '.join(steps)}",
    ]
    return "\n".join(lines)


def _pair(place: Point2) -> str:
    return f"({place[0]:.2f}, {place[1]:.2f})"
