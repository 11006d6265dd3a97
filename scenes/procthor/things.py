"""A ProcTHOR house's objects as things."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

import cv2
import numpy as np

from ...core.camera import Point2, Point3
from ...core.dice import Dice
from ...core.house import Room, Thing
from ..catalogue import KINDS
from .kinds import counter_of, name_of
from .schema import ObjectEntry, Vector

WALL_THICKNESS: Final = 0.1
"""Theirs have none, so what stands against one is moved out by half of this."""
_ARM: Final = 0.61
"""The depth of each arm of a bent counter."""
_ON_TOP: Final = 0.15
"""A child whose underside is further below its parent's top is on a shelf, or inside it."""
_TOPS: Final = {
    top for kind in KINDS.values() if isinstance(kind.rests_on, tuple) for top in kind.rests_on
}
_THINNEST: Final = 0.01


@dataclass(frozen=True)
class _Block:
    centre: Point2
    size: Point3
    front: float

    def offset(self, right: float, ahead: float) -> Point2:
        cos, sin = math.cos(math.radians(self.front)), math.sin(math.radians(self.front))
        return self.centre[0] + right * sin + ahead * cos, self.centre[
            1
        ] - right * cos + ahead * sin

    def reach(self, heading: float) -> float:
        """From its centre to its farthest corner, in that direction."""
        turn = math.radians(heading - self.front)
        return (abs(math.sin(turn)) * self.size[0] + abs(math.cos(turn)) * self.size[1]) / 2

    def nearest(self, place: Point2) -> Point2:
        """The nearest place on its top that is not at the very rim."""
        cos, sin = math.cos(math.radians(self.front)), math.sin(math.radians(self.front))
        x, y = place[0] - self.centre[0], place[1] - self.centre[1]
        right, ahead = (0.4 * side for side in self.size[:2])
        return self.offset(
            min(max(x * sin - y * cos, -right), right), min(max(x * cos + y * sin, -ahead), ahead)
        )


def things_of(
    objects: Sequence[ObjectEntry], rooms: Sequence[Room], sizes: Mapping[str, Vector]
) -> tuple[Thing, ...]:
    things: list[Thing] = []

    def add(
        entry: ObjectEntry, block: _Block, room: int, z: float, on: int | Literal["floor", "wall"]
    ) -> int:
        name = name_of(entry.asset_id) or ""
        (x, y), (width, depth, height) = block.centre, (max(s, _THINNEST) for s in block.size)
        thing = Thing(
            id=len(things) + 1,
            name=name,
            colour=Dice("colour", entry.asset_id).choice(KINDS[name].colours),
            room=room,
            base=(round(x, 3), round(y, 3), round(z, 3)),
            size=(round(width, 3), round(depth, 3), round(height, 3)),
            front=round(block.front, 1) % 360,
            rests_on=on,
        )
        things.append(thing)
        return thing.id

    for entry in objects:
        if (given := _block(entry, sizes)) is None:
            continue
        name, room = name_of(entry.asset_id), _room_at(given.centre, rooms)
        hung = name in ("picture", "television") and entry.position.y > given.size[2] / 2 + _ON_TOP
        if not hung and entry.asset_id not in sizes:
            # What stands on the floor has its centre at half its height.
            given = replace(given, size=(*given.size[:2], 2 * entry.position.y))
        block = _clear_of_walls(given, rooms[room])
        z = entry.position.y - block.size[2] / 2 if hung else 0
        parts = [
            (part, add(entry, part, room, z, "wall" if hung else "floor"))
            for part in _arms(entry, block)
        ]
        for child in entry.children or () if name in _TOPS else ():
            small = _block(child, sizes)
            if small is None or child.position.y - small.size[2] / 2 < block.size[2] - _ON_TOP:
                continue
            x, y = (
                s + b - g for s, b, g in zip(small.centre, block.centre, given.centre, strict=True)
            )
            part, support = min(parts, key=lambda pair: math.dist(pair[0].nearest((x, y)), (x, y)))
            add(child, replace(small, centre=part.nearest((x, y))), room, block.size[2], support)
    return tuple(things)


def _block(entry: ObjectEntry, sizes: Mapping[str, Vector]) -> _Block | None:
    if (name := name_of(entry.asset_id)) is None:
        return None
    box, counter = sizes.get(entry.asset_id), counter_of(entry.asset_id)
    size = (box.x, box.z, box.y) if box else counter[1] if counter else KINDS[name].size
    return _Block(entry.position.on_plan, size, 90 - entry.rotation.y)


def _room_at(place: Point2, rooms: Sequence[Room]) -> int:
    depths = [cv2.pointPolygonTest(np.array(r.outline, np.float32), place, True) for r in rooms]
    return depths.index(max(depths))


def _clear_of_walls(block: _Block, room: Room) -> _Block:
    for (ax, ay), (bx, by) in zip(room.outline, room.outline[1:] + room.outline[:1], strict=True):
        turn = math.atan2(by - ay, bx - ax)
        cos, sin, heading = math.cos(turn), math.sin(turn), math.degrees(turn)
        x, y = block.centre[0] - ax, block.centre[1] - ay
        along, out = x * cos + y * sin, y * cos - x * sin
        short = block.reach(heading + 90) + WALL_THICKNESS / 2 - out
        overlap = min(along, math.dist((ax, ay), (bx, by)) - along) + block.reach(heading)
        # Beside a wall's end, the wall that meets it there is the shorter way out.
        if out > -WALL_THICKNESS and 0 < short < overlap:
            block = replace(block, centre=(x + ax - sin * short, y + ay + cos * short))
    return block


def _arms(entry: ObjectEntry, block: _Block) -> list[_Block]:
    """A bent counter as straight ones, since its box would fill the floor between them."""
    shape, _ = counter_of(entry.asset_id) or ("I", None)
    width, depth, height = block.size
    if shape not in ("L", "C") or depth <= _ARM:
        return [block]
    arms = [_Block(block.offset(0, (_ARM - depth) / 2), (width, _ARM, height), block.front)]
    for side in (1, -1) if shape == "C" else (1,):
        centre = block.offset(side * (width - _ARM) / 2, _ARM / 2)
        arms.append(_Block(centre, (depth - _ARM, _ARM, height), block.front + side * 90))
    return arms
