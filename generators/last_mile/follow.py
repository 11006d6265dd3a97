"""A robot's walk, and the camera that trails it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from ...core.camera import Camera
from ...core.navigation import Cover
from ...core.projection import Floats
from ...core.terrain import Terrain
from .. import ways
from .robot import BODY, Pose

EYE: Final = 1.6
"""Metres from the ground up to the camera."""
_STEP: Final = 0.04
_TURN_AS_WAY: Final = 1.1
"""Metres of walking that take as long as a turn of one radian."""
_AIM: Final = 0.75
"""The height on the robot that the camera points at, in metres."""
_SETTLING: Final = 1.5
"""Metres of the walk over which the camera comes to its own distance."""
_SMOOTHING: Final = 0.25
_CLOSEST: Final = 0.8
_CLOSING: Final = 0.5
"""Metres behind the robot, and those by which the camera may gain on it in each that it walks."""


@dataclass(frozen=True)
class Style:
    span: float = 92
    """Degrees across the picture."""
    behind: float = 1.45
    sway: float = 0
    """Metres by which a hand-held camera wanders."""
    ease: float = 0.3
    """From 0 for an even pace, to 1 for one that starts and ends at rest."""


@dataclass(frozen=True)
class Moment:
    camera: Camera
    robot: Pose


def follow(
    terrain: Terrain,
    way: Floats,
    *,
    heading: float,
    eye: Floats,
    style: Style,
    frames: int,
    size: tuple[int, int],
) -> list[Moment]:
    """The camera keeps to where the robot has been, and closes up where a corner would hide it."""
    places, headings, walked = _walk(terrain, way, heading, frames, style.ease)
    trail = ways.resample(np.vstack([eye - (0, 0, EYE), terrain.on_ground(way)]), _STEP)
    lead = math.dist(eye[:2], way[0, :2])
    behind = lead + (style.behind - lead) * np.minimum(walked / _SETTLING, 1)
    eased = gaussian_filter1d(trail, _SMOOTHING / _STEP, axis=0, mode="nearest")
    eased -= (eased[0] - trail[0]) * np.exp(-ways.along(trail) / _SMOOTHING)[:, None]

    def eyes_at(gaps: Floats) -> Floats:
        along = (lead + walked - gaps) * ways.length(eased) / ways.length(trail)
        return ways.points_at(eased, along)

    allowed = np.full(frames, _CLOSEST)
    for gap in np.arange(_CLOSEST, behind.max() + 2 * _STEP, _STEP):
        allowed[_has_clear_view(terrain, eyes_at(np.full(frames, gap)), places)] = gap
    allowed = (allowed + _CLOSING * np.abs(walked[:, None] - walked)).min(axis=1)
    eyes = eyes_at(np.minimum(behind, np.maximum(allowed, lead - _CLOSING * walked)))
    eyes += (0, 0, EYE) + style.sway * np.sin(walked[:, None] * (3.1, 2.3, 5.3))
    return [
        Moment(aimed(at, place, style.span, size), Pose(tuple(place), facing))
        for at, place, facing in zip(eyes, places.tolist(), headings.tolist(), strict=True)
    ]


def aimed(eye: Floats, place: Floats, span: float, size: tuple[int, int]) -> Camera:
    east, north, up = np.add(place, (0, 0, _AIM)) - eye
    return Camera(
        lens="perspective",
        position=tuple(eye.tolist()),
        yaw=math.degrees(math.atan2(north, east)),
        pitch=math.degrees(math.atan2(up, math.hypot(east, north))),
        span=span,
        size=size,
    )


def _has_clear_view(terrain: Terrain, eyes: Floats, places: Floats) -> NDArray[np.bool_]:
    """Past no wall, to both sides of the robot."""
    sight = (places - eyes)[:, :2]
    aside = sight[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*sight.T), 1e-6)[:, None] * BODY.radius
    lines = np.linspace(eyes[:, :2], [places[:, :2] + aside, places[:, :2] - aside], 60)
    return np.asarray((terrain.cover_at(lines) != Cover.WALL).all(axis=(0, 1)))


def _walk(
    terrain: Terrain, way: Floats, heading: float, frames: int, ease: float
) -> tuple[Floats, Floats, Floats]:
    """Places, headings and metres walked. It first turns on the spot, and slows down in bends."""
    way = ways.resample(way, _STEP)
    facing = np.unwrap(np.append(heading, ways.headings(way, 0.25)), period=360)
    walked = np.append(0, ways.along(way))
    turns = np.abs(np.radians(np.diff(facing)))
    turns[0] /= 3
    effort = np.append(0, np.cumsum(np.diff(walked) + _TURN_AS_WAY * turns + 1e-9))
    time = np.linspace(0, 1, frames)
    done = effort[-1] * (time + ease * (time * time * (3 - 2 * time) - time))
    metres = np.interp(done, effort, walked)
    return terrain.on_ground(ways.points_at(way, metres)), np.interp(done, effort, facing), metres
