"""A scene as a fixed task shows it: its cameras, and their renderings side by side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera
from ...core.house import Thing
from ...core.media.frame import Pixels
from ...core.navigation import FixedTask, View
from ...core.projection import Floats, rays
from ...scenes.cameras import CUT, dollhouse_camera, map_camera
from ...scenes.scene import Rendering, Scene
from ..dice import Dice
from .board import Heights, Panel
from .landmarks import landmarks
from .trips import Sight

SIZE: Final = (1280, 720)
_MARGIN: Final = 0.045
_HALF: Final = (SIZE[0] // 2, SIZE[1])
_HALF_MARGIN: Final = 0.085
"""Of a panel's width, so that the whole picture keeps over 4%."""
_SWING: Final = (8.0, 22.0)
"""Degrees by which a dollhouse is turned from square, so that every wall shows a face."""
_SEEN_SHARE: Final = 0.6
"""Of a thing's footprint, the least area that it must fill in each view to be named."""
_PLAIN_FROM_ABOVE: Final = frozenset(
    {"sofa", "armchair", "bed", "dining table", "coffee table", "desk", "piano", "plant"}
    | {"bathtub", "toilet", "washbasin", "sink", "stove"}
)
"""A wardrobe, a fridge and a dresser are all mere oblongs on a map."""


@dataclass(frozen=True, eq=False)
class Shot:
    views: tuple[View, ...]
    colour: Pixels
    surface: Heights
    sight: Sight


def shoot(task: FixedTask, scene: Scene, dice: Dice) -> Shot:
    views = _views(task, scene, dice)
    renderings = [scene.render(view.camera, cut=CUT) for view in views]
    pairs = list(zip(views, renderings, strict=True))
    surface = np.hstack([_heights(view.camera, rendering) for view, rendering in pairs])

    def sees(points: Floats) -> NDArray[np.bool_]:
        return np.asarray(np.all([Panel(view).sees(points, surface) for view in views], axis=0))

    named = landmarks(scene)
    things = set.intersection(*(_recognised(named, view, rendering) for view, rendering in pairs))
    colour = np.hstack([rendering.colour for rendering in renderings])
    return Shot(views, colour, surface, Sight(sees, things))


def _views(task: FixedTask, scene: Scene, dice: Dice) -> tuple[View, ...]:
    if task == "nav-top-down":
        return (View(kind="map", camera=map_camera(scene, SIZE, _MARGIN)),)
    size, margin = (SIZE, _MARGIN) if task == "nav-3d" else (_HALF, _HALF_MARGIN)
    square = dollhouse_camera(scene, size, margin)
    if task == "nav-3d":
        yaw = square.yaw + dice.choice([-1, 1]) * dice.uniform(*_SWING)
        return (View(kind="dollhouse", camera=dollhouse_camera(scene, size, margin, yaw=yaw)),)
    plan = _map_facing(scene, square.yaw)
    return View(kind="dollhouse", camera=square), View(kind="map", camera=plan, offset=(size[0], 0))


def _map_facing(scene: Scene, yaw: float) -> Camera:
    """Up on the map is the way that the dollhouse's camera looks."""
    fitted = map_camera(scene, _HALF if yaw % 180 == 90 else _HALF[::-1], _HALF_MARGIN)
    span = fitted.span * _HALF[0] / fitted.size[0]
    return fitted.model_copy(update={"yaw": yaw, "span": span, "size": _HALF})


def _heights(camera: Camera, rendering: Rendering) -> Heights:
    # A camera never rolls, so one column of rays gives the slope of every row.
    origins, directions = rays(camera, [(0, row) for row in range(camera.size[1])])
    return (origins[:, 2:] + rendering.depth * directions[:, 2:]).astype(np.float32)


def _recognised(things: list[Thing], view: View, rendering: Rendering) -> set[int]:
    counts = np.bincount(np.maximum(rendering.ids, 0).ravel())
    pixels = dict(enumerate(counts.tolist()))
    panel = Panel(view)
    return {
        thing.id
        for thing in things
        if (not panel.is_map or thing.name in _PLAIN_FROM_ABOVE)
        and pixels.get(thing.id, 0) / panel.pixels_to_a_metre(np.array(thing.base)) ** 2
        >= _SEEN_SHARE * thing.size[0] * thing.size[1]
    }
