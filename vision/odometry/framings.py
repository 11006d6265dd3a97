"""Cameras worth trying, for a first frame and for one that has moved more than was expected."""

from __future__ import annotations

import math
from itertools import product
from typing import Final

import numpy as np

from ...core.optics import Optics
from ..raster import Array
from .canvas import Canvas
from .symbols import World

_TILTS: Final = (-0.14, -0.07, 0, 0.07, 0.14)
_DESCENTS: Final = np.arange(0.04, 0.5, 0.04)
_SLOPES: Final = (0.35, 0.6, 0.85)
_SLIGHT: Final = (-0.025, 0, 0.025)
_STEADY: Final = np.array([0, 0, 0, 0, 0, 0.02, 0.02, 0.02, 2, 2, 0.02])


def of_picture(world: World, canvas: Canvas) -> Array:
    """The input picture or its panorama, fitted to the frame or to what its bars leave."""
    panorama = Optics.of(world.camera)
    cameras = []
    for (left, top, right, bottom), whole in product(
        {canvas.inside, (0, 0, *canvas.size)}, (world.camera.size, world.size)
    ):
        across, down = (right - left) / whole[0], (bottom - top) / whole[1]
        scales = ((across, down), (across, across), (down, down))
        for (x, y), zoom, dx, dy in product(
            scales, (1, 1.08, 1.17, 1.3, 1.5), (0, -0.03, 0.03), (0, -0.04, 0.04)
        ):
            middle_x = (left + right - 1) / 2 + dx * (right - left)
            middle_y = (top + bottom - 1) / 2 + dy * (bottom - top)
            scaled = panorama.framed(x * zoom, y * zoom)
            cameras.append(scaled._replace(middle_x=middle_x, middle_y=middle_y))
    return np.array(cameras)


def over_shoulder(world: World, canvas: Canvas, span: float) -> Optics:
    """A pinhole in the panorama's place that looks at the agent, `span` degrees wide."""
    east, north, up = np.add(world.start, (0, 0, world.body.height)) - world.camera.position
    aim = math.atan2(north, east), math.atan2(up, math.hypot(east, north)), 0.0
    zoom = math.log(canvas.inside.size[0] / 2 / math.tan(math.radians(span) / 2))
    return Optics(*world.camera.position, *aim, zoom, 0.0, *canvas.inside.centre, 1.0)


def going_on(camera: Array, change: Array) -> Array:
    """At the last frame's pace or near it."""
    # A slight change of lens is the fit's noise, and would grow if it were carried on.
    change = np.where(np.abs(change) > _STEADY, change, 0)
    cameras = np.array([camera + pace * change for pace in (1, 0, 0.5, 1.5, 2)]).repeat(5, axis=0)
    cameras[:, 3] += np.tile([0, -0.06, 0.06, -0.13, 0.13], 5)
    return cameras


def jolted(camera: Array) -> Array:
    """Turned or moved on, by as much as a fast clip does in a frame."""
    yaw, steps = camera[3], []
    moves = [(0.0, 0.0), *product((0.2, 0.45), (-0.15, 0.15))]
    for turn, tilt, (ahead, aside) in product(np.linspace(-0.42, 0.42, 13), _TILTS, moves):
        east = ahead * math.cos(yaw) - aside * math.sin(yaw)
        north = ahead * math.sin(yaw) + aside * math.cos(yaw)
        steps.append((east, north, 0, turn, tilt, 0, 0, 0, 0, 0, 0))
    return np.vstack([camera + np.array(steps), narrowed(camera)])


def downstairs(camera: Array) -> Array:
    """Ahead and down, in steps well under a tread, since one tread fits as well as the next."""
    ahead, slope, turn, tilt = np.array(list(product(_DESCENTS, _SLOPES, _SLIGHT, _SLIGHT))).T
    cameras = np.tile(camera, (len(ahead), 1))
    cameras[:, :2] += ahead[:, None] * (math.cos(camera[3]), math.sin(camera[3]))
    cameras[:, 2] -= ahead * slope
    cameras[:, 3:5] += np.column_stack([turn, tilt])
    return cameras


def narrowed(camera: Array) -> Array:
    """Zoomed where it stands, with the lens flattened by as much or not at all."""
    zooms = (-0.12, 0.08, 0.16, 0.24, 0.34)
    steps = [
        (0, 0, 0, turn, tilt, 0, zoom, 0, 0, 0, flatter * zoom)
        for turn, tilt, zoom, flatter in product((-0.05, 0, 0.05), _TILTS, zooms, (0, 0.6, 1.2))
    ]
    cameras = camera + np.array(steps)
    cameras[:, -1] = cameras[:, -1].clip(0, 1)
    return np.asarray(cameras)
