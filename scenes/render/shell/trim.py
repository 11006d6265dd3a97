"""How a room's walls are decorated. Their details also serve as landmarks."""

from __future__ import annotations

from typing import Final

from ....core.dice import Dice
from ....core.house import Room
from ..kit import Span
from ..paints import WHITE, Finish, Paint
from .openings import Face

_OUTSIDE: Final = Paint((204, 194, 180), Finish.BRICK)
_GLOSS: Final = WHITE.lighter(0.4)
_PAPERED: Final = {
    "bedroom": Finish.SPRIGS,
    "hall": Finish.SPRIGS,
    "landing": Finish.SPRIGS,
    "dining room": Finish.STRIPES,
    "study": Finish.STRIPES,
}
_TILED: Final = ("bathroom", "laundry", "kitchen")
_PANELLED: Final = ("living room", "dining room")
_SKIRTING: Final = 0.09
_SOCKET: Final = 0.3
_DADO: Final = 0.8
_TILING: Final = 1.28
"""Metres above the floor."""
_PANEL: Final = 0.6
_CORNICE: Final = 0.07


def paint_of(room: Room | None) -> Paint:
    if room is None:
        return _OUTSIDE
    return Paint(room.wall_colour, _PAPERED.get(room.name, Finish.PLASTER))


def foot(face: Face, x: Span, height: float, room: Room, *, bare: bool) -> None:
    """Tiles, or else skirting. A `bare` wall has no door or window."""
    y = face.surface
    if room.name in _TILED:
        tiles = Paint(room.wall_colour, Finish.TILES).lighter(0.45)
        face.on_front(x, y + 0.001, (0, min(_TILING, height)), tiles)
        return
    face.box(x, (y, y + 0.012), (0, min(_SKIRTING, height)), _GLOSS)
    if height <= _DADO:
        return
    if room.name in _PANELLED:
        _panels(face, x, Paint(room.wall_colour).darker(0.1))
    elif bare and x[1] - x[0] > 1:
        at = Dice(face.corner, x).uniform(x[0] + 0.2, x[1] - 0.35)
        face.box((at, at + 0.15), (y, y + 0.008), (_SOCKET, _SOCKET + 0.08), _GLOSS)
        for left in (at + 0.02, at + 0.09):
            hole = (left, left + 0.04), y + 0.009, (_SOCKET + 0.02, _SOCKET + 0.06)
            face.on_front(*hole, WHITE.darker(0.4), oval=True)


def cornice(face: Face, x: Span, height: float) -> None:
    y = face.surface
    face.box(x, (y, y + 0.02), (height - _CORNICE, height - 0.001), _GLOSS)


def _panels(face: Face, x: Span, paint: Paint) -> None:
    y, count = face.surface, round((x[1] - x[0]) / _PANEL)
    face.on_front(x, y + 0.001, (0, _DADO), paint)
    face.box(x, (y, y + 0.01), (_DADO - 0.04, _DADO), _GLOSS)
    for index in range(count):
        left, right = (x[0] + (x[1] - x[0]) * end / count for end in (index, index + 1))
        for rim, out, tone in (
            (0.06, 0.002, paint.darker(0.16)),
            (0.078, 0.003, paint.lighter(0.12)),
        ):
            face.on_front(
                (left + rim, right - rim), y + out, (_SKIRTING + rim, _DADO - 0.04 - rim), tone
            )
