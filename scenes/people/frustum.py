"""Whether something that stands on the floor is certainly out of a camera's picture."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.camera import Camera
from ...core.projection import Floats, axes_of, focal_length


def is_outside(camera: Camera, places: ArrayLike, radius: float, top: float) -> NDArray[np.bool_]:
    """For upright cylinders at those places (n, 2), and a perspective."""
    outward = _sides(camera)
    level = np.asarray(places, float).reshape(-1, 1, 2) - camera.position[:2]
    nearest = (level * outward[:, :2]).sum(axis=-1) - radius * np.hypot(*outward[:, :2].T)
    rise = np.minimum(
        -camera.position[2] * outward[:, 2], (top - camera.position[2]) * outward[:, 2]
    )
    return np.asarray((nearest + rise > 0).any(axis=1))


@lru_cache(maxsize=256)
def _sides(camera: Camera) -> Floats:
    """The outward normals of the four planes through the picture's edges."""
    wide, tall = (side / 2 / focal_length(camera) for side in camera.size)
    local = np.array([(1, 0, -wide), (-1, 0, -wide), (0, 1, -tall), (0, -1, -tall)])
    return np.asarray(local @ axes_of(camera))
