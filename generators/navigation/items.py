"""Items of the three tasks whose camera is fixed."""

from __future__ import annotations

from functools import partial
from typing import Final

import cv2
import numpy as np

from ...core.item import Item
from ...core.navigation import FixedPuzzle, FixedTask, Trip
from ...core.plates import pack_metres, pack_picture
from ..dice import Dice
from .assembly import assemble
from .board import Panel
from .cells import Cell, scenes_to_try
from .figures import MARKER, ROBOT
from .options import NavigationOptions
from .prompts import write_prompts
from .quality import Mask, degrade
from .trips import choose_trip
from .views import SIZE, Shot, shoot

_JPEG_QUALITY: Final = 80
"""The picture is most of an item's size."""
_UNTORN: Final = 25
"""Pixels around the route and the goal in which a scan has no hole."""


def make_item(
    task: FixedTask, seed: int, index: int, options: NavigationOptions | None = None
) -> Item:
    return assemble(
        task,
        seed,
        index,
        options or NavigationOptions(),
        fill=partial(_puzzle, task),
        prompts=lambda goal, stairs: write_prompts(task, goal, climbs=stairs),
    )


def _puzzle(task: FixedTask, cell: Cell, options: NavigationOptions, dice: Dice) -> FixedPuzzle:
    body = MARKER if task == "nav-top-down" else ROBOT
    scenes = scenes_to_try(cell, options, dice)
    while True:
        scene, _ = next(scenes)
        # A picture costs most, and a user's scenes are often too small for any such trip.
        if options.scenes and choose_trip(scene, cell, dice, body=body) is None:
            continue
        shot = shoot(task, scene, dice)
        if trip := choose_trip(scene, cell, dice, body=body, sight=shot.sight):
            break
    within = np.isfinite(shot.surface)
    bare = degrade(shot.colour, cell.quality, dice, within=within, spare=_in_use(shot, trip))
    return FixedPuzzle(
        task=task,
        trip=trip,
        size=SIZE,
        views=shot.views,
        bare=pack_picture(bare, quality=_JPEG_QUALITY),
        surface=pack_metres(shot.surface),
    )


def _in_use(shot: Shot, trip: Trip) -> Mask:
    used = np.zeros(shot.surface.shape, np.uint8)
    outline = [(*corner, trip.goal.height) for corner in trip.goal.outline]
    for view in shot.views:
        route, goal = (Panel(view).pixels(line).astype(np.int32) for line in (trip.route, outline))
        cv2.polylines(used, [route, goal], False, (1,), 2 * _UNTORN)
        cv2.fillPoly(used, [goal], (1,))
    return used.view(np.bool_)
