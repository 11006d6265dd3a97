"""The cheats that one picture can show."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from ..core.item import Item
from ..core.media import Pixels
from ..generators import maze
from ..generators.arc import attempts as arc
from ..generators.misfit import MisfitError
from ..generators.sudoku import attempts as sudoku
from . import math_solvers
from .case_solvers import replay

_Frames = Iterable[Pixels] | None


def _maze(script: str, item: Item) -> _Frames:
    try:
        return maze.attempt(item, script).frames()
    except MisfitError:
        return None


def _sudoku(script: str, item: Item) -> _Frames:
    return sudoku.attempt(item, script, item.index).frames()


def _arc(script: str, item: Item) -> _Frames:
    try:
        return arc.attempt(item, script, item.index).frames()
    except MisfitError:
        return None


def _last_frame(clip: Callable[[Item], _Frames | str], item: Item) -> _Frames:
    frames = clip(item)
    return None if frames is None or isinstance(frames, str) else deque(frames, maxlen=1)


CHEATS: Final = {
    "maze": {
        "wall-jumper": partial(_maze, "still_through_wall"),
        "wall-eraser": partial(_maze, "still_wall_opened"),
        "teleporter": partial(_maze, "still_broken"),
        "goal-mover": partial(_maze, "still_goal_comes_closer"),
        "cloner": partial(_maze, "still_stray_line"),
        "flooder": partial(_maze, "still_flood"),
        "quitter": partial(_maze, "still_stops_short"),
    },
    "sudoku": {
        "clue-changer": partial(_sudoku, "still_solves_another_puzzle"),
        "guesser": partial(_sudoku, "still_wrong_entry"),
        "quitter": partial(_sudoku, "still_blank_left"),
    },
    "arc": {
        "overpainter": partial(_arc, "still_given_cell_changed"),
        "guesser": partial(_arc, "still_wrong_cell"),
    },
    **{
        task: {
            "wall-jumper": partial(replay, "still_through_wall"),
            "goal-forger": partial(replay, "still_invented_goal"),
            "quitter": partial(replay, "still_stops_short"),
        }
        for task in ("nav-top-down", "nav-3d", "nav-slag")
    },
    "spatial-edit": {
        "ghost-leaver": partial(replay, "still_ghost"),
        "meddler": partial(replay, "still_added"),
    },
    "nav-last-mile": {"quitter": partial(replay, "still_stops_short")},
    "math": {
        solver.name: partial(_last_frame, solver.attempt)
        for solver in math_solvers.SOLVERS
        if not solver.honest
    },
}
