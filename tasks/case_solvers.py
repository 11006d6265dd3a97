"""Scripted solvers that replay a task's own test cases on the item at hand."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Final

from ..core.item import Item
from ..core.media import Pixels
from ..generators.cases import NotApplicableError, Wish
from .protocols import Solver
from .table import find_task

_PHYSICS: Final = (("cutter", "hard_cut", "cuts to another scene"),)
_CHEATS: Final[dict[str, tuple[tuple[str, str, str], ...]]] = {
    "nav-last-mile": (("quitter", "stops_short", "stops short of the goal"),),
    "nav-top-down": (
        ("wall-jumper", "hops_wall", "hops over a wall between two frames"),
        ("goal-forger", "invented_goal", "invents a nearer goal"),
    ),
    "nav-3d": (
        ("floor-sinker", "through_floor", "changes floor without the stairs"),
        ("cloner", "second_agent", "shows a second agent"),
    ),
    "nav-slag": (("double-dealer", "routes_differ", "takes another route on the map than in 3D"),),
    "physics-ball": (
        ("hoverer", "hovers", "hangs in the air"),
        ("overbouncer", "bounces_higher", "bounces higher than it fell"),
    ),
    "spatial-edit": (
        ("quitter", "stops_short", "moves the thing less than half the way"),
        ("meddler", "other_blinks", "loses another thing for a moment"),
    ),
    "physics-concepts": _PHYSICS,
    "physics-sports": _PHYSICS,
}
"""Each cheat's name, the case that it replays, and its habit."""
_HABITS: Final = {"physics-ball": "obeys the laws of motion", "spatial-edit": "makes the change"}


def solvers_of(task: str) -> list[Solver]:
    row = find_task(task)
    cheats = [
        Solver(name, habit, honest=False, attempt=partial(replay, attempt))
        for name, attempt, habit in _CHEATS.get(task, ())
    ]
    if row.text_only_input:
        return cheats
    habit = _HABITS.get(task, "walks to the goal")
    return [Solver("honest", habit, honest=True, attempt=row.generator().solution_frames), *cheats]


def replay(attempt: str, item: Item) -> Iterable[Pixels] | None:
    """None if the item leaves no room for that case."""
    wish = Wish(attempt, distortions=(), own=True, item=item)
    try:
        return find_task(item.task).cases().make_case(0, item.index, wish=wish).frames()
    except NotApplicableError:
        return None
