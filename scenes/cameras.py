"""Cameras that frame a scene. A margin is the empty share of the picture on each of its sides."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from ..core.camera import Camera, Point3
from ..core.errors import UsageError
from ..core.navigation import Cover
from ..core.projection import Floats, axes_of
from .render.kit import frame_of
from .scene import Scene

CUT: Final = 0.9
"""Metres: the usual height of a cutaway's walls."""

_PITCH: Final = -56.0
_WORTH_TURNING: Final = 1.12
"""How much larger a view from the side must make a house, to be chosen."""
_DISTANCE: Final = 2.0
"""From a dollhouse to its camera, in the house's diagonals. So far off, perspective is mild."""
_HEADROOM: Final = 5.0
_TRIM: Final = 0.06
"""Metres that a wall or its window sills may reach beyond its cells."""


def map_camera(scene: Scene, size: tuple[int, int], margin: float) -> Camera:
    """Straight down, with north up."""
    points = _hull(scene)
    low, high = points.min(axis=0), points.max(axis=0)
    per_pixel = ((high - low)[:2] / _room(size, margin)).max()
    x, y, _ = (low + high) / 2
    position, span = (x, y, high[2] + _HEADROOM), per_pixel * size[0]
    return Camera(lens="orthographic", position=position, yaw=90, pitch=-90, span=span, size=size)


def dollhouse_camera(
    scene: Scene,
    size: tuple[int, int],
    margin: float,
    *,
    yaw: float | None = None,
    pitch: float = _PITCH,
) -> Camera:
    """Fits a cutaway at `CUT`. With no yaw, it looks north unless a turned view is much larger."""
    if not -90 <= pitch < 0:
        raise UsageError(f"a dollhouse's camera looks down, at a pitch below 0, not {pitch:g}")
    points, room = _hull(scene), _room(size, margin)
    if yaw is not None:
        return _fitted(points, size, room, yaw, pitch)
    # From its higher end, a house's upper floors would hide the lower ones.
    east, _, up = (points - points.mean(axis=0)).T
    turned = _fitted(points, size, room, 0 if (east * up).sum() >= 0 else 180, pitch)
    straight = _fitted(points, size, room, 90, pitch)
    return turned if turned.span * _WORTH_TURNING < straight.span else straight


def panorama_camera(position: Point3, yaw: float, size: tuple[int, int]) -> Camera:
    """All the way round, with `yaw` in the middle. A size of 2:1 reaches both poles."""
    return Camera(lens="panorama", position=position, yaw=yaw, pitch=0, span=360, size=size)


def _room(size: tuple[int, int], margin: float) -> Floats:
    if not 0 <= margin < 0.5:
        raise UsageError(f"a margin is a share of the picture from 0 to under 0.5, not {margin:g}")
    return np.array([side * (1 - 2 * margin) for side in size])


def _fitted(
    points: Floats, size: tuple[int, int], room: Floats, yaw: float, pitch: float
) -> Camera:
    aimed = Camera(lens="perspective", position=(0, 0, 0), yaw=yaw, pitch=pitch, span=1, size=size)
    axes = axes_of(aimed)
    low, high = points.min(axis=0), points.max(axis=0)
    local = np.einsum("nj,ij->in", points, axes)
    eye = axes @ ((low + high) / 2) - (0, 0, _DISTANCE * math.dist(low, high))
    depths = local[2] - eye[2]
    for _ in range(6):
        slopes = (local[:2] - eye[:2, None]) / depths
        eye[:2] += (slopes.min(axis=1) + slopes.max(axis=1)) / 2 * depths.mean()
    reach = (abs((local[:2] - eye[:2, None]) / depths).max(axis=1) / room).max() * size[0]
    position, span = tuple((eye @ axes).tolist()), math.degrees(2 * math.atan(reach))
    return aimed.model_copy(update={"position": position, "span": span})


def _hull(scene: Scene) -> Floats:
    """Points that enclose a cutaway: the rim of each level, from the ground up, and tall things."""
    terrain = scene.terrain
    inside = terrain.cover != Cover.OUTSIDE
    if not inside.any():
        raise UsageError("the scene has no floor to look at")
    levels = np.pad(np.where(inside, terrain.heights, -np.inf), 1, constant_values=-np.inf)
    around = [levels[:-2, 1:-1], levels[2:, 1:-1], levels[1:-1, :-2], levels[1:-1, 2:]]
    rows, columns = np.nonzero(np.minimum.reduce(around) < levels[1:-1, 1:-1])
    rim = terrain.to_world(np.stack([columns, rows], axis=1))
    rim[:, 2] += CUT
    feet = rim * (1, 1, 0) + (0, 0, terrain.heights[inside].min())
    reach = terrain.cell / 2 + _TRIM
    square = np.array([(-1, -1, 0), (-1, 1, 0), (1, -1, 0), (1, 1, 0)])
    points = [(np.vstack([rim, feet])[:, None] + square * reach).reshape(-1, 3)]
    for thing in scene.things:
        if thing.rests_on != "wall" and not scene.rooms[thing.room].covered:
            top = square / 2 + (0, 0, 1)
            points.append(top @ frame_of(thing.front, thing.size) + thing.base)
    return np.vstack(points)
