"""Last-mile items."""

from __future__ import annotations

from typing import Final

from ...core.item import Item
from ...core.navigation import LastMilePuzzle
from ...core.plates import pack_metres, pack_picture
from ..dice import Dice
from ..navigation.assembly import assemble
from ..navigation.cells import Cell, scenes_to_try
from ..navigation.options import NavigationOptions
from ..navigation.quality import degrade
from .prompts import write_prompts
from .trips import choose

TASK: Final = "nav-last-mile"
SIZE: Final = (1280, 720)
PANORAMA: Final = (1168, 584)
"""It leaves a margin of over 4% on each side."""


class LastMileOptions(NavigationOptions):
    """A long trip has a major turn, which may be its first, and several floors mean a descent."""


def make_item(seed: int, index: int, options: LastMileOptions | None = None) -> Item:
    return assemble(
        TASK,
        seed,
        index,
        options or LastMileOptions(),
        fill=_puzzle,
        prompts=lambda goal, stairs: write_prompts(goal, stairs=stairs),
    )


def _puzzle(cell: Cell, options: NavigationOptions, dice: Dice) -> LastMilePuzzle:
    scene, record, (trip, camera) = next(
        (scene, record, found)
        for scene, record in scenes_to_try(cell, options, dice)
        if (found := choose(scene, cell, dice, PANORAMA))
    )
    panorama = scene.render(camera)
    return LastMilePuzzle(
        trip=trip,
        camera=camera,
        size=SIZE,
        bare=pack_picture(degrade(panorama.colour, cell.quality, dice)),
        depth=pack_metres(panorama.depth),
        scene=record,
    )
