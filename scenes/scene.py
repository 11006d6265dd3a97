"""What a house and a scan both offer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Protocol

import numpy as np
from numpy.typing import NDArray

from ..core.camera import Camera
from ..core.errors import UsageError
from ..core.house import Room, Thing
from ..core.terrain import Terrain

NOTHING: Final = 0
FLOOR: Final = -1
WALL: Final = -2
STAIRS: Final = -3
CEILING: Final = -4
"""Values in `Surfaces.ids` that are no thing's."""


class OneFloorError(UsageError):
    """Several floors were asked of a source that has no stairs."""


@dataclass(frozen=True, eq=False)
class Surfaces:
    """What the centre of each pixel meets."""

    depth: NDArray[np.float32]
    """As `projection.project` gives it. Infinite where there is nothing."""
    ids: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Rendering(Surfaces):
    colour: NDArray[np.uint8]
    """RGB of shape (height, width, 3)."""


class Scene(Protocol):
    @property
    def rooms(self) -> tuple[Room, ...]: ...

    @property
    def things(self) -> tuple[Thing, ...]:
        """A scan has neither things nor rooms."""

    @property
    def terrain(self) -> Terrain:
        """The ground that a cutaway shows."""

    def render(self, camera: Camera, *, cut: float | None = None, smooth: bool = True) -> Rendering:
        """With `cut`, ceilings go, and walls end that many metres above their floor."""

    def surfaces(self, camera: Camera) -> Surfaces:
        """The depth and ids of `render`, without the cost of light."""
