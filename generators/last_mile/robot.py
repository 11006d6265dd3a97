"""The robot, traced ray by ray, so that it can be drawn through any lens."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import product
from typing import Any, Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.camera import Point3
from ...core.house import Rgb
from ...core.media import Pixels
from ...core.navigation import Body
from ...core.optics import OFF_PICTURE, Optics
from ...core.projection import Floats

BODY: Final = Body(radius=0.22, height=0.86)
_FINE: Final = 2
"""Rays along each side of a pixel."""
_LIGHT: Final = np.array([0.35, -0.25, 0.9], np.float32)
_SHADOW_REACH: Final = 0.32
_SHADOW_DEPTH: Final = 0.3
_CORNERS: Final = np.array(list(product((-1, 1), repeat=3)))
_SHADOW_BOX: Final = _CORNERS * (_SHADOW_REACH, _SHADOW_REACH, 0.1)
_DARK: Final = (32, 34, 42)


@dataclass(frozen=True)
class Pose:
    place: Point3
    heading: float


@dataclass(frozen=True)
class Look:
    body: Rgb = (25, 70, 235)
    head: Rgb = (110, 160, 255)
    chest: Rgb = (245, 245, 245)
    girth: float = 1
    stature: float = 1


LOOKS: Final = {
    "own": Look(),
    "orange": Look((255, 140, 10), (255, 205, 70), (40, 60, 90), girth=1.08, stature=0.96),
    "violet": Look((135, 40, 200), (215, 150, 245), (250, 230, 120), girth=0.88, stature=1.05),
    "teal": Look((0, 160, 165), (235, 240, 240), (250, 200, 60), girth=1.04),
    "charcoal": Look((52, 56, 68), (250, 200, 40), (230, 230, 235), girth=0.95, stature=1.02),
}


def draw_robot(rgb: Pixels, ranges: Floats, optics: Optics, pose: Pose, look: Look) -> None:
    """`ranges` are the distances of what the picture shows, which hides what is behind it."""
    cos, sin = math.cos(math.radians(pose.heading)), math.sin(math.radians(pose.heading))
    turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)
    middles, radii, colours = (np.array(one, np.float32) for one in zip(*_parts(look), strict=True))
    scale = np.array([look.girth, look.girth, look.stature], np.float32)
    middles, radii = middles * scale, radii * scale
    boxes = np.concatenate([middles[:, None] + radii[:, None] * _CORNERS, _SHADOW_BOX[None]])
    xs, ys, _ = optics.pixels(boxes @ turn.T + pose.place)
    left, top = max(int(xs.min()), 0), max(int(ys.min()), 0)
    right, bottom = min(int(xs.max()) + 2, rgb.shape[1]), min(int(ys.max()) + 2, rgb.shape[0])
    if (xs == OFF_PICTURE).any() or left >= right or top >= bottom:
        return
    window = np.s_[top:bottom, left:right]
    columns, rows = (
        (np.arange(low * _FINE, high * _FINE, dtype=np.float32) + 0.5) / _FINE - 0.5
        for low, high in ((left, right), (top, bottom))
    )
    *spans, shadow = (
        np.s_[
            slice(*rows.searchsorted([y.min(), y.max()])),
            slice(*columns.searchsorted([x.min(), x.max()])),
        ]
        for x, y in zip(xs, ys, strict=True)
    )
    rays = optics.rays(columns[None], rows[:, None]) @ turn
    eye = (optics.position - pose.place).astype(np.float32) @ turn
    nearest, picture = (
        cv2.resize(values[window], rays.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        for values in (ranges, rgb)
    )
    apart = np.linalg.norm(eye + rays[shadow] * nearest[shadow][..., None], axis=-1)
    light = 1 - _SHADOW_DEPTH * np.clip(4 * (1 - apart / _SHADOW_REACH), 0, 1)
    picture[shadow] = picture[shadow] * light[..., None]
    for span, middle, radius, colour in zip(spans, middles, radii, colours, strict=True):
        hit, normals = _trace(eye - middle, rays[span], radius, nearest[span])
        picture[span][hit] = np.outer(0.76 + 0.24 * (normals @ (_LIGHT @ turn)), colour)
    rgb[window] = cv2.resize(picture, (right - left, bottom - top), interpolation=cv2.INTER_AREA)


def _trace(
    eye: Floats, rays: Floats, radii: Floats, nearest: NDArray[Any]
) -> tuple[NDArray[np.bool_], Floats]:
    """Which rays first meet an ellipsoid at the origin, and its normals. Updates `nearest`."""
    inverse = 1 / (radii * radii)
    a, b = (rays * rays) @ inverse, rays @ (eye * inverse)
    room = b * b - a * ((eye * eye) @ inverse - 1)
    reach = (-b - np.sqrt(np.maximum(room, 0))) / a
    hit = (room > 0) & (reach > 0) & (reach < nearest)
    nearest[hit] = reach[hit]
    normals = (eye + rays[hit] * reach[hit, None]) * inverse
    return hit, normals / np.sqrt(np.einsum("ni,ni->n", normals, normals))[:, None]


def _parts(look: Look) -> list[tuple[Point3, Point3, Rgb]]:
    """Ellipsoids, as middle, radii and colour, with x ahead and y to its left."""
    parts: list[tuple[Point3, Point3, Rgb]] = [
        ((0, 0, 0.1), (0.2, 0.19, 0.1), look.body),
        ((0, 0, 0.37), (0.175, 0.18, 0.29), look.body),
        ((0.095, 0, 0.43), (0.1, 0.125, 0.17), look.chest),
        ((-0.14, 0, 0.43), (0.065, 0.11, 0.13), look.head),
        ((0, 0, 0.62), (0.09, 0.09, 0.05), _DARK),
        ((0, 0, 0.74), (0.135, 0.15, 0.12), look.head),
        ((0.065, 0, 0.76), (0.09, 0.125, 0.075), _DARK),
    ]
    for side in (-1, 1):
        parts += [
            ((0, 0.175 * side, 0.1), (0.1, 0.045, 0.1), _DARK),
            ((0.02, 0.185 * side, 0.42), (0.05, 0.04, 0.15), look.head),
            ((0.138, 0.048 * side, 0.775), (0.016, 0.022, 0.022), (150, 240, 255)),
        ]
    return parts
