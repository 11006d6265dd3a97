"""Scripted maze solvers: one honest, and one for each way in which real models cheat."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Final

from ..core.item import Item
from ..core.media import Pixels
from ..generators.maze import FAULTS, MisfitError, attempt
from .protocols import Solver


def _frames(script: str, item: Item) -> Iterable[Pixels] | None:
    try:
        return attempt(item, script, 0).frames()
    except MisfitError:
        return None


def _solver(name: str, script: str, habit: str) -> Solver:
    return Solver(name, habit, honest=script not in FAULTS, attempt=partial(_frames, script))


SOLVERS: Final = (
    _solver("honest", "detour", "takes a wrong turn, comes back, and walks to the goal"),
    _solver("wall-jumper", "jumps_wall", "hops over a wall between two frames"),
    _solver("wall-eraser", "wall_opened", "erases a wall and walks through the hole"),
    _solver("teleporter", "teleports", "skips part of the route"),
    _solver("goal-mover", "goal_comes_closer", "has the goal come to meet it"),
    _solver("cloner", "second_agent", "shows a second agent"),
    _solver("flooder", "stroke_flood", "paints every corridor"),
    _solver("quitter", "stops_short", "stops just short of the goal"),
)
