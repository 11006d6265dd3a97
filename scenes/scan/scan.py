"""A mesh as a scene."""

from __future__ import annotations

import math
import os
from pathlib import Path

from ...core.camera import Camera
from ...core.errors import UnreadableError, UsageError
from ...core.house import Room, Thing
from ...core.terrain import Terrain
from ..scene import OneFloorError, Rendering, Surfaces
from .ground import terrain_from
from .levels import largest_floor, round_stairs, walkable
from .mesh import load_mesh
from .picture import Painter
from .survey import HEADROOM, Survey
from .tracer import Tracer


class Scan:
    """Its terrain is its largest floor, or with `stairs`, a flight and the floors that it joins."""

    rooms: tuple[Room, ...] = ()
    things: tuple[Thing, ...] = ()
    terrain: Terrain

    def __init__(self, path: str | os.PathLike[str], *, stairs: bool = False) -> None:
        self._mesh = mesh = load_mesh(Path(path))
        self._tracer = Tracer(mesh.vertices, mesh.faces)
        survey = Survey(self._tracer, mesh.vertices.min(axis=0), mesh.vertices.max(axis=0))
        if not len(places := walkable(survey)):
            cause = (
                f"has no floor with {HEADROOM} m of headroom; it must be in metres, y-up or z-up"
            )
            raise UnreadableError(path, cause)
        chosen = round_stairs(survey, places) if stairs else largest_floor(survey, places)
        if chosen is None:
            raise OneFloorError(f"{path} has no stairs that join two floors")
        self.terrain = terrain_from(survey, chosen)

    def render(self, camera: Camera, *, cut: float | None = None, smooth: bool = True) -> Rendering:
        """A cut takes the tops off furniture too, which a mesh does not tell from walls."""
        if cut is not None and not 0 < cut < math.inf:
            raise UsageError(f"walls are cut at some metres above their floor, not at {cut:g}")
        return Painter(self._mesh, self._tracer, self.terrain, cut).render(camera, smooth)

    def surfaces(self, camera: Camera) -> Surfaces:
        return self.render(camera, smooth=False)
