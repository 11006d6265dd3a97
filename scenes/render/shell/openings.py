"""Door frames, shut doors and windows. None stands out more than 5 cm from its wall."""

from __future__ import annotations

from typing import Final

from ....core.camera import Point3
from ....core.dice import Dice
from ....core.house import Opening, Room
from ...scene import WALL
from ..kit import Kit, Span
from ..paints import ACCENTS, BRASS, WHITE, Finish, Paint

_TRIM: Final = 0.065
"""Metres across a frame."""
_DOOR: Final = Paint((158, 116, 78), Finish.WOOD)
_SKY: Final = Paint((208, 225, 238), Finish.GLOW)
_TREES: Final = Paint((150, 170, 146), Finish.GLOW)
_SKY_BANDS: Final = 12
_CURTAIN: Final = 0.24
_CURTAINED: Final = ("living room", "bedroom", "dining room", "study")
_WIDEST_LEAF: Final = 1.25
_WIDEST_PANE: Final = 0.6
_MOST_PANES: Final = 12
_MOST_TREES: Final = 40
_WIDEST_FRAME: Final = 2.2
"""A wider doorway is an open side of a room."""


class Face(Kit):
    """One side of a wall, in metres. `way` is 1 if its x runs along the wall, and -1 if against."""

    def __init__(self, corner: Point3, front: float, surface: float, way: int) -> None:
        super().__init__(WALL, corner, front)
        self.surface, self._way = surface, way

    def span(self, along: Span) -> Span:
        return along if self._way > 0 else (-along[1], -along[0])


def dress(face: Face, opening: Opening, room: Room | None, height: float, *, is_cut: bool) -> None:
    """`height` is the wall's. Nothing rises above it."""
    x = face.span((opening.along, opening.along + opening.width))
    if opening.kind == "window":
        if not is_cut:
            _window(face, x, (opening.bottom, min(opening.top, height - _TRIM)), room, height)
    elif opening.bottom < height:
        z = (opening.bottom, min(opening.top, height - 0.001))
        if opening.kind == "shut door":
            _door(face, x, z, opening.top - opening.bottom)
        if opening.width <= _WIDEST_FRAME and (is_cut or opening.top + _TRIM < height):
            _frame(face, x, z, lintel=not is_cut)


def mark_cut(face: Face, opening: Opening, height: float) -> None:
    """As on a plan, a window or a shut door is a line in the wall's dark top."""
    if opening.kind != "doorway":
        paint = _SKY.darker(0.12) if opening.kind == "window" else _DOOR.of(Finish.GLOW)
        x, half = (opening.along, opening.along + opening.width), face.surface * 0.3
        face.on_top(x, (-half, half), height + 0.001, paint)


def _frame(face: Face, x: Span, z: Span, *, lintel: bool) -> None:
    y, lip = (0.0, face.surface + 0.016), 0.002
    face.box((x[0] - _TRIM, x[0] + lip), y, z, WHITE)
    face.box((x[1] - lip, x[1] + _TRIM), y, z, WHITE)
    if lintel:
        face.box((x[0] - _TRIM, x[1] + _TRIM), y, (z[1] - lip, z[1] + _TRIM), WHITE)


def _door(face: Face, x: Span, z: Span, full_height: float) -> None:
    y, leaves = face.surface + 0.013, 2 if x[1] - x[0] > _WIDEST_LEAF else 1
    face.on_front(x, y - 0.0005, z, _DOOR.darker(0.6))
    width = (x[1] - x[0]) / leaves
    for leaf in range(leaves):
        left = x[0] + leaf * width
        face.on_front((left + 0.008, left + width - 0.008), y, (z[0] + 0.01, z[1] - 0.006), _DOOR)
        for low, high in ((0.09, 0.4), (0.5, 0.93)):
            bottom, top = z[0] + low * full_height, min(z[0] + high * full_height, z[1] - 0.01)
            for a, b in ((0.15, 0.45), (0.55, 0.85)) if top - bottom > 0.05 else ():
                a, b = left + a * width, left + b * width
                face.on_front((a, b), y + 0.001, (bottom, top), _DOOR.darker(0.28))
                panel = (a + 0.018, b - 0.018), y + 0.002, (bottom + 0.018, top - 0.018)
                face.on_front(*panel, _DOOR.lighter(0.06))
        handle = z[0] + 0.47 * full_height
        if handle + 0.08 < z[1]:
            at, way = (left + 0.07, 1) if leaf else (left + width - 0.07, -1)
            face.box((at - 0.02, at + 0.02), (y, y + 0.008), (handle - 0.1, handle + 0.06), BRASS)
            face.box((at, at + 0.12 * way), (y, y + 0.04), (handle, handle + 0.02), BRASS)


def _window(face: Face, x: Span, z: Span, room: Room | None, height: float) -> None:
    y, (left, right), (bottom, top) = face.surface, x, z
    if top <= bottom:
        return
    dice = Dice(face.corner, x)
    if room is None:
        face.on_front(x, y + 0.002, z, Paint((150, 170, 184)))
    else:
        _outlook(face, x, z, dice)
    _frame(face, x, z, lintel=True)
    sill = (left - _TRIM - 0.02, right + _TRIM + 0.02)
    face.box(sill, (y, y + 0.025), (bottom - 0.04, bottom), WHITE)
    panes = min(max(round((right - left) / _WIDEST_PANE), 2), _MOST_PANES)
    for pane in range(1, panes):
        at = left + (right - left) * pane / panes
        face.box((at - 0.02, at + 0.02), (y, y + 0.014), z, WHITE)
    bar = bottom + (top - bottom) * 0.68
    face.box(x, (y, y + 0.012), (bar - 0.013, bar + 0.013), WHITE)
    if room is not None and room.name in _CURTAINED and top + 0.2 < height:
        cloth = Paint(ACCENTS[sum(room.wall_colour) % len(ACCENTS)], Finish.CLOTH).lighter(0.25)
        _curtains(face, x, (max(bottom - 0.25, 0.02), top + 0.14), cloth)


def _outlook(face: Face, x: Span, z: Span, dice: Dice) -> None:
    """A hazy sky over trees, painted on the pane."""
    y, tall, wide = face.surface + 0.002, z[1] - z[0], x[1] - x[0]
    for band in range(_SKY_BANDS):
        rows = z[0] + tall * band / _SKY_BANDS, z[0] + tall * (band + 1) / _SKY_BANDS
        face.on_front(x, y, rows, _SKY.lighter(0.6 * (1 - band / _SKY_BANDS)))
    trees = min(round(wide * 9), _MOST_TREES)
    for tree in range(trees):
        size = min(0.14 + 0.2 * dice.uniform(0, 1), wide, tall / 2)
        left = x[0] + (wide - size) * dice.uniform(0, 1)
        low = z[0] + tall * 0.28 * (1 - tree / trees) * dice.uniform(0, 1)
        paint = _TREES.lighter(0.4 * (1 - tree / trees)).darker(0.1 * dice.uniform(0, 1))
        face.on_front(
            (left, left + size), y + 1e-4 * (tree + 1), (low, low + size), paint, oval=True
        )
    face.on_front(x, y + 1e-4 * (trees + 1), (z[0], z[0] + tall * 0.12), _TREES)


def _curtains(face: Face, x: Span, z: Span, cloth: Paint) -> None:
    y, fold = face.surface, _CURTAIN / 5
    for left in (x[0] - _CURTAIN * 0.6, x[1] - _CURTAIN * 0.4):
        for index in range(5):
            across = (left + index * fold - 0.004, left + (index + 1) * fold + 0.004)
            face.turned(across, (y + 0.008, y + 0.05), z, cloth.darker(0.08 * (index % 2)))
    reach = _CURTAIN * 0.7
    rail = (x[0] - reach, y + 0.028, z[1]), (x[1] + reach, y + 0.028, z[1])
    face.rod(*rail, 0.012, BRASS.darker(0.4))
