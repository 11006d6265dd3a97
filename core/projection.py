"""Between the world and a camera's pixels. The centre of the top left pixel is (0, 0)."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .camera import Camera

Floats = NDArray[np.floating[Any]]

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def axes_of(camera: Camera) -> Floats:
    """Rows: the picture's right, its down, and the way that the camera looks."""
    yaw, pitch = math.radians(camera.yaw), math.radians(camera.pitch)
    right = np.array([math.sin(yaw), -math.cos(yaw), 0.0])
    level = math.cos(pitch)
    ahead = np.array([level * math.cos(yaw), level * math.sin(yaw), math.sin(pitch)])
    return np.array([right, cross(ahead, right), ahead])


def cross(a: Floats, b: Floats) -> Floats:
    """Along the last axis. On a few vectors `np.cross` spends most of its time moving axes."""
    product: Floats = a[..., _NEXT] * b[..., _LAST] - a[..., _LAST] * b[..., _NEXT]
    return product


def focal_length(camera: Camera) -> float:
    """Pixels to a metre if orthographic, to a radian in a panorama, else to a unit of slope."""
    width = camera.size[0]
    if camera.lens == "orthographic":
        return width / camera.span
    angle = math.radians(camera.span)
    return width / angle if camera.lens == "panorama" else width / 2 / math.tan(angle / 2)


def project(camera: Camera, points: ArrayLike) -> tuple[Floats, Floats]:
    """Pixels (..., 2) of points (..., 3), and their depth in units of `rays`' directions."""
    local = (np.asarray(points, np.float64) - camera.position) @ axes_of(camera).T
    flat, depth = local[..., :2], local[..., 2]
    if camera.lens == "perspective":
        flat = flat / np.maximum(depth, 1e-9)[..., None]
    elif camera.lens == "panorama":
        x, y, z = np.moveaxis(local, -1, 0)
        flat = np.stack([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))], axis=-1)
        depth = np.linalg.norm(local, axis=-1)
    return flat * focal_length(camera) + _middle(camera), depth


def rays(camera: Camera, pixels: ArrayLike) -> tuple[Floats, Floats]:
    """Origins and directions (..., 3): a point seen at a pixel is origin + depth * direction."""
    flat = (np.asarray(pixels, np.float64) - _middle(camera)) / focal_length(camera)
    axes, position = axes_of(camera), np.array(camera.position)
    if camera.lens == "orthographic":
        origins = position + flat @ axes[:2]
        return origins, np.broadcast_to(axes[2], origins.shape)
    if camera.lens == "perspective":
        directions = flat @ axes[:2] + axes[2]
    else:
        across, down = flat[..., 0], flat[..., 1]
        local = [np.sin(across) * np.cos(down), np.sin(down), np.cos(across) * np.cos(down)]
        directions = np.stack(local, axis=-1) @ axes
    return np.broadcast_to(position, directions.shape), directions


def at_height(camera: Camera, pixels: ArrayLike, height: ArrayLike) -> Floats:
    """The points (..., 3) that those pixels show, if they are at that height."""
    origins, directions = rays(camera, pixels)
    with np.errstate(divide="ignore", invalid="ignore"):
        depth = (np.asarray(height, np.float64) - origins[..., 2]) / directions[..., 2]
        points: Floats = origins + depth[..., None] * directions
    return points


def _middle(camera: Camera) -> Floats:
    return (np.array(camera.size, np.float64) - 1) / 2
