"""Floors, ceilings and roofs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

import numpy as np

from ....core.camera import Point2
from ....core.house import Room
from ...scene import CEILING, FLOOR
from ..kit import Kit
from ..paints import BRASS, LAMPLIGHT, Finish, Paint
from ..shapes import Shape

_CEILING: Final = Paint((244, 242, 238), Finish.PLASTER)
_ROOF: Final = Paint((150, 148, 146), Finish.STONE)
_SLAB: Final = 0.004
"""Metres from a ceiling to the floor above."""
_LAMP: Final = 0.2
_DOME: Final = ((0.0, 0.0), (0.55, 0.15), (0.88, 0.5), (1.0, 1.0))
_AXES: Final = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


def floor_kits(room: Room, storey: float, *, roofed: bool) -> Iterator[Kit]:
    strips = np.array(list(_strips(room.outline))).reshape(-1, 4, 3)
    if not len(strips):
        return
    up = Shape(strips, strips, np.broadcast_to([0.0, 0, 1], strips.shape))
    down = Shape(strips[:, ::-1], strips[:, ::-1], -up.normals)
    floor = Kit(FLOOR)
    paint = Paint(room.floor_colour, Finish[room.flooring.upper()])
    floor.place(up, (0, 0, room.floor * storey), _AXES, paint)
    yield floor
    if roofed or room.covered:
        ceiling, height = Kit(CEILING), (room.floor + room.storeys) * storey - _SLAB
        ceiling.place(up, (0, 0, height + _SLAB / 4), _AXES, _ROOF)
        if roofed:
            ceiling.place(down, (0, 0, height), _AXES, _CEILING)
            widest = max(strips, key=lambda strip: float(np.ptp(strip[:, :2], axis=0).min()))
            _lamp(ceiling, widest[:, 0].mean(), widest[:, 1].mean(), height)
        yield ceiling


def _lamp(kit: Kit, x: float, y: float, height: float) -> None:
    for reach, z, paint in ((_LAMP, (0.1, 0.025), LAMPLIGHT), (_LAMP + 0.025, (0.035, 0.0), BRASS)):
        across, along = (x - reach, x + reach), (y - reach, y + reach)
        kit.turned(across, along, (height - z[0], height - z[1]), paint, _DOME)


def _strips(outline: tuple[Point2, ...]) -> Iterator[list[tuple[float, float, float]]]:
    """Any simple polygon, as trapezoids whose parallel sides run east."""
    edges = list(pairwise((*outline, outline[0])))
    for south, north in pairwise(sorted({y for _, y in outline})):
        middle = (south + north) / 2
        sides = [
            [ax + (y - ay) * (bx - ax) / (by - ay) for y in (south, north)]
            for (ax, ay), (bx, by) in edges
            if (ay > middle) != (by > middle)
        ]
        sides.sort(key=sum)
        for west, east in zip(sides[::2], sides[1::2], strict=True):
            yield [
                (west[0], south, 0),
                (east[0], south, 0),
                (east[1], north, 0),
                (west[1], north, 0),
            ]
