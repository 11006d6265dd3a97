"""How much of a thing a camera sees, from boxes alone.

A box hides more than the chair inside it does. So two shares are found: what whole boxes hide, and
what walls and the solid parts of furniture hide. The truth lies between them, and a label is given
only if both agree with it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeVar

import cv2
import numpy as np

from ...core.camera import Camera
from ...core.house import Thing
from ...core.projection import Floats, project, rays
from .boxes import Box, Solid, corners, first_hits
from .support import load_of

Occlusion = Literal["clear", "occluded", "not visible"]
_S = TypeVar("_S", bound=Solid)

CLEAR: Final = 0.005
OCCLUDED: Final = 0.1
"""Shares of a thing's outline: the most that is hidden of a clear one, and the least otherwise."""
_PLAINLY_OCCLUDED: Final = (0.25, 0.75)
"""Of its box. The thing does not fill the box, so its own share may differ by much."""
_SOLID: Final[dict[str, tuple[float, float]]] = {
    **dict.fromkeys(("wardrobe", "fridge", "washing machine", "microwave"), (0.1, 0.97)),
    **dict.fromkeys(("counter", "dresser", "bookshelf", "bathtub"), (0.15, 0.95)),
    **dict.fromkeys(("sideboard", "nightstand", "tv stand"), (0.3, 0.95)),
    **dict.fromkeys(("stove", "sink"), (0.12, 0.8)),
    **dict.fromkeys(("sofa", "armchair", "bed"), (0.2, 0.5)),
}
"""Between these shares of its height, nothing shows through a kind."""
_SOLID_WIDTH: Final = 0.88
_RAYS: Final = 20
"""Across and down the thing's outline."""
_NEAREST: Final = 0.05
"""Metres in front of the lens."""


@dataclass(frozen=True)
class Sighting:
    framed: float
    """The share of its outline that lies in the picture."""
    least: float
    most: float
    """Bounds on the share that is hidden, of what lies in the picture."""
    blockers: frozenset[int] = frozenset()
    """The things that stand in front of some of it."""

    @property
    def occlusion(self) -> Occlusion | None:
        """None too for a thing that the picture's edge cuts."""
        if self.framed == 0 or self.least == 1:
            return "not visible"
        if self.framed < 1:
            return None
        if self.most <= CLEAR:
            return "clear"
        low, high = _PLAINLY_OCCLUDED
        return "occluded" if low <= self.least and self.most <= high else None


def sighting(
    things: Sequence[Thing], shell: Sequence[Solid], camera: Camera, thing: Thing
) -> Sighting:
    """Through a perspective lens. What rests on the thing does not count as hiding it."""
    outline, depths = project(camera, corners(thing))
    if depths.max() < _NEAREST:
        return Sighting(0, 0, 0)
    size = np.array(camera.size) - 1.0
    if depths.min() < _NEAREST:
        pixels, framed = _grid(np.zeros(2), size), 0.5
    else:
        low, high = np.maximum(outline.min(0), 0), np.minimum(outline.max(0), size)
        if (low >= high).any():
            return Sighting(0, 0, 0)
        pixels, framed = (
            np.vstack([_grid(low, high), _rim(outline, size)]),
            framed_share(outline, camera),
        )
    directions = rays(camera, pixels)[1]
    own = first_hits([thing], camera.position, directions)[0]
    directions, own = directions[np.isfinite(own)], own[np.isfinite(own)] - 1e-6
    if not len(own):
        return Sighting(min(framed, 0.5), 0, 1)
    load = load_of(things, thing.id)
    others = [other for other in _between(things, camera, thing) if other.id not in load]
    walled = (first_hits(_between(shell, camera, thing), camera.position, directions) < own).any(
        axis=0
    )
    boxed = first_hits(others, camera.position, directions) < own
    blockers = [other for other, hides in zip(others, boxed.any(axis=1), strict=True) if hides]
    cores = [_core(other) for other in blockers if other.name in _SOLID]
    cored = (first_hits(cores, camera.position, directions) < own).any(axis=0)
    least, most = float((walled | cored).mean()), float((walled | boxed.any(axis=0)).mean())
    return Sighting(framed, least, most, frozenset(other.id for other in blockers))


def framed_share(outline: Floats, camera: Camera) -> float:
    """Of the hull of some pixels (n, 2)."""
    width, height = camera.size[0] - 1, camera.size[1] - 1
    if (outline >= 0).all() and (outline <= (width, height)).all():
        return 1.0
    hull = cv2.convexHull(outline.astype(np.float32))
    frame = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    inside, _ = cv2.intersectConvexConvex(hull, frame)
    return min(float(inside) / max(cv2.contourArea(hull), 1e-9), 1 - 1e-9)


def _grid(low: Floats, high: Floats) -> Floats:
    across, down = np.linspace(low, high, 2 * _RAYS + 1)[1::2].T
    return np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)


def _rim(outline: Floats, size: Floats) -> Floats:
    """Just inside the corners, which are the first to go and the last."""
    rim = outline + (outline.mean(axis=0) - outline) * 0.01
    return np.asarray(rim[((rim >= 0) & (rim <= size)).all(axis=1)])


def _between(solids: Sequence[_S], camera: Camera, thing: Thing) -> list[_S]:
    """Those that reach into the strip of floor from the camera to the far side of the thing."""
    if not solids:
        return []
    table = np.array([(*solid.base[:2], *solid.size[:2], solid.front) for solid in solids])
    way = np.subtract(thing.base[:2], camera.position[:2])
    length, angle, radius = (
        np.hypot(*way),
        np.arctan2(way[1], way[0]),
        np.hypot(*thing.size[:2]) / 2,
    )
    x, y = (table[:, :2] - camera.position[:2]).T
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    turn = np.radians(table[:, 4]) - angle
    cos, sin = np.abs(np.cos(turn)), np.abs(np.sin(turn))
    width, depth = table[:, 2] / 2, table[:, 3] / 2
    near = (np.abs(across) <= radius + width * cos + depth * sin) & (
        np.abs(along - length / 2) <= length / 2 + radius + width * sin + depth * cos
    )
    return [solids[place] for place in np.flatnonzero(near).tolist()]


def _core(thing: Thing) -> Box:
    (low, high), (x, y, z), (width, depth, height) = _SOLID[thing.name], thing.base, thing.size
    size = width * _SOLID_WIDTH, depth * _SOLID_WIDTH, height * (high - low)
    return Box((x, y, z + low * height), size, thing.front)
