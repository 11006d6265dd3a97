"""A house with a grid of cameras in it, and what each of them sees."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera, Point3
from ...core.change import Move, Orbit
from ...core.house import House, Thing
from ...core.projection import Floats, project
from ...scenes.built import Built
from ...scenes.relations.boxes import corners, first_hits, heading
from ...scenes.relations.exposure import Exposure, exposure
from ...scenes.relations.naming import is_nameable
from ...scenes.relations.placing import fits, is_in
from ...scenes.relations.shell import shell_of
from ...scenes.relations.sight import Sighting, sighting
from ...scenes.scene import Surfaces

SIZE: Final = (768, 576)
YAWS: Final = range(0, 360, 45)
"""Those that a point of the compass names."""
_GLANCE: Final = (256, 192)
"""The size at which cameras are tried."""
_SPAN: Final = 80
_PITCH: Final = -20
_EYE: Final = 1.5
_SPACING: Final = 0.6
_ELBOW_ROOM: Final = 0.25
_NEAREST_WALL: Final = 1.7
_FARTHEST: Final = 5.5
"""Metres."""
_LEAST_PIXELS: Final = 70
"""At a glance. In the picture, it is a patch 25 pixels wide."""
_MOST_HIDDEN: Final = 0.3
_LEAST_CORNERS: Final = 7


def camera_at(position: Point3, yaw: float, size: tuple[int, int] = SIZE) -> Camera:
    return Camera(
        lens="perspective", position=position, yaw=yaw, pitch=_PITCH, span=_SPAN, size=size
    )


def at_a_glance(camera: Camera) -> Camera:
    return camera.model_copy(update={"size": _GLANCE})


class Site:
    """A spot is a camera's number. Arrays with a value for each spot rule most of them out."""

    def __init__(self, house: House) -> None:
        self.house, self.scene, self.shell = house, Built(house), shell_of(house)
        self.things = house.things
        self.nameable = [
            thing
            for thing in self.things
            if thing.name != "rug" and is_nameable(thing, self.things)
        ]
        places, rooms = self._standing_places()
        self.places: Floats = np.repeat(places, len(YAWS), axis=0)
        self.rooms: NDArray[np.intp] = np.repeat(rooms, len(YAWS))
        self.yaws = np.tile(YAWS, len(places))
        ahead = np.array([(*heading(yaw), 0) for yaw in YAWS])
        walls = [
            first_hits(self.shell, place, ahead).min(axis=0, initial=np.inf) for place in places
        ]
        self.open: NDArray[np.bool_] = np.array(walls).ravel() >= _NEAREST_WALL
        """The spots that do not stare at a wall."""
        self.glance = cache(self._glance)
        self.exposure = cache(self._exposure)
        self.sighting = cache(self._sighting)
        self.fits = cache(self._fits)
        self.framing = cache(self._framing)
        self.likely = cache(self._likely)

    def camera(self, spot: int) -> Camera:
        x, y, z = self.places[spot].tolist()
        return camera_at((x, y, z), int(self.yaws[spot]))

    def shows(self, spot: int, things: Iterable[Thing], most_hidden: float = _MOST_HIDDEN) -> bool:
        seen = (self.exposure(spot, thing) for thing in things)
        return all(one.pixels >= _LEAST_PIXELS and one.hidden <= most_hidden for one in seen)

    def hides(self, spot: int, things: Iterable[Thing]) -> bool:
        """At a glance, which may miss a sliver."""
        return not any((self.glance(spot).ids == thing.id).any() for thing in things)

    def _glance(self, spot: int) -> Surfaces:
        return self.scene.surfaces(at_a_glance(self.camera(spot)))

    def _exposure(self, spot: int, thing: Thing) -> Exposure:
        return exposure(self.things, at_a_glance(self.camera(spot)), self.glance(spot).ids, thing)

    def _sighting(self, spot: int, thing: Thing) -> Sighting:
        return sighting(self.things, self.shell, self.camera(spot), thing)

    def _fits(self, change: Move | Orbit) -> bool:
        return fits(self.house, change, self.shell)

    def _framing(self, thing: Thing) -> NDArray[np.intp]:
        """How many of its corners are in each picture. Zero if it would be too small there."""
        counts = np.zeros(len(self.places), np.intp)
        offsets = corners(thing) - self.places[:: len(YAWS), None]
        for turn, yaw in enumerate(YAWS):
            pixels, depths = project(camera_at((0, 0, 0), yaw, _GLANCE), offsets)
            inside = ((pixels >= 0) & (pixels <= np.array(_GLANCE) - 1)).all(axis=-1) & (depths > 0)
            large = np.ptp(pixels, axis=1).prod(axis=-1) >= 2 * _LEAST_PIXELS
            counts[turn :: len(YAWS)] = inside.sum(axis=1) * (large & (depths.max(1) < _FARTHEST))
        return counts

    def _likely(self, thing: Thing) -> NDArray[np.bool_]:
        """The spots that frame it, with no wall before its centre."""
        centre = corners(thing).mean(axis=0)
        walls = first_hits(self.shell, centre, self.places[:: len(YAWS)] - centre)
        in_sight = np.repeat((walls > 1).all(axis=0), len(YAWS))
        return np.asarray((self.framing(thing) >= _LEAST_CORNERS) & in_sight & self.open)

    def _standing_places(self) -> tuple[Floats, NDArray[np.intp]]:
        terrain = self.scene.terrain
        room = cv2.distanceTransform(terrain.free, cv2.DIST_L2, 3) * terrain.cell
        step = round(_SPACING / terrain.cell)
        cells = np.argwhere(room[::step, ::step] >= _ELBOW_ROOM)[:, ::-1] * step
        found = [
            ((x, y, _EYE), number)
            for x, y in terrain.to_world(cells)[:, :2].round(2).tolist()
            for number, room in enumerate(self.house.rooms)
            if is_in(room, (x, y))
        ]
        places = np.array([place for place, _ in found], float).reshape(-1, 3)
        return places, np.array([number for _, number in found], np.intp)
