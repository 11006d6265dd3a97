"""What is known of a scene, and what is read off each frame."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ...core.camera import Camera, Point3
from ...core.navigation import Body
from ...core.optics import Optics
from ...core.terrain import Terrain
from ..raster import Array, Point

ChangeKind = Literal["scene", "figure", "mark added", "mark gone"]


@dataclass(frozen=True, eq=False)
class World:
    camera: Camera
    size: tuple[int, int]
    plate: Array
    depth: Array
    """The panorama, which lies in the middle of a picture of that size."""
    terrain: Terrain
    start: Point3
    body: Body
    painted: Callable[[Array], Array]
    """Whether each surface point (..., 3) is under the goal's mark."""
    render: Callable[[Camera], tuple[Array, Array] | None]
    """Colour and depth from anywhere, or None if the scene is not at hand."""


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    at: Point
    """In the frame's own pixels."""
    place: Point3
    """What the scene has there."""
    plain: bool
    """Large, in a frame that otherwise matches, and where the panorama left no room to invent."""


@dataclass(frozen=True, slots=True)
class Sighting:
    place: Point3
    at: Point
    shown: bool
    """The panorama shows this piece of floor."""
    shows_back: bool | None
    """Whether the agent looks as it first did. None if it is too small or hidden to tell."""


@dataclass(frozen=True, slots=True)
class Glimpse:
    frame: int
    match: float
    optics: Optics | None = None
    """None where the camera was not recovered. Nothing else is then read."""
    agent: Sighting | None = None
    vanished: bool = False
    """The agent was in plain view a moment ago, and all around that place is empty."""
    changes: tuple[Change, ...] = ()
    blank: bool = False
