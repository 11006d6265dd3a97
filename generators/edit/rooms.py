"""One room of a house on its own, which is far quicker to light than the whole."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ...core.house import House, Wall

_ON_OUTLINE: Final = 0.12
"""Metres."""
_STEP: Final = 0.1


def room_alone(house: House, number: int) -> House:
    """Its doors are shut. Where it has no wall, it ends in nothing."""
    room = house.rooms[number]
    outline = np.array(room.outline, np.float32)

    def bounds_it(wall: Wall) -> bool:
        count = max(3, round(float(np.hypot(*np.subtract(wall.end, wall.start))) / _STEP))
        along = np.linspace(wall.start, wall.end, count + 2)[1:-1].tolist()
        near = sum(abs(cv2.pointPolygonTest(outline, at, True)) < _ON_OUTLINE for at in along)
        return wall.floor == room.floor and near >= 3

    def shut(wall: Wall) -> Wall:
        openings = tuple(
            one.model_copy(update={"kind": "shut door"}) if one.kind == "doorway" else one
            for one in wall.openings
        )
        return wall.model_copy(update={"openings": openings})

    return House(
        storey=house.storey,
        rooms=(room,),
        walls=tuple(map(shut, filter(bounds_it, house.walls))),
        things=tuple(t.model_copy(update={"room": 0}) for t in house.things if t.room == number),
    )
