"""Things that words can name beyond doubt, and the floor that counts as being by one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.house import Thing
from ...core.navigation import Cover, Goal
from ...core.projection import Floats
from ...core.terrain import Terrain
from ...scenes.relations import boxes
from ...scenes.relations.naming import is_unique
from ...scenes.scene import Scene

BY: Final = 1.1
"""Metres from a thing within which one has come to it: an arm's length from a body's edge."""
_LEAST_WIDTH: Final = 0.6
_LEAST_HEIGHT: Final = 0.25
"""Metres. What is smaller is lost in a small picture, and what is flatter is walked on."""
_BARRIERS: Final = (Cover.OUTSIDE, Cover.WALL, Cover.DROP, Cover.STAIRS)


def landmarks(scene: Scene, among: Sequence[Thing] | None = None) -> list[Thing]:
    """Large things on an open floor that no other, of `among` or of all, could be taken for."""
    things = scene.things if among is None else among
    return [
        thing
        for thing in things
        if thing.rests_on == "floor"
        and not scene.rooms[thing.room].covered
        and max(thing.size[:2]) >= _LEAST_WIDTH
        and thing.size[2] >= _LEAST_HEIGHT
        and is_unique(thing, things)
    ]


def goal_by(scene: Scene, thing: Thing) -> Goal | None:
    """The thing's own place and the floor around it, as far as no wall comes between."""
    terrain = scene.terrain
    reach = math.ceil((math.hypot(*thing.size[:2]) / 2 + BY) / terrain.cell) + 1
    corner = np.rint(terrain.to_cells(thing.base)) - reach
    window = np.moveaxis(np.indices((2 * reach + 1,) * 2)[::-1], 0, -1)
    places = terrain.to_world(corner + window)
    near = distance_to(thing, places) <= BY
    near[near] = _in_sight(terrain, thing, places[near])
    contours, _ = cv2.findContours(near.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    cells = cv2.approxPolyDP(max(contours, key=cv2.contourArea), 0.8, closed=True)[:, 0]
    if len(cells) < 3:
        return None
    outline = terrain.to_world(corner + cells)[:, :2].round(3)
    words = f"the {thing.colour} {thing.name} in the {scene.rooms[thing.room].name}"
    return Goal(
        outline=outline.tolist(), height=thing.base[2], marked=False, words=words, thing=thing
    )


def distance_to(thing: Thing, places: Floats) -> Floats:
    return np.asarray(np.linalg.norm(places[..., :2] - _nearest(thing, places, 0), axis=-1))


def _nearest(thing: Thing, places: Floats, inset: float) -> Floats:
    """The nearest points of its footprint, made smaller all round by `inset`."""
    axes = np.array([boxes.heading(thing.front - 90), boxes.heading(thing.front)])
    half = np.maximum(np.array(thing.size[:2]) / 2 - inset, 0)
    local = np.clip((places[..., :2] - thing.base[:2]) @ axes.T, -half, half)
    return np.asarray(local @ axes + thing.base[:2])


def _in_sight(terrain: Terrain, thing: Thing, places: Floats) -> NDArray[np.bool_]:
    # Inset, since a thing against a wall shares a row of cells with it.
    targets = _nearest(thing, places, 2 * terrain.cell)
    lines = np.linspace(places[:, :2], targets, math.ceil(BY / terrain.cell) + 4)
    return np.asarray(~np.isin(terrain.cover_at(lines), _BARRIERS).any(axis=0))
